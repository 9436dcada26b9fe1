//! The names in Prolog text.
//!
//! Whether `go(X)` means a predicate depends on where it stands. A clause is walked from its root,
//! and each part is told its [`Part`]. What the walk does not reach is data.

use super::file::{File, Occurrence, Predicate, Role, Stray, Symbol};
use super::nodes::{atom, callable, count, name_span};
use crate::Result;
use crate::study::Study;
use knave_syntax::{Kind, OperatorTable, ReadOptions, Reader, Span, Specifier, Tree};

/// What a subterm is for. A count is of the arguments that are still to be added to it.
#[derive(Clone, Copy)]
enum Part {
    Clause(Role),
    Head(usize, Role),
    Goal(usize),
    GrammarBody,
    Indicators(Role),
    /// The list in `use_module/2`.
    Imports,
}

const GOAL: Part = Part::Goal(0);

/// Their arguments name predicates.
const DECLARATIONS: &[&str] = &[
    "chr_constraint",
    "coinductive",
    "det",
    "discontiguous",
    "dynamic",
    "meta_predicate",
    "module_transparent",
    "multifile",
    "persistent",
    "public",
    "table",
    "thread_local",
    "volatile",
];
const INQUIRIES: &[&str] =
    &["abolish", "current_predicate", "export", "import", "listing", "nospy", "spy", "untable"];

pub fn fill(file: &mut File, module: &str, study: &mut Study) -> Result<()> {
    let (text, mut operators) = (file.text.clone(), study.operators(module)?);
    let (mut reader, mut offset, mut unit) = (Reader::new(), 0, None);
    loop {
        let start = offset;
        let tree = match reader.read(&text.source, &mut offset, &operators, ReadOptions::default())
        {
            Ok(Some(tree)) if tree.node(tree.root()).kind != Kind::Atom("end_of_file") => tree,
            Ok(_) => break,
            Err(_) => {
                file.unreadable.push(Span::new(start, offset));
                continue;
            }
        };
        let is_named = vec![false; tree.root() + 1];
        let mut walk = Walk { tree, file, study, is_named, pending: Vec::new(), is_meta: false };
        walk.clause(unit.as_deref().unwrap_or(module));
        follow_directive(tree, &mut operators, &mut unit);
    }
    file.occurrences.sort_by_key(|it| it.span.start);
    Ok(())
}

/// A file may change an operator as it goes, and each unit of tests has a module of its own.
fn follow_directive(
    tree: Tree,
    operators: &mut OperatorTable,
    unit: &mut Option<String>,
) -> Option<()> {
    let Kind::Compound { name: ":-", arity: 1 } = tree.node(tree.root()).kind else { return None };
    let (name, arguments) = callable(tree, tree.root() - 1)?;
    match (name, &arguments[..]) {
        ("op", &[priority, specifier, name]) => {
            let priority = count(tree, priority).filter(|&it| it <= 1200)? as u16;
            let specifier = Specifier::from_name(atom(tree, specifier)?)?;
            operators.set(priority, specifier, atom(tree, name)?);
        }
        ("begin_tests", &[name, ..]) => *unit = Some(format!("plunit_{}", atom(tree, name)?)),
        ("end_tests", _) => *unit = None,
        _ => {}
    }
    Some(())
}

struct Walk<'a, 'b> {
    tree: Tree<'a>,
    file: &'b mut File,
    study: &'b mut Study,
    /// For each node, whether its name has been accounted for.
    is_named: Vec<bool>,
    /// Each node that is still to be looked at, with its module. Terms may be too deep to recurse.
    pending: Vec<(usize, &'a str, Part)>,
    /// Whether the clause's head has a `meta_predicate` declaration.
    is_meta: bool,
}

impl<'a> Walk<'a, '_> {
    fn clause(&mut self, module: &'a str) {
        let tree = self.tree;
        self.pending.push((tree.root(), module, Part::Clause(Role::Definition)));
        let mut has_variable_goal = false;
        while let Some((node, module, part)) = self.pending.pop() {
            match (tree.node(node).kind, part) {
                (Kind::Var(_), _) => has_variable_goal = true,
                (Kind::List { .. }, Part::Indicators(_) | Part::Imports) => {
                    self.push(&tree.children(node), module, part);
                }
                _ => self.visit(node, module, part),
            }
        }
        self.file.calls_data |= has_variable_goal && !self.is_meta;
        self.note_the_rest();
    }

    fn push(&mut self, nodes: &[usize], module: &'a str, part: Part) {
        self.pending.extend(nodes.iter().map(|&node| (node, module, part)));
    }

