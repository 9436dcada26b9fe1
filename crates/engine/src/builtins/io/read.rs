//! Reading terms, from streams and from text.

use super::arguments::{In, Setting, Settings};
use super::positions::{self, Positions};
use super::properties::position_term;

use super::write::Request;
use crate::builtins::text::{Form, Text};
use crate::machine::prelude::*;
use crate::stream::{Position, StreamId};
use crate::text::Read;
use knave_syntax::{Quotes, ReadOptions, SyntaxError, Tree, WriteOptions};

/// read(-Term) is det.
///
/// Term is the next term of the current input, up to its full stop, or `end_of_file`.
#[builtin(iso)]
fn read(m: &mut Machine, term: Cell) -> Outcome {
    read_term(m, term, Cell::NIL)
}

/// read(+Stream, -Term) is det.
///
/// As read/1, from Stream.
///
///     ?- open_string("knight. knave.", S), read(S, First), read(S, Second), read(S, Third).
///        First = knight, Second = knave, Third = end_of_file.
#[builtin(name = "read", iso)]
fn read_from(m: &mut Machine, stream: In, term: Cell) -> Outcome {
    read_term_from(m, stream, term, Cell::NIL)
}

/// read_term(-Term, +Options) is semidet.
///
/// As read/1, with these options:
///
/// - `variable_names(Names)`, `variables(Variables)`, `singletons(Names)` and
///   `term_position(Position)` tell about the term.
/// - `subterm_positions(Positions)` gives where each part of it starts and ends, in characters, and
///   `comments(Comments)` a `Position-Text` for each comment before its full stop.
/// - `module(Module)`, `double_quotes(Kind)`, `back_quotes(Kind)` and `character_escapes(Bool)`
///   choose the syntax. With `var_prefix(true)` only names that start with `_` are variables, with
///   `dotlists(true)` `'.'(Head, Tail)` is a list, and with `cycles(true)` `@(Term, Equations)` is
///   a cyclic term.
/// - `quasi_quotations(List)` leaves a variable for each quasi-quotation, and describes it as
///   `quasi_quotation(Syntax, Codes, Names, Variable)`.
/// - `syntax_errors(What)` is `error`, or else `fail` to print and fail, `quiet` to fail, or `dec10`
///   to print and read on.
#[builtin(iso)]
fn read_term(m: &mut Machine, term: Cell, options: Cell) -> Outcome {
    read_term_from(m, In::current(m), term, options)
}

/// read_term(+Stream, -Term, +Options) is semidet.
///
/// As read_term/2, from Stream.
///
///     ?- open_string("f(X, Y, X).", S), read_term(S, Term, [singletons(Names)]).
///        Term = f(A, B, A), Names = ['Y'=B].
///     ?- open_string("a + 10.", S), read_term(S, _, [subterm_positions(Positions)]).
///        Positions = term_position(0, 6, 2, 3, [0-1, 4-6]).
#[builtin(name = "read_term", iso)]
fn read_term_from(m: &mut Machine, In(id): In, term: Cell, options: Cell) -> Outcome {
    let reading = Reading::new(m, options, OnError::Raise)?;
    read_as(m, id, term, &reading)
}

/// read_clause(+Stream, -Term, +Options) is det.
///
/// As read_term/3, but by default it prints a syntax error and reads on.
#[builtin]
fn read_clause(m: &mut Machine, In(id): In, term: Cell, options: Cell) -> Outcome {
    let reading = Reading::new(m, options, OnError::ReadOn)?;
    read_as(m, id, term, &reading)
}

fn read_as(m: &mut Machine, id: StreamId, term: Cell, reading: &Reading) -> Outcome {
    let limit = m.text_limit();
    loop {
        let (start, text) = m.reading(id, |input| {
            let (start, text) = (input.position, input.clause(reading.options, limit)?);
            if text.as_ref().is_some_and(|text| !text.ends_with('.')) {
                input.past_end = true;
            }
            Ok((start, text))
        })?;
        let text = text.ok_or_else(|| m.too_much_text())?;
        let error = match reading.parse(m, &text, start, term)? {
            Ok(unified) => return Ok(unified),
            Err(error) => error,
        };
        let place = start.after(&text[..error.span.start]);
        let [line, column, offset] = [place.line, place.column, place.characters].map(Cell::count);
        let (kind, source) = match m.stream(id)?.file_name.clone() {
            Some(name) => ("file", m.atoms.transient(&name).into()),
            None => ("stream", m.stream_handle(id)),
        };
        let context = m.term(kind, &[source, line, column, offset]);
        reading.complain(m, &error, context)?;
        if reading.on_error != OnError::ReadOn {
            return Ok(false);
        }
    }
}

