//! The heap, where terms are built, and the trail, which undoes changes to it.
//!
//! Terms are allocated by bumping `top`, and freed by backtracking or by the garbage collector. A
//! cell below `boundary` is older than the newest choice point and will survive backtracking, so a
//! change to it is recorded on the trail:
//!
//! | Trail entry | Undone by |
//! |---|---|
//! | a variable of either kind | storing it at its own address |
//! | an old value, then an address tagged `STRUCT` | storing the value there |
//! | [`SOLVER_LEVEL`] | popping one level of the constraint solver |
//!
//! Binding does not check for trail overflow. It need not: a cell is bound at most once between
//! backtracks, and the trail always has a heap's worth of room left. Pushing any other entry does
//! check, and keeps that room free.
#![allow(unsafe_code)]

use super::cell::{ASCII_FLAG, BoxKind};
use super::string_index::{self, StringIndex};
use super::{Atom, Cell, Compound, Functor, Region, atoms, bounds, tag};
use knave_number::{Number, Sign, widened};
use rustc_hash::FxHashSet;

pub const SOLVER_LEVEL: Cell = Cell(0);
pub const ATTRIBUTED_SIZE: usize = 3;

/// Cells kept free for instructions, which allocate without checking between two calls.
const MARGIN: usize = 1 << 18;

/// The panic payload for a full heap. The machine's run loop catches it and raises a resource
/// error, so that constructors need not return a `Result`. Programs normally meet the stack limit
/// long before this.
pub struct HeapExhausted;

#[repr(C)]
pub struct Heap {
    pub top: *mut Cell,
    /// Calls and returns take their slow path when `top` reaches this. Binding an attributed
    /// variable zeroes it, to force that.
    pub limit: *mut Cell,
    /// Changes to cells below this must be trailed. It is usually the heap top that the newest
    /// choice point saved.
    pub boundary: *mut Cell,
    pub trail_top: *mut Cell,
    /// Backtracking never lowers `top` past this, since nb_setval/2 and nb_setarg/3 keep terms
    /// below it.
    pub frozen: *mut Cell,
    /// The collector moves nothing below this: the heap top when the innermost query began.
    pub floor: *mut Cell,
    pub base: *mut Cell,
    pub end: *mut Cell,
    pub trail_base: *mut Cell,
    trail_end: *mut Cell,
    /// Attributed variables that are bound, but whose hooks have not run.
    pub woken: Vec<Cell>,
    /// The garbage collector's remembered set: cells below `floor` that were changed without a
    /// trail entry.
    pub remembered: FxHashSet<*mut Cell>,
    pub(super) pending_pairs: Vec<(*const Cell, *const Cell, usize)>,
}

impl Heap {
    pub fn new(region: &Region) -> Heap {
        let Region { heap: cells, trail, .. } = region;
        let base = cells.start;
        Heap {
            top: base,
            limit: base,
            boundary: base,
            trail_top: trail.start,
            frozen: base,
            floor: base,
            base,
            end: cells.end.wrapping_sub(MARGIN),
            trail_base: trail.start,
            trail_end: trail.end.wrapping_byte_sub(cells.end.addr() - base.addr()),
            woken: Vec::new(),
            remembered: FxHashSet::default(),
            pending_pairs: Vec::new(),
        }
    }

    /// Cells in use. No acyclic term without sharing has more.
    #[inline]
    pub fn used(&self) -> usize {
        (self.top.addr() - self.base.addr()) / 8
    }

    /// A number that tells a variable from others until the next collection.
    pub fn variable_number(&self, variable: Cell) -> usize {
        (variable.address().addr() - self.base.addr()) / 8
    }

