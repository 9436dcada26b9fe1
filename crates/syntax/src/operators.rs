//! Operators: which atoms may be written before, between or after their arguments.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::characters::{is_alphanumeric, starts_name, starts_variable};

/// Where an operator stands. One atom can be an operator of each fixity at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixity {
    Prefix,
    Infix,
    Postfix,
}

/// An operator's type: `f` is the operator, and only a `y` argument may have its full priority.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Specifier {
    Fx,
    Fy,
    Xfx,
    Xfy,
    Yfx,
    Xf,
    Yf,
}

impl Specifier {
    pub fn from_name(name: &str) -> Option<Self> {
        use Specifier::*;
        [Fx, Fy, Xfx, Xfy, Yfx, Xf, Yf].into_iter().find(|specifier| specifier.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Specifier::Fx => "fx",
            Specifier::Fy => "fy",
            Specifier::Xfx => "xfx",
            Specifier::Xfy => "xfy",
            Specifier::Yfx => "yfx",
            Specifier::Xf => "xf",
            Specifier::Yf => "yf",
        }
    }

    pub fn fixity(self) -> Fixity {
        match self {
            Specifier::Fx | Specifier::Fy => Fixity::Prefix,
            Specifier::Xfx | Specifier::Xfy | Specifier::Yfx => Fixity::Infix,
            Specifier::Xf | Specifier::Yf => Fixity::Postfix,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operator {
    pub priority: u16,
    pub specifier: Specifier,
}

impl Operator {
    /// The highest priority that the argument on the left may have.
    pub(crate) fn left_limit(self) -> u16 {
        self.priority - u16::from(!matches!(self.specifier, Specifier::Yfx | Specifier::Yf))
    }

    /// The highest priority that the argument on the right may have.
    pub(crate) fn right_limit(self) -> u16 {
        self.priority - u16::from(!matches!(self.specifier, Specifier::Xfy | Specifier::Fy))
    }
}

/// The operators in force. Tables are layered by `inner.lookup(..).or_else(|| outer.lookup(..))`.
pub trait Operators {
    /// The declaration of `name`. One of priority 0 says that it is not an operator, and so hides
    /// an outer table's.
    fn lookup(&self, name: &str, fixity: Fixity) -> Option<Operator>;

    fn prefix(&self, name: &str) -> Option<Operator> {
        self.lookup(name, Fixity::Prefix).filter(|operator| operator.priority > 0)
    }

    fn infix(&self, name: &str) -> Option<Operator> {
        self.lookup(name, Fixity::Infix).filter(|operator| operator.priority > 0)
    }

    fn postfix(&self, name: &str) -> Option<Operator> {
        self.lookup(name, Fixity::Postfix).filter(|operator| operator.priority > 0)
    }

    fn is_operator(&self, name: &str) -> bool {
        self.infix(name).or_else(|| self.prefix(name)).or_else(|| self.postfix(name)).is_some()
    }

    /// Whether `name` is the `a` of `X is a knight`, declared only as a prefix operator of
    /// priority 1. It is an operator before a noun, and elsewhere an ordinary atom, so that `a-1`
    /// keeps its meaning.
    fn is_article(&self, name: &str) -> bool {
        name == "a"
            && self.prefix(name).is_some_and(|operator| operator.priority == 1)
            && self.infix(name).or_else(|| self.postfix(name)).is_none()
    }

    /// Whether `text` starts with what an article can apply to: a variable, or a word that is no
    /// operator.
    fn starts_with_noun(&self, text: &str) -> bool {
        let word = text.split(|character| !is_alphanumeric(character)).next().unwrap_or_default();
        word.starts_with(|first| starts_name(first) || starts_variable(first))
            && !self.is_operator(word)
    }
}

/// Layers of tables, innermost first.
impl Operators for [&OperatorTable] {
    fn lookup(&self, name: &str, fixity: Fixity) -> Option<Operator> {
        self.iter().find_map(|table| table.lookup(name, fixity))
    }
}

#[derive(Clone, Debug, Default)]
pub struct OperatorTable {
    by_name: FxHashMap<Cow<'static, str>, [Option<Operator>; 3]>,
}

impl OperatorTable {
    /// A table with no operators.
    pub fn new() -> Self {
        Self::default()
    }

    /// The operators that SWI-Prolog starts with.
    pub fn standard() -> Self {
        let mut table = Self::new();
        table.by_name.reserve(80);
        for &(priority, specifier, names) in STANDARD {
            for name in names.split(' ') {
                table.insert(name.into(), Operator { priority, specifier });
            }
        }
        table
    }

    /// Declares an operator, in place of any with the same name and fixity.
    pub fn set(&mut self, priority: u16, specifier: Specifier, name: &str) {
        self.insert(name.to_owned().into(), Operator { priority, specifier });
    }

    /// Every declaration, those of priority 0 included.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Operator)> {
        self.by_name.iter().flat_map(|(name, operators)| {
            operators.iter().flatten().map(move |&operator| (name.as_ref(), operator))
        })
    }

    fn insert(&mut self, name: Cow<'static, str>, operator: Operator) {
        let fixity = operator.specifier.fixity();
        self.by_name.entry(name).or_default()[fixity as usize] = Some(operator);
    }
}

impl Operators for OperatorTable {
    #[inline]
    fn lookup(&self, name: &str, fixity: Fixity) -> Option<Operator> {
        self.by_name.get(name)?[fixity as usize]
    }
}

const STANDARD: &[(u16, Specifier, &str)] = &[
    (1200, Specifier::Xfx, ":- --> =>"),
    (1200, Specifier::Fx, ":- ?-"),
    (1150, Specifier::Fx, "discontiguous dynamic initialization meta_predicate multifile public"),
    (1150, Specifier::Fx, "module_transparent table thread_initialization thread_local volatile"),
    (1105, Specifier::Xfy, "|"),
    (1100, Specifier::Xfy, ";"),
    (1050, Specifier::Xfy, "-> *->"),
    (1000, Specifier::Xfy, ","),
    (900, Specifier::Fy, "\\+"),
    (800, Specifier::Xfx, ":="),
    (700, Specifier::Xfx, "= \\= == \\== =@= \\=@= @< @=< @> @>= =.."),
    (700, Specifier::Xfx, "is =:= =\\= < =< > >= as :< >:<"),
    (600, Specifier::Xfy, ":"),
    (500, Specifier::Yfx, "+ - /\\ \\/"),
    (400, Specifier::Yfx, "* / // << >> div mod rdiv rem xor"),
    (200, Specifier::Xfx, "**"),
    (200, Specifier::Xfy, "^"),
    (200, Specifier::Fy, "+ - \\"),
    (100, Specifier::Yfx, "."),
    (1, Specifier::Fx, "$"),
];
