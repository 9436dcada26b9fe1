//! URIs, by RFC 3986. Any text is taken for one, as programs expect: the crates that parse URIs
//! refuse a space, and those for URLs rewrite what they read.

use crate::builtins::io::choose;
use crate::builtins::text::{Atomic, Form, Text};
use crate::machine::prelude::*;
use std::fmt::Write;

/// What each component leaves unescaped, beside letters, digits and `-._~`.
const QUERY_VALUE: &str = "!$'()*,/?@";
const FRAGMENT: &str = "!$&'()*+,/:;=?@";
const PATH: &str = "!$&'()*+,/;=@";
const AUTHORITY: &str = "!$&'()*+,:;=@[]";
const COMPONENTS: [(&str, &str); 4] = [
    ("query_value", QUERY_VALUE),
    ("fragment", FRAGMENT),
    ("path", PATH),
    ("segment", "!$&'()*+,;=@"),
];

/// The scheme, the authority, the path, the query and the fragment.
type Parts<'a> = [Option<&'a str>; 5];

fn split(uri: &str) -> Parts<'_> {
    fn cut(text: &str, mark: char) -> (&str, Option<&str>) {
        text.split_once(mark).map_or((text, None), |(before, after)| (before, Some(after)))
    }
    let (rest, fragment) = cut(uri, '#');
    let (rest, query) = cut(rest, '?');
    let (scheme, rest) = match rest.split_once(':') {
        Some((scheme, rest)) if !scheme.is_empty() && !scheme.contains('/') => (Some(scheme), rest),
        _ => (None, rest),
    };
    let Some(rest) = rest.strip_prefix("//") else {
        return [scheme, None, Some(rest), query, fragment];
    };
    let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    [scheme, Some(authority), Some(path), query, fragment]
}

fn join(parts: Parts) -> String {
    let marks = [["", ":"], ["//", ""], ["", ""], ["?", ""], ["#", ""]];
    let marked = parts.into_iter().zip(marks);
    marked.filter_map(|(part, [before, after])| Some([before, part?, after])).flatten().collect()
}

fn without_dots(path: &str) -> String {
    let (root, path) = path.split_at(usize::from(path.starts_with('/')));
    let (mut kept, mut ends_in_dots) = (Vec::new(), false);
    for segment in path.split('/') {
        ends_in_dots = matches!(segment, "." | "..");
        match segment {
            "." => {}
            ".." => _ = kept.pop(),
            _ => kept.push(segment),
        }
    }
    kept.extend(ends_in_dots.then_some(""));
    root.to_owned() + &kept.join("/")
}

fn is_plain(character: char, allowed: &str) -> bool {
    character.is_ascii_alphanumeric() || "-._~".contains(character) || allowed.contains(character)
}

fn push_escaped(text: &mut String, character: char) {
    for byte in character.encode_utf8(&mut [0; 4]).bytes() {
        _ = write!(text, "%{byte:02X}");
    }
}

fn encoded(text: &str, allowed: &str) -> String {
    let mut written = String::with_capacity(text.len());
    for character in text.chars() {
        match is_plain(character, allowed) {
            true => written.push(character),
            false => push_escaped(&mut written, character),
        }
    }
    written
}

/// Each character, and whether it was escaped. An escaped byte that is not UTF-8 is Latin-1.
fn characters(mut text: &str) -> impl Iterator<Item = (char, bool)> {
    std::iter::from_fn(move || {
        let byte_at = |place: usize| {
            let digits = text.get(3 * place..3 * place + 3)?.strip_prefix('%')?;
            u8::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
        };
        let Some(first) = byte_at(0) else {
            let character = text.chars().next()?;
            text = &text[character.len_utf8()..];
            return Some((character, false));
        };
        let bytes =
            [first, byte_at(1).unwrap_or(0), byte_at(2).unwrap_or(0), byte_at(3).unwrap_or(0)];
        let whole = bytes.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
        text = &text[3 * whole.map_or(1, char::len_utf8)..];
        Some((whole.unwrap_or(first.into()), true))
    })
}