    fn visit(&mut self, node: usize, module: &'a str, part: Part) {
        let Some((name, arguments)) = callable(self.tree, node) else { return };
        self.is_named[node] = true;
        let mut push = |nodes: &[usize], part| self.push(nodes, module, part);
        match (part, name, &arguments[..]) {
            (_, ":", &[prefix, inner]) => match atom(self.tree, prefix) {
                Some(module) => {
                    self.is_named[prefix] = true;
                    self.push(&[inner], module, part);
                }
                None => self.file.calls_data = true,
            },
            (Part::Clause(_), ":-" | "?-", &[goal]) => push(&[goal], GOAL),
            (Part::Clause(role), ":-" | "=>", &[head, body]) => {
                push(&[head], Part::Head(0, role));
                push(&[body], GOAL);
            }
            (Part::Clause(role), "-->", &[head, body]) => {
                push(&[head], Part::Head(2, role));
                push(&[body], Part::GrammarBody);
            }
            // The rules of CHR. Their heads name constraints that are declared elsewhere.
            (Part::Clause(_), "@", &[_, rule]) | (Part::Clause(_), "pragma", &[rule, _]) => {
                push(&[rule], part);
            }
            (Part::Clause(_), "<=>" | "==>", &[_, _]) => push(&arguments, GOAL),
            (Part::Goal(0), "\\", &[_, _]) => push(&arguments, GOAL),
            (Part::Goal(0), "#", &[head, _]) => push(&[head], GOAL),
            (Part::Clause(role), ..) => push(&[node], Part::Head(0, role)),
            // A guard, or what a grammar rule pushes back.
            (Part::Head(extra, _), ",", &[head, rest]) => {
                push(&[head], part);
                push(&[rest], if extra == 0 { GOAL } else { Part::GrammarBody });
            }
            (Part::Head(extra, role), ..) => {
                let modes = self.note(node, module, arguments.len() + extra, role);
                self.is_meta |= !modes.is_empty();
                if let ("law", &[_, given, claim]) = (name, &arguments[..]) {
                    self.push(&[given, claim], module, GOAL);
                }
            }
            (Part::Goal(0) | Part::GrammarBody, "," | ";" | "|" | "->" | "*->", &[_, _])
            | (Part::GrammarBody, "\\+", &[_])
            | (Part::Indicators(_), ",", &[_, _]) => push(&arguments, part),
            (Part::Goal(0), "^", &[_, goal]) | (Part::GrammarBody, "{}", &[goal]) => {
                push(&[goal], GOAL);
            }
            (Part::GrammarBody, "!" | "{}", []) => {}
            (Part::GrammarBody, ..) => self.goal(node, module, (name, &arguments), 2),
            (Part::Goal(extra), ..) => self.goal(node, module, (name, &arguments), extra),
            (Part::Imports, "as" | "except", _) => self.note_unknown_indicators(node),
            (Part::Imports, ..) => push(&[node], Part::Indicators(Role::Use)),
            (Part::Indicators(_), "as", &[indicators, _]) => push(&[indicators], part),
            (Part::Indicators(role), "/" | "//", &[named, arity]) => {
                self.indicator([named, arity], if name == "//" { 2 } else { 0 }, module, role);
            }
            (Part::Indicators(_), "op", &[_, _, _]) => {}
            // A head with modes, as `table` and `meta_predicate` take.
            (Part::Indicators(role), ..) => {
                self.note(node, module, arguments.len(), role);
                arguments.iter().for_each(|&mode| self.aggregate_mode(mode, module));
            }
        }
    }

    fn indicator(&mut self, [named, arity]: [usize; 2], extra: usize, module: &'a str, role: Role) {
        // `m:name/1` is read as `(m:name)/1` under some operators.
        let (module, named) = match callable(self.tree, named) {
            Some((":", parts)) if parts.len() == 2 => {
                (atom(self.tree, parts[0]).unwrap_or(module), parts[1])
            }
            _ => (module, named),
        };
        match (atom(self.tree, named), count(self.tree, arity)) {
            (Some(_), Some(arity)) => {
                _ = self.note(named, module, arity.saturating_add(extra), role)
            }
            _ => self.note_unknown_indicators(named),
        }
    }

    /// `lattice(join/3)` or `po(less)`, in a table's declaration.
    fn aggregate_mode(&mut self, node: usize, module: &'a str) {
        let Some((name @ ("lattice" | "po"), inner)) = callable(self.tree, node) else { return };
        let part = match inner.first().and_then(|&it| atom(self.tree, it)) {
            Some(_) => Part::Goal(if name == "po" { 2 } else { 3 }),
            None => Part::Indicators(Role::Use),
        };
        self.push(&inner, module, part);
    }

