//! How terms cross the engine's edge: lent out as [`Held`], and built by a [`Maker`].

use crate::machine::Machine;
use crate::term::{
    Atoms, Cell, Heap, ListEnd, Packed, View, atoms, is_cyclic, skip_list, sort_pairs,
};
use knave_number::Number;
use smallvec::SmallVec;

/// A term, lent for as long as nothing can move it.
#[derive(Clone, Copy)]
pub struct Held<'a> {
    atoms: &'a Atoms,
    /// Nothing for a packed term, which has neither cycles nor sharing.
    heap: Option<&'a Heap>,
    most_cells: usize,
    cell: Cell,
}

/// The outermost layer of a term.
pub enum Layer<'a> {
    /// With a number that tells it from other variables.
    Variable(u64),
    Number(Number),
    Atom(&'a str),
    String(&'a str),
    /// Only a list that ends in `[]`.
    List(Vec<Held<'a>>),
    Compound(&'a str, SmallVec<[Held<'a>; 2]>),
}

impl Machine {
    pub(super) fn lend(&self, cell: Cell) -> Held<'_> {
        let most_cells = self.settings.stack_limit / 16;
        Held { atoms: &self.atoms, heap: Some(&self.heap), most_cells, cell: cell.deref() }
    }
}

impl Packed {
    pub fn inspect<T>(&self, user: impl FnOnce(Held) -> T) -> T {
        self.open(|atoms, cell| user(Held { atoms, heap: None, most_cells: usize::MAX, cell }))
    }
}

impl<'a> Held<'a> {
    #[inline]
    pub fn layer(self) -> Layer<'a> {
        let part = |cell| Held { cell, ..self };
        if (self.cell.is_nil() || self.cell.as_cons().is_some())
            && skip_list(self.cell).1 == ListEnd::Nil
        {
            return Layer::List(self.cell.items().map(part).collect());
        }
        match self.cell.view() {
            View::Var => Layer::Variable(self.cell.0),
            View::Atom(atom) => Layer::Atom(self.atoms.text(atom)),
            View::String(text) => Layer::String(text),
            View::Compound(compound) => Layer::Compound(
                self.atoms.text(compound.name()),
                compound.arguments().map(part).collect(),
            ),
            _ => Layer::Number(self.cell.as_number().expect("nothing else is left")),
        }
    }

    /// The size past which a copy is refused: sharing can make a small term stand for a vast one.
    pub fn most_cells(self) -> usize {
        self.most_cells
    }

    /// Nothing if the term is cyclic or too large.
    pub fn pack(self) -> Option<Packed> {
        let Some(heap) = self.heap else { return Packed::new(self.atoms, self.cell, usize::MAX) };
        Packed::new(self.atoms, self.cell, heap.used() + 4096).or_else(|| {
            (!is_cyclic(heap, self.cell)).then_some(())?;
            Packed::new(self.atoms, self.cell, self.most_cells)
        })
    }
}

/// Builds a term from the leaves up. Each call pushes a term, and may first pop its parts.
pub struct Maker<'a> {
    machine: &'a mut Machine,
    stack: SmallVec<[Cell; 8]>,
    variables: Vec<Cell>,
}

impl Machine {
    /// The one term that `build` pushes.
    pub(super) fn make(&mut self, build: impl FnOnce(&mut Maker)) -> Cell {
        let mut maker = Maker { machine: self, stack: SmallVec::new(), variables: Vec::new() };
        build(&mut maker);
        maker.stack.pop().expect("a term was built")
    }
}

impl Maker<'_> {
    /// Variables are numbered from zero, in order of first use.
    pub fn variable(&mut self, number: usize) {
        if number == self.variables.len() {
            self.variables.push(self.machine.heap.variable());
        }
        self.stack.push(self.variables[number]);
    }

    #[inline]
    pub fn number(&mut self, number: &Number) {
        self.stack.push(self.machine.heap.number(number));
    }

    pub fn atom(&mut self, name: &str) {
        self.stack.push(self.machine.atoms.transient(name).into());
    }

    pub fn string(&mut self, text: &str) {
        self.stack.push(self.machine.heap.string(text));
    }

    pub fn packed(&mut self, term: &Packed) {
        self.stack.push(term.load(&mut self.machine.atoms, &mut self.machine.heap));
    }

    pub fn list(&mut self, length: usize) {
        self.replace(length, Heap::list);
    }

    pub fn compound(&mut self, name: &str, arity: usize) {
        let name = self.machine.atoms.transient(name);
        self.replace(arity, |heap, arguments| heap.compound(name, arguments));
    }

    /// Pops a tag, and `length` keys each with its value. False if a key is unfit or comes twice.
    pub fn dict(&mut self, length: usize) -> bool {
        let start = self.stack.len() - 2 * length;
        let pairs = self.stack[start..].as_chunks_mut().0;
        sort_pairs(&self.machine.heap, &self.machine.atoms, pairs);
        let is_sound =
            pairs.iter().all(|[key, _]| key.as_atom().is_some() || key.as_small().is_some())
                && pairs.windows(2).all(|both| both[0][0] != both[1][0]);
        self.replace(2 * length + 1, |heap, parts| heap.compound(atoms::DICT, parts));
        is_sound
    }

    fn replace(&mut self, count: usize, join: impl FnOnce(&mut Heap, &[Cell]) -> Cell) {
        let start = self.stack.len() - count;
        let whole = join(&mut self.machine.heap, &self.stack[start..]);
        self.stack.truncate(start);
        self.stack.push(whole);
    }
}
