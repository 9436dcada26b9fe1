//! format/1,2,3: text with `~` directives.

mod columns;
mod custom;
mod locale;
mod numerals;

use super::arguments::{Character, Out, Words};
use super::capture::Destination;
use super::write::{Request, print_style};
use crate::builtins::text::Text;
use crate::machine::as_count;
use crate::machine::prelude::*;
use crate::term::{ListEnd, skip_list};
use crate::text::Style;
use columns::Columns;
use custom::Directives;
use knave_number::{IBig, Number};
use knave_syntax::WriteOptions;
use locale::Locale;
use std::str::Chars;

/// Working out the digits cannot be interrupted, and this many take under a second.
const MOST_RATIONAL_PLACES: usize = 1_000_000;

/// format(+Format) is det.
///
/// As format/2, with no arguments.
#[builtin(name = "format")]
fn format_alone(m: &mut Machine, template: Words) -> Outcome {
    format(m, template, Cell::NIL)
}

/// format(+Format, :Arguments) is det.
///
/// Writes Format, in which each `~` directive takes the next of Arguments: a list, or one term.
/// A number N may follow the `~`, as digits, as `*` to take it from Arguments, or as `` `c `` for
/// the code of `c`.
///
/// - `~w`, `~q`, `~p`, `~k`: as write/1, writeq/1, print/1, write_canonical/1. `~W` takes a term
///   and the options of write_term/2.
/// - `~a`: an atom. `~s`: a string or list of codes. `~c`: a code, N times.
/// - `~d`: an integer, with a point before its last N digits. `~D` adds commas, and `~I` an `_`
///   every N digits. `~r` and `~R` write it in base N.
/// - `~f`, `~e`, `~E`, `~g`, `~G`: a number with N digits, as in C.
/// - `~:d`, `~:f`: as without the colon, with the point and digit groups of set_locale/1.
/// - `~n`: N newlines. `~N`: one fewer if the line is empty. `~~`: a tilde.
/// - `~|`: a column stop at column N. `~+`: one N columns after the last. `~t`: where the padding
///   goes, made of the character N.
/// - `~i` skips an argument, and `~@` runs it as a goal.
///
///     ?- format("~w~t~8|~t~2f~6+~n", [knave, 2r3]).
///        outputs("knave     0.67\n").
#[builtin]
fn format(m: &mut Machine, template: Words, arguments: Cell) -> Outcome {
    format_to(m, Destination::Stream(Out::current(m)), template, arguments)
}

/// format(+Output, +Format, :Arguments) is det.
///
/// As format/2, to a stream or into a term, as in with_output_to/2.
///
///     ?- format(atom(Name), "~a_~d", [row, 3]).
///        Name = row_3.
#[builtin(name = "format")]
fn format_to(
    m: &mut Machine,
    destination: Destination,
    Words(template): Words,
    arguments: Cell,
) -> Outcome {
    let (module, list) = m.heap.strip_module(m.context, arguments);
    let arguments = if skip_list(list).1 == ListEnd::Nil { list } else { m.heap.list(&[list]) };
    let (column, highest) = match destination {
        Destination::Stream(Out(id)) => (m.stream(id)?.position().column, m.highest_character(id)?),
        _ => (0, char::MAX),
    };
    let mut job = Job { m, module, arguments, columns: Columns::starting_at(column), highest };
    let (outcome, mut columns) = (job.run(&template), job.columns);
    match (&outcome, destination) {
        (Ok(true), _) => destination.deliver(m, &columns.text),
        (_, Destination::Stream(_)) => destination.deliver(m, &columns.take_settled()).and(outcome),
        _ => outcome,
    }
}

struct Job<'a> {
    m: &'a mut Machine,
    /// Where the goals of `~@` run.
    module: Atom,
    /// The arguments not yet used.
    arguments: Cell,
    columns: Columns,
    /// The last character that the destination can hold.
    highest: char,
}