/// read_term_from_atom(+Text, -Term, +Options) is semidet.
///
/// As read_term/2, from Text, which needs no full stop.
#[builtin]
fn read_term_from_atom(m: &mut Machine, text: Cell, term: Cell, options: Cell) -> Outcome {
    let text = &*Text::decode(m, text)?;
    let mut reading = Reading::new(m, options, OnError::Raise)?;
    reading.options.full_stop_optional = true;
    // SWI-Prolog counts the lines of comments in a text from 0.
    let has_comments = reading.questions.iter().any(|it| it.name == "comments");
    let start = Position { line: usize::from(!has_comments), ..Position::default() };
    reading.parse(m, text, start, term)?.or_else(|error| {
        let offset = Cell::count(text[..error.span.start].chars().count());
        let source = m.heap.string(&format!("{text} . "));
        let context = m.term("string", &[source, offset]);
        reading.complain(m, &error, context).map(|()| false)
    })
}

/// atom_to_term(+Text, -Term, -Names) is det.
///
/// Term is what Text reads as, and Names has a `Name = Variable` for each of its variables.
///
///     ?- atom_to_term('f(X, X)', Term, Names).
///        Term = f(A, A), Names = ['X'=A].
#[builtin]
fn atom_to_term(m: &mut Machine, text: Cell, term: Cell, names: Cell) -> Outcome {
    let option = m.term("variable_names", &[names]);
    let options = m.heap.list(&[option]);
    read_term_from_atom(m, text, term, options)
}

/// term_to_atom(?Term, ?Atom) is semidet.
///
/// Atom reads as Term. If Atom is unbound, it becomes the text of Term, with quotes.
///
///     ?- term_to_atom(Term, '1+a'), term_to_atom(f('B'), Atom).
///        Term = 1+a, Atom = 'f(\'B\')'.
#[builtin]
fn term_to_atom(m: &mut Machine, term: Cell, atom: Cell) -> Outcome {
    convert(m, term, atom, Cell::NIL, Form::Atom)
}

/// term_string(?Term, ?String) is semidet.
///
/// As term_to_atom/2, for a string.
#[builtin]
fn term_string(m: &mut Machine, term: Cell, string: Cell) -> Outcome {
    convert(m, term, string, Cell::NIL, Form::String)
}

/// term_string(?Term, ?String, +Options) is semidet.
///
/// As term_string/2, with the options of read_term/2 or write_term/2.
#[builtin(name = "term_string")]
fn term_string_with(m: &mut Machine, term: Cell, string: Cell, options: Cell) -> Outcome {
    convert(m, term, string, options, Form::String)
}

fn convert(m: &mut Machine, term: Cell, text: Cell, options: Cell, form: Form) -> Outcome {
    if !text.is_var() {
        return read_term_from_atom(m, text, term, options);
    }
    let mut written = String::new();
    if options.is_nil() {
        let plain = WriteOptions { quoted: true, character_escapes: false, ..Default::default() };
        m.render(&mut written, term, &plain.into())?;
    } else {
        let quoted = m.term("quoted", &[Cell::TRUE]);
        let options = m.heap.cons(quoted, options);
        Request::new(m, term, options)?.render(m, &mut written, term)?;
    }
    form.unify(m, text, &written)
}

#[derive(Clone, Copy, PartialEq)]
enum OnError {
    Raise,
    Fail,
    Quiet,
    ReadOn,
}

/// What the options of read_term/2 ask for.
struct Reading {
    module: Atom,
    options: ReadOptions,
    on_error: OnError,
    /// Whether `@(Term, Equations)` stands for a cyclic term.
    has_cycles: bool,
    warns_of_singletons: bool,
    /// The options that are answered once the term has been read.
    questions: Vec<Setting>,
}

impl Reading {
    fn new(m: &mut Machine, list: Cell, on_error: OnError) -> Result<Reading> {
        let Settings(settings) = Settings::decode(m, list)?;
        let module = match settings.iter().find(|setting| &*setting.name == "module") {
            Some(setting) => setting.get(m)?,
            None => super::operators::source_module(m),
        };
        let mut reading = Reading {
            module,
            options: ReadOptions { iso: m.is_iso(), ..m.read_options(module) },
            on_error,
            has_cycles: false,
            warns_of_singletons: false,
            questions: Vec::new(),
        };
        let quotes = [
            ("codes", Quotes::Codes),
            ("chars", Quotes::Chars),
            ("atom", Quotes::Atom),
            ("string", Quotes::String),
        ];
        for setting in settings {
            match &*setting.name {
                "double_quotes" => {
                    reading.options.double_quotes = setting.choose(m, "double_quotes", &quotes)?
                }
                "back_quotes" => {
                    reading.options.back_quotes = setting.choose(m, "back_quotes", &quotes)?
                }
                "character_escapes" => reading.options.character_escapes = setting.get(m)?,
                "syntax_errors" => {
                    use OnError::*;
                    let choices =
                        [("error", Raise), ("fail", Fail), ("quiet", Quiet), ("dec10", ReadOn)];
                    reading.on_error = setting.choose(m, "syntax_errors", &choices)?;
                }
                "cycles" => reading.has_cycles = setting.get(m)?,
                "singletons" if setting.value == m.term("warning", &[]) => {
                    reading.warns_of_singletons = true
                }
                "var_prefix" => reading.options.var_prefix = setting.get(m)?,
                "dotlists" => reading.options.dotlists = setting.get(m)?,
                "variable_names" | "variables" | "singletons" | "term_position"
                | "subterm_positions" | "comments" | "quasi_quotations" => {
                    reading.questions.push(setting)
                }
                "module" => {}
                _ => setting.ignore_unless_iso(m, "read_option")?,
            }
        }
        Ok(reading)
    }

