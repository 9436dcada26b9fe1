//! Expressions as goals. Each becomes a conjunction, or a term that binds more tightly than one.

use super::code::{Code, code};
use super::scope::Translator;
use super::term::{bare, callee, constraint, is_capitalised, is_prolog, only_closure, prolog_name};
use proc_macro2::Literal;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{BinOp, Block, Error, Expr, ExprBinary, ExprCall, ExprIf, ExprMatch, Lit, Local, Pat};
use syn::{Result, Stmt, UnOp};

/// The names that are part of the language, and so cannot be those of relations.
pub const OPERATORS: &[&str] = &["fresh", "conde", "conda", "condu", "once", "not", "project"];

impl Translator {
    pub fn goal(&mut self, expression: &Expr) -> Result<Code> {
        let expression = bare(expression);
        if let Some(branches) = self.branches(expression)? {
            return Ok(Code::any(branches));
        }
        match expression {
            Expr::Block(it) if it.label.is_none() => self.block(&it.block),
            Expr::Array(it) => Ok(Code::all(self.goals(&it.elems)?)),
            Expr::Binary(it) => self.binary(it),
            Expr::Unary(it) if matches!(it.op, UnOp::Not(_)) => {
                Ok(code!["\\+ (", self.goal(&it.expr)?, ")"])
            }
            Expr::If(it) => self.conditional(it),
            Expr::Call(it) => self.call(it),
            Expr::Lit(syn::ExprLit { lit: Lit::Bool(it), .. }) => Ok(it.value.to_string().into()),
            Expr::Assign(it) => Err(Error::new_spanned(it.eq_token, "terms are unified with `==`")),
            _ => Err(not_a_goal(expression)),
        }
    }

