//! A term is one 64-bit cell whose low three bits say what the rest is.
//!
//! | Tag | The rest | In the heap |
//! |---|---|---|
//! | `INT` | a 61-bit integer | |
//! | `ATOM` | an index into the atom table | |
//! | `VAR` | an address | the value, or the cell itself while unbound |
//! | `ATTRIBUTED` | an address | the same, then the attributes and a solver variable |
//! | `STRUCT` | an address | a functor, then the arguments |
//! | `LIST` | an address | head and tail, with no functor |
//! | `BOX` | an address | a header, then raw bytes: a float, string, big integer or rational |
//! | `HEADER` | a functor or a box's kind and size | never a term |
//!
//! Integers have tag zero so that they add without untagging. Both kinds of variable end in `01`,
//! so one test follows either. Every variable lives in the heap, so no cell points into a stack.
//!
//! **Invariant.** A cell that holds an address is read only while its heap has not been
//! backtracked or collected past it. Collection happens between instructions and never moves what
//! is older than the innermost query, so a built-in may hold cells for as long as it runs, and no
//! longer. Cells do not leave this crate.
#![allow(unsafe_code)]

use super::string_index::{self, StringIndex};
use super::{Atom, atoms, bounds};
use knave_number::{IBig, Number, Sign, from_wide_words, in_lowest_terms};

pub mod tag {
    pub const INT: u64 = 0;
    pub const VAR: u64 = 1;
    pub const STRUCT: u64 = 2;
    pub const LIST: u64 = 3;
    pub const ATOM: u64 = 4;
    pub const ATTRIBUTED: u64 = 5;
    pub const BOX: u64 = 6;
    pub const HEADER: u64 = 7;
}

