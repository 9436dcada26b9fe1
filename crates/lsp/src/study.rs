//! A program as an engine has skimmed it: its faults, its files, and what its names mean.
//! `library/skim.pl` is the other half.

use crate::Result;
use knave_api::inspection::{self, Scope};
use knave_api::{Diagnostic, Engine, Limits, Position, Program, Query};
use knave_syntax::{OperatorTable, Specifier};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Gives the text of a library that was added to the engine, by its name.
pub type LibraryText = fn(&str) -> Option<&'static str>;

/// No load or question may keep the editor waiting for longer.
const PATIENCE: Duration = Duration::from_secs(20);

/// An engine that is ready to skim, of which each study takes a copy.
pub struct Skimmer(Program);

impl Skimmer {
    pub fn new(mut engine: Engine) -> Result<Skimmer> {
        engine.capture_output();
        engine.load_text("<skim>", include_str!("../library/skim.pl"))?;
        Ok(Skimmer(engine.program()))
    }

    /// Loads a file, and reads each draft in place of the file at its path.
    pub fn study(&self, path: &Path, drafts: Vec<(PathBuf, String)>) -> Result<Study> {
        static DOUBT: Query<(), String> = Query::new(&[], "'$skim':doubt(Doubt)");
        static CONDITIONS: Query<(), (String, usize, i64)> =
            Query::new(&[], "'$skim':condition(File, Line, Step)");
        static FILES: Query<(), (String, String)> = Query::new(&[], "'$skim':file(File, Module)");
        let mut engine = self.0.engine()?;
        // The standard streams carry the protocol.
        engine.capture_output();
        engine.set_input(std::io::empty());
        engine.set_limits(Limits::default().time(PATIENCE));
        inspection::skim_files(&mut engine, drafts);
        let loaded = engine.load_file(path).unwrap_or_else(|error| error.diagnostics().to_vec());
        let doubt = match engine.first(&DOUBT, &())?.as_deref() {
            Some("none") => Doubt::None,
            Some("syntax") => Doubt::Syntax,
            _ => Doubt::Clauses,
        };
        let conditions = engine.all(&CONDITIONS, &())?;
        let files = engine.all(&FILES, &())?.into_iter().map(|it| (it.0.into(), it.1)).collect();
        Ok(Study { engine, loaded, doubt, conditions, files, meanings: HashMap::new() })
    }
}

/// A message names a file from the working folder, if it is under that.
fn file_of(place: &Position) -> PathBuf {
    let folder = std::env::current_dir().and_then(|folder| folder.canonicalize());
    folder.unwrap_or_default().join(place.file.as_deref().unwrap_or_default())
}

/// What code that was not run may have changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Doubt {
    None,
    Clauses,
    Syntax,
}

/// A predicate that is defined.
#[derive(Clone)]
pub struct Meaning {
    /// The module that has its clauses.
    pub home: String,
    /// Those of its `meta_predicate` declaration, if it has one.
    pub modes: Vec<String>,
}

pub struct Study {
    engine: Engine,
    /// What the load reported.
    loaded: Vec<Diagnostic>,
    pub doubt: Doubt,
    /// The file and line of each `:- if` and its kin, and how it changes their nesting.
    conditions: Vec<(String, usize, i64)>,
    /// The program's own files, each with its module.
    pub files: Vec<(PathBuf, String)>,
    meanings: HashMap<(String, String, usize), Option<Meaning>>,
}

impl Study {
    /// The faults that `knave check` would report in a file, less those that running some code
    /// might mend.
    pub fn faults(&mut self, path: &Path) -> Result<Vec<Diagnostic>> {
        let mut faults: Vec<_> =
            self.loaded.iter().filter(|it| self.is_sure(it)).cloned().collect();
        // As in `knave check`: a clause that is refused would make its callers look wrong too.
        if self.doubt == Doubt::None && !faults.iter().any(|fault| fault.is_error) {
            let linted = inspection::faults(&mut self.engine, Scope::Files)?;
            faults.extend(linted.into_iter().filter(|it| self.is_sure(it)));
        }
        faults.retain(|fault| fault.position.as_ref().is_some_and(|place| file_of(place) == path));
        Ok(faults)
    }

