//! A heap term as text, with all that the writer leaves to its caller: names for variables,
//! portray hooks, and cycles.
//!
//! A cyclic term is written `@(Term, [S_1=Value, ...])`, with a name for each compound that
//! contains itself. That form exists only as the writer's view, and is never built on the heap.

use super::HeapTerms;
use crate::error::Result;
use crate::machine::Machine;
use crate::term::{self, Atom, Cell, Functor, atoms};
use knave_syntax::{Terms, View as Shown, WriteOptions, write_term};
use rustc_hash::FxHashMap;

/// About what the writer keeps for each compound that it is inside.
const BYTES_PER_LEVEL: usize = 64;

/// How to write a term.
#[derive(Clone)]
pub struct Style {
    pub options: WriteOptions,
    /// Whose operators to use.
    pub module: Atom,
    /// Text to write in place of some variables, by dereferenced cell.
    pub names: FxHashMap<Cell, String>,
    /// A closure to use in place of portray/1, and the list of options to pass it.
    pub portray_goal: Option<(Cell, Cell)>,
}

impl From<WriteOptions> for Style {
    fn from(options: WriteOptions) -> Self {
        Style { options, module: atoms::USER, names: FxHashMap::default(), portray_goal: None }
    }
}

impl Style {
    pub fn print() -> Style {
        WriteOptions { portray: true, character_escapes_unicode: true, ..WriteOptions::writeq() }
            .into()
    }

    /// The style of write_canonical/1, with variables as `A`, `B` and `_`.
    pub fn canonical(m: &mut Machine, term: Cell) -> Result<Style> {
        let mut style = Style::from(WriteOptions::write_canonical());
        let variables = term::variables(&m.heap, term);
        if !variables.is_empty() && !term::is_cyclic(&m.heap, term) {
            let singletons = m.heap.variable();
            let goal = m.term("term_singletons", &[term, singletons]);
            m.once(goal)?;
            style.names.extend(singletons.items().map(|singleton| (singleton, "_".to_owned())));
        }
        let mut letters = (0..).map(|number: usize| match char::from(b'A' + (number % 26) as u8) {
            letter if number < 26 => letter.to_string(),
            letter => format!("{letter}{}", number / 26),
        });
        for variable in variables {
            style.names.entry(variable).or_insert_with(|| letters.next().unwrap_or_default());
        }
        Ok(style)
    }
}

impl Machine {
    /// Appends the text of a term. It is cut short if the style has `max_bytes`.
    pub(crate) fn render(&mut self, text: &mut String, term: Cell, style: &Style) -> Result<()> {
        let size = term.as_compound().map_or(Some(0), |_| term::unfolded_size(&self.heap, term));
        let (is_cyclic, limit) = (size.is_none(), self.text_limit());
        // Each argument takes a byte at least, so a term that is vast by sharing is refused unwritten.
        if style.options.max_depth == 0 && style.options.max_bytes > limit {
            self.check_text_length(size.unwrap_or(0))?;
        }
        let cycles =
            if is_cyclic && style.options.max_depth == 0 { cycle_points(term) } else { Vec::new() };
        let portrayed = if style.options.portray && !is_cyclic {
            self.portrayals(term, style)?
        } else {
            FxHashMap::default()
        };
        let root = if cycles.is_empty() { Piece::Term(term) } else { Piece::Whole(term) };
        let numbers = cycles.iter().copied().zip(1..).collect();
        let view = Rendering {
            heap: HeapTerms { machine: self, names: &[] },
            style,
            portrayed,
            cycles,
            numbers,
        };
        let mut options = style.options;
        options.max_bytes = options.max_bytes.min(limit);
        // The writer may descend all this way into a cycle before it has anything to write.
        if is_cyclic && options.max_depth > limit / BYTES_PER_LEVEL {
            return Err(self.too_much_text());
        }
        write_term(text, &view, root, &self.database.operators(style.module), &options);
        self.check_text_length(text.len())?;
        self.poll_if_large(text.len())
    }