impl Job<'_> {
    fn run(&mut self, mut template: &str) -> Outcome {
        let has_custom = !self.m.states.get::<Directives>().0.is_empty();
        while let Some((plain, rest)) = template.split_once('~') {
            self.columns.literal(plain);
            let mut characters = rest.chars();
            let number = self.number_in(&mut characters)?;
            let is_local = characters.as_str().starts_with(':');
            let letter = characters.nth(is_local.into()).unwrap_or('\0');
            let custom =
                has_custom.then(|| self.m.states.get::<Directives>().0.get(&letter).copied());
            let has_run = match custom.flatten() {
                Some((module, functor)) => self.custom(module, functor, number)?,
                None if is_local && matches!(letter, 'd' | 'f') => self.local(letter, number)?,
                None => self.directive(letter, number)?,
            };
            if !has_run {
                return Ok(false);
            }
            self.m.check_text_length(self.columns.text.len())?;
            template = characters.as_str();
        }
        self.columns.text.push_str(template);
        if self.arguments.is_nil() { Ok(true) } else { Err(misuse("too many arguments")) }
    }

    /// The number between a `~` and its letter.
    fn number_in(&mut self, characters: &mut Chars) -> Result<Option<usize>> {
        let text = characters.as_str();
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let number = match text.chars().next() {
            Some('`') => return Ok(characters.nth(1).map(|character| character as usize)),
            Some('*') => {
                characters.next();
                let number = self.next()?.as_small().filter(|&number| number >= 0).map(as_count);
                number.ok_or_else(|| misuse("no or negative integer for `*' argument"))?
            }
            Some('0'..='9') => {
                *characters = rest.chars();
                digits.parse().unwrap_or(usize::MAX)
            }
            _ => return Ok(None),
        };
        // Most directives write as many characters as this says.
        self.m.check_text_length(number.saturating_add(self.columns.text.len()))?;
        Ok(Some(number))
    }

    fn directive(&mut self, letter: char, number: Option<usize>) -> Outcome {
        match letter {
            'w' => self.term(|_, _| Ok(WriteOptions::write().into()))?,
            'q' => self.term(|_, _| Ok(WriteOptions::writeq().into()))?,
            'p' => self.term(print_style)?,
            'k' => self.term(Style::canonical)?,
            'W' => {
                let (term, options) = (self.next()?, self.next()?);
                let mut request = Request::new(self.m, term, options)?;
                request.style.options.highest = self.highest;
                request.render(self.m, &mut self.columns.text, term)?;
            }
            'a' | 's' | 'c' => {
                let argument = self.next()?;
                let text =
                    self.text(letter, argument, number).ok_or_else(|| misfit(letter, argument))?;
                self.columns.text.push_str(&text);
            }
            'd' | 'D' | 'I' | 'r' | 'R' | 'f' | 'e' | 'g' => {
                let numeral = self.numeral(letter, number)?;
                self.columns.text.push_str(&numeral);
            }
            'E' | 'G' => {
                let numeral = self.numeral(letter.to_ascii_lowercase(), number)?;
                self.columns.text.push_str(&numeral.to_ascii_uppercase());
            }
            'n' | 'N' => {
                let is_ended = letter == 'N' && self.columns.column() == 0;
                let count = number.unwrap_or(1).saturating_sub(is_ended.into());
                self.columns.text.extend(std::iter::repeat_n('\n', count));
            }
            '~' => self.columns.text.push('~'),
            't' => {
                let Character(fill) =
                    Character::decode(self.m, Cell::count(number.unwrap_or(' ' as usize)))?;
                self.columns.fill_point(fill);
            }
            '|' => self.stop_at(number.unwrap_or(0))?,
            '+' => self.stop_at(self.columns.last_stop() + number.unwrap_or(8))?,
            'i' => _ = self.next()?,
            '@' => {
                let goal = self.next()?;
                return self.output_of(self.module, goal);
            }
            _ => {
                let words = if letter == '\0' {
                    "the format ends inside a directive".into()
                } else {
                    format!("`~{letter}` is not a directive")
                };
                return Err(Error::existence("format_character", letter.to_string()).because(words));
            }
        }
        Ok(true)
    }

    /// A numeral as the locale writes it.
    fn local(&mut self, letter: char, number: Option<usize>) -> Outcome {
        let numeral = self.numeral(letter, number)?;
        let locale = self.m.states.get::<Locale>();
        self.m.check_text_length(locale.most_bytes(&numeral))?;
        self.columns.text.push_str(&locale.spell(&numeral));
        Ok(true)
    }

    /// A directive of format_predicate/2.
    fn custom(&mut self, module: Atom, functor: Functor, number: Option<usize>) -> Outcome {
        let mut arguments = vec![number.map_or_else(|| self.m.term("default", &[]), Cell::count)];
        for _ in 1..functor.arity() {
            arguments.push(self.next()?);
        }
        let goal = self.m.heap.compound(functor.name(), &arguments);
        self.output_of(module, goal)
    }

    fn output_of(&mut self, module: Atom, goal: Cell) -> Outcome {
        let column = self.columns.column();
        let captured = self.m.scratch(|m| {
            let goal = m.heap.qualified(module, goal);
            m.capture_output(goal, column)
        })?;
        Ok(captured.map(|text| self.columns.text.push_str(&text)).is_some())
    }

    fn stop_at(&mut self, column: usize) -> Result<()> {
        self.m.check_text_length(column.saturating_sub(self.columns.column()))?;
        self.columns.stop_at(column);
        Ok(())
    }

    fn term(&mut self, style: impl FnOnce(&mut Machine, Cell) -> Result<Style>) -> Result<()> {
        let term = self.next()?;
        let mut style = style(self.m, term)?;
        style.options.highest = self.highest;
        self.m.render(&mut self.columns.text, term, &style)
    }

    fn text(&self, letter: char, argument: Cell, number: Option<usize>) -> Option<String> {
        Some(match (letter, argument.view()) {
            ('a', View::Atom(atom)) => self.m.text(atom).to_owned(),
            ('a', View::String(text)) => text.to_owned(),
            ('a', _) => argument.as_number()?.to_string(),
            ('c', _) => char::from_u32(argument.as_small()?.try_into().ok()?)?
                .to_string()
                .repeat(number.unwrap_or(1)),
            _ => {
                let text = Text::of_words(self.m, argument).ok()?.to_string();
                number.map(|count| text.chars().take(count).collect()).unwrap_or(text)
            }
        })
    }

    fn numeral(&mut self, letter: char, number: Option<usize>) -> Result<String> {
        let argument = self.next()?;
        let integer = match (letter, self.m.evaluate(argument)?) {
            ('f' | 'e' | 'g', Number::Rational(_)) if number > Some(MOST_RATIONAL_PLACES) => {
                let words =
                    format!("a rational is written to at most {MOST_RATIONAL_PLACES} places");
                return Err(Error::resource("memory").because(words));
            }
            ('f', value) => return Ok(numerals::fixed(&value, number.unwrap_or(6))),
            ('e', value) => return Ok(numerals::scientific(&value, number.unwrap_or(6))),
            ('g', value) => return Ok(numerals::general(&value, number.unwrap_or(6))),
            ('d', Number::Int(value)) if number.is_none() => return Ok(value.to_string()),
            (_, Number::Int(value)) => IBig::from(value),
            (_, Number::Big(value)) => value,
            _ => return Err(misfit(letter, argument)),
        };
        Ok(match (letter, number.unwrap_or(8)) {
            ('d', _) => numerals::pointed(&integer.to_string(), number.unwrap_or(0), None),
            ('D', _) => {
                numerals::pointed(&integer.to_string(), number.unwrap_or(0), Some((3, ',')))
            }
            ('I', _) => {
                numerals::pointed(&integer.to_string(), 0, Some((number.unwrap_or(3), '_')))
            }
            ('r', radix @ 2..=36) => integer.in_radix(radix as _).to_string(),
            ('R', radix @ 2..=36) => integer.in_radix(radix as _).to_string().to_uppercase(),
            (_, radix) => return Err(Error::domain("radix", Cell::count(radix))),
        })
    }

    fn next(&mut self) -> Result<Cell> {
        let (argument, rest) =
            self.arguments.as_cons().ok_or_else(|| misuse("not enough arguments"))?;
        self.arguments = rest;
        Ok(argument)
    }
}

fn misuse(words: &'static str) -> Error {
    Error::of("format", [words.into()])
}

fn misfit(letter: char, argument: Cell) -> Error {
    Error::of("format_argument_type", [letter.to_string().into(), argument.into()])
}
