//! Cryptographic hashes, for library(md5), library(sha) and library(crypto).

use super::bytes::{byte_list, bytes_of, text_of};
use super::settings;
use crate::builtins::io::{In, choose};
use crate::builtins::text::{Form, Text};
use crate::machine::prelude::*;
use crate::stream::{Encoding, Input};
use hmac::{KeyInit, Mac, SimpleHmac};
use sha2::digest::common::BlockSizeUser;
use sha2::digest::common::hazmat::{SerializableState, SerializedState};
use sha2::{Digest, Sha224, Sha256, Sha384, Sha512, Sha512_256};
use smallvec::SmallVec;

type Hash = SmallVec<[u8; 64]>;

/// A saved state, and the hash so far.
type Progress = (Vec<u8>, Hash);

/// Gives its argument all the data, in pieces.
type Feed<'a> = &'a mut dyn FnMut(&mut dyn FnMut(&[u8])) -> Result<()>;

#[derive(Clone, Copy)]
struct Algorithm {
    hash: fn(Option<&[u8]>, Feed) -> Result<Hash>,
    resume: fn(&[u8], &[u8]) -> Option<Progress>,
}

const fn algorithm<D: Digest + BlockSizeUser + SerializableState>() -> Algorithm {
    Algorithm { hash: hash::<D>, resume: resume::<D> }
}

static ALGORITHMS: [(&str, Algorithm); 7] = [
    ("md5", algorithm::<md5::Md5>()),
    ("sha1", algorithm::<sha1::Sha1>()),
    ("sha224", algorithm::<Sha224>()),
    ("sha256", algorithm::<Sha256>()),
    ("sha384", algorithm::<Sha384>()),
    ("sha512", algorithm::<Sha512>()),
    ("sha512_256", algorithm::<Sha512_256>()),
];

impl Argument for Algorithm {
    fn decode(m: &mut Machine, term: Cell) -> Result<Algorithm> {
        choose(m, term, "algorithm", &ALGORITHMS).map_err(|error| {
            error.because(format!("knave has {}", ALGORITHMS.map(|it| it.0).join(", ")))
        })
    }
}

/// With a key, an HMAC.
fn hash<D: Digest + BlockSizeUser>(key: Option<&[u8]>, feed: Feed) -> Result<Hash> {
    let Some(key) = key else {
        let mut hasher = D::new();
        feed(&mut |bytes| hasher.update(bytes))?;
        return Ok(Hash::from_slice(&hasher.finalize()));
    };
    let mut hasher = SimpleHmac::<D>::new_from_slice(key).expect("a key may have any length");
    feed(&mut |bytes| hasher.update(bytes))?;
    Ok(Hash::from_slice(&hasher.finalize().into_bytes()))
}

/// Adds more data. The first state is empty.
fn resume<D: Digest + SerializableState>(state: &[u8], data: &[u8]) -> Option<Progress> {
    let mut hasher = match state {
        [] => D::new(),
        _ => D::deserialize(&SerializedState::<D>::try_from(state).ok()?).ok()?,
    };
    hasher.update(data);
    Some((hasher.serialize().to_vec(), Hash::from_slice(&hasher.finalize())))
}

/// The options `encoding` and `hmac`.
fn encoding_and_key(m: &mut Machine, options: Cell) -> Result<(Encoding, Option<Vec<u8>>)> {
    let (mut encoding, mut key) = (Encoding::Utf8, None);
    for setting in settings(m, options)? {
        match &*setting.name {
            "encoding" => encoding = setting.get(m)?,
            "hmac" => {
                key = Some(bytes_of(&Text::of_words(m, setting.value)?, Encoding::Octet)?.into())
            }
            _ => {}
        }
    }
    Ok((encoding, key))
}

fn hash_text(m: &mut Machine, algorithm: Algorithm, data: Cell, options: Cell) -> Result<Hash> {
    let ((encoding, key), text) = (encoding_and_key(m, options)?, Text::of_words(m, data)?);
    m.poll_if_large(text.len())?;
    (algorithm.hash)(key.as_deref(), &mut |take| bytes_of(&text, encoding).map(|it| take(&it)))
}

fn unify_hex(m: &mut Machine, term: Cell, hash: &[u8]) -> Outcome {
    let digits = &mut [0; 128][..2 * hash.len()];
    Form::Atom.unify(m, term, data_encoding::HEXLOWER.encode_mut_str(hash, digits))
}

#[builtin(name = "$hash_hex")]
fn hash_hex(
    m: &mut Machine,
    algorithm: Algorithm,
    data: Cell,
    options: Cell,
    hex: Cell,
) -> Outcome {
    let hash = hash_text(m, algorithm, data, options)?;
    unify_hex(m, hex, &hash)
}

#[builtin(name = "$hash_bytes")]
fn hash_bytes(m: &mut Machine, how: Algorithm, data: Cell, options: Cell, list: Cell) -> Outcome {
    let hash = hash_text(m, how, data, options)?;
    let made = byte_list(m, &hash)?;
    m.unify(list, made)
}

#[builtin(name = "$hash_stream")]
fn hash_stream(m: &mut Machine, how: Algorithm, In(id): In, options: Cell, hex: Cell) -> Outcome {
    let (_, key) = encoding_and_key(m, options)?;
    let hash = (how.hash)(key.as_deref(), &mut |take| {
        while m.reading(id, |input: &mut Input| input.take_block(&mut *take))? {
            m.poll()?;
        }
        Ok(())
    })?;
    unify_hex(m, hex, &hash)
}

/// A state is a string of bytes, so that backtracking and copying treat it as any other term.
#[builtin(name = "$hash_more")]
fn hash_more(
    m: &mut Machine,
    algorithm: Algorithm,
    before: Text,
    data: Cell,
    encoding: Encoding,
    after: Cell,
    list: Cell,
) -> Outcome {
    let data = Text::of_words(m, data)?;
    m.poll_if_large(data.len())?;
    let (state, hash) =
        (algorithm.resume)(&bytes_of(&before, Encoding::Octet)?, &bytes_of(&data, encoding)?)
            .ok_or_else(|| Error::domain("hash_context", before.to_string()))?;
    let made = byte_list(m, &hash)?;
    Ok(Form::String.unify(m, after, &text_of(&state, Encoding::Octet)?)? && m.unify(list, made)?)
}