    /// What the portray hook writes for the outermost subterms that it takes. Hooks run before
    /// the writer does, since it borrows the machine.
    fn portrayals(&mut self, term: Cell, style: &Style) -> Result<FxHashMap<Cell, String>> {
        let mut portrayed = FxHashMap::default();
        let hook = Functor::new(self.atom("portray"), 1);
        let has_hook = self
            .database
            .find(atoms::USER, hook)
            .is_some_and(|id| !self.database[id].clauses.is_empty());
        let mut pending =
            if has_hook || style.portray_goal.is_some() { vec![term.deref()] } else { Vec::new() };
        while let Some(term) = pending.pop() {
            if term.is_var() {
                continue;
            }
            let text = self.scratch(|m| {
                let goal = match style.portray_goal {
                    Some((closure, options)) => {
                        m.heap.compound(atoms::CALL, &[closure, term, options])
                    }
                    None => m.heap.compound(hook.name(), &[term]),
                };
                m.capture_output(goal, 0)
            })?;
            match (text, term.as_compound()) {
                (Some(text), _) => _ = portrayed.insert(term, text),
                (None, Some(_)) if term.as_cons().is_some() => {
                    pending.extend(term.items().collect::<Vec<_>>().into_iter().rev())
                }
                (None, Some(compound)) => pending.extend(compound.arguments().rev()),
                (None, None) => {}
            }
        }
        Ok(portrayed)
    }
}

/// Compounds such that every cycle passes through one.
pub fn cycle_points(term: Cell) -> Vec<Cell> {
    #[derive(PartialEq)]
    enum Visit {
        Open,
        Done,
    }
    let (mut points, mut visits) = (Vec::new(), FxHashMap::default());
    let mut pending = vec![(term.deref(), Visit::Open)];
    while let Some((term, visit)) = pending.pop() {
        let Some(compound) = term.as_compound() else { continue };
        match visits.get(&term) {
            None => {
                visits.insert(term, Visit::Open);
                pending.push((term, Visit::Done));
                pending.extend(compound.arguments().rev().map(|argument| (argument, Visit::Open)));
            }
            Some(state) => {
                points.extend((*state == Visit::Open && visit == Visit::Open).then_some(term));
                visits.insert(term, Visit::Done);
            }
        }
    }
    points
}

#[derive(Clone, Copy)]
enum Piece {
    Term(Cell),
    /// `@(Term, Equations)`.
    Whole(Cell),
    /// The list of equations for the cycle points from this one on.
    Equations(usize),
    Equation(usize),
    /// A cycle point, shown for once as what it is.
    Opened(Cell),
}

struct Rendering<'a> {
    heap: HeapTerms<'a>,
    style: &'a Style,
    portrayed: FxHashMap<Cell, String>,
    cycles: Vec<Cell>,
    numbers: FxHashMap<Cell, usize>,
}

impl Terms for Rendering<'_> {
    type Term = Piece;

    fn view(&self, piece: Piece) -> Shown<'_, Piece> {
        let term = match piece {
            Piece::Term(term) => {
                if let Some(name) = self.style.names.get(&term.deref()) {
                    return Shown::Var(name.into());
                } else if let Some(number) = self.numbers.get(&term.deref()) {
                    return Shown::Var(format!("S_{number}").into());
                }
                term
            }
            Piece::Opened(term) => term,
            Piece::Whole(_) => return Shown::Compound { name: "@", arity: 2 },
            Piece::Equation(_) => return Shown::Compound { name: "=", arity: 2 },
            Piece::Equations(index) if index == self.cycles.len() => return Shown::Nil,
            Piece::Equations(index) => {
                return Shown::List {
                    head: Piece::Equation(index),
                    tail: Piece::Equations(index + 1),
                };
            }
        };
        match self.heap.view(term) {
            Shown::Var(name) => Shown::Var(name),
            Shown::Atom(name) => Shown::Atom(name),
            Shown::Nil => Shown::Nil,
            Shown::Number(number) => Shown::Number(number),
            Shown::String(text) => Shown::String(text),
            Shown::Compound { name, arity } => Shown::Compound { name, arity },
            Shown::List { head, tail } => {
                Shown::List { head: Piece::Term(head), tail: Piece::Term(tail) }
            }
        }
    }

    fn argument(&self, compound: Piece, index: usize) -> Piece {
        match (compound, index) {
            (Piece::Term(term) | Piece::Opened(term), _) => {
                Piece::Term(self.heap.argument(term, index))
            }
            (Piece::Whole(term), 0) => Piece::Term(term),
            (Piece::Equation(point), 0) => Piece::Term(self.cycles[point]),
            (Piece::Equation(point), _) => Piece::Opened(self.cycles[point]),
            _ => Piece::Equations(0),
        }
    }

    fn portray(&self, piece: Piece) -> Option<String> {
        let Piece::Term(term) = piece else { return None };
        self.portrayed.get(&term.deref()).cloned()
    }
}