    #[inline]
    pub(super) fn allocate(&mut self, count: usize) -> &'static mut [Cell] {
        let start = self.top;
        if count > self.end.addr().saturating_sub(start.addr()) / 8 {
            exhausted();
        }
        self.top = start.wrapping_add(count);
        bounds::note_top(self.top);
        // SAFETY: the cells are inside the reservation, and nothing refers to them yet.
        unsafe { std::slice::from_raw_parts_mut(start, count) }
    }

    #[inline]
    pub fn variable(&mut self) -> Cell {
        let cells = self.allocate(1);
        cells[0] = Cell::pointing(tag::VAR, cells.as_ptr());
        cells[0]
    }

    #[inline]
    pub fn integer(&mut self, value: i64) -> Cell {
        self.wide_integer(value.into())
    }

    #[inline]
    pub fn wide_integer(&mut self, value: i128) -> Cell {
        if (Cell::MIN_SMALL.into()..=Cell::MAX_SMALL.into()).contains(&value) {
            return Cell::small(value as i64);
        }
        let (kind, magnitude) =
            (if value < 0 { BoxKind::Negative } else { BoxKind::Positive }, value.unsigned_abs());
        match [magnitude as u64, (magnitude >> 64) as u64] {
            [low, 0] => self.boxed(kind, &[low]),
            words => self.boxed(kind, &words),
        }
    }

    #[inline]
    pub fn float(&mut self, value: f64) -> Cell {
        self.boxed(BoxKind::Float, &[value.to_bits()])
    }

    #[inline(always)]
    pub fn number(&mut self, number: &Number) -> Cell {
        match *number {
            Number::Int(value) => self.integer(value),
            Number::Float(value) => self.float(value),
            _ => self.long_number(number),
        }
    }

    #[inline(never)]
    fn long_number(&mut self, number: &Number) -> Cell {
        match number {
            Number::Int(_) | Number::Float(_) => self.number(number),
            Number::Big(value) => match value.as_sign_words() {
                (Sign::Positive, words) => self.boxed(BoxKind::Positive, &widened(words)),
                (Sign::Negative, words) => self.boxed(BoxKind::Negative, &widened(words)),
            },
            Number::Rational(value) => {
                let (sign, numerator) = value.numerator().as_sign_words();
                let (numerator, denominator) =
                    (widened(numerator), widened(value.denominator().as_words()));
                let first = (numerator.len() as u64) << 1 | u64::from(sign == Sign::Negative);
                let words = [&[first], &*numerator, &*denominator].concat();
                self.boxed(BoxKind::Rational, &words)
            }
        }
    }

    #[inline]
    fn boxed(&mut self, kind: BoxKind, words: &[u64]) -> Cell {
        let cells = self.allocate(1 + words.len());
        cells[0] = Cell::box_header(kind, 8 * words.len());
        cells[1..].iter_mut().zip(words).for_each(|(cell, &word)| *cell = Cell(word));
        Cell::pointing(tag::BOX, cells.as_ptr())
    }

    pub fn string(&mut self, text: &str) -> Cell {
        let cells = self.allocate(1 + text.len().div_ceil(8));
        cells[cells.len() - 1] = Cell(0);
        cells[0] = Cell::box_header(BoxKind::String, text.len());
        if text.is_ascii() {
            cells[0].0 |= ASCII_FLAG;
        } else if text.len() > string_index::SHORT {
            // It lands right after the text.
            let index = StringIndex::words_for(text);
            self.allocate(index.len()).iter_mut().zip(&index).for_each(|(cell, &it)| cell.0 = it);
            cells[0] = Cell::box_header(BoxKind::String, 8 * (cells.len() - 1 + index.len()));
        }
        // SAFETY: the payload has room for the text, and is newer than any text in the heap.
        unsafe { text.as_ptr().copy_to_nonoverlapping(cells[1..].as_mut_ptr().cast(), text.len()) };
        Cell::pointing(tag::BOX, cells.as_ptr())
    }

    /// Allocates a compound, and returns it with its arguments for the caller to fill.
    #[inline]
    pub(super) fn open(&mut self, functor: Functor) -> (Cell, &'static mut [Cell]) {
        if functor == Functor::LIST {
            let cells = self.allocate(2);
            return (Cell::pointing(tag::LIST, cells.as_ptr()), cells);
        }
        let cells = self.allocate(1 + functor.arity());
        cells[0] = functor.header();
        (Cell::pointing(tag::STRUCT, cells.as_ptr()), &mut cells[1..])
    }

    /// `name(arguments…)`; with no arguments, `name()`.
    #[inline]
    pub fn compound(&mut self, name: Atom, arguments: &[Cell]) -> Cell {
        if arguments.len() > Functor::MAX_ARITY {
            exhausted();
        }
        let (term, cells) = self.open(Functor::new(name, arguments.len()));
        cells.copy_from_slice(arguments);
        term
    }

    /// `name(arguments…)`; with no arguments, the atom.
    pub fn callable(&mut self, name: Atom, arguments: &[Cell]) -> Cell {
        if arguments.is_empty() { name.into() } else { self.compound(name, arguments) }
    }

    /// A compound whose arguments are new variables.
    pub fn skeleton(&mut self, functor: Functor) -> Cell {
        let (term, cells) = self.open(functor);
        cells.iter_mut().for_each(|cell| *cell = Cell::pointing(tag::VAR, cell));
        term
    }

    #[inline]
    pub fn cons(&mut self, head: Cell, tail: Cell) -> Cell {
        self.compound(atoms::CONS, &[head, tail])
    }

    pub fn pair(&mut self, key: Cell, value: Cell) -> Cell {
        self.compound(atoms::MINUS, &[key, value])
    }

    pub fn qualified(&mut self, module: Atom, term: Cell) -> Cell {
        self.compound(atoms::COLON, &[module.into(), term])
    }

    pub fn indicator(&mut self, functor: Functor) -> Cell {
        self.compound(atoms::SLASH, &[functor.name().into(), Cell::count(functor.arity())])
    }

    /// The goals joined by commas; `true` for none.
    pub fn conjunction(&mut self, goals: &[Cell]) -> Cell {
        let join = |rest, goal| self.compound(atoms::COMMA, &[goal, rest]);
        goals.iter().rev().copied().reduce(join).unwrap_or(Cell::TRUE)
    }

    pub fn list(&mut self, items: &[Cell]) -> Cell {
        self.list_from(items.iter().copied(), Cell::NIL)
    }

    /// The items followed by `tail`.
    pub fn list_from(&mut self, items: impl IntoIterator<Item = Cell>, tail: Cell) -> Cell {
        let start = self.top;
        let mut last = None;
        for item in items {
            let cells = self.allocate(2);
            cells[0] = item;
            cells[1] = Cell::pointing(tag::LIST, self.top);
            last = Some(cells);
        }
        last.map_or(tail, |cells| {
            cells[1] = tail;
            Cell::pointing(tag::LIST, start)
        })
    }

    pub fn list_of_variables(&mut self, length: usize) -> Cell {
        let start = self.top;
        let homes = (0..length).map(|item| Cell::pointing(tag::VAR, start.wrapping_add(2 * item)));
        self.list_from(homes, Cell::NIL)
    }

    /// Binds an unbound variable of either kind, without running its hooks.
    #[inline(always)]
    pub fn bind_quietly(&mut self, variable: Cell, value: Cell) {
        debug_assert!(variable.is_reference() && variable.load(0) == variable);
        // SAFETY: the variable is in the heap, and the trail has room (see above).
        unsafe {
            *variable.address() = value;
            if variable.address() < self.boundary {
                *self.trail_top = variable;
                self.trail_top = self.trail_top.add(1);
            }
        }
    }

    /// Binds an unbound variable of either kind. Its hooks run before the next goal.
    #[inline(always)]
    pub fn bind(&mut self, variable: Cell, value: Cell) {
        if variable.has_tag(tag::VAR) {
            self.bind_quietly(variable, value);
        } else {
            self.bind_attributed(variable, value);
        }
    }

    #[inline(never)]
    fn bind_attributed(&mut self, variable: Cell, value: Cell) {
        // Always trailed, since undoing the entry is what takes the variable off `woken`.
        let boundary = std::mem::replace(&mut self.boundary, self.end.wrapping_add(MARGIN));
        self.bind_quietly(variable, value);
        self.boundary = boundary;
        self.woken.push(variable);
        self.limit = std::ptr::null_mut();
    }

    /// The variable as an attributed one, which it becomes if it was plain.
    pub fn make_attributed(&mut self, variable: Cell) -> Cell {
        let variable = variable.deref();
        if variable.has_tag(tag::ATTRIBUTED) {
            return variable;
        }
        assert!(variable.has_tag(tag::VAR), "only a variable can have attributes");
        let cells = self.allocate(ATTRIBUTED_SIZE);
        let attributed = Cell::pointing(tag::ATTRIBUTED, cells.as_ptr());
        cells.copy_from_slice(&[attributed, Cell::NIL, Cell::NIL]);
        self.bind_quietly(variable, attributed);
        attributed
    }

    pub fn set_attributes(&mut self, variable: Cell, chain: Cell) {
        let variable = self.make_attributed(variable);
        self.assign(variable.address().wrapping_add(1), chain);
    }

    /// Makes an unbound variable stand for a solver variable, and returns it as it now is.
    pub fn set_solver_variable(&mut self, variable: Cell, index: usize) -> Cell {
        let variable = self.make_attributed(variable);
        self.assign(variable.address().wrapping_add(2), Cell::count(index));
        variable
    }

    /// Makes an attributed variable, bound or not, stand for none.
    pub fn clear_solver_variable(&mut self, variable: Cell) {
        assert!(variable.has_tag(tag::ATTRIBUTED));
        self.assign(variable.address().wrapping_add(2), Cell::NIL);
    }

    /// Gives a variable its new number after the solver is compacted. This is not trailed, since
    /// backtracking removes the number anyway.
    pub fn renumber_solver_variable(&mut self, variable: Cell, index: usize) {
        assert!(variable.has_tag(tag::ATTRIBUTED));
        // SAFETY: an attributed variable has that cell.
        unsafe { *variable.address().add(2) = Cell::count(index) };
    }

    /// Replaces an argument until backtracking.
    pub fn set_argument(&mut self, compound: Compound, position: usize, value: Cell) {
        self.assign(compound.slot(position), value);
    }

    /// Replaces an argument for good. `value` must share no changeable cell with other terms.
    pub fn set_argument_for_good(&mut self, compound: Compound, position: usize, value: Cell) {
        let slot = compound.slot(position);
        // SAFETY: `slot` checked the position.
        unsafe { *slot = value };
        if value.holds_address() {
            self.freeze();
            if slot < self.floor {
                self.remembered.insert(slot);
            }
        }
    }

    /// Keeps all that is now in the heap from being freed by backtracking.
    pub fn freeze(&mut self) {
        self.frozen = self.top;
        self.boundary = self.top;
    }

    fn assign(&mut self, slot: *mut Cell, value: Cell) {
        bounds::check(slot);
        // SAFETY: callers pass a cell of a term in the heap.
        let old = unsafe { slot.replace(value) };
        if slot < self.boundary {
            self.push_trail(&[old, Cell::pointing(tag::STRUCT, slot)]);
        }
    }

    pub fn push_trail(&mut self, entry: &[Cell]) {
        if self.trail_top >= self.trail_end {
            exhausted();
        }
        // These entries grow the trail but not the heap, so lower the limit to collect sooner.
        self.limit = self.limit.map_addr(|limit| limit.saturating_sub(size_of_val(entry)));
        // SAFETY: the trail's area goes on for a heap's length beyond `trail_end`.
        unsafe {
            self.trail_top.copy_from_nonoverlapping(entry.as_ptr(), entry.len());
            self.trail_top = self.trail_top.add(entry.len());
        }
    }

    /// Undoes the trail down to `mark`, and returns how many solver levels that passed.
    pub fn undo(&mut self, mark: *mut Cell) -> usize {
        debug_assert!(self.trail_base <= mark);
        let mut levels = 0;
        while self.trail_top > mark {
            // SAFETY: the entries are laid out as above, and name cells in the heap.
            unsafe {
                self.trail_top = self.trail_top.sub(1);
                let entry = *self.trail_top;
                debug_assert!(
                    entry == SOLVER_LEVEL
                        || (self.base..self.trail_base).contains(&entry.address())
                );
                match entry.tag() {
                    tag::VAR => *entry.address() = entry,
                    tag::ATTRIBUTED => {
                        *entry.address() = entry;
                        self.woken.pop_if(|last| *last == entry);
                    }
                    tag::STRUCT => {
                        self.trail_top = self.trail_top.sub(1);
                        *entry.address() = *self.trail_top;
                    }
                    _ => levels += 1,
                }
            }
        }
        levels
    }

    /// Runs `trial`, which may unify but not call goals, and then undoes what it bound.
    pub fn tentatively<T>(&mut self, trial: impl FnOnce(&mut Heap, *mut Cell) -> T) -> T {
        let (mark, boundary) = (self.trail_top, self.boundary);
        self.boundary = self.top;
        let result = trial(self, mark);
        self.undo(mark);
        self.boundary = boundary;
        result
    }

    /// The variables bound since a mark, with their values, where only unification has run.
    pub fn bindings_since(&self, mark: *mut Cell) -> Vec<(Cell, Cell)> {
        // SAFETY: `mark` is an earlier top of this trail.
        let entries =
            unsafe { std::slice::from_raw_parts(mark, self.trail_top.offset_from_unsigned(mark)) };
        entries.iter().map(|&variable| (variable, variable.load(0))).collect()
    }

    /// Takes the `Module:` prefixes off a term, starting from `module`.
    #[inline]
    pub fn strip_module(&self, mut module: Atom, term: Cell) -> (Atom, Cell) {
        let mut term = term.deref();
        // Bounded, since the prefixes may be cyclic.
        for _ in 0..self.used() {
            let Some([prefix, inner]) = term.unpack(atoms::COLON) else { break };
            let Some(prefix) = prefix.as_atom() else { break };
            (module, term) = (prefix, inner);
        }
        (module, term)
    }
}

#[cold]
pub(super) fn exhausted() -> ! {
    std::panic::resume_unwind(Box::new(HeapExhausted))
}
