//! Terms to and from Prolog text: the link between the heap and `knave_syntax`.

mod quotations;
mod render;

pub use render::{Style, cycle_points};

use crate::console::Dialogue;
use crate::error::{Error, Part, Result};
use crate::machine::Machine;
use crate::term::{self, Atom, Cell, View};
use knave_syntax::{Kind, ReadOptions, Reader, SyntaxError, Terms, Tree, WriteOptions, write_term};

/// A term that has been read, with its variables in order of first occurrence.
pub struct Read {
    pub term: Cell,
    pub variables: Vec<Cell>,
    /// Whether it has `Dict.Key`, which a clause or a goal evaluates.
    pub has_dots: bool,
    /// For each quasi-quotation: its syntax, its text, and the variable that stands for it.
    pub quotations: Vec<[Cell; 3]>,
}

impl Read {
    pub fn end_of_file() -> Read {
        let term = term::atoms::END_OF_FILE.into();
        Read { term, variables: Vec::new(), has_dots: false, quotations: Vec::new() }
    }
}

/// Shows the heap's terms to the writer. They must not be cyclic, unless a depth is set.
pub struct HeapTerms<'a> {
    pub machine: &'a Machine,
    /// Names to write for some variables.
    pub names: &'a [(String, Cell)],
}

impl Terms for HeapTerms<'_> {
    type Term = Cell;

    fn view(&self, term: Cell) -> knave_syntax::View<'_, Cell> {
        use knave_syntax::View as Shown;
        let term = term.deref();
        if let Some((head, tail)) = term.as_cons() {
            return Shown::List { head, tail };
        }
        match term.view() {
            View::Var => {
                Shown::Var(match self.names.iter().find(|named| named.1.deref() == term) {
                    Some((name, _)) => name.into(),
                    None => format!("_{}", self.machine.heap.variable_number(term)).into(),
                })
            }
            View::Atom(_) if term == Cell::NIL => Shown::Nil,
            View::Atom(handle) if self.machine.atoms.is_unique(handle) => {
                Shown::Var(self.machine.text(handle).into())
            }
            View::Atom(atom) => Shown::Atom(self.machine.text(atom)),
            View::String(text) => Shown::String(text.into()),
            View::Compound(compound) => Shown::Compound {
                name: self.machine.text(compound.name()),
                arity: compound.arity(),
            },
            _ => Shown::Number(term.as_number().expect("nothing else is left")),
        }
    }

    fn argument(&self, compound: Cell, index: usize) -> Cell {
        compound.as_compound().expect("it was viewed as one").argument(index)
    }
}

impl From<SyntaxError> for Error {
    fn from(error: SyntaxError) -> Error {
        let arguments: Vec<Part> = error.arguments.iter().cloned().map(Part::from).collect();
        let what = if arguments.is_empty() {
            error.name.into()
        } else {
            Part::Compound(error.name, arguments)
        };
        Error::of("syntax_error", [what]).because(error.message.clone())
    }
}

impl Machine {
    /// A reader that takes only terms which the heap has room for.
    pub(crate) fn reader(&self) -> Reader {
        Reader::with_most_tokens(self.settings.stack_limit / 32)
    }

    /// Builds on the heap the term that was read.
    pub(crate) fn build_tree(&mut self, tree: Tree) -> Read {
        let variables: Vec<Cell> = tree.variables().map(|_| self.heap.variable()).collect();
        let (mut values, mut has_dots): (Vec<Cell>, _) = (Vec::with_capacity(16), false);
        let mut quotations = Vec::new();
        for (index, node) in tree.nodes().enumerate() {
            let (value, children) = match node.kind {
                Kind::Var(index) => (variables[index], 0),
                Kind::Atom(name) => (self.made_atom(name).into(), 0),
                Kind::Nil => (Cell::NIL, 0),
                Kind::Number(number) => (self.heap.number(number), 0),
                Kind::String(text) => (self.heap.string(text), 0),
                Kind::Codes(text) => (self.codes(text, Cell::NIL), 0),
                Kind::Chars(text) => (self.chars(text, Cell::NIL), 0),
                Kind::Compound { .. }
                    if tree.quotations().get(quotations.len()) == Some(&index) =>
                {
                    let result = self.heap.variable();
                    quotations.push([values[values.len() - 2], values[values.len() - 1], result]);
                    (result, 2)
                }
                Kind::Compound { name, arity } => {
                    let name = self.atoms.transient(name);
                    let first = values.len() - arity;
                    has_dots |= name == term::atoms::DOT;
                    if name == term::atoms::DICT && arity % 2 == 1 {
                        term::sort_pairs(
                            &self.heap,
                            &self.atoms,
                            values[first + 1..].as_chunks_mut().0,
                        );
                    }
                    (self.heap.compound(name, &values[first..]), arity)
                }
                Kind::List { length, has_tail } => {
                    let tail = if has_tail { values.pop() } else { None };
                    let items = values[values.len() - length..].iter().copied();
                    (self.heap.list_from(items, tail.unwrap_or(Cell::NIL)), length)
                }
            };
            values.truncate(values.len() - children);
            values.push(value);
        }
        Read { term: values[0], variables, has_dots, quotations }
    }

