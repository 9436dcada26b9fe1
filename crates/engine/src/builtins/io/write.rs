//! Writing terms.

use super::arguments::{Out, Settings};
use crate::machine::as_count;
use crate::machine::prelude::*;
use crate::text::Style;
use knave_syntax::WriteOptions;
use knave_syntax::characters::{is_symbol, is_variable_name};

/// write(+Term) is det.
///
/// Writes Term for people: with operators and without quotes.
///
///     ?- write('A b'+"c").
///        outputs("A b+c").
#[builtin(iso)]
fn write(m: &mut Machine, term: Cell) -> Outcome {
    write_to(m, Out::current(m), term)
}

/// write(+Stream, +Term) is det.
///
/// As write/1, to Stream.
#[builtin(name = "write", iso)]
fn write_to(m: &mut Machine, stream: Out, term: Cell) -> Outcome {
    match term.view() {
        // Programs that draw write little else.
        View::Atom(atom) => m.put_text(stream.0, &m.atoms.shared_text(atom)),
        _ => put_term(m, stream, term, WriteOptions::write().into(), ""),
    }
}

/// writeln(+Term) is det.
///
/// As write/1, and then a newline.
#[builtin]
fn writeln(m: &mut Machine, term: Cell) -> Outcome {
    writeln_to(m, Out::current(m), term)
}

/// writeln(+Stream, +Term) is det.
///
/// As writeln/1, to Stream.
#[builtin(name = "writeln")]
fn writeln_to(m: &mut Machine, stream: Out, term: Cell) -> Outcome {
    put_term(m, stream, term, WriteOptions::write().into(), "\n")
}

/// writeq(+Term) is det.
///
/// Writes Term with operators, and with the quotes that reading it back needs.
///
///     ?- writeq('A b'+"c").
///        outputs("'A b'+\"c\"").
#[builtin(iso)]
fn writeq(m: &mut Machine, term: Cell) -> Outcome {
    writeq_to(m, Out::current(m), term)
}

/// writeq(+Stream, +Term) is det.
///
/// As writeq/1, to Stream.
#[builtin(name = "writeq", iso)]
fn writeq_to(m: &mut Machine, stream: Out, term: Cell) -> Outcome {
    put_term(m, stream, term, WriteOptions::writeq().into(), "")
}

/// print(+Term) is det.
///
/// As writeq/1, but `user:portray/1` is first offered the term, and then each of its subterms.
#[builtin]
fn print(m: &mut Machine, term: Cell) -> Outcome {
    print_to(m, Out::current(m), term)
}

/// print(+Stream, +Term) is det.
///
/// As print/1, to Stream.
#[builtin(name = "print")]
fn print_to(m: &mut Machine, stream: Out, term: Cell) -> Outcome {
    let style = print_style(m, term)?;
    put_term(m, stream, term, style, "")
}

/// write_canonical(+Term) is det.
///
/// Writes Term so that it reads back the same whatever the operators are.
///
///     ?- write_canonical([X+1, X, _]).
///        outputs("[+(A,1),A,_]").
#[builtin(iso)]
fn write_canonical(m: &mut Machine, term: Cell) -> Outcome {
    write_canonical_to(m, Out::current(m), term)
}

/// write_canonical(+Stream, +Term) is det.
///
/// As write_canonical/1, to Stream.
#[builtin(name = "write_canonical", iso)]
fn write_canonical_to(m: &mut Machine, stream: Out, term: Cell) -> Outcome {
    let style = Style::canonical(m, term)?;
    put_term(m, stream, term, style, "")
}

