//! Declaring operators, and asking about them.

use crate::machine::prelude::*;
use knave_syntax::{Fixity, Operators, Specifier};

pub struct Priority(pub u16);

impl Argument for Priority {
    fn decode(m: &mut Machine, term: Cell) -> Result<Self> {
        match i64::decode(m, term)? {
            priority @ 0..=1200 => Ok(Priority(priority as u16)),
            _ => Err(Error::domain("operator_priority", term)),
        }
    }
}

impl Argument for Specifier {
    fn decode(m: &mut Machine, term: Cell) -> Result<Self> {
        let name = Atom::decode(m, term)?;
        Specifier::from_name(m.text(name)).ok_or_else(|| Error::domain("operator_specifier", term))
    }
}

/// The module whose syntax is in force: the one being loaded, or else `user`.
pub fn source_module(m: &Machine) -> Atom {
    m.loader.loading.last().map_or(atoms::USER, |loading| loading.module)
}

/// op(+Priority, +Type, :Names) is det.
///
/// Makes an atom, or each atom of a list, an operator of Type: `fx`, `fy`, `xfx`, `xfy`, `yfx`,
/// `xf` or `yf`. Priority 0 removes it. It holds in the module being loaded; those of `user` hold
/// in all of a program's modules.
///
///     ?- op(700, xfx, beats), writeq(beats(rock, scissors)).
///        outputs("rock beats scissors").
#[builtin(iso)]
fn op(m: &mut Machine, Priority(priority): Priority, specifier: Specifier, names: Cell) -> Outcome {
    let (module, names) = m.heap.strip_module(source_module(m), names);
    let names = if names.as_atom().is_some() && !names.is_nil() {
        vec![names]
    } else {
        Items::decode(m, names)?.0
    };
    let mut declarations = Vec::new();
    for name in names {
        let (module, name) = m.heap.strip_module(module, name);
        let atom = Atom::decode(m, name)?;
        let fits_bar = specifier.fixity() == Fixity::Infix && !(1..=1000).contains(&priority);
        match atom {
            atoms::COMMA => return Err(Error::permission("modify", "operator", name)),
            atoms::BAR if !fits_bar => return Err(Error::permission("create", "operator", name)),
            _ if module == atoms::SYSTEM => {
                return Err(Error::permission(
                    "redefine",
                    "operator",
                    m.heap.qualified(module, name),
                ));
            }
            _ => declarations.push((m.atoms.pin(module), m.atoms.shared_text(atom))),
        }
    }
    for (module, name) in declarations {
        m.database.module_mut(module).operators.set(priority, specifier, &name);
    }
    Ok(true)
}

/// current_op(?Priority, ?Type, :Name) is nondet.
///
/// Name is an operator of Type and Priority.
///
///     ?- current_op(Priority, Type, mod).
///        Priority = 400, Type = yfx.
#[builtin(iso, control)]
fn current_op(
    m: &mut Machine,
    priority: VarOr<Priority>,
    specifier: VarOr<Specifier>,
    name: Qualified,
) -> Outcome {
    let wanted = VarOr::<Atom>::decode(m, name.term)?.value;
    let operators = m.database.operators(name.module);
    let mut names: Vec<&str> = match wanted {
        Some(atom) => vec![m.text(atom)],
        None => operators.0.iter().flat_map(|table| table.iter()).map(|entry| entry.0).collect(),
    };
    names.sort_unstable();
    names.dedup();
    let mut found = Vec::new();
    for name in names {
        let declared = [operators.prefix(name), operators.infix(name), operators.postfix(name)];
        found.extend(declared.into_iter().flatten().map(|operator| (operator, name.to_owned())));
    }
    drop(operators);
    let mut candidates = Vec::new();
    for (operator, name) in found {
        let (kind, name) = (m.atom(operator.specifier.name()), m.atoms.transient(&name));
        candidates.push(m.heap.list(&[
            Cell::small(operator.priority.into()),
            kind.into(),
            name.into(),
        ]));
    }
    let asked = m.heap.list(&[priority.term, specifier.term, name.term]);
    m.unify_any(asked, &candidates)
}
