//! Instructions that move, build and unify terms.
//!
//! One instruction matches a compound (read mode) or builds it (write mode), with its first two
//! arguments. [`Arguments`] does the rest, two at a time. A unification that needs a loop, or binds
//! an attributed variable, is left in `handoff.operands` for [`Flow::Unify`].

use super::*;
use crate::term::{Atom, Functor, Record, atoms, bounds};

/// `to = from`.
#[derive(Clone, Copy)]
pub struct Move<S, T> {
    pub from: S,
    pub to: T,
}

impl<S: Source, T: Target> Instruction for Move<S, T> {
    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        self.to.set(registers, self.from.get(registers));
        Flow::Next
    }
}

/// `to` = a new variable.
#[derive(Clone, Copy)]
pub struct Fresh<T>(pub T);

impl<T: Target> Instruction for Fresh<T> {
    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        let variable = registers.push_variable();
        self.0.set(registers, variable);
        Flow::Next
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unified {
    Yes,
    No,
    Later,
}

/// The fast cases of unifying two dereferenced terms. Returns `Later` if it may need a loop or bind
/// an attributed variable.
#[inline(always)]
pub(super) unsafe fn unify_simply<S: Source>(
    registers: &mut Registers,
    left: Cell,
    right: Cell,
) -> Unified {
    if left == right {
    } else if left.has_tag(tag::VAR) {
        if !S::IMMEDIATE && right.has_tag(tag::VAR) && right.0 > left.0 {
            registers.bind(right, left);
        } else {
            registers.bind(left, right);
        }
    } else if S::IMMEDIATE {
        return if left.has_tag(tag::ATTRIBUTED) { Unified::Later } else { Unified::No };
    } else if right.has_tag(tag::VAR) {
        registers.bind(right, left);
    } else {
        return if left.is_immediate() && right.is_immediate() {
            Unified::No
        } else {
            Unified::Later
        };
    }
    Unified::Yes
}

/// Unifies a term with a source, or leaves the two as the operand pair numbered `pair`.
#[inline(always)]
unsafe fn unify_or_leave<S: Source>(
    registers: &mut Registers,
    term: Cell,
    source: S,
    pair: usize,
) -> Unified {
    let (left, right) = (term.deref(), source.value(registers));
    let unified = unify_simply::<S>(registers, left, right);
    if unified == Unified::Later {
        registers.leave_operands(pair, left, right);
    }
    unified
}

/// `left = right`.
#[derive(Clone, Copy)]
pub struct Unify<L, R> {
    pub left: L,
    pub right: R,
}

impl<L: Source, R: Source> Instruction for Unify<L, R> {
    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        match unify_or_leave(registers, self.left.get(registers), self.right, 0) {
            Unified::Yes => Flow::Next,
            Unified::No => Flow::Fail,
            Unified::Later => Flow::Unify { first: true, second: false },
        }
    }
}

/// What to do with one argument of a compound.
pub trait Argument: Copy + 'static {
    /// Matches the argument of an existing compound.
    unsafe fn read(self, registers: &mut Registers, at: *const Cell, pair: usize) -> Unified;
    /// Pushes the argument of a new compound.
    unsafe fn write(self, registers: &mut Registers);
}

/// A variable's first occurrence: takes the argument in read mode, and makes a new variable in
/// write mode.
#[derive(Clone, Copy)]
pub struct Load<T>(pub T);

/// A known value: is unified with the argument in read mode, and stored in write mode.
#[derive(Clone, Copy)]
pub struct Match<S>(pub S);

/// A variable's only occurrence.
#[derive(Clone, Copy)]
pub struct Skip;

/// Past the last argument.
#[derive(Clone, Copy)]
pub struct Absent;

impl<T: Target> Argument for Load<T> {
    #[inline(always)]
    unsafe fn read(self, registers: &mut Registers, at: *const Cell, _: usize) -> Unified {
        bounds::check(at);
        self.0.set(registers, *at);
        Unified::Yes
    }

