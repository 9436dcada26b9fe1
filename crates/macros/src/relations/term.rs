//! Expressions as terms.

use super::code::{Code, code};
use super::scope::Translator;
use crate::derive::field_name;
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{BinOp, Error, Expr, ExprCall, ExprClosure, ExprRange, Ident, Lit, Member, Pat, Path};
use syn::{RangeLimits, Result, UnOp};

impl Translator {
    pub fn term(&mut self, expression: &Expr) -> Result<Code> {
        let expression = bare(expression);
        if let Some(integer) = integer(expression) {
            return Ok(integer.into());
        }
        if self.is_arithmetic(expression) {
            let value = self.arithmetic(expression)?;
            return Ok(self.equal_to(value, expression.span()));
        }
        Ok(match expression {
            Expr::Infer(_) => "_".into(),
            Expr::Path(it) => self.named(&it.path).unwrap_or_else(|| self.rust_value(it)),
            Expr::Array(array) => self.list(array.elems.iter().collect())?,
            Expr::Tuple(it) if it.elems.len() > 1 => tuple(self.terms(&it.elems)?),
            Expr::Range(range) => self.range(range)?,
            Expr::Closure(goal) if goal.inputs.is_empty() => as_argument(self.goal(&goal.body)?),
            Expr::Call(call) => match callee(call) {
                Some(path) if path.is_ident("project") => {
                    let result = self.unique("result");
                    let goal = self.projection(call, Some(&result))?;
                    self.preludes.push(goal);
                    result.into()
                }
                Some(path) if is_prolog(path) => {
                    code!["(", prolog_name(path)?, Code::arguments(self.terms(&call.args)?), ")"]
                }
                Some(path) if path.is_ident("Some") || self.is_structure(path, call) => {
                    let fields = self.terms(&call.args)?;
                    self.positional(path, fields)?
                }
                _ => self.rust_value(call),
            },
            Expr::Struct(it)
                if it.dot2_token.is_some() && it.rest.is_none() || self.is_logical(it) =>
            {
                if let Some(rest) = &it.rest {
                    return Err(Error::new_spanned(
                        rest,
                        "give each field, or end with a bare `..`",
                    ));
                }
                let field =
                    |field: &syn::FieldValue| Ok((field.member.clone(), self.term(&field.expr)?));
                let fields = it.fields.iter().map(field).collect::<Result<_>>()?;
                self.structure(&it.path, fields, it.dot2_token.is_some())
            }
            _ => self.rust_value(expression),
        })
    }