    /// Unifies `term` with the first term of `text`, which begins at `start` in its stream.
    fn parse(
        &self,
        m: &mut Machine,
        text: &str,
        start: Position,
        term: Cell,
    ) -> Result<std::result::Result<bool, SyntaxError>> {
        let mut reader = m.reader();
        let tree = match reader.read(text, &mut 0, &m.database.operators(self.module), self.options)
        {
            Ok(tree) => tree,
            Err(error) => return Ok(Err(error)),
        };
        let mut read = tree.map_or_else(Read::end_of_file, |tree| m.build_tree(tree));
        if let Some(tree) = tree
            && !self.questions.iter().any(|it| it.name == "quasi_quotations")
        {
            m.expand_quotations(self.module, tree, &mut read)?;
        }
        let (value, variables) = (read.term, &read.variables);
        for question in &self.questions {
            let answer = match &*question.name {
                "variables" => m.heap.list(variables),
                "comments" => positions::comments(m, text, start, self.options)?,
                "quasi_quotations" => tree.map_or(Cell::NIL, |tree| m.quotation_list(tree, &read)),
                "subterm_positions" if let Some(tree) = tree => {
                    Positions::new(tree, text, start, self.options).build(m, &read.quotations)?
                }
                "subterm_positions" => {
                    let from = start.after(text).characters;
                    m.heap.pair(Cell::count(from), Cell::count(from + "end_of_file".len()))
                }
                "term_position" => position_term(
                    m,
                    start.after(&text[..tree.map_or(text.len(), |tree| tree.span().start)]),
                ),
                name => named_variables(m, tree, variables, name == "singletons"),
            };
            if !m.unify(question.value, answer)? {
                return Ok(Ok(false));
            }
        }
        if let Some(tree) = tree.filter(|_| self.warns_of_singletons) {
            m.warn_of_singletons(tree, value)?;
        }
        let value = if self.has_cycles { tie_cycles(m, value)? } else { value };
        m.unify(term, value).map(Ok)
    }

    /// Raises or prints a syntax error, as the options say.
    fn complain(&self, m: &mut Machine, error: &SyntaxError, context: Cell) -> Result<()> {
        let arguments: Vec<Cell> =
            error.arguments.iter().map(|text| m.atoms.transient(text).into()).collect();
        let what = m.term(error.name, &arguments);
        let formal = m.term("syntax_error", &[what]);
        let ball = m.heap.compound(atoms::ERROR, &[formal, context]);
        match self.on_error {
            OnError::Raise => Err(m.ball(ball)),
            OnError::Quiet => Ok(()),
            OnError::Fail | OnError::ReadOn => {
                let goal = m.term("print_message", &[atoms::ERROR.into(), ball]);
                m.once(goal).map(drop)
            }
        }
    }
}

/// The cyclic term that `@(Term, Equations)` stands for. Any other term stands for itself.
fn tie_cycles(m: &mut Machine, term: Cell) -> Result<Cell> {
    let Some([template, equations]) = term.unpack(m.atom("@")) else { return Ok(term) };
    for equation in Items::<Cell>::decode(m, equations)?.0 {
        let sides = equation.unpack(atoms::EQUAL).filter(|[variable, _]| variable.is_var());
        let [variable, value] = sides.ok_or_else(|| Error::wrong_type("substitution", equation))?;
        m.unify(variable, value)?;
    }
    Ok(template)
}

/// The list of `Name = Variable` for the variables other than `_`.
fn named_variables(
    m: &mut Machine,
    tree: Option<Tree>,
    cells: &[Cell],
    only_singletons: bool,
) -> Cell {
    let variables = tree.into_iter().flat_map(Tree::variables).zip(cells);
    let named: Vec<_> = variables
        .filter(|(variable, _)| {
            variable.name != "_" && (!only_singletons || variable.occurrences == 1)
        })
        .map(|(variable, &cell)| (variable.name.to_owned(), cell))
        .collect();
    m.variable_names(&named)
}