    /// The character codes of a text, followed by `tail`.
    pub(crate) fn codes(&mut self, text: &str, tail: Cell) -> Cell {
        self.heap.list_from(text.chars().map(|character| Cell::small(character as i64)), tail)
    }

    /// The characters of a text as atoms, followed by `tail`.
    pub(crate) fn chars(&mut self, text: &str, tail: Cell) -> Cell {
        let atoms = &mut self.atoms;
        let characters = text
            .chars()
            .map(|character| atoms.transient(character.encode_utf8(&mut [0; 4])).into());
        self.heap.list_from(characters, tail)
    }

    /// Reads one term, whose full stop may be missing, and names its named variables.
    pub(crate) fn parse(
        &mut self,
        module: Atom,
        text: &str,
    ) -> Result<(Cell, Vec<(String, Cell)>)> {
        self.parse_read(module, text).map(|(read, names)| (read.term, names))
    }

    /// The module of the goals that a person types: `user`, unless module/1 has changed that.
    pub(crate) fn typein_module(&self) -> Atom {
        self.states.get::<Dialogue>().module.unwrap_or(term::atoms::USER)
    }

    /// How text is read for a module. The flag `iso` leaves libraries alone.
    pub(crate) fn read_options(&self, module: Atom) -> ReadOptions {
        let iso = self.loader.is_iso_in(&self.database, module);
        ReadOptions { iso, ..self.database.module(module).read_options }
    }

    /// As [`Machine::parse`], for a goal that a person has typed, which evaluates its dots.
    pub(crate) fn parse_goal(&mut self, text: &str) -> Result<(Cell, Vec<(String, Cell)>)> {
        let module = self.typein_module();
        let (read, names) = self.parse_read(module, text)?;
        let goal = if read.has_dots {
            self.undotted("$undotted_goal", module, read.term)?
        } else {
            read.term
        };
        let is_usual = module == term::atoms::USER;
        Ok((if is_usual { goal } else { self.heap.qualified(module, goal) }, names))
    }

    /// What this predicate of `library/system/dots.pl` makes of a term.
    pub(crate) fn undotted(
        &mut self,
        name: &'static str,
        module: Atom,
        term: Cell,
    ) -> Result<Cell> {
        let result = self.heap.variable();
        let goal = self.term(name, &[module.into(), term, result]);
        let goal = self.heap.qualified(term::atoms::SYSTEM, goal);
        Ok(if self.once(goal)? { result.deref() } else { term })
    }

    fn parse_read(&mut self, module: Atom, text: &str) -> Result<(Read, Vec<(String, Cell)>)> {
        let options = ReadOptions { full_stop_optional: true, ..self.read_options(module) };
        let (mut reader, mut offset) = (self.reader(), 0);
        let Some(tree) =
            reader.read(text, &mut offset, &self.database.operators(module), options)?
        else {
            return Err(
                Error::of("syntax_error", ["end_of_file".into()]).because("there is no term")
            );
        };
        let mut read = self.build_tree(tree);
        self.expand_quotations(module, tree, &mut read)?;
        let names = tree
            .variables()
            .map(|variable| variable.name.to_owned())
            .zip(read.variables.iter().copied());
        let names = names.filter(|(name, _)| name != "_").collect();
        if reader.read(text, &mut offset, &self.database.operators(module), options)?.is_some() {
            let error = Error::of("syntax_error", ["end_of_clause_expected".into()]);
            return Err(error.because("there is more after the full stop"));
        }
        Ok((read, names))
    }

    /// The list of `Name = Variable` for named variables.
    pub(crate) fn variable_names(&mut self, named: &[(String, Cell)]) -> Cell {
        let equation = |(name, variable): &(String, Cell)| {
            let name = self.atoms.transient(name);
            self.heap.compound(term::atoms::EQUAL, &[name.into(), *variable])
        };
        let equations: Vec<_> = named.iter().map(equation).collect();
        self.heap.list(&equations)
    }

    /// A term as writeq/1 writes it in `user`, cut short if it is cyclic or vast.
    pub(crate) fn show(&self, term: Cell, names: &[(String, Cell)]) -> String {
        let is_vast = term::unfolded_size(&self.heap, term).is_none_or(|size| size > 1 << 20);
        let max_depth = if is_vast { 10 } else { 0 };
        let (mut text, options) =
            (String::new(), WriteOptions { max_depth, ..WriteOptions::writeq() });
        let operators = self.database.operators(term::atoms::USER);
        write_term(&mut text, &HeapTerms { machine: self, names }, term, &operators, &options);
        text
    }
}
