//! The types of built-ins' parameters. Each raises the ISO error for a term that does not fit.

use super::Machine;
use crate::compile::check_unfolds;
use crate::error::{Error, Result};
use crate::stream::{Encoding, StreamId};
use crate::term::{Atom, Cell, Compound, Functor, ListEnd, atoms, skip_list};
use knave_number::Number;

const VAST: i64 = if usize::BITS < 64 { i32::MAX as i64 } else { Cell::MAX_SMALL / 2 };

/// A count or a position that is not negative, on any target. See [`VAST`].
#[inline]
pub fn as_count(value: i64) -> usize {
    value.min(VAST) as usize
}

pub trait Argument: Sized {
    /// `term` is dereferenced.
    fn decode(m: &mut Machine, term: Cell) -> Result<Self>;
}

/// Any term.
impl Argument for Cell {
    #[inline(always)]
    fn decode(_: &mut Machine, term: Cell) -> Result<Cell> {
        Ok(term)
    }
}

/// An atom, or `[]`. Pin it before keeping it.
impl Argument for Atom {
    #[inline]
    fn decode(_: &mut Machine, term: Cell) -> Result<Atom> {
        term.as_atom().ok_or_else(|| Error::expected("atom", term))
    }
}

impl Argument for bool {
    fn decode(m: &mut Machine, term: Cell) -> Result<bool> {
        match term.as_atom().map(|atom| m.text(atom)) {
            Some("true" | "on") => Ok(true),
            Some("false" | "off") => Ok(false),
            _ => Err(Error::expected("bool", term)),
        }
    }
}

impl Argument for i64 {
    #[inline]
    fn decode(_: &mut Machine, term: Cell) -> Result<i64> {
        match term.as_wide().map(i64::try_from) {
            Some(Ok(value)) => Ok(value),
            _ if term.is_integer() => Err(Error::representation("int64_t")),
            _ => Err(Error::expected("integer", term)),
        }
    }
}

/// A count or a position. Nothing is as large as [`VAST`], so any number beyond it means the same,
/// and built-ins need not fear that a sum of two overflows a cell.
impl Argument for usize {
    #[inline]
    fn decode(m: &mut Machine, term: Cell) -> Result<usize> {
        usize::try_from(i64::decode(m, term)?.min(VAST))
            .map_err(|_| Error::wrong_type("not_less_than_zero", term))
    }
}

/// A count of what is not in memory, which may pass 32 bits on any target.
impl Argument for u64 {
    fn decode(m: &mut Machine, term: Cell) -> Result<u64> {
        u64::try_from(i64::decode(m, term)?)
            .map_err(|_| Error::wrong_type("not_less_than_zero", term))
    }
}

impl Argument for Number {
    fn decode(_: &mut Machine, term: Cell) -> Result<Number> {
        term.as_number().ok_or_else(|| Error::expected("number", term))
    }
}

impl Argument for Compound {
    #[inline]
    fn decode(_: &mut Machine, term: Cell) -> Result<Compound> {
        term.as_compound().ok_or_else(|| Error::expected("compound", term))
    }
}

/// A variable, or else a `T`.
pub struct VarOr<T> {
    pub term: Cell,
    pub value: Option<T>,
}

impl<T: Argument> Argument for VarOr<T> {
    #[inline(always)]
    fn decode(m: &mut Machine, term: Cell) -> Result<Self> {
        Ok(VarOr { term, value: if term.is_var() { None } else { Some(T::decode(m, term)?) } })
    }
}

/// A proper list.
pub struct Items<T = Cell>(pub Vec<T>);

impl<T: Argument> Argument for Items<T> {
    fn decode(m: &mut Machine, term: Cell) -> Result<Self> {
        let length = match skip_list(term) {
            (length, ListEnd::Nil) => length,
            (_, ListEnd::Variable(_)) => return Err(Error::instantiation()),
            _ => return Err(Error::wrong_type("list", term)),
        };
        m.poll_if_large(length)?;
        let mut items = Vec::with_capacity(length);
        for item in term.items() {
            items.push(T::decode(m, item)?);
        }
        Ok(Items(items))
    }
}