fn decoded(text: &str, plus_is_space: bool) -> String {
    characters(text)
        .map(|it| if plus_is_space && it == ('+', false) { ' ' } else { it.0 })
        .collect()
}

/// Escapes just what must be. Each of `delimiters` stays as it is, since its escape means another thing.
fn normalized(text: &str, allowed: &str, delimiters: &str, is_iri: bool) -> String {
    let mut written = String::with_capacity(text.len());
    for (character, was_escaped) in characters(text) {
        let is_kept = match delimiters.contains(character) {
            true => !was_escaped,
            false => is_plain(character, allowed) || is_iri && !character.is_ascii(),
        };
        if is_kept { written.push(character) } else { push_escaped(&mut written, character) }
    }
    written
}

#[builtin(name = "$uri_components")]
fn uri_components(m: &mut Machine, uri: Cell, components: Cell) -> Outcome {
    if !uri.is_var() {
        let (text, mut parts) = (Text::of(m, uri, "text")?, [Cell::NIL; 5]);
        for (cell, part) in parts.iter_mut().zip(split(&text)) {
            *cell = match part {
                Some(part) => Form::Atom.make(m, part)?,
                None => m.heap.variable(),
            };
        }
        let made = m.term("uri_components", &parts);
        return m.unify(components, made);
    }
    let parts = components.unpack::<5>(m.atom("uri_components"));
    let parts = parts.ok_or_else(|| Error::expected("uri_components", components))?;
    let mut texts = [const { None }; 5];
    for (text, part) in texts.iter_mut().zip(parts) {
        *text = VarOr::<Text>::decode(m, part)?.value;
    }
    Form::Atom.unify(m, uri, &join(texts.each_ref().map(Option::as_deref)))
}

#[builtin(name = "$uri_is_global")]
fn uri_is_global(_: &mut Machine, uri: Text) -> Outcome {
    let length =
        uri.bytes().take_while(|it| it.is_ascii_alphanumeric() || b"+-.".contains(it)).count();
    Ok(length > 1 && uri.as_bytes()[0].is_ascii_alphabetic() && uri[length..].starts_with(':'))
}

#[builtin(name = "$uri_encoded")]
fn uri_encoded(m: &mut Machine, component: Cell, value: Cell, escaped: Cell) -> Outcome {
    let allowed = choose(m, component, "uri_component", &COMPONENTS)?;
    if value.is_var() {
        let text = decoded(&Text::decode(m, escaped)?, allowed == QUERY_VALUE);
        return Form::Atom.unify(m, value, &text);
    }
    let text = encoded(&Text::decode(m, value)?, allowed);
    Form::Atom.unify(m, escaped, &text)
}

/// As library(url) escapes: in lower case, and all but letters, digits, `-._~` and Allowed.
#[builtin(name = "$url_encode")]
fn url_encode(m: &mut Machine, allowed: Text, value: Text, escaped: Cell) -> Outcome {
    let mut text = encoded(&value, &allowed);
    let starts: Vec<_> = text.match_indices('%').map(|it| it.0).collect();
    starts.into_iter().for_each(|start| text[start..start + 3].make_ascii_lowercase());
    Form::Atom.unify(m, escaped, &text)
}