    fn goals<'a>(&mut self, all: impl IntoIterator<Item = &'a Expr>) -> Result<Vec<Code>> {
        all.into_iter().map(|expression| self.goal(expression)).collect()
    }

    /// A goal, after those that its terms turn out to need.
    pub fn after_preludes(&mut self, work: impl FnOnce(&mut Self) -> Result<Code>) -> Result<Code> {
        let outer = std::mem::take(&mut self.preludes);
        let goal = work(self)?;
        let mut goals = std::mem::replace(&mut self.preludes, outer);
        goals.push(goal);
        Ok(Code::all(goals))
    }

    /// The alternatives of a goal that is a plain choice.
    pub fn branches(&mut self, expression: &Expr) -> Result<Option<Vec<Code>>> {
        Ok(Some(match bare(expression) {
            Expr::Call(it) if callee(it).is_some_and(|path| path.is_ident("conde")) => {
                self.goals(&it.args)?
            }
            Expr::Binary(it) if matches!(it.op, BinOp::Or(_)) => {
                let mut branches = match self.branches(&it.left)? {
                    Some(branches) => branches,
                    None => vec![self.goal(&it.left)?],
                };
                branches.push(self.goal(&it.right)?);
                branches
            }
            Expr::Match(it) => self.arms(it)?,
            _ => return Ok(None),
        }))
    }

    pub fn block(&mut self, block: &Block) -> Result<Code> {
        self.scoped(|this| {
            let mut goals = Vec::new();
            for statement in &block.stmts {
                match statement {
                    Stmt::Expr(expression, _) => goals.push(this.goal(expression)?),
                    Stmt::Local(local) => goals.extend(this.local(local)?),
                    _ => return Err(not_a_goal(statement)),
                }
            }
            Ok(Code::all(goals))
        })
    }

    fn local(&mut self, local: &Local) -> Result<Option<Code>> {
        let Some(initial) = &local.init else {
            match &local.pat {
                Pat::Tuple(names) => self.fresh(&names.elems)?,
                name => self.fresh([name])?,
            }
            return Ok(None);
        };
        if let Some((word, _)) = &initial.diverge {
            return Err(Error::new_spanned(word, "a `let` that does not fit just fails"));
        }
        let goal = self.after_preludes(|this| {
            let (value, pattern) = (this.term(&initial.expr)?, this.patterns([&local.pat])?);
            Ok(code![Code::at(local.span()), Code::all(pattern), " = ", value])
        });
        goal.map(Some)
    }

    fn fresh<'a>(&mut self, names: impl IntoIterator<Item = &'a Pat>) -> Result<()> {
        names.into_iter().try_for_each(|name| match name {
            Pat::Ident(it) if it.subpat.is_some() || is_capitalised(&it.ident) => {
                Err(Error::new_spanned(it, "a logic variable has a plain name in lower case"))
            }
            Pat::Ident(_) | Pat::Type(_) => self.patterns([name]).map(drop),
            _ => Err(Error::new_spanned(name, "expected the name of a new variable")),
        })
    }

    fn arms(&mut self, choice: &ExprMatch) -> Result<Vec<Code>> {
        // Matching a tuple part by part lets the machine index on each.
        let is_tuple =
            |arm: &syn::Arm, length| matches!(&arm.pat, Pat::Tuple(it) if it.elems.len() == length);
        let parts = match bare(&choice.expr) {
            Expr::Tuple(it) if choice.arms.iter().all(|arm| is_tuple(arm, it.elems.len())) => {
                Some(&it.elems).filter(|parts| !parts.is_empty())
            }
            _ => None,
        };
        let outer = std::mem::take(&mut self.preludes);
        let subjects = match parts {
            Some(parts) => self.terms(parts)?,
            None => vec![self.term(&choice.expr)?],
        };
        let preludes = std::mem::replace(&mut self.preludes, outer);

        let arm = |this: &mut Self, arm: &syn::Arm| {
            let mut goals = preludes.clone();
            goals.push(this.after_preludes(|this| {
                let patterns = match (&arm.pat, parts) {
                    (Pat::Wild(_), _) if arm.guard.is_none() => {
                        let message = "every arm that fits is tried, so this one always would be; \
                                       for \"otherwise\" use `if` or `conda`";
                        return Err(Error::new_spanned(&arm.pat, message));
                    }
                    (Pat::Tuple(it), Some(_)) => this.patterns(&it.elems)?,
                    (whole, _) => this.patterns([whole])?,
                };
                let pairs = subjects.iter().cloned().zip(patterns);
                let goals = pairs.map(|(subject, pattern)| code![subject, " = ", pattern]);
                Ok(code![Code::at(arm.pat.span()), Code::all(goals.collect())])
            })?);
            goals.extend(this.goals(arm.guard.iter().map(|(_, it)| &**it).chain([&*arm.body]))?);
            Ok(Code::all(goals))
        };
        choice.arms.iter().map(|it| self.scoped(|this| arm(this, it))).collect()
    }

    fn binary(&mut self, goal: &ExprBinary) -> Result<Code> {
        let (left, right) = (&*goal.left, &*goal.right);
        let is_arithmetic = self.is_arithmetic(left) || self.is_arithmetic(right);
        let name = match goal.op {
            BinOp::And(_) => return Ok(Code::all(self.goals([left, right])?)),
            BinOp::Eq(_) if is_arithmetic => "#=",
            BinOp::Ne(_) if is_arithmetic => "#\\=",
            BinOp::Eq(_) => "=",
            BinOp::Ne(_) => "dif",
            BinOp::Lt(_) => "#<",
            BinOp::Le(_) => "#=<",
            BinOp::Gt(_) => "#>",
            BinOp::Ge(_) => "#>=",
            _ => return Err(not_a_goal(goal)),
        };
        self.after_preludes(|this| {
            let (left, right) = (this.arithmetic(left)?, this.arithmetic(right)?);
            let place = Code::at(goal.span());
            Ok(match name {
                "=" => code![place, left, " = ", right],
                "dif" => code![place, "dif(", left, ", ", right, ")"],
                _ => constraint(name, left, right, goal.span()),
            })
        })
    }

    fn conditional(&mut self, goal: &ExprIf) -> Result<Code> {
        let (condition, then) = (self.goal(&goal.cond)?, self.block(&goal.then_branch)?);
        let otherwise = Code::all(self.goals(goal.else_branch.iter().map(|(_, it)| &**it))?);
        Ok(code!["(", condition, " -> ", then, " ; ", otherwise, ")"])
    }

    fn call(&mut self, call: &ExprCall) -> Result<Code> {
        let path = callee(call).ok_or_else(|| not_a_goal(call))?;
        let place = Code::at(call.span());
        match path.get_ident().map(ToString::to_string).as_deref() {
            Some("fresh") => self.scoped(|this| {
                let closure = only_closure(call, "fresh(|x, y| x == y)")?;
                this.fresh(&closure.inputs)?;
                this.goal(&closure.body)
            }),
            Some("conda") => self.committed(call, " *-> "),
            Some("condu") => self.committed(call, " -> "),
            Some("once") => Ok(code!["once((", Code::all(self.goals(&call.args)?), "))"]),
            Some("not") => Ok(code!["\\+ (", Code::all(self.goals(&call.args)?), ")"]),
            Some("project") => {
                self.after_preludes(|this| Ok(code![this.projection(call, None)?, keep_frame()]))
            }
            _ => self.after_preludes(|this| {
                let arguments = Code::arguments(this.terms(&call.args)?);
                if is_prolog(path) {
                    return Ok(code![place, prolog_name(path)?, arguments, keep_frame()]);
                }
                let arity = Literal::usize_unsuffixed(call.args.len());
                let relation = quote_spanned!(path.span()=> #path());
                let call = quote!(call::<#arity>(#relation, &|__writer| { #arguments }));
                Ok(code![place, Code::method(call)])
            }),
        }
    }

    /// The branches of `conda` or `condu`, each chosen by its first goal.
    fn committed(&mut self, call: &ExprCall, arrow: &str) -> Result<Code> {
        let mut branches = Vec::new();
        for branch in &call.args {
            let (test, rest) = match bare(branch) {
                Expr::Array(goals) if !goals.elems.is_empty() => {
                    (self.goal(&goals.elems[0])?, self.goals(goals.elems.iter().skip(1))?)
                }
                _ => return Err(Error::new_spanned(branch, "expected `[test, goals..]`")),
            };
            branches.push(code![test, arrow, Code::all(rest)]);
        }
        branches.push("fail".into());
        Ok(Code::any(branches))
    }
}

fn keep_frame() -> Code {
    Code::method(quote!(keep_frame()))
}

fn not_a_goal(culprit: impl quote::ToTokens) -> Error {
    let message = "expected a goal: a comparison or a call of a relation; \
                   to test something in Rust, use `project(|x: T| ..)`";
    Error::new_spanned(culprit, message)
}