    fn is_sure(&self, fault: &Diagnostic) -> bool {
        let says = |words: &[&str]| words.iter().any(|words| fault.message.contains(words));
        let Some(place) = &fault.position else { return false };
        let file = file_of(place);
        let steps: Vec<_> = self.conditions.iter().filter(|it| file == Path::new(&it.0)).collect();
        let depth: i64 = steps.iter().filter(|it| it.1 <= place.line).map(|it| it.2).sum();
        // With every branch loaded, clauses meet that never would.
        let is_by_order = says(&["are not together", "can never be reached"]);
        if depth > 0 || is_by_order && !steps.is_empty() {
            return false;
        }
        match self.doubt {
            Doubt::None => true,
            Doubt::Clauses => says(&["singleton variable", "syntax error"]),
            Doubt::Syntax => says(&["singleton variable"]),
        }
    }

    /// The operators of a module, as the load has left them.
    pub fn operators(&mut self, module: &str) -> Result<OperatorTable> {
        static OPERATORS: Query<&str, (u16, String, String)> =
            Query::new(&["Module"], "system:current_op(Priority, Type, Module:Name), atom(Name)");
        let mut table = OperatorTable::new();
        for (priority, specifier, name) in self.engine.all(&OPERATORS, &module)? {
            if let Some(specifier) = Specifier::from_name(&specifier) {
                table.set(priority, specifier, &name);
            }
        }
        Ok(table)
    }

    pub fn meaning(&mut self, module: &str, name: &str, arity: usize) -> Option<Meaning> {
        static MEANING: Query<(&str, &str, usize), (String, Vec<String>)> = Query::new(
            &["Module", "Name", "Arity"],
            "'$skim':meaning(Module, Name, Arity, Home, Modes)",
        );
        let ask = || {
            let (home, modes) = self.engine.first(&MEANING, &(module, name, arity)).ok()??;
            Some(Meaning { home, modes })
        };
        self.meanings.entry((module.into(), name.into(), arity)).or_insert_with(ask).clone()
    }

    /// The file, or `library(name)`, and the line of a predicate's first clause.
    pub fn origin(&mut self, module: &str, name: &str, arity: usize) -> Option<(String, usize)> {
        static ORIGIN: Query<(&str, &str, usize), (String, usize)> = Query::new(
            &["Module", "Name", "Arity"],
            "'$skim':origin(Module, Name, Arity, File, Line)",
        );
        self.engine.first(&ORIGIN, &(module, name, arity)).ok()?
    }

    /// What the reference says of a name.
    pub fn help(&mut self, name: &str, arity: Option<usize>) -> Option<String> {
        static HELP: Query<(&str, Vec<usize>)> = Query::new(
            &["Name", "Arities"],
            "( Arities = [_Arity] -> system:help(Name/_Arity) ; system:help(Name) )",
        );
        self.engine.holds(&HELP, &(name, Vec::from_iter(arity))).ok()?;
        let text = self.engine.take_output();
        (!text.starts_with("There is no help")).then_some(text)
    }

    /// The name and arity of each predicate that a module has imported.
    pub fn imported(&mut self, module: &str) -> Vec<(String, usize)> {
        static IMPORTED: Query<&str, (String, usize)> =
            Query::new(&["Module"], "'$skim':imported(Module, Name, Arity)");
        self.engine.all(&IMPORTED, &module).unwrap_or_default()
    }

    /// The name and arity of all that the program can call without defining it.
    pub fn callable(&mut self, is_cosmos: bool) -> Vec<(String, usize)> {
        match is_cosmos {
            true => inspection::cosmos_relations(&mut self.engine),
            false => inspection::predicates(&mut self.engine),
        }
    }
}