    fn goal(&mut self, node: usize, module: &'a str, goal: (&str, &[usize]), extra: usize) {
        let modes = self.note(node, module, goal.1.len() + extra, Role::Use);
        let tree = self.tree;
        let mut push = |node: usize, part| self.push(&[node], module, part);
        match goal {
            ("call", &[closure, ref rest @ ..]) => push(closure, Part::Goal(rest.len() + extra)),
            (">>", &[parameters, body, ref rest @ ..]) => {
                let list = match callable(tree, parameters) {
                    Some(("/", parts)) if parts.len() == 2 => parts[1],
                    _ => parameters,
                };
                let taken = match tree.node(list).kind {
                    Kind::List { length, .. } => length,
                    _ => 0,
                };
                push(body, Part::Goal((rest.len() + extra).saturating_sub(taken)));
            }
            ("assert" | "asserta" | "assertz" | "retract", &[clause, ..]) => {
                push(clause, Part::Clause(Role::Use));
            }
            ("retractall" | "clause" | "predicate_property", &[head, ..])
            | ("current_predicate", &[_, head]) => push(head, Part::Head(0, Role::Use)),
            ("precompute", &[head, goal]) => {
                push(head, Part::Head(0, Role::Definition));
                push(goal, GOAL);
            }
            ("module", &[_, exports, ..]) => push(exports, Part::Indicators(Role::Use)),
            ("use_module" | "reexport" | "autoload", &[_, imports]) => push(imports, Part::Imports),
            ("listing" | "spy" | "nospy", &[name]) if atom(tree, name).is_some() => {
                self.note_unknown_indicators(name);
            }
            (name, &[first, ..]) if DECLARATIONS.contains(&name) => {
                push(first, Part::Indicators(Role::Declaration));
            }
            (name, &[only]) if INQUIRIES.contains(&name) => push(only, Part::Indicators(Role::Use)),
            (_, arguments) => {
                for (&argument, mode) in arguments.iter().zip(&modes) {
                    match (mode.as_str(), mode.parse()) {
                        ("^", _) => push(argument, GOAL),
                        ("//", _) => push(argument, Part::GrammarBody),
                        (_, Ok(extra)) => push(argument, Part::Goal(extra)),
                        _ => {}
                    }
                }
            }
        }
    }

    /// Notes that a node names a predicate, and gives the modes of that.
    fn note(&mut self, node: usize, module: &str, arity: usize, role: Role) -> Vec<String> {
        let Some((name, _)) = callable(self.tree, node) else { return Vec::new() };
        self.is_named[node] = true;
        let meaning = self.study.meaning(module, name, arity);
        let (home, modes) = meaning.map_or((module.into(), Vec::new()), |it| (it.home, it.modes));
        let symbol = Symbol::Predicate(Predicate { home, name: name.into(), arity });
        let (span, extent) = (name_span(self.tree, node, &self.file.text.source), self.tree.span());
        self.file.occurrences.push(Occurrence { span, symbol, role, extent });
        if !self.file.modules.iter().any(|known| known == module) {
            self.file.modules.push(module.into());
        }
        modes
    }

    /// Each atom in a term means some predicate, but there is no telling which.
    fn note_unknown_indicators(&mut self, root: usize) {
        let mut pending = vec![root];
        while let Some(node) = pending.pop() {
            pending.extend(self.tree.children(node));
            if let Some(name) = atom(self.tree, node) {
                let span = self.tree.node(node).span;
                self.file.strays.push(Stray {
                    span,
                    name: name.into(),
                    arity: 0,
                    is_indicator: true,
                });
            }
        }
    }

    /// Notes the variables, and the names that are data.
    fn note_the_rest(&mut self) {
        let (tree, extent) = (self.tree, self.tree.span());
        let variables: Vec<_> = tree.variables().collect();
        let symbol = |number: usize| Symbol::Variable(variables[number].span.start);
        for (node, is_named) in tree.nodes().zip(&self.is_named) {
            let (name, arity) = match node.kind {
                Kind::Var(number) if variables[number].name != "_" => {
                    let (span, is_first) = (node.span, node.span == variables[number].span);
                    let role = if is_first { Role::Definition } else { Role::Use };
                    let occurrence = Occurrence { span, symbol: symbol(number), role, extent };
                    self.file.occurrences.push(occurrence);
                    continue;
                }
                // The sentence of a puzzle's rule, or a quasi-quotation, may name a variable.
                Kind::String(text) if text.contains('{') => {
                    let is_named =
                        |&number: &usize| text.contains(&format!("{{{}}}", variables[number].name));
                    self.file.quoted.extend((0..variables.len()).filter(is_named).map(symbol));
                    continue;
                }
                Kind::Atom(name) if !is_named => (name, 0),
                Kind::Compound { name, arity } if !is_named => (name, arity),
                _ => continue,
            };
            let stray = Stray { span: node.span, name: name.into(), arity, is_indicator: false };
            self.file.strays.push(stray);
        }
    }
}
