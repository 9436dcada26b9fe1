//! What the caller tells the compiler, besides the text.

/// What the compiler must know of the system that is to run its output.
pub struct Host<'a> {
    /// The relations of the standard library, such as `list.push`, with their arities.
    pub library: Vec<(String, usize)>,
    /// Who defines a Prolog predicate, given its name and arity.
    pub owner: &'a dyn Fn(&str, usize) -> Owner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// It is built in, so no module may define it.
    System,
    /// The Prolog program that is loaded defines it.
    Program,
    /// library(clpfd) exports it.
    Solver,
    /// library(clpfd) has it, unless a Prolog program defines it later.
    Offered,
    Nobody,
}

/// What a text is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A file, whose relations Prolog may call. Its host runs the top level.
    File,
    /// A file whose top level also notes each line that it reaches, so that a failure has a place.
    WatchedFile,
    /// A file whose Prolog text exports nothing, and has the top level as its main goal.
    Program,
    /// A goal, whose variables are its answer.
    Query,
}