const BOX_FLAG: u64 = 8;
/// In a string's header: every character is one byte, so it is indexed in constant time.
pub(super) const ASCII_FLAG: u64 = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BoxKind {
    Float,
    String,
    Positive,
    Negative,
    /// A word with the numerator's length and sign, the numerator, the denominator.
    Rational,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Cell(pub u64);

/// A name and an arity, laid out as the header of a structure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Functor(u64);

/// A structure or list cell in the heap.
#[derive(Clone, Copy)]
pub struct Compound {
    pub functor: Functor,
    arguments: *mut Cell,
}

/// What a term is, for matching.
#[derive(Clone, Copy)]
pub enum View {
    Var,
    Int(i64),
    Float(f64),
    /// An integer beyond 61 bits or a rational: see [`Cell::as_number`].
    Big,
    Atom(Atom),
    String(&'static str),
    Compound(Compound),
}

impl Functor {
    pub const MAX_ARITY: usize = (1 << 28) - 1;
    pub const LIST: Functor = Functor::new(atoms::CONS, 2);

    #[inline]
    pub const fn new(name: Atom, arity: usize) -> Self {
        debug_assert!(arity <= Self::MAX_ARITY);
        Functor((name.index() as u64) << 32 | (arity as u64) << 4 | tag::HEADER)
    }

    #[inline]
    pub const fn name(self) -> Atom {
        Atom::from_index((self.0 >> 32) as usize)
    }

    #[inline]
    pub const fn arity(self) -> usize {
        (self.0 as u32 >> 4) as usize
    }

    #[inline]
    pub const fn header(self) -> Cell {
        Cell(self.0)
    }

    #[inline]
    pub const fn from_header(header: Cell) -> Self {
        Functor(header.0)
    }
}

impl Compound {
    #[inline]
    pub fn name(self) -> Atom {
        self.functor.name()
    }

    #[inline]
    pub fn arity(self) -> usize {
        self.functor.arity()
    }

    /// The arguments as stored, not dereferenced. Binding a variable may change them, so do not
    /// hold the slice across a unification.
    #[inline]
    pub fn raw_arguments(self) -> &'static [Cell] {
        bounds::check(self.arguments.wrapping_add(self.arity()).wrapping_sub(1));
        // SAFETY: a compound is followed by as many cells as its arity (module invariant).
        unsafe { std::slice::from_raw_parts(self.arguments, self.arity()) }
    }

    /// The dereferenced argument at a position counted from zero.
    #[inline]
    pub fn argument(self, position: usize) -> Cell {
        self.raw_arguments()[position].deref()
    }

    #[inline]
    pub fn arguments(self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        (0..self.arity()).map(move |position| self.argument(position))
    }

    pub(super) fn slot(self, position: usize) -> *mut Cell {
        assert!(position < self.arity());
        self.arguments.wrapping_add(position)
    }
}

/// `<`, `=` or `>`.
impl From<std::cmp::Ordering> for Cell {
    #[inline(always)]
    fn from(order: std::cmp::Ordering) -> Self {
        const {
            assert!(
                atoms::LESS.index() + 1 == atoms::EQUAL.index()
                    && atoms::EQUAL.index() + 1 == atoms::GREATER.index()
            )
        };
        Cell::atom(Atom::from_index(atoms::EQUAL.index().wrapping_add_signed(order as isize)))
    }
}

impl From<Atom> for Cell {
    #[inline]
    fn from(atom: Atom) -> Self {
        Cell::atom(atom)
    }
}

impl Cell {
    pub const NIL: Cell = Cell::atom(atoms::NIL);
    pub const TRUE: Cell = Cell::atom(atoms::TRUE);
    pub const FLOAT_HEADER: Cell = Cell::box_header(BoxKind::Float, 8);
    pub const MAX_SMALL: i64 = (1 << 60) - 1;
    pub const MIN_SMALL: i64 = -(1 << 60);

    #[inline]
    pub const fn atom(atom: Atom) -> Cell {
        Cell((atom.index() as u64) << 32 | tag::ATOM)
    }

    /// An integer known to fit in 61 bits. [`Heap::integer`](super::Heap::integer) takes any.
    #[inline(always)]
    pub const fn small(value: i64) -> Cell {
        debug_assert!(Self::MIN_SMALL <= value && value <= Self::MAX_SMALL);
        Cell((value << 3) as u64)
    }

    /// A length or position, which always fits.
    #[inline]
    pub const fn count(value: usize) -> Cell {
        Cell::small(value as i64)
    }

    #[inline(always)]
    pub fn pointing(tag: u64, address: *const Cell) -> Cell {
        Cell(address as u64 + tag)
    }

    #[inline(always)]
    pub const fn tag(self) -> u64 {
        self.0 & 7
    }

    /// Compiles to a subtraction that the following load shares.
    #[inline(always)]
    pub const fn has_tag(self, tag: u64) -> bool {
        self.0.wrapping_sub(tag) & 7 == 0
    }

    #[inline(always)]
    pub const fn address(self) -> *mut Cell {
        (self.0 & !7) as *mut Cell
    }

    /// The address, where the tag is known.
    #[inline(always)]
    pub const fn untagged(self, tag: u64) -> *mut Cell {
        self.0.wrapping_sub(tag) as *mut Cell
    }

    #[inline(always)]
    pub const fn holds_address(self) -> bool {
        (0b0110_1110 >> self.tag()) & 1 == 1
    }

    /// Whether this cell is an atom or small integer, which equals only itself.
    #[inline(always)]
    pub const fn is_immediate(self) -> bool {
        self.0 & 3 == 0
    }

    /// Whether this cell is a variable of either kind, bound or not.
    #[inline(always)]
    pub const fn is_reference(self) -> bool {
        self.0.wrapping_sub(1) & 3 == 0
    }

    /// Follows bound variables to a value or an unbound variable.
    #[inline(always)]
    pub fn deref(mut self) -> Cell {
        while self.is_reference() {
            bounds::check(self.address());
            // SAFETY: a variable's address is in the heap (module invariant).
            let next = unsafe { *self.address() };
            if next == self {
                break;
            }
            self = next;
        }
        self
    }

    /// The cell at an offset from this one's address.
    #[inline(always)]
    pub(super) fn load(self, offset: usize) -> Cell {
        debug_assert!(self.holds_address());
        bounds::check(self.address().wrapping_add(offset));
        // SAFETY: callers have checked the tag, which fixes the layout (module invariant).
        unsafe { *self.address().add(offset) }
    }

    #[inline]
    pub fn view(self) -> View {
        let cell = self.deref();
        match cell.tag() {
            tag::INT => View::Int(cell.0 as i64 >> 3),
            tag::ATOM => View::Atom(Atom::from_index((cell.0 >> 32) as usize)),
            tag::STRUCT | tag::LIST => View::Compound(cell.compound()),
            tag::BOX => match cell.box_kind() {
                BoxKind::Float => View::Float(f64::from_bits(cell.load(1).0)),
                // SAFETY: string boxes are written from a `&str` and never changed.
                BoxKind::String => View::String(unsafe { str::from_utf8_unchecked(cell.bytes()) }),
                _ => View::Big,
            },
            _ => View::Var,
        }
    }

    #[inline(always)]
    pub(super) fn compound(self) -> Compound {
        if self.has_tag(tag::LIST) {
            Compound { functor: Functor::LIST, arguments: self.address() }
        } else {
            Compound { functor: Functor(self.load(0).0), arguments: self.address().wrapping_add(1) }
        }
    }

    #[inline]
    pub fn is_var(self) -> bool {
        self.deref().is_reference()
    }

    #[inline]
    pub fn is_attributed(self) -> bool {
        self.deref().has_tag(tag::ATTRIBUTED)
    }

    #[inline]
    pub fn is_nil(self) -> bool {
        self.deref() == Cell::NIL
    }

    #[inline]
    pub fn is_integer(self) -> bool {
        let cell = self.deref();
        cell.has_tag(tag::INT)
            || cell.has_tag(tag::BOX)
                && matches!(cell.box_kind(), BoxKind::Positive | BoxKind::Negative)
    }

    #[inline]
    pub fn is_number(self) -> bool {
        let cell = self.deref();
        cell.has_tag(tag::INT) || cell.has_tag(tag::BOX) && cell.box_kind() != BoxKind::String
    }

    pub fn is_ascii_string(self) -> bool {
        let cell = self.deref();
        cell.has_tag(tag::BOX) && cell.load(0).0 & ASCII_FLAG != 0
    }

    #[inline]
    pub fn as_small(self) -> Option<i64> {
        let cell = self.deref();
        cell.has_tag(tag::INT).then_some(cell.0 as i64 >> 3)
    }

    #[inline]
    pub fn as_float(self) -> Option<f64> {
        self.deref().float_here()
    }

    /// Like [`Cell::as_float`], for a cell that is dereferenced.
    #[inline(always)]
    pub fn float_here(self) -> Option<f64> {
        (self.has_tag(tag::BOX) && self.load(0) == Cell::FLOAT_HEADER)
            .then(|| f64::from_bits(self.load(1).0))
    }

    #[inline]
    pub fn as_atom(self) -> Option<Atom> {
        let cell = self.deref();
        cell.has_tag(tag::ATOM).then(|| Atom::from_index((cell.0 >> 32) as usize))
    }

    #[inline]
    pub fn as_compound(self) -> Option<Compound> {
        let cell = self.deref();
        (cell.0 & 6 == 2).then(|| cell.compound())
    }

    /// The dereferenced head and tail of a list cell.
    #[inline]
    pub fn as_cons(self) -> Option<(Cell, Cell)> {
        let cell = self.deref();
        cell.has_tag(tag::LIST).then(|| (cell.load(0).deref(), cell.load(1).deref()))
    }

    /// The dereferenced arguments, if this is a compound of that name with `N` of them.
    #[inline]
    pub fn unpack<const N: usize>(self, name: Atom) -> Option<[Cell; N]> {
        let compound = self.as_compound().filter(|it| it.functor == Functor::new(name, N))?;
        Some(std::array::from_fn(|position| compound.argument(position)))
    }

    /// The name and arity of an atom or compound, with its undereferenced arguments.
    #[inline]
    pub fn as_callable(self) -> Option<(Functor, &'static [Cell])> {
        match self.as_compound() {
            Some(compound) => Some((compound.functor, compound.raw_arguments())),
            None => self.as_atom().map(|name| (Functor::new(name, 0), &[][..])),
        }
    }

    #[inline]
    pub fn as_number(self) -> Option<Number> {
        let cell = self.deref();
        match cell.tag() {
            tag::INT => Some(Number::Int(cell.0 as i64 >> 3)),
            tag::BOX => cell.float_here().map(Number::Float).or_else(|| cell.boxed_number()),
            _ => None,
        }
    }

    /// The value of an integer whose magnitude fits in 127 bits, as a product of two words mostly does.
    #[inline]
    pub fn as_wide(self) -> Option<i128> {
        let cell = self.deref();
        if cell.has_tag(tag::INT) {
            return Some((cell.0 as i64 >> 3).into());
        }
        let header = cell.has_tag(tag::BOX).then(|| cell.load(0))?;
        let magnitude = |kind| match header {
            _ if header == Cell::box_header(kind, 8) => Some(cell.load(1).0.into()),
            _ if header == Cell::box_header(kind, 16) => {
                i128::try_from(u128::from(cell.load(2).0) << 64 | u128::from(cell.load(1).0)).ok()
            }
            _ => None,
        };
        magnitude(BoxKind::Positive).or_else(|| Some(-magnitude(BoxKind::Negative)?))
    }

    fn boxed_number(self) -> Option<Number> {
        let signed = |negative: bool, words: &[u64]| {
            let sign = if negative { Sign::Negative } else { Sign::Positive };
            IBig::from_parts(sign, from_wide_words(words))
        };
        let words = self.words();
        Some(match self.box_kind() {
            BoxKind::String => return None,
            BoxKind::Float => Number::Float(f64::from_bits(words[0])),
            BoxKind::Positive => signed(false, words).into(),
            BoxKind::Negative => signed(true, words).into(),
            BoxKind::Rational => {
                let (numerator, denominator) = words[1..].split_at(words[0] as usize >> 1);
                let numerator = signed(words[0] & 1 == 1, numerator);
                Number::Rational(in_lowest_terms(numerator, from_wide_words(denominator)))
            }
        })
    }

    #[inline]
    pub(super) const fn box_header(kind: BoxKind, bytes: usize) -> Cell {
        Cell((bytes as u64) << 8 | (kind as u64) << 4 | BOX_FLAG | tag::HEADER)
    }

    /// How many raw words follow this cell in the heap: none unless it is a box's header.
    #[inline(always)]
    pub const fn raw_words(self) -> usize {
        if self.0 & 15 == BOX_FLAG | tag::HEADER { ((self.0 >> 8) as usize).div_ceil(8) } else { 0 }
    }

    #[inline(always)]
    fn box_kind(self) -> BoxKind {
        match self.load(0).0 >> 4 & 7 {
            0 => BoxKind::Float,
            1 => BoxKind::String,
            2 => BoxKind::Positive,
            3 => BoxKind::Negative,
            _ => BoxKind::Rational,
        }
    }

    /// A box's header and payload. Padding is zero, so equal values have equal cells.
    #[inline]
    pub fn boxed_cells(self) -> &'static [Cell] {
        bounds::check(self.address().wrapping_add(self.load(0).raw_words()));
        // SAFETY: the header gives the size of the box (module invariant).
        unsafe { std::slice::from_raw_parts(self.address(), 1 + self.load(0).raw_words()) }
    }

    fn words(self) -> &'static [u64] {
        let payload = &self.boxed_cells()[1..];
        // SAFETY: `Cell` is a transparent `u64`.
        unsafe { std::slice::from_raw_parts(payload.as_ptr().cast(), payload.len()) }
    }

    /// The index of a dereferenced string, if it is long and not ASCII.
    #[inline]
    pub fn string_index(self) -> Option<StringIndex> {
        let header = self.load(0).0;
        let is_indexed = header & ASCII_FLAG == 0 && (header >> 8) as usize > string_index::SHORT;
        is_indexed.then(|| StringIndex::of(self.words()))
    }

    fn bytes(self) -> &'static [u8] {
        let length =
            self.string_index().map_or((self.load(0).0 >> 8) as usize, |index| index.bytes);
        // SAFETY: the payload starts with that many bytes.
        unsafe { std::slice::from_raw_parts(self.words().as_ptr().cast(), length) }
    }

    /// The `att(Module, Value, More)` chain of an attributed variable, or `[]`.
    #[inline]
    pub fn attributes(self) -> Cell {
        if self.has_tag(tag::ATTRIBUTED) { self.load(1).deref() } else { Cell::NIL }
    }

    /// The first attributed variable, bound or not, on the way from this cell to its value.
    pub fn first_attributed(mut self) -> Option<Cell> {
        while self.has_tag(tag::VAR) && self.load(0) != self {
            self = self.load(0);
        }
        self.has_tag(tag::ATTRIBUTED).then_some(self)
    }

    /// The solver variable that an attributed variable stands for. Like [`Cell::attributes`] it
    /// does not dereference, so it also answers for a variable that has just been bound.
    #[inline]
    pub fn solver_variable(self) -> Option<usize> {
        self.has_tag(tag::ATTRIBUTED).then(|| self.load(2).as_small())?.map(|index| index as usize)
    }
}

