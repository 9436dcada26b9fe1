//! Writes the Prolog for one relation, as the macros' code directs.
//!
//! Each goal is put on the line that it has in the Rust file, and the text is loaded under that
//! file's name. So the engine's errors point into the Rust with no table between the two.

use super::{Relation, Target};
use crate::error::{Error, Result};
use crate::linked::Names;
use crate::term::tree::{DICT, dict_parts};
use crate::term::{FromTerm, Shape, Shaped, Term, ToTerm};
use std::collections::BTreeSet;
use std::fmt::Display;

/// A relation or a query in a Rust file. Its address is its identity.
pub struct Source {
    module: &'static str,
    pub(super) name: &'static str,
    pub(super) file: &'static str,
    write: fn(&mut Writer),
}

impl Source {
    /// `module` is the Rust one, and `write` gives the clauses.
    pub const fn new(
        module: &'static str,
        name: &'static str,
        file: &'static str,
        write: fn(&mut Writer),
    ) -> Source {
        Source { module, name, file, write }
    }

    pub(super) fn identity(&'static self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    /// The name of its predicate, in the engine that has these names.
    pub(super) fn predicate<'a>(&'static self, names: &'a mut Names) -> &'a str {
        names.of(self.identity(), self.module, self.name)
    }
}

/// What a logic variable is to rustc.
#[derive(Clone, Copy)]
pub struct LogicVariable;

/// The Rust values in a relation or a query.
pub struct Values(pub(super) Vec<Term>);

impl Values {
    /// None so far.
    pub fn with_capacity(count: usize) -> Values {
        Values(Vec::with_capacity(count))
    }

    /// Adds the next.
    pub fn push<T: ToTerm + ?Sized>(&mut self, value: &T) {
        self.0.push(value.to_term());
    }
}

/// The closure of a `project`, on terms.
pub type Projection = fn(&mut std::vec::IntoIter<Term>) -> Result<Term>;

/// The next parameter of a projection.
pub fn projected<T: FromTerm>(name: &str, terms: &mut std::vec::IntoIter<Term>) -> Result<T> {
    let term = terms.next().ok_or_else(|| Error::unfit(format!("`{name}` is missing")))?;
    let is_unbound = matches!(term, Term::Variable(_));
    T::from_term(term).map_err(|error| match is_unbound {
        true => Error::unfit(format!("`{name}` has no value yet")),
        false => error.within(&format!("`{name}`")),
    })
}

/// Has rustc check the number of a call's arguments.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a relation of arity {ARITY}",
    label = "the call has {ARITY}"
)]
pub trait Callable<const ARITY: usize> {
    fn relation(self) -> Relation<ARITY>;
}

impl<const ARITY: usize> Callable<ARITY> for Relation<ARITY> {
    fn relation(self) -> Relation<ARITY> {
        self
    }
}

/// A relation's clauses, and what they need.
#[derive(Default)]
pub(super) struct Clauses {
    pub text: String,
    pub callees: Vec<&'static Source>,
    pub libraries: BTreeSet<&'static str>,
    pub projections: Vec<(String, Projection)>,
}

type Fragment<'a> = &'a dyn Fn(&mut Writer);

pub struct Writer<'a> {
    source: &'static Source,
    names: &'a mut Names,
    clauses: Clauses,
    line: usize,
    line_start: usize,
    /// Whether the last goal would be missing from an error's trace, were it a tail call.
    needs_frame: bool,
    problem: Option<Error>,
}

impl<'a> Writer<'a> {
    pub(super) fn clauses(source: &'static Source, names: &'a mut Names) -> Result<Clauses> {
        let mut writer = Writer {
            source,
            names,
            clauses: Clauses::default(),
            line: 1,
            line_start: 0,
            needs_frame: false,
            problem: None,
        };
        (source.write)(&mut writer);
        writer.problem.map_or(Ok(writer.clauses), Err)
    }

    pub fn text(&mut self, text: &str) {
        if std::mem::take(&mut self.needs_frame) && !text.starts_with(',') {
            // Unlike `true`, this is not compiled away.
            self.clauses.text.push_str(", ground(returned)");
        }
        self.clauses.text.push_str(text);
    }

    /// Moves on to a place, or as near as the text so far allows.
    pub fn at(&mut self, line: usize, column: usize) {
        let text = &mut self.clauses.text;
        if line > self.line {
            text.extend(std::iter::repeat_n('\n', line - self.line));
            (self.line, self.line_start) = (line, text.len());
        }
        let here = 1 + text[self.line_start..].chars().count();
        text.extend(std::iter::repeat_n(' ', column.saturating_sub(here)));
    }

