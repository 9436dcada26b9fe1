//! Cosmos, a logic language with the look of a script, compiled to Prolog text.
//!
//! | Step | From | To |
//! |---|---|---|
//! | `read` | text | a tree |
//! | `lower` | the tree | the flat `form`: names resolved, calls hoisted, loops and closures lifted |
//! | `emit` | the form | a Prolog module, and a map from it back to the text |
//!
//! This crate knows no machine. The module that it writes calls library(cosmos/runtime), which is
//! written in Prolog and holds the standard library; a [`Host`] says what is in that.
//!
//! ```
//! use knave_cosmos::{Host, Owner, Scope, Unit, translate};
//!
//! let host = Host { library: vec![("io.writeln".into(), 1)], owner: &|_, _| Owner::Nobody };
//! let text = "rel double(n, out) out=2*n\nprint(double(21))";
//! let translation = translate(text, "double.co", Unit::File, &Scope::default(), &host)?;
//! assert!(translation.prolog.contains("Out is 2 * N"));
//! # Ok::<(), knave_cosmos::Error>(())
//! ```

#![forbid(unsafe_code)]

mod emit;
mod error;
mod form;
mod host;
mod lower;
mod mentions;
mod read;

pub use emit::SourceMap;
pub use error::Error;
pub use host::{Host, Owner, Unit};
pub use lower::Scope;
pub use mentions::{Mention, Sense, is_reserved, mentions, standard_names};
pub use read::LONGEST_TEXT;

/// Room for the steps' recursion over the tallest tree that is read, in an unoptimised build.
const STACK_SIZE: usize = 64 << 20;

pub struct Translation {
    /// A module whose `'$run'(Export, Bindings)` is the top level.
    pub prolog: String,
    pub map: SourceMap,
    /// Its top-level names, for a later query to use.
    pub scope: Scope,
    /// Whether the text does nothing but define relations and functors and require modules.
    pub is_declaration: bool,
    /// What the language allows, but is likely to be a slip.
    pub warnings: Vec<Error>,
}

/// Compiles a text, which can see the names of `scope`, to a Prolog module with a name.
pub fn translate(
    text: &str,
    module: &str,
    unit: Unit,
    scope: &Scope,
    host: &Host,
) -> Result<Translation, Error> {
    stacker::grow(STACK_SIZE, || {
        let tree = read::program(text)?;
        let lower::Lowered { program, scope, is_declaration, warnings } =
            lower::program(&tree, lower::Setting { text, module, unit, outer: scope, host })?;
        let (prolog, map) = emit::module(program, text, module, unit, host)?;
        Ok(Translation { prolog, map, scope, is_declaration, warnings })
    })
}

/// Whether what has been typed at a prompt is ready to run. A block ends with an empty line.
pub fn is_complete(text: &str) -> bool {
    let ends_blank = text.rsplit_once('\n').is_some_and(|(_, last)| last.trim().is_empty());
    match stacker::grow(STACK_SIZE, || read::program(text).err()) {
        Some(error) => !error.is_unfinished,
        None => ends_blank || !read::has_block(text),
    }
}
