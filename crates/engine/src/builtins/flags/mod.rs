//! Prolog flags: those in the table, and over them what the program has changed or added.

mod table;

use crate::database::{FlagKind, StoredFlag};
use crate::error::{Fault, Part};
use crate::machine::prelude::*;
use table::Flag::{self, Among, Free, Live, NoLimit, Only, ReadOnly};
use table::{FLAGS, boolean};

/// With less, not even the error for passing the limit could be handled.
const LEAST_STACK_LIMIT: usize = 1 << 16;

impl FlagKind {
    /// The value as a flag of this kind holds it.
    fn admit(self, m: &mut Machine, value: Cell) -> Result<Cell> {
        match (self, value.as_number()) {
            (FlagKind::Boolean, _) => bool::decode(m, value).map(boolean),
            (FlagKind::Atom, _) => Atom::decode(m, value).map(Cell::from),
            (FlagKind::Integer, _) => i64::decode(m, value).map(|_| value),
            (FlagKind::Float, Some(number)) => Ok(m.heap.float(number.to_f64())),
            (FlagKind::Float, None) => Err(Error::expected("float", value)),
            (FlagKind::Term, _) if term::is_ground(&m.heap, value) => Ok(value),
            (FlagKind::Term, _) => Err(Error::instantiation()),
        }
    }
}

fn listed(m: &Machine, name: Atom) -> Option<Flag> {
    FLAGS.iter().find(|row| row.0 == m.text(name)).map(|row| row.1)
}

fn store(m: &mut Machine, name: Atom, value: Cell, kind: FlagKind, read_only: bool) -> Outcome {
    let value = kind.admit(m, value)?;
    if !m.database.flags.contains_key(&name) {
        m.check_program_space()?;
    }
    let value = m.record(value);
    value.pin_atoms(&mut m.atoms);
    let bytes =
        |stored: &StoredFlag| 2 * size_of::<StoredFlag>() + size_of_val(stored.value.cells());
    let stored = StoredFlag { value, kind, read_only };
    m.database.bytes += bytes(&stored);
    let replaced = m.database.flags.insert(m.atoms.pin(name), stored);
    m.database.bytes -= replaced.as_ref().map_or(0, bytes);
    Ok(true)
}

impl Machine {
    /// The value of a Prolog flag, as a module sees it.
    pub(crate) fn flag(&mut self, module: Atom, name: Atom) -> Option<Cell> {
        if let Some(stored) = self.database.flags.get(&name) {
            return Some(stored.value.load(&mut self.heap));
        }
        match listed(self, name)? {
            ReadOnly(text) | Free(text) | Only(text) => {
                Some(self.parse(atoms::SYSTEM, text).ok()?.0)
            }
            Among(names) => Some(self.term(names[0], &[])),
            NoLimit => None,
            Live(get, _) => Some(get(self, module)),
        }
    }
}

/// A flag's name, and the module that it is meant for: the one named, being loaded, or `user`.
fn qualified(m: &Machine, name: Cell) -> (Atom, Cell) {
    m.heap.strip_module(m.loader.loading.last().map_or(atoms::USER, |it| it.module), name)
}

/// current_prolog_flag(?Flag, ?Value) is nondet.
///
/// Flag has Value. `argv` is the list of the program's arguments.
///
///     ?- current_prolog_flag(bounded, Value).
///        Value = false.
#[builtin(iso, control)]
fn current_prolog_flag(m: &mut Machine, name: Cell, value: Cell) -> Outcome {
    let (module, name) = qualified(m, name);
    if let Some(name) = VarOr::<Atom>::decode(m, name)?.value {
        let Some(found) = m.flag(module, name) else { return check_known(m, name).map(|()| false) };
        if value.is_var() && m.is_iso() && matches!(m.text(name), "debug" | "char_conversion") {
            let word = m.term(if found == Cell::TRUE { "on" } else { "off" }, &[]);
            return m.unify(value, word);
        }
        // A boolean also answers to `on` and `off`.
        let is_boolean = matches!(FlagKind::of(found), FlagKind::Boolean);
        let value = if is_boolean { bool::decode(m, value).map_or(value, boolean) } else { value };
        return m.unify(value, found);
    }
    let mut names: Vec<Atom> = FLAGS.iter().map(|row| m.atom(row.0)).collect();
    names.extend(m.database.flags.keys().filter(|&&name| listed(m, name).is_none()));
    let pair = |name: Atom| m.flag(module, name).map(|value| m.heap.pair(name.into(), value));
    let pairs: Vec<Cell> = names.into_iter().filter_map(pair).collect();
    let wanted = m.heap.pair(name, value);
    m.unify_any(wanted, &pairs)
}

