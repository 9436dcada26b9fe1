//! KIF, the notation of GDL: words in nested brackets, with comments from `;` to the end of a line.

use knave_api::Term;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Keeps every walk through an expression within any thread's stack.
const DEEPEST: usize = 100;
/// The words whose meaning GDL fixes.
const KEYWORDS: [&str; 15] = [
    "role", "init", "true", "does", "next", "legal", "goal", "terminal", "base", "input",
    "distinct", "not", "or", "and", "sees",
];

/// What is wrong, and the bytes that are at fault.
#[derive(Debug)]
pub struct Flaw {
    pub problem: String,
    pub span: Range<usize>,
}

#[derive(Clone)]
pub struct Expression {
    /// The first word in the brackets, or the only word.
    pub name: String,
    pub arguments: Vec<Expression>,
    pub span: Range<usize>,
}

impl Expression {
    pub fn is_variable(&self) -> bool {
        self.name.starts_with('?')
    }

    pub fn flaw(&self, problem: impl Into<String>) -> Flaw {
        Flaw { problem: problem.into(), span: self.span.clone() }
    }

    /// Each occurrence of a variable, from left to right.
    pub fn variables(&self) -> Vec<&Expression> {
        let own = self.is_variable().then_some(self);
        own.into_iter().chain(self.arguments.iter().flat_map(Expression::variables)).collect()
    }

    pub fn term(&self) -> Term {
        let name = self.name.clone();
        match name.parse::<i64>() {
            _ if self.is_variable() => Term::Variable(name),
            _ if !self.arguments.is_empty() => {
                Term::Compound(name, self.arguments.iter().map(Expression::term).collect())
            }
            // GDL has no arithmetic, so `07` and `7` are different words.
            Ok(number) if number.to_string() == name => Term::Integer(number),
            _ => Term::Atom(name),
        }
    }
}

/// Case does not matter in KIF, so each word is given the spelling that it had first.
#[derive(Clone)]
pub struct Reader(FxHashMap<String, String>);

impl Reader {
    pub fn new() -> Reader {
        Reader(KEYWORDS.iter().map(|&word| (word.to_owned(), word.to_owned())).collect())
    }

    pub fn read(&mut self, text: &str) -> Result<Vec<Expression>, Flaw> {
        let flaw = |problem: &str, at: usize| Flaw { problem: problem.into(), span: at..at + 1 };
        let (mut open, mut items) = (Vec::new(), Vec::new());
        let mut start = 0;
        while let Some(character) = text[start..].chars().next() {
            let until = |is_end: fn(char) -> bool| {
                text[start..].find(is_end).map_or(text.len(), |length| start + length)
            };
            let mut end = start + character.len_utf8();
            match character {
                ';' => end = until(|it| it == '\n' || it == '\r'),
                '(' if open.len() == DEEPEST => {
                    return Err(flaw(&format!("brackets nest more than {DEEPEST} deep"), start));
                }
                '(' => open.push((start, std::mem::take(&mut items))),
                ')' => {
                    let (opening, outer) = open.pop().ok_or(flaw("this `)` has no `(`", start))?;
                    let inner = std::mem::replace(&mut items, outer);
                    items.push(bracketed(inner, opening..end)?);
                }
                _ if is_blank(character) => {}
                _ => {
                    end = until(|it| is_blank(it) || "();".contains(it));
                    items.push(self.word(&text[start..end], start..end)?);
                }
            }
            start = end;
        }
        match open.first() {
            Some(&(opening, _)) => Err(flaw("this `(` is never closed", opening)),
            None => Ok(items),
        }
    }

    fn word(&mut self, word: &str, span: Range<usize>) -> Result<Expression, Flaw> {
        if word.contains(|it: char| it.is_control() || it == char::REPLACEMENT_CHARACTER) {
            return Err(Flaw { problem: "this word has bytes that are not text".into(), span });
        }
        let name = self.0.entry(word.to_lowercase()).or_insert_with(|| word.to_owned()).clone();
        Ok(Expression { name, arguments: Vec::new(), span })
    }
}

/// Text that was pasted or joined may have marks that cannot be seen.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

fn bracketed(mut items: Vec<Expression>, span: Range<usize>) -> Result<Expression, Flaw> {
    let problem = match items.first() {
        None => "these brackets are empty",
        Some(first) if first.is_variable() => "a variable cannot come first in brackets",
        Some(first) if !first.arguments.is_empty() => "a name must come first in brackets",
        Some(_) => return Ok(Expression { name: items.remove(0).name, arguments: items, span }),
    };
    Err(Flaw { problem: problem.to_owned(), span })
}
