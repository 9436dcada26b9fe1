//! Patterns as terms. As in Rust, a pattern declares its variables; one that is named twice in it
//! is the same variable.

use super::code::{Code, code};
use super::scope::Translator;
use super::term::{integer, is_capitalised, list, tuple};
use syn::{Error, Expr, Ident, Pat, PatIdent, Result};

impl Translator {
    /// Patterns that share their variables.
    pub fn patterns<'a>(&mut self, all: impl IntoIterator<Item = &'a Pat>) -> Result<Vec<Code>> {
        Patterns { translator: self, declared: Vec::new() }.terms(all)
    }
}

struct Patterns<'a> {
    translator: &'a mut Translator,
    declared: Vec<Ident>,
}

impl Patterns<'_> {
    fn terms<'a>(&mut self, all: impl IntoIterator<Item = &'a Pat>) -> Result<Vec<Code>> {
        all.into_iter().map(|pattern| self.term(pattern)).collect()
    }

    fn term(&mut self, pattern: &Pat) -> Result<Code> {
        Ok(match pattern {
            Pat::Wild(_) => "_".into(),
            Pat::Paren(it) => self.term(&it.pat)?,
            Pat::Ident(PatIdent { ident, subpat, by_ref: None, mutability: None, .. }) => {
                let whole = self.name(ident);
                if let Some((_, parts)) = subpat {
                    let goal = code![whole.clone(), " = ", self.term(parts)?];
                    self.translator.preludes.push(goal);
                }
                whole
            }
            Pat::Lit(it) => integer(&Expr::Lit(it.clone()))
                .map_or_else(|| self.translator.rust_value(it), Code::from),
            Pat::Path(it) => self.translator.rust_value(it),
            Pat::Slice(it) => self.list(it.elems.iter().collect())?,
            Pat::Tuple(it) if it.elems.len() > 1 => tuple(self.terms(&it.elems)?),
            Pat::TupleStruct(it) => {
                let fields = self.terms(&it.elems)?;
                self.translator.positional(&it.path, fields)?
            }
            Pat::Struct(it) => {
                let fields = self.terms(it.fields.iter().map(|field| &*field.pat))?;
                let members = it.fields.iter().map(|field| field.member.clone());
                self.translator.structure(
                    &it.path,
                    members.zip(fields).collect(),
                    it.rest.is_some(),
                )
            }
            Pat::Rest(_) => return refuse(pattern, "`..` may only end a list or a struct"),
            Pat::Type(it) => return refuse(&it.ty, "a logic variable has no type"),
            Pat::Or(_) => return refuse(pattern, "give each alternative an arm of its own"),
            _ => return refuse(pattern, "this pattern has no term"),
        })
    }

    fn name(&mut self, name: &Ident) -> Code {
        if is_capitalised(name) || self.declared.contains(name) {
            let known = self.translator.named(&name.clone().into());
            return known.unwrap_or_else(|| self.translator.rust_value(name));
        }
        self.declared.push(name.clone());
        self.translator.declare(name)
    }

    fn list(&mut self, mut items: Vec<&Pat>) -> Result<Code> {
        let tail = items.pop_if(|item| match item {
            Pat::Ident(PatIdent { subpat: Some((_, rest)), .. }) => matches!(**rest, Pat::Rest(_)),
            _ => matches!(item, Pat::Rest(_)),
        });
        let items = self.terms(items)?;
        let tail =
            tail.map(|it| if let Pat::Ident(it) = it { self.name(&it.ident) } else { "_".into() });
        Ok(list(items, tail))
    }
}

fn refuse(culprit: impl quote::ToTokens, message: &str) -> Result<Code> {
    Err(Error::new_spanned(culprit, message))
}
