//! A program as it is written, less its sugar.

use knave_syntax::Span;

#[derive(Clone, Copy)]
pub struct Name<'a> {
    pub text: &'a str,
    pub span: Span,
}

pub struct Goal<'a> {
    pub kind: GoalKind<'a>,
    /// For a goal with a body, only its header.
    pub span: Span,
}

pub enum GoalKind<'a> {
    True,
    Fail,
    Cut,
    All(Vec<Goal<'a>>),
    /// `or`, or a run of `case`.
    Any(Vec<Goal<'a>>),
    Not(Box<Goal<'a>>),
    UnsafeNot(Box<Goal<'a>>),
    Once(Box<Goal<'a>>),
    Assert(Box<Goal<'a>>, Option<Expression<'a>>),
    Define(Name<'a>, Definition<'a>),
    /// The condition, what follows from it, and the `else`, in which an `elseif` is nested.
    Conditional(Sort, Box<[Goal<'a>; 3]>),
    /// The test and the body. A counted `for` is one too.
    While(Box<[Goal<'a>; 2]>),
    Every(Box<Iteration<'a>>),
    Some(Box<Iteration<'a>>),
    Init(Name<'a>, Expression<'a>),
    Next(Name<'a>, Expression<'a>),
    Functor(Name<'a>),
    /// A variable, and the type that it is to have.
    Typed(Name<'a>, Option<Name<'a>>),
    Compare(Comparison, Expression<'a>, Expression<'a>),
    In(Expression<'a>, Expression<'a>),
    Call(Box<Expression<'a>>, Vec<Expression<'a>>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    If,
    When,
    Choose,
    SoftIf,
}

pub struct Iteration<'a> {
    pub key: Option<Name<'a>>,
    pub value: Name<'a>,
    pub collection: Expression<'a>,
    pub body: Goal<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Relation,
    Function,
    Bool,
}

pub struct Definition<'a> {
    pub kind: Kind,
    pub parameters: Vec<Parameter<'a>>,
    pub body: Box<Goal<'a>>,
    pub header: Span,
    /// The names that the body calls, or reads a field of.
    pub called: Vec<&'a str>,
}

pub struct Parameter<'a> {
    pub pattern: Expression<'a>,
    pub declared: Option<Name<'a>>,
}

pub struct Expression<'a> {
    pub kind: ExpressionKind<'a>,
    pub span: Span,
}

pub enum ExpressionKind<'a> {
    Number(&'a str),
    Text(String),
    Name(&'a str),
    /// `pl::name`.
    Prolog(String),
    /// `:Name`.
    Functor(&'a str),
    List(Vec<Expression<'a>>, Option<Box<Expression<'a>>>),
    /// Keys and values.
    Table(Vec<(Option<Expression<'a>>, Expression<'a>)>),
    Relation(Definition<'a>),
    Call(Box<Expression<'a>>, Vec<Expression<'a>>),
    Field(Box<Expression<'a>>, Name<'a>),
    /// `table.field:value`.
    Replace(Box<[Expression<'a>; 2]>, Name<'a>),
    Index(Box<[Expression<'a>; 2]>),
    Negate(Box<Expression<'a>>),
    Size(Box<Expression<'a>>),
    Operation(Operator, Box<[Expression<'a>; 2]>),
}

impl<'a> Expression<'a> {
    pub fn named(Name { text, span }: Name<'a>) -> Self {
        Expression { kind: ExpressionKind::Name(text), span }
    }

    pub fn as_name(&self) -> Option<Name<'a>> {
        match self.kind {
            ExpressionKind::Name(text) => Some(Name { text, span: self.span }),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    /// `int(a/b)`, which between whole numbers needs no fraction.
    Quotient,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    pub fn opposite(self) -> Comparison {
        match self {
            Comparison::Equal => Comparison::Unequal,
            Comparison::Unequal => Comparison::Equal,
            Comparison::Less => Comparison::AtLeast,
            Comparison::AtMost => Comparison::Greater,
            Comparison::Greater => Comparison::AtMost,
            Comparison::AtLeast => Comparison::Less,
        }
    }
}