/// write_term(+Term, +Options) is det.
///
/// Writes Term. These options take `true` or `false`: `quoted`, `ignore_ops`, `numbervars`,
/// `portray`, `dotlists`, `no_lists`, `character_escapes`, `character_escapes_unicode`,
/// `quote_non_ascii`, `brace_terms`, `cycles`, `partial`, `fullstop` and `nl`. The others are
/// `back_quotes(string)`, `max_depth(Depth)`, `priority(Priority)`, `spacing(next_argument)`,
/// `variable_names(Names)`, `module(Module)`, `portray_goal(Closure)` and `attributes(dots)` or
/// `attributes(write)`.
///
///     ?- write_term([X,'b c',d,e], [variable_names(['X'=X]), quoted(true), max_depth(3)]).
///        outputs("[X,'b c'|...]").
#[builtin(iso)]
fn write_term(m: &mut Machine, term: Cell, options: Cell) -> Outcome {
    write_term_to(m, Out::current(m), term, options)
}

/// write_term(+Stream, +Term, +Options) is det.
///
/// As write_term/2, to Stream.
#[builtin(name = "write_term", iso)]
fn write_term_to(m: &mut Machine, Out(id): Out, term: Cell, options: Cell) -> Outcome {
    let mut request = Request::new(m, term, options)?;
    request.style.options.highest = m.highest_character(id)?;
    // A partial write goes on from the last character, which is not written again.
    let before = m.writing(id, |output| Ok(output.last))?.filter(|_| request.style.options.partial);
    let mut text = String::from_iter(before);
    request.render(m, &mut text, term)?;
    m.put_text(id, &text[before.map_or(0, char::len_utf8)..])
}

/// write_length(+Term, -Length, +Options) is semidet.
///
/// Length is the number of characters that write_term/2 would write. With `max_length(Max)`, it
/// fails as soon as there are more than Max.
///
///     ?- write_length('A'+b, Length, [quoted(true)]).
///        Length = 5.
#[builtin]
fn write_length(m: &mut Machine, term: Cell, length: Cell, options: Cell) -> Outcome {
    let mut request = Request::new(m, term, options)?;
    request.style.options.max_bytes = request.max_length.saturating_mul(char::MAX.len_utf8());
    let mut text = String::new();
    request.render(m, &mut text, term)?;
    let count = text.chars().count();
    Ok(count <= request.max_length && m.unify(length, Cell::count(count))?)
}

fn put_term(m: &mut Machine, Out(id): Out, term: Cell, mut style: Style, ending: &str) -> Outcome {
    let mut text = String::with_capacity(64);
    if style.options.quoted {
        style.options.highest = m.highest_character(id)?;
    }
    m.render(&mut text, term, &style)?;
    text.push_str(ending);
    m.put_text(id, &text)
}

/// How print/1 writes, which the flag `print_write_options` may change.
pub(super) fn print_style(m: &mut Machine, term: Cell) -> Result<Style> {
    match m.changed_flag("print_write_options") {
        Some(options) => Ok(Request::new(m, term, options)?.style),
        None => Ok(Style::print()),
    }
}