/// The kinds of term that type tests tell apart, a bit each.
pub mod class {
    use super::tag;

    pub const VAR: u64 = 1 << tag::VAR | ATTRIBUTED;
    pub const ATTRIBUTED: u64 = 1 << tag::ATTRIBUTED;
    pub const COMPOUND: u64 = 1 << tag::STRUCT | 1 << tag::LIST;
    pub const ATOM: u64 = 1 << tag::ATOM;
    pub const NIL: u64 = 1 << 7;
    pub const FLOAT: u64 = 1 << 8;
    pub const STRING: u64 = 1 << 9;
    pub const INTEGER: u64 = 1 << tag::INT | 3 << 10;
    pub const RATIONAL: u64 = INTEGER | 1 << 12;
    pub const NUMBER: u64 = RATIONAL | FLOAT;
    pub const ATOMIC: u64 = NUMBER | STRING | ATOM | NIL;
    pub const NONVAR: u64 = ATOMIC | COMPOUND;
}

impl Cell {
    /// Whether a dereferenced term is in any of the [`class`]es.
    #[inline(always)]
    pub fn is_in(self, classes: u64) -> bool {
        let bit = match self.tag() {
            tag::BOX => 8 + (self.load(0).0 >> 4 & 7),
            _ if self == Cell::NIL => 7,
            tag => tag,
        };
        classes >> bit & 1 == 1
    }
}