#[builtin(name = "$uri_query")]
fn uri_query(m: &mut Machine, query: Cell, list: Cell) -> Outcome {
    if query.is_var() {
        let mut text = String::new();
        for pair in Items::<Cell>::decode(m, list)?.0 {
            let [name, value] = match pair.as_callable() {
                Some((functor, &[name, value]))
                    if matches!(functor.name(), atoms::EQUAL | atoms::MINUS) =>
                {
                    [name, value]
                }
                Some((functor, &[value])) => [functor.name().into(), value],
                _ => return Err(Error::expected("name_value", pair)),
            };
            for (mark, part) in [('&', name), ('=', value)] {
                text.push(mark);
                text += &encoded(&Atomic::decode(m, part.deref())?.0, QUERY_VALUE);
            }
            m.check_text_length(text.len())?;
        }
        return Form::Atom.unify(m, query, text.get(1..).unwrap_or_default());
    }
    let (text, mut pairs) = (Text::decode(m, query)?, Vec::new());
    m.reserve(3 * text.len())?;
    for field in text.split_terminator(['&', ';']) {
        let (name, value) = field.split_once('=').ok_or_else(|| {
            Error::of("syntax_error", ["illegal_uri_query".into()])
                .because(format!("the field `{field:.40}` of a query has no `=`"))
        })?;
        let pair = [name, value].map(|it| m.made_atom(&decoded(it, true)).into());
        pairs.push(m.heap.compound(atoms::EQUAL, &pair));
    }
    let made = m.heap.list(&pairs);
    m.unify(list, made)
}

#[builtin(name = "$uri_resolve")]
fn uri_resolve(m: &mut Machine, reference: Text, base: Text, uri: Cell) -> Outcome {
    let (mut parts, base) = (split(&reference), split(&base));
    let (path, base_path) = (parts[2].unwrap_or_default(), base[2].unwrap_or_default());
    let is_local = parts[0].is_none() && parts[1].is_none();
    let path = if !is_local || path.starts_with('/') {
        without_dots(path)
    } else if path.is_empty() {
        parts[3] = parts[3].or(base[3]);
        base_path.to_owned()
    } else if base[1].is_some() && base_path.is_empty() {
        without_dots(&format!("/{path}"))
    } else {
        without_dots(&format!("{}{path}", base_path.trim_end_matches(|it| it != '/')))
    };
    let authority = if is_local { base[1] } else { parts[1] };
    Form::Atom.unify(
        m,
        uri,
        &join([parts[0].or(base[0]), authority, Some(&path), parts[3], parts[4]]),
    )
}

/// How is `uri`, `iri`, or `case` to leave the escapes as they are.
#[builtin(name = "$uri_normalize")]
fn uri_normalize(m: &mut Machine, how: Cell, uri: Text, result: Cell) -> Outcome {
    let is_iri =
        choose(m, how, "form", &[("uri", Some(false)), ("iri", Some(true)), ("case", None)])?;
    let normal = |text: &str, allowed, delimiters| match is_iri {
        Some(is_iri) => normalized(text, allowed, delimiters, is_iri),
        None => text.to_owned(),
    };
    let [scheme, authority, path, query, fragment] = split(&uri);
    let parts = [
        scheme.map(str::to_lowercase),
        authority.map(|authority| {
            let (user, host) = authority.split_at(authority.rfind('@').unwrap_or(0));
            normal(&(user.to_owned() + &host.to_lowercase()), AUTHORITY, ":@[]")
        }),
        path.map(|path| without_dots(&normal(path, PATH, "/"))),
        query.map(|query| normal(query, QUERY_VALUE, "&;=+")),
        fragment.map(|it| normal(&it.replace('+', is_iri.map_or("+", |_| " ")), FRAGMENT, "+")),
    ];
    Form::Atom.unify(m, result, &join(parts.each_ref().map(Option::as_deref)))
}

/// The user, the password, the host and the port, or a variable for each that is not there.
#[builtin(name = "$uri_authority")]
fn uri_authority(m: &mut Machine, authority: Text, components: Cell) -> Outcome {
    let (login, place) =
        authority.rsplit_once('@').map_or((None, &*authority), |it| (Some(it.0), it.1));
    let (user, password) = login.and_then(|it| it.split_once(':')).unzip();
    let (host, port) = place.rsplit_once(':').filter(|it| !it.1.contains(']')).unzip();
    let mut parts = [user.or(login), password, host.or(Some(place)), port].map(|part| match part {
        Some(text) => m.made_atom(text).into(),
        None => m.heap.variable(),
    });
    if let Some(Ok(number)) = port.map(str::parse::<u32>) {
        parts[3] = Cell::small(number.into());
    }
    let made = m.term("uri_authority", &parts);
    m.unify(components, made)
}