/// set_prolog_flag(+Flag, +Value) is det.
///
/// Changes a flag, or makes a new one. `double_quotes`, `back_quotes`, `character_escapes`,
/// `var_prefix` and `unknown` hold for one module: that being loaded, or else `user`. `stack_limit`
/// is in bytes. A value that knave does not implement, such as `true` for `char_conversion`, is a
/// permission error.
///
/// With `iso` set to `true`, a program gets ISO's behaviour in these ways:
///
/// - `/` always gives a float, and floats come before integers in the standard order.
/// - `[]` passes for an atom, and a number does not.
/// - clause/2 and abolish/1 refuse static predicates.
/// - An unknown flag or option is an error, and other errors have ISO's terms.
/// - An argument with a priority above 999 needs parentheses, comments do not nest, and the blanks
///   after an escaped newline stay.
#[builtin(iso)]
fn set_prolog_flag(m: &mut Machine, name: Cell, value: Cell) -> Outcome {
    let (module, name) = qualified(m, name);
    let (module, name) = (m.atoms.pin(module), Atom::decode(m, name)?);
    check_known(m, name)?;
    change(m, module, name, value).map_err(|error| {
        let is_unfit = matches!(
            &*error.0,
            Fault::Formal { formal: Part::Compound("type_error" | "domain_error", _), .. }
        );
        match is_unfit && m.is_iso() {
            true => {
                Error::domain("flag_value", Part::Compound("+", vec![name.into(), value.into()]))
            }
            false => error,
        }
    })
}

/// Under ISO, a flag that does not exist is an error.
fn check_known(m: &Machine, name: Atom) -> Result<()> {
    if m.is_iso() && listed(m, name).is_none() && !m.database.flags.contains_key(&name) {
        return Err(Error::domain("prolog_flag", name));
    }
    Ok(())
}

fn change(m: &mut Machine, module: Atom, name: Atom, value: Cell) -> Outcome {
    let refusal = || Error::permission("modify", "flag", name);
    if m.text(name) == "stack_limit" && usize::decode(m, value)? < LEAST_STACK_LIMIT {
        return Err(Error::permission("limit", "stacks", value)
            .because(format!("the least is {LEAST_STACK_LIMIT} bytes")));
    }
    if let Some(&StoredFlag { kind, read_only, .. }) = m.database.flags.get(&name)
        && !matches!(listed(m, name), Some(Among(_)))
    {
        return if read_only { Err(refusal()) } else { store(m, name, value, kind, false) };
    }
    let current = m.flag(module, name).unwrap_or(value);
    match listed(m, name) {
        None | Some(Free(_)) => store(m, name, value, FlagKind::of(current), false),
        Some(Among(names)) => {
            let value = bool::decode(m, value).map_or(value, boolean);
            let choice = Atom::decode(m, value)?;
            if !names.contains(&m.text(choice)) {
                return Err(Error::of("domain_error", [name.into(), value.into()]));
            }
            store(m, name, value, FlagKind::Atom, false)
        }
        Some(NoLimit) if value == m.term("infinite", &[]) => Ok(true),
        Some(NoLimit) => Err(refusal().because("knave does not have this limit")),
        Some(ReadOnly(_) | Live(_, None)) => Err(refusal()),
        Some(Live(_, Some(set))) => set(m, module, value).map(|()| true),
        Some(Only(_)) if FlagKind::of(current).admit(m, value).is_ok_and(|it| it == current) => {
            Ok(true)
        }
        Some(Only(text)) => Err(refusal()
            .because(format!("knave does not have this setting: the flag is always {text}"))),
    }
}

/// create_prolog_flag(+Flag, +Value, +Options) is det.
///
/// Makes a flag. Options are `access(read_only)`, `keep(true)` to leave an existing flag alone,
/// and `type(Type)`: `boolean`, `atom`, `integer`, `float` or `term`, by default that of Value.
#[builtin]
fn create_prolog_flag(m: &mut Machine, name: Atom, value: Cell, options: Items) -> Outcome {
    let (mut kind, mut read_only, mut keep) = (FlagKind::of(value), false, false);
    for option in options.0 {
        let Some((functor, &[argument])) = option.as_callable() else {
            return Err(Error::expected("prolog_flag_option", option));
        };
        let choice = Atom::decode(m, argument.deref())?;
        match (m.text(functor.name()), m.text(choice)) {
            ("keep", choice) => keep = choice == "true",
            ("access", "read_write") => read_only = false,
            ("access", "read_only") => read_only = true,
            ("type", "boolean") => kind = FlagKind::Boolean,
            ("type", "atom") => kind = FlagKind::Atom,
            ("type", "integer") => kind = FlagKind::Integer,
            ("type", "float") => kind = FlagKind::Float,
            ("type", "term") => kind = FlagKind::Term,
            ("access", _) => return Err(Error::domain("prolog_flag_access", choice)),
            ("type", _) => return Err(Error::domain("prolog_flag_type", choice)),
            _ => {}
        }
    }
    match m.flag(atoms::USER, name) {
        Some(_) if keep => Ok(true),
        Some(_) => set_prolog_flag(m, name.into(), value),
        None if listed(m, name).is_some() => set_prolog_flag(m, name.into(), value),
        None => store(m, name, value, kind, read_only),
    }
}

/// set_prolog_stack(+Stack, +Option) is det.
///
/// `limit(Bytes)` sets the `stack_limit` flag, which the stacks `global`, `local` and `trail`
/// share. Other options are advice that knave does not need.
#[builtin]
fn set_prolog_stack(m: &mut Machine, stack: VarOr<Atom>, option: Compound) -> Outcome {
    if stack.value.is_some_and(|it| !["global", "local", "trail", "argument"].contains(&m.text(it)))
    {
        return Err(Error::existence("stack", stack.term));
    }
    if option.arity() == 1 && m.text(option.name()) == "limit" {
        let bytes = m.evaluate(option.argument(0))?;
        let (name, bytes) = (m.atom("stack_limit"), m.heap.number(&bytes));
        return set_prolog_flag(m, name.into(), bytes);
    }
    Ok(true)
}