    #[inline(always)]
    unsafe fn write(self, registers: &mut Registers) {
        let variable = registers.push_variable();
        self.0.set(registers, variable);
    }
}

impl<S: Source> Argument for Match<S> {
    #[inline(always)]
    unsafe fn read(self, registers: &mut Registers, at: *const Cell, pair: usize) -> Unified {
        unify_or_leave(registers, *at, self.0, pair)
    }

    #[inline(always)]
    unsafe fn write(self, registers: &mut Registers) {
        // A bound variable may lie in another compound, where setarg/3 could change it.
        registers.push(self.0.value(registers));
    }
}

impl Argument for Skip {
    #[inline(always)]
    unsafe fn read(self, _: &mut Registers, _: *const Cell, _: usize) -> Unified {
        Unified::Yes
    }

    #[inline(always)]
    unsafe fn write(self, registers: &mut Registers) {
        registers.push_variable();
    }
}

impl Argument for Absent {
    #[inline(always)]
    unsafe fn read(self, _: &mut Registers, _: *const Cell, _: usize) -> Unified {
        Unified::Yes
    }

    #[inline(always)]
    unsafe fn write(self, _: &mut Registers) {}
}

/// The next two arguments of the compound that is being read or written.
#[derive(Clone, Copy)]
pub struct Arguments<A, B>(pub A, pub B);

impl<A: Argument, B: Argument> Arguments<A, B> {
    #[inline(always)]
    unsafe fn read(&self, registers: &mut Registers, at: *mut Cell) -> Flow {
        registers.cursor = at.wrapping_add(2);
        let first = self.0.read(registers, at, 0);
        if first == Unified::No {
            return Flow::Fail;
        }
        match (first, self.1.read(registers, at.wrapping_add(1), 1)) {
            (_, Unified::No) => Flow::Fail,
            (Unified::Yes, Unified::Yes) => Flow::Next,
            (_, second) => {
                Flow::Unify { first: first == Unified::Later, second: second == Unified::Later }
            }
        }
    }

    #[inline(always)]
    unsafe fn write(&self, registers: &mut Registers) {
        self.0.write(registers);
        self.1.write(registers);
    }
}

impl<A: Argument, B: Argument> Instruction for Arguments<A, B> {
    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        if registers.cursor.is_null() {
            self.write(registers);
            return Flow::Next;
        }
        self.read(registers, registers.cursor)
    }
}

/// A list cell, or a structure with some functor.
pub trait Shape: Copy + 'static {
    const TAG: u64;
    /// The arguments of a term with this tag, if it has this shape.
    unsafe fn arguments(self, term: Cell) -> Option<*mut Cell>;
    /// Starts a new term of this shape.
    unsafe fn open(self, registers: &mut Registers) -> Cell;
}

#[derive(Clone, Copy)]
pub struct List;

impl Shape for List {
    const TAG: u64 = tag::LIST;

    #[inline(always)]
    unsafe fn arguments(self, term: Cell) -> Option<*mut Cell> {
        Some(term.untagged(tag::LIST))
    }

    #[inline(always)]
    unsafe fn open(self, registers: &mut Registers) -> Cell {
        Cell::pointing(tag::LIST, registers.heap)
    }
}

impl Shape for Functor {
    const TAG: u64 = tag::STRUCT;

    #[inline(always)]
    unsafe fn arguments(self, term: Cell) -> Option<*mut Cell> {
        let header = term.untagged(tag::STRUCT);
        (*header == self.header()).then(|| header.add(1))
    }

    #[inline(always)]
    unsafe fn open(self, registers: &mut Registers) -> Cell {
        let term = Cell::pointing(tag::STRUCT, registers.heap);
        registers.push(self.header());
        registers.cursor = std::ptr::null_mut();
        term
    }
}

