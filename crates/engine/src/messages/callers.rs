//! From the code that was running when an error was thrown to goals in the program's source.
//!
//! Code remembers only where its clause starts and which goal it is, so the clause is read again.

use super::{Diagnostic, Excerpt, Scene, Spot};
use crate::database::{Location, Origin, ProcedureId};
use crate::machine::Machine;
use crate::term::{Cell, Functor, atoms};
use knave_syntax::{Kind, Reader, Span, Tree};

/// How many callers are named besides the one whose line is shown.
const MOST_NOTES: usize = 4;

pub struct Caller {
    pub procedure: ProcedureId,
    pub origin: Option<Origin>,
}

impl Machine {
    /// The callers of the throw of a ball, innermost first.
    pub(super) fn callers(&self, ball: Cell) -> Vec<Caller> {
        let caller = |&address| {
            let procedure = self.database.procedure_at(address)?;
            Some(Caller { procedure, origin: self.database.code_at(address)?.origin(address) })
        };
        let mut callers: Vec<Caller> = self.last_trace().iter().filter_map(caller).collect();
        // Where in a cycle the stack filled is chance, so start at the cycle's first predicate.
        if let Some([formal, _]) = ball.unpack(atoms::ERROR)
            && self.name_and_arguments(formal).0 == "resource_error"
            && let cycle @ [first, ..] = &self.recursing(&callers)[..]
        {
            let is_passed = |it: &&Caller| it.procedure != *first && cycle.contains(&it.procedure);
            callers.drain(..callers.iter().take_while(is_passed).count());
        }
        callers
    }

    /// The program's clauses that are running, innermost first, each with the place of its goal.
    pub(crate) fn backtrace(&mut self) -> Vec<(ProcedureId, String)> {
        self.trace_here();
        let callers = self.callers(Cell::NIL);
        self.end_unwinding();
        let placed = |Caller { procedure, origin }| {
            let Origin { location, goal } = origin?;
            let is_own = self.loader.sources[location.source as usize].library.is_none();
            is_own.then(|| (procedure, self.goal_excerpt(location, goal).file_and_line()))
        };
        callers.into_iter().filter_map(placed).collect()
    }

    /// Shows the innermost goal of the program that led to a message, and names those around it.
    pub(super) fn place(&self, diagnostic: &mut Diagnostic, scene: &Scene) {
        let sources = &self.loader.sources;
        let mut seen = Vec::new();
        for Caller { procedure, origin } in &scene.callers {
            let Some(Origin { location, goal }) = *origin else { continue };
            if sources[location.source as usize].library.is_some() || seen.contains(&location) {
                continue;
            }
            seen.push(location);
            let (excerpt, name) = (self.goal_excerpt(location, goal), self.name_of(*procedure));
            if diagnostic.labels.is_empty() {
                diagnostic.blame(excerpt, format!("in {name}"));
            } else if seen.len() <= 1 + MOST_NOTES {
                diagnostic.notes.push(format!("called from {name} at {}", excerpt.file_and_line()));
            }
        }
        match &scene.excerpt {
            Some(excerpt) if diagnostic.labels.is_empty() => diagnostic.blame(excerpt.clone(), ""),
            Some(excerpt) if !seen.is_empty() => {
                let place = excerpt.file_and_line();
                diagnostic.notes.push(format!("called from the directive at {place}"));
            }
            _ => {}
        }
    }

    /// The predicates that fill the stack, if it is full of calls.
    pub(super) fn recursing(&self, callers: &[Caller]) -> Vec<ProcedureId> {
        let count = |id| callers.iter().filter(|caller| caller.procedure == id).count();
        let mut found: Vec<_> = callers.iter().map(|caller| caller.procedure).collect();
        found.retain(|&id| count(id) >= 4);
        found.sort_by_key(|&id| id.index());
        found.dedup();
        found
    }