/// What the options of write_term/2 ask for.
pub(super) struct Request {
    pub style: Style,
    full_stop: bool,
    newline: bool,
    max_length: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Attributes {
    Ignore,
    Dots,
    Write,
}

impl Request {
    pub fn new(m: &mut Machine, term: Cell, list: Cell) -> Result<Request> {
        let mut request = Request {
            style: WriteOptions::default().into(),
            full_stop: false,
            newline: false,
            max_length: usize::MAX,
        };
        let (mut numbervars, mut attributes) = (None, Attributes::Ignore);
        let Style { options, module, names, portray_goal } = &mut request.style;
        let (context, list) = m.heap.strip_module(m.context, list);
        for setting in Settings::decode(m, list)?.0 {
            match &*setting.name {
                "quoted" => options.quoted = setting.get(m)?,
                "ignore_ops" => options.ignore_ops = setting.get(m)?,
                "numbervars" => numbervars = Some(setting.get(m)?),
                "portray" | "portrayed" => options.portray = setting.get(m)?,
                "dotlists" => options.dotlists = setting.get(m)?,
                "no_lists" => options.no_lists = setting.get(m)?,
                "character_escapes" => options.character_escapes = setting.get(m)?,
                "character_escapes_unicode" => {
                    options.character_escapes_unicode = setting.get(m)?
                }
                "quote_non_ascii" => options.quote_non_ascii = setting.get(m)?,
                "partial" => options.partial = setting.get(m)?,
                "brace_terms" => options.brace_terms = setting.get(m)?,
                "back_quotes" => {
                    let choices = [("codes", false), ("chars", false), ("string", true)];
                    options.back_quoted_strings = setting.choose(m, "back_quotes", &choices)?
                }
                "cycles" => {
                    if !setting.get::<bool>(m)? && term::is_cyclic(&m.heap, term) {
                        return Err(Error::domain("cyclic_term", term));
                    }
                }
                "fullstop" => request.full_stop = setting.get(m)?,
                "nl" => request.newline = setting.get(m)?,
                "max_depth" => options.max_depth = as_count(setting.get::<i64>(m)?.max(0)),
                "max_length" => request.max_length = setting.get(m)?,
                "priority" => options.priority = setting.get::<super::operators::Priority>(m)?.0,
                "spacing" => {
                    options.spacing = setting.choose(
                        m,
                        "spacing",
                        &[("standard", false), ("next_argument", true)],
                    )?
                }
                "module" => *module = setting.get(m)?,
                "portray_goal" => {
                    *portray_goal = Some((m.heap.qualified(context, setting.value), list))
                }
                "variable_names" => {
                    for VariableName(name, variable) in setting.get::<Items<VariableName>>(m)?.0 {
                        if variable.is_var() {
                            names.entry(variable).or_insert(name);
                        }
                    }
                }
                "attributes" => {
                    use Attributes::*;
                    let choices =
                        [("ignore", Ignore), ("dots", Dots), ("write", Write), ("portray", Write)];
                    attributes = setting.choose(m, "write_option", &choices)?;
                }
                _ => setting.ignore_unless_iso(m, "write_option")?,
            }
        }
        options.numbervars = numbervars.unwrap_or(options.portray);
        options.operand = options.partial && options.priority < 999;
        options.portray |= portray_goal.is_some();
        if attributes != Attributes::Ignore {
            show_attributes(m, term, attributes, &mut request.style)?;
        }
        Ok(request)
    }

    pub fn render(&self, m: &mut Machine, text: &mut String, term: Cell) -> Result<()> {
        m.render(text, term, &self.style)?;
        if self.full_stop {
            text.push_str(if text.ends_with(is_symbol) { " ." } else { "." });
        }
        if self.full_stop || self.newline {
            text.push(if self.newline { '\n' } else { ' ' });
        }
        Ok(())
    }
}

/// Gives each attributed variable a name that ends in its attributes.
fn show_attributes(m: &mut Machine, term: Cell, how: Attributes, style: &mut Style) -> Result<()> {
    let plain = style.clone();
    for variable in term::variables(&m.heap, term).into_iter().filter(|it| it.is_attributed()) {
        let (mut name, mut inside) = (String::new(), String::new());
        m.render(&mut name, variable, &plain)?;
        match how {
            Attributes::Write => m.render(&mut inside, variable.attributes(), &plain)?,
            _ => inside.push_str("..."),
        }
        style.names.insert(variable, format!("{name}{{{inside}}}"));
    }
    Ok(())
}

/// `Name = Variable`.
struct VariableName(String, Cell);

impl Argument for VariableName {
    fn decode(m: &mut Machine, term: Cell) -> Result<Self> {
        let [name, variable] = term
            .unpack(atoms::EQUAL)
            .ok_or_else(|| Error::expected("variable_assignment", term))?;
        let atom = Atom::decode(m, name)?;
        match m.text(atom) {
            text if is_variable_name(text) => Ok(VariableName(text.to_owned(), variable)),
            _ => Err(Error::domain("variable_name", name)),
        }
    }
}