/// A term with its module: the innermost `Module:` prefix, or else the caller's.
#[derive(Clone, Copy)]
pub struct Qualified {
    pub module: Atom,
    pub term: Cell,
}

impl Qualified {
    /// `Module:Term`.
    pub fn whole(self, m: &mut Machine) -> Cell {
        m.heap.qualified(self.module, self.term)
    }

    /// The members of a list or comma sequence, nested as they may be, each with its module.
    pub fn members(self, m: &Machine) -> Result<Vec<Qualified>> {
        check_unfolds(&m.heap, self.term, "list")?;
        self.inner_members(m)
    }

    /// As [`Qualified::members`], for a part of a term that has been through that.
    pub fn inner_members(self, m: &Machine) -> Result<Vec<Qualified>> {
        let (mut members, mut pending) = (Vec::new(), vec![(self.module, self.term)]);
        while let Some((module, term)) = pending.pop() {
            let (module, term) = m.heap.strip_module(module, term);
            match term.unpack(atoms::COMMA).or(term.unpack(atoms::CONS)) {
                Some([first, rest]) => pending.extend([(module, rest), (module, first)]),
                None if term.is_var() => return Err(Error::instantiation()),
                None if term.is_nil() => {}
                None => members.push(Qualified { module, term }),
            }
        }
        Ok(members)
    }
}

impl Argument for Qualified {
    #[inline]
    fn decode(m: &mut Machine, term: Cell) -> Result<Self> {
        let (module, term) = m.heap.strip_module(m.context, term);
        Ok(Qualified { module, term })
    }
}

/// `Name/Arity` or `Name//Arity`, with its module.
#[derive(Clone, Copy)]
pub struct Indicator {
    pub module: Atom,
    pub functor: Functor,
}

impl Indicator {
    pub fn of(m: &mut Machine, Qualified { module, term }: Qualified) -> Result<Indicator> {
        let (parts, hidden) = match term.unpack(atoms::SLASH) {
            None => (term.unpack(atoms::DOUBLE_SLASH), 2),
            parts => (parts, 0),
        };
        let [name, arity] = parts.ok_or_else(|| Error::expected("predicate_indicator", term))?;
        let (module, name) = m.heap.strip_module(module, name);
        if name.is_var() || arity.is_var() {
            return Err(Error::instantiation());
        }
        let name = Atom::decode(m, name)?;
        match i64::decode(m, arity)? {
            ..0 => Err(Error::domain("not_less_than_zero", arity)),
            arity if as_count(arity) + hidden > crate::database::MAX_ARITY => {
                Err(Error::representation("max_procedure_arity"))
            }
            arity => Ok(Indicator { module, functor: Functor::new(name, arity as usize + hidden) }),
        }
    }
}

impl Argument for Indicator {
    fn decode(m: &mut Machine, term: Cell) -> Result<Self> {
        let qualified = Qualified::decode(m, term)?;
        Indicator::of(m, qualified)
    }
}

/// A stream's handle or alias.
impl Argument for StreamId {
    fn decode(m: &mut Machine, term: Cell) -> Result<Self> {
        match term.as_atom() {
            Some(name) => {
                m.streams.named(&m.atoms, name).ok_or_else(|| Error::existence("stream", term))
            }
            None if term.is_var() => Err(Error::instantiation()),
            None => Err(Error::domain("stream_or_alias", term)),
        }
    }
}

impl Argument for Encoding {
    fn decode(m: &mut Machine, term: Cell) -> Result<Self> {
        let name = Atom::decode(m, term)?;
        Encoding::from_name(m.text(name)).ok_or_else(|| Error::domain("encoding", name))
    }
}