    pub fn terms<'a>(&mut self, all: impl IntoIterator<Item = &'a Expr>) -> Result<Vec<Code>> {
        all.into_iter().map(|expression| self.term(expression)).collect()
    }

    /// A name that is not left to Rust. `None` is not, as Rust would want to know its type.
    pub fn named(&mut self, path: &Path) -> Option<Code> {
        let name = path.get_ident()?;
        if name == "None" { Some("none".into()) } else { self.mention(name) }
    }

    fn list(&mut self, mut items: Vec<&Expr>) -> Result<Code> {
        let is_tail = |item: &mut &Expr| {
            matches!(
                item,
                Expr::Range(ExprRange { start: None, limits: RangeLimits::HalfOpen(_), .. })
            )
        };
        let tail = items.pop_if(is_tail);
        if let Some(item) = items.iter().copied().find(|item| is_tail(&mut { *item })) {
            return Err(Error::new_spanned(item, "the rest of a list comes last"));
        }
        let items = self.terms(items)?;
        let tail = match tail {
            Some(Expr::Range(ExprRange { end: Some(tail), .. })) => Some(self.term(tail)?),
            _ => tail.map(|_| "_".into()),
        };
        Ok(list(items, tail))
    }

    /// A finite domain.
    fn range(&mut self, range: &ExprRange) -> Result<Code> {
        let least = range.start.as_deref().map_or(Ok("inf".into()), |it| self.term(it))?;
        let most = match (range.end.as_deref(), range.limits) {
            (None, _) => "sup".into(),
            (Some(end), RangeLimits::Closed(_)) => self.term(end)?,
            (Some(end), RangeLimits::HalfOpen(_)) => {
                let before = code![self.arithmetic(end)?, " - 1"];
                self.equal_to(before, end.span())
            }
        };
        Ok(code!["'..'(", least, ", ", most, ")"])
    }

    fn is_structure(&self, path: &Path, call: &ExprCall) -> bool {
        is_capitalised(last_name(path)) && self.is_logical(&call.args)
    }

    /// `Some(x)`, or a tuple struct or variant.
    pub fn positional(&self, path: &Path, fields: Vec<Code>) -> Result<Code> {
        match (path.is_ident("Some"), fields.len()) {
            (true, 1) => Ok(code!["some", Code::arguments(fields)]),
            (true, _) => Err(Error::new_spanned(path, "`Some` holds one term")),
            (false, _) => {
                Ok(self.structure(path, (0..).map(Member::from).zip(fields).collect(), false))
            }
        }
    }

    /// The term that `#[derive(ToTerm)]` would give. A closure that is never called tells the type,
    /// and has rustc check the fields.
    pub fn structure(&self, path: &Path, fields: Vec<(Member, Code)>, has_more: bool) -> Code {
        let name = last_name(path).unraw().to_string();
        let members = fields.iter().map(|(member, _)| member);
        let rest = has_more.then(|| quote!(..::core::panic!()));
        let witness =
            quote_spanned!(path.span()=> || #path { #(#members: ::core::panic!(),)* #rest });
        let fields = fields.iter().map(|(member, term)| {
            let name = field_name(member);
            quote!((#name, &|__writer| { #term }))
        });
        Code::method(quote! {
            structure({
                #[allow(unreachable_code, clippy::all)]
                let witness = #witness;
                witness
            }, #name, &[#(#fields),*])
        })
    }

    /// Whether this is a sum or the like that has a logic variable in it.
    pub fn is_arithmetic(&self, expression: &Expr) -> bool {
        let is_operation = match bare(expression) {
            Expr::Binary(it) => infix(it.op).is_some(),
            Expr::Unary(it) => matches!(it.op, UnOp::Neg(_)),
            Expr::MethodCall(it) => function(&it.method, it.args.len()).is_some(),
            _ => false,
        };
        is_operation && self.is_logical(expression)
    }

    /// An expression of library(clpfd).
    pub fn arithmetic(&mut self, expression: &Expr) -> Result<Code> {
        if !self.is_arithmetic(expression) {
            return self.term(expression);
        }
        Ok(match bare(expression) {
            Expr::Binary(it) => {
                let operator = infix(it.op).unwrap_or_default();
                code![self.operand(&it.left)?, operator, self.operand(&it.right)?]
            }
            Expr::MethodCall(it) => {
                let operands = [&*it.receiver].into_iter().chain(&it.args);
                let operands = operands.map(|it| self.arithmetic(it)).collect::<Result<_>>()?;
                let name = function(&it.method, it.args.len()).unwrap_or_default();
                code![name, Code::arguments(operands)]
            }
            Expr::Unary(it) => code!["-(", self.arithmetic(&it.expr)?, ")"],
            _ => unreachable!("nothing else is arithmetic"),
        })
    }

    /// The two languages rank their operators differently, so each operation gets parentheses.
    fn operand(&mut self, expression: &Expr) -> Result<Code> {
        let operand = self.arithmetic(expression)?;
        let is_infix = matches!(bare(expression), Expr::Binary(_));
        Ok(if is_infix { code!["(", operand, ")"] } else { operand })
    }

    /// A new variable that a prelude makes equal to an arithmetic expression.
    fn equal_to(&mut self, value: Code, span: Span) -> Code {
        let variable = self.unique("value");
        self.preludes.push(constraint("#=", variable.as_str().into(), value, span));
        variable.into()
    }

    /// The goal of `project(|x: T, ..| ..)`: a test, or with a `result` a function.
    pub fn projection(&mut self, call: &ExprCall, result: Option<&str>) -> Result<Code> {
        let closure = only_closure(call, "project(|x: i64| x % 2 == 0)")?;
        let (mut names, mut types, mut inputs) = (Vec::new(), Vec::new(), Vec::new());
        for parameter in &closure.inputs {
            let typed = if let Pat::Type(it) = parameter { Some((&*it.pat, &it.ty)) } else { None };
            let Some((Pat::Ident(pattern), kind)) = typed else {
                let message = "name a variable and the Rust type to read it as: `x: i64`";
                return Err(Error::new_spanned(parameter, message));
            };
            let name = &pattern.ident;
            inputs.push(self.mention(name).unwrap_or_else(|| self.rust_value(name)));
            names.push(name);
            types.push(kind);
        }
        let (support, output) = (&self.support, result.map_or(quote!(bool), |_| quote!(_)));
        let function = quote!(let __function: fn(#(#types),*) -> #output = #closure;);
        let reads: Vec<TokenStream> = (names.iter().map(|name| name.unraw().to_string()))
            .map(|name| quote!(#support::projected(#name, __terms)?))
            .collect();
        let predicate = Code::method(quote! {
            projection(|__terms| {
                #function
                ::core::result::Result::Ok(#support::ToTerm::to_term(&__function(#(#reads),*)))
            })
        });
        let arguments = vec![list(inputs, None), result.unwrap_or("true").into()];
        Ok(code![Code::at(call.span()), predicate, Code::arguments(arguments)])
    }
}

pub fn constraint(name: &str, left: Code, right: Code, span: Span) -> Code {
    let library = Code::method(quote!(require("clpfd")));
    code![library, Code::at(span), format!("clpfd: {name}("), left, ", ", right, ")"]
}

/// A goal as a term, which a predicate of any module can call.
pub fn as_argument(goal: Code) -> Code {
    code!["(user:(", goal, "))"]
}

pub fn list(items: Vec<Code>, tail: Option<Code>) -> Code {
    match tail {
        Some(tail) if items.is_empty() => tail,
        Some(tail) => code!["[", Code::joined(items, ", "), "|", tail, "]"],
        None => code!["[", Code::joined(items, ", "), "]"],
    }
}

pub fn tuple(items: Vec<Code>) -> Code {
    code!["(", Code::joined(items, " - "), ")"]
}

/// An integer literal is written out, so that it needs no type and may be of any size.
pub fn integer(expression: &Expr) -> Option<String> {
    match expression {
        Expr::Lit(syn::ExprLit { lit: Lit::Int(it), .. }) if !it.suffix().starts_with('f') => {
            Some(it.base10_digits().to_owned())
        }
        Expr::Unary(it) if matches!(it.op, UnOp::Neg(_)) && matches!(*it.expr, Expr::Lit(_)) => {
            Some(format!("-{}", integer(&it.expr)?))
        }
        _ => None,
    }
}

fn infix(operator: BinOp) -> Option<&'static str> {
    Some(match operator {
        BinOp::Add(_) => " + ",
        BinOp::Sub(_) => " - ",
        BinOp::Mul(_) => " * ",
        BinOp::Div(_) => " // ",
        BinOp::Rem(_) => " rem ",
        BinOp::BitAnd(_) => " /\\ ",
        BinOp::BitOr(_) => " \\/ ",
        BinOp::BitXor(_) => " xor ",
        BinOp::Shl(_) => " << ",
        BinOp::Shr(_) => " >> ",
        _ => return None,
    })
}

fn function(method: &Ident, arguments: usize) -> Option<&'static str> {
    match (method.to_string().as_str(), arguments) {
        ("abs", 0) => Some("abs"),
        ("min", 1) => Some("min"),
        ("max", 1) => Some("max"),
        ("pow", 1) => Some("^"),
        _ => None,
    }
}

/// Without parentheses, the invisible ones of `macro_rules!` included.
pub fn bare(expression: &Expr) -> &Expr {
    match expression {
        Expr::Paren(it) => bare(&it.expr),
        Expr::Group(it) => bare(&it.expr),
        _ => expression,
    }
}

pub fn callee(call: &ExprCall) -> Option<&Path> {
    if let Expr::Path(function) = bare(&call.func) { Some(&function.path) } else { None }
}

pub fn only_closure<'a>(call: &'a ExprCall, example: &str) -> Result<&'a ExprClosure> {
    match call.args.first().map(bare) {
        Some(Expr::Closure(closure)) if call.args.len() == 1 => Ok(closure),
        _ => Err(Error::new_spanned(call, format!("expected one closure, as in `{example}`"))),
    }
}

fn last_name(path: &Path) -> &Ident {
    &path.segments.last().expect("a path has a segment").ident
}

/// Rust's convention tells a constant or a variant from a variable.
pub fn is_capitalised(name: &Ident) -> bool {
    name.unraw().to_string().starts_with(char::is_uppercase)
}

pub fn is_prolog(path: &Path) -> bool {
    path.segments.len() > 1 && path.segments[0].ident == "prolog"
}

/// The name in `prolog::name` or `prolog::module::name`.
pub fn prolog_name(path: &Path) -> Result<Code> {
    let names: Vec<_> = path.segments.iter().map(|it| it.ident.unraw().to_string()).collect();
    match &names[1..] {
        [name] => Ok(Code::method(quote!(atom(#name)))),
        [module, name] => Ok(Code::method(quote!(qualified(#module, #name)))),
        _ => Err(Error::new_spanned(path, "expected `prolog::name` or `prolog::module::name`")),
    }
}
