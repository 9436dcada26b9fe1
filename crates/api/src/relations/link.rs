//! Loads relations into an engine, each when it is first needed there.

use super::writer::{Clauses, Source, Values, Writer};
use super::{Relation, Target};
use crate::engine::Engine;
use crate::error::Result;
use crate::query::{Answers, Query};
use crate::term::{FromTerm, Term};
use knave_engine::Input;
use rustc_hash::FxHashSet;

/// A module that is named but is no library must be one of the program's own.
static REQUIRE: Query<str> = Query::new(
    &["Name"],
    "catch(use_module(library(Name), []), error(existence_error(source_sink, _), _), true)",
);

impl Engine {
    /// Lets Prolog call a relation by its name, in place of any predicate that has it.
    ///
    /// ```
    /// use knave::{Engine, Query, relations};
    ///
    /// relations! {
    ///     fn double(n, twice) { twice == 2 * n }
    /// }
    ///
    /// let mut engine = Engine::new()?;
    /// engine.define_relation(double())?;
    /// let halves = Query::new(&[], "maplist(double, Halves, [2, 8])");
    /// assert_eq!(engine.first(&halves, &())?, Some([1, 4]));
    /// # Ok::<(), knave::Error>(())
    /// ```
    pub fn define_relation<const ARITY: usize>(&mut self, relation: Relation<ARITY>) -> Result<()> {
        let arguments: Vec<Term> = (0..ARITY).map(|it| Term::Variable(format!("A{it}"))).collect();
        let goal = |name: &str| match ARITY {
            0 => Term::atom(name),
            _ => Term::compound(name, arguments.clone()),
        };
        let (name, body) = match relation.0 {
            Target::Rust(source) => {
                self.link(source)?;
                (source.name, goal(source.predicate(&mut self.linked.names)))
            }
            Target::Library { name, module, predicate } => {
                self.holds(&REQUIRE, module)?;
                (name, Term::compound(":", vec![Term::atom(module), goal(predicate)]))
            }
        };
        let text = format!("({}) :- {body}.", goal(name));
        self.load_text(&format!("the relation {name}/{ARITY}"), &text).map(drop)
    }

    /// What `answers!` expands to.
    #[doc(hidden)]
    pub fn __relation_answers<Output: FromTerm>(
        &mut self,
        source: &'static Source,
        values: Values,
    ) -> Answers<'_, Output> {
        if let Err(error) = self.link(source) {
            return Answers::refused(error);
        }
        let goal =
            format!("{}(Values, Answer)", Term::atom(source.predicate(&mut self.linked.names)));
        self.answers(&Query::from_text(&["Values"], goal), &values.0)
    }

    /// If this is cut short, as by a limit, the next attempt loads the same again.
    fn link(&mut self, root: &'static Source) -> Result<()> {
        if self.linked.complete.contains(&root.identity()) {
            return Ok(());
        }
        let (mut pending, mut loaded) = (vec![root], FxHashSet::default());
        while let Some(source) = pending.pop() {
            if !self.linked.complete.contains(&source.identity())
                && loaded.insert(source.identity())
            {
                let mut clauses = Writer::clauses(source, &mut self.linked.names)?;
                pending.append(&mut clauses.callees);
                self.load_clauses(source.file, clauses)?;
            }
        }
        self.linked.complete.extend(loaded);
        Ok(())
    }

    fn load_clauses(&mut self, file: &str, clauses: Clauses) -> Result<()> {
        let Clauses { mut text, libraries, projections, .. } = clauses;
        for library in libraries {
            self.holds(&REQUIRE, library)?;
        }
        for (name, projection) in projections {
            let function = move |terms: Vec<Term>| projection(&mut terms.into_iter()).map(Some);
            self.try_define(&name, function)?;
        }
        if text.contains('"') {
            text.insert_str(0, ":- set_prolog_flag(double_quotes, string). ");
        }
        // rustc has already given the warnings that matter.
        self.load(Input::Translation { file, text: &text }).map(drop)
    }
}