    /// `name/arity`, with the module if that is one of the program's own.
    pub(crate) fn name_of(&self, id: ProcedureId) -> String {
        if let Some(name) = self.cosmos_name(id) {
            return name;
        }
        let (module, functor) = (self.database[id].module, self.database[id].functor);
        let source = self.database.module(module).source;
        let is_library = source.is_some_and(|it| self.loader.sources[it].library.is_some());
        let indicator = super::suggestions::indicator(self.text(functor.name()), functor.arity());
        match module {
            atoms::USER | atoms::SYSTEM => indicator,
            _ if is_library => indicator,
            _ => format!("{}:{indicator}", self.text(module)),
        }
    }

    /// A goal of the clause at a location, or else that clause's head.
    pub(super) fn goal_excerpt(&self, location: Location, goal: Option<(Functor, u32)>) -> Excerpt {
        let (source, start) = (location.source as usize, location.offset as usize);
        let mut reader = Reader::new();
        let tree = self.read_again(location, &self.loader.sources[source].text, &mut reader);
        let goal = goal.map(|(it, earlier)| (self.text(it.name()), it.arity(), earlier as usize));
        let span = tree.map_or(Span::new(start, start + 1), |it| find_goal(it, goal));
        self.excerpt(Spot { source, span })
    }

    /// The clause at a location in its source's text. Operators may have changed since it was
    /// loaded, so it may no longer read.
    pub(crate) fn read_again<'a>(
        &self,
        location: Location,
        text: &'a str,
        reader: &'a mut Reader,
    ) -> Option<Tree<'a>> {
        let source = &self.loader.sources[location.source as usize];
        let module = source.module.unwrap_or(source.loaded_from);
        let (operators, options) =
            (self.database.operators(module), self.database.module(module).read_options);
        let mut start = Some(location.offset as usize).filter(|&at| text.is_char_boundary(at))?;
        reader.read(text, &mut start, &operators, options).ok()?
    }
}

/// The span of a goal, given its name and arity and how many like it come first.
fn find_goal(tree: Tree, wanted: Option<(&str, usize, usize)>) -> Span {
    let Kind::Compound { name: neck @ (":-" | "-->" | "=>"), arity: 2 } =
        tree.node(tree.root()).kind
    else {
        return tree.span();
    };
    let parts = tree.children(tree.root());
    let head = tree.node(parts[0]).span;
    let Some((wanted_name, wanted_arity, earlier)) = wanted else { return head };
    // Each node comes with the number of arguments that a grammar rule adds to it.
    let (mut pending, mut found) = (vec![(parts[1], if neck == "-->" { 2 } else { 0 })], vec![]);
    while let Some((index, hidden)) = pending.pop() {
        let (name, arity) = match tree.node(index).kind {
            Kind::Atom(name) => (name, 0),
            Kind::Compound { name, arity } => (name, arity),
            _ => continue,
        };
        if (name, arity + hidden) == (wanted_name, wanted_arity) {
            found.push(tree.node(index).span);
        }
        let (goals, hidden): (&[usize], _) = match (name, arity) {
            ("," | ";" | "|" | "->" | "*->" | "forall", 2) => (&[0, 1], hidden),
            ("\\+" | "not" | "once" | "ignore" | "call", 1) => (&[0], hidden),
            (":", 2) | ("findall", 3 | 4) => (&[1], hidden),
            ("catch", 3) => (&[0, 2], hidden),
            ("{}", 1) => (&[0], 0),
            _ => continue,
        };
        // A variable counts as a call/1, but has no argument.
        let children = tree.children(index);
        let inner = goals.iter().rev().filter_map(|&position| children.get(position));
        let is_goal =
            |child: usize| name != "call" || !matches!(tree.node(child).kind, Kind::Var(_));
        pending.extend(inner.filter(|&&child| is_goal(child)).map(|&child| (child, hidden)));
    }
    found.get(earlier).or(found.last()).copied().unwrap_or(head)
}