    /// Follows a call that leaves the relations, so that an error in it still names this line.
    pub fn keep_frame(&mut self) {
        self.needs_frame = true;
    }

    pub fn atom(&mut self, name: &str) {
        self.text(&Term::atom(name).to_string());
    }

    pub fn require(&mut self, library: &'static str) {
        self.clauses.libraries.insert(library);
    }

    pub fn qualified(&mut self, module: &'static str, name: &str) {
        self.require(module);
        self.text(&format!("{}:{}", Term::atom(module), Term::atom(name)));
    }

    pub fn own_name(&mut self) {
        self.name_of(self.source);
    }

    fn name_of(&mut self, source: &'static Source) {
        let name = source.predicate(self.names).to_owned();
        self.atom(&name);
    }

    pub fn call<const ARITY: usize>(&mut self, callee: impl Callable<ARITY>, arguments: Fragment) {
        match callee.relation().0 {
            Target::Rust(source) => {
                self.clauses.callees.push(source);
                self.name_of(source);
                arguments(self);
            }
            Target::Library { module, predicate, .. } => {
                self.qualified(module, predicate);
                arguments(self);
                self.keep_frame();
            }
        }
    }

    pub fn constant(&mut self, values: &Values, number: usize) {
        match constant_text(&values.0[number], number) {
            Ok(text) => self.text(&text),
            Err(error) => self.refuse(error),
        }
    }

    fn refuse(&mut self, problem: impl Display) {
        let message = format!("{}:{}: {problem}", self.source.file, self.line);
        self.problem.get_or_insert(Error::unfit(message));
    }

    /// The struct or variant that `_witness` would make. Fields that are not given are anything.
    pub fn structure<T: Shaped>(
        &mut self,
        _witness: impl FnOnce() -> T,
        rust_name: &str,
        fields: &[(&str, Fragment)],
    ) {
        let found = match T::SHAPES {
            [only] => Some(only),
            variants => variants.iter().find(|variant| variant.rust_name == rust_name),
        };
        let Some(Shape { name, fields: declared, .. }) = found else {
            return self.refuse(format!("`{rust_name}` is an alias; use the variant's own name"));
        };
        if declared.is_empty() {
            return self.text(&format!("({})", Term::atom(name.unwrap_or_default())));
        }
        name.inspect(|name| self.atom(name));
        for (position, field) in declared.iter().enumerate() {
            self.text(if position == 0 { "(" } else { ", " });
            match fields.iter().find(|(given, _)| given == field) {
                Some((_, term)) => term(self),
                None => self.text("_"),
            }
        }
        self.text(")");
    }

    /// The name of a predicate that takes the closure's parameters, as a list, and its result.
    pub fn projection(&mut self, projection: Projection) {
        let number = self.clauses.projections.len() + 1;
        let name = format!("{}::project#{number}", self.source.predicate(self.names));
        self.atom(&name);
        self.clauses.projections.push((name, projection));
    }
}

/// Text that reads back as the term in any place, under any operators. Its variables are its own.
fn constant_text(term: &Term, number: usize) -> Result<String> {
    let joined = |terms: &[Term]| {
        let texts = terms.iter().map(|term| constant_text(term, number));
        texts.collect::<Result<Vec<_>>>().map(|texts| texts.join(", "))
    };
    Ok(match term {
        Term::Variable(name) if name == "_" => name.clone(),
        Term::Variable(name) => {
            name.bytes().fold(format!("_{number}"), |text, byte| format!("{text}_{byte}"))
        }
        Term::Atom(_) => format!("({term})"),
        Term::Exact(text) if knave_syntax::parse_number(text).is_err() => {
            return Err(Error::mismatch("a number", &Term::String(text.clone())));
        }
        Term::List(items) => format!("[{}]", joined(items)?),
        Term::Compound(name, arguments) => format!("{}({})", Term::atom(name), joined(arguments)?),
        Term::Dict(tag, pairs) => {
            let parts: Vec<_> = dict_parts(tag, pairs).cloned().collect();
            format!("'{DICT}'({})", joined(&parts)?)
        }
        Term::Packed(packed) => constant_text(&packed.unpack()?, number)?,
        _ => term.to_string(),
    })
}