/// Unifies `from` with a compound: reads one of that shape, or writes one and binds a variable.
#[derive(Clone, Copy)]
pub struct Get<S, A, B> {
    pub from: Register,
    pub shape: S,
    pub arguments: Arguments<A, B>,
}

impl<S: Shape, A: Argument, B: Argument> Instruction for Get<S, A, B> {
    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        let mut term = self.from.get(registers);
        while !term.has_tag(S::TAG) {
            if !term.is_reference() {
                return Flow::Fail;
            }
            let value = *term.address();
            if value != term {
                term = value;
                continue;
            }
            let built = self.shape.open(registers);
            if term.has_tag(tag::VAR) {
                registers.bind(term, built);
                self.arguments.write(registers);
                return Flow::Next;
            }
            cold_path();
            registers.leave_operands(0, term, built);
            self.arguments.write(registers);
            return Flow::Unify { first: true, second: false };
        }
        match self.shape.arguments(term) {
            Some(at) => self.arguments.read(registers, at),
            None => Flow::Fail,
        }
    }
}

/// `to` = a new compound.
#[derive(Clone, Copy)]
pub struct Put<S, A, B> {
    pub to: Register,
    pub shape: S,
    pub arguments: Arguments<A, B>,
}

impl<S: Shape, A: Argument, B: Argument> Instruction for Put<S, A, B> {
    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        let built = self.shape.open(registers);
        self.arguments.write(registers);
        self.to.set(registers, built);
        Flow::Next
    }
}

/// `to` = a copy of a record's last root. Its other roots are variables, which take the values of
/// the places listed after this instruction.
#[derive(Clone, Copy)]
pub struct Instantiate {
    pub record: *const Record,
    pub count: u32,
    pub to: RegisterOrSlot,
}

impl Instruction for Instantiate {
    #[inline(always)]
    unsafe fn run(&self, _: &mut Registers) -> Flow {
        Flow::Finish(|machine| {
            let this = *machine.handoff.instruction.operands::<Instantiate>();
            let (places, next) = machine.listed_places(this.count as usize);
            let roots = machine.heap.load((*this.record).cells());
            for (position, &place) in places.iter().enumerate() {
                *roots[position].address() = machine.at(place).deref();
            }
            *machine.at(this.to) = roots[places.len()];
            next
        })
    }
}

/// `argument = module:argument`, unless it names a module already.
#[derive(Clone, Copy)]
pub struct Qualify {
    pub argument: Register,
    pub module: Atom,
}

/// `b:Goal` for `a:b:Goal`.
#[inline(always)]
fn innermost(mut term: Cell) -> Cell {
    // Bounded, since the prefixes may be cyclic.
    for _ in 0..64 {
        match term.unpack(atoms::COLON) {
            Some([module, inner])
                if module.has_tag(tag::ATOM) && inner.unpack::<2>(atoms::COLON).is_some() =>
            {
                term = inner
            }
            _ => break,
        }
    }
    term
}

impl Instruction for Qualify {
    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        const QUALIFIED: Functor = Functor::new(atoms::COLON, 2);
        let parts = |term: Cell| term.has_tag(tag::STRUCT).then(|| QUALIFIED.arguments(term))?;
        let term = self.argument.value(registers);
        if parts(term).is_some() {
            self.argument.set(registers, innermost(term));
        } else {
            self.argument.set(registers, Cell::pointing(tag::STRUCT, registers.heap));
            registers.push(QUALIFIED.header());
            registers.push(self.module.into());
            registers.push(term);
        }
        Flow::Next
    }
}

/// `to` = a new box of one word: a float, or an integer of up to 64 bits.
#[derive(Clone, Copy)]
pub struct PutBox<T> {
    pub cells: [Cell; 2],
    pub to: T,
}

impl<T: Target> Instruction for PutBox<T> {
    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        self.to.set(registers, Cell::pointing(tag::BOX, registers.heap));
        registers.push(self.cells[0]);
        registers.push(self.cells[1]);
        Flow::Next
    }
}
