//! Prolog flags. Those that steer the machine are read and written where the machine keeps them;
//! the rest are a table of first values, and a map of what the program has changed or added.

use super::prelude::*;
use crate::term::Record;
use knave_syntax::Quotes;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Flags(BTreeMap<Atom, Stored>);

struct Stored {
    value: Record,
    kind: Kind,
    read_only: bool,
}

#[derive(Clone, Copy)]
enum Kind {
    Boolean,
    Atom,
    Integer,
    Float,
    Term,
}

#[derive(Clone, Copy)]
enum Flag {
    /// A fact, as Prolog text.
    ReadOnly(&'static str),
    /// A first value. Such a flag is read by a library, or is advice that changes no answer.
    Free(&'static str),
    /// The one value that knave implements. Another would change answers, so it is refused.
    Only(&'static str),
    /// How to read and write the machine's own setting, for a module.
    Live(Getter, Option<Setter>),
}

type Getter = fn(&mut Machine, Atom) -> Cell;
type Setter = fn(&mut Machine, Atom, Cell) -> Result<()>;

use Flag::{Free, Live, Only, ReadOnly};

const FLAGS: &[(&str, Flag)] = &[
    ("argv", Live(|m, _| arguments(m), Some(set_arguments))),
    (
        "double_quotes",
        Live(
            |m, module| quotes_name(m, m.database.module(module).read_options.double_quotes),
            Some(|m, module, value| {
                m.database.module_mut(module).read_options.double_quotes =
                    quotes(m, "double_quotes", value)?;
                Ok(())
            }),
        ),
    ),
    (
        "back_quotes",
        Live(
            |m, module| quotes_name(m, m.database.module(module).read_options.back_quotes),
            Some(|m, module, value| {
                m.database.module_mut(module).read_options.back_quotes =
                    quotes(m, "back_quotes", value)?;
                Ok(())
            }),
        ),
    ),
    (
        "character_escapes",
        Live(
            |m, module| boolean(m.database.module(module).read_options.character_escapes),
            Some(|m, module, value| {
                m.database.module_mut(module).read_options.character_escapes =
                    bool::decode(m, value)?;
                Ok(())
            }),
        ),
    ),
    (
        "unknown",
        Live(
            |m, module| {
                if m.database.module(module).unknown_fails { atoms::FAIL } else { atoms::ERROR }
                    .into()
            },
            Some(set_unknown),
        ),
    ),
    (
        "prefer_rationals",
        Live(
            |m, _| boolean(m.arithmetic.context.prefer_rationals),
            Some(|m, _, value| {
                bool::decode(m, value).map(|it| m.arithmetic.context.prefer_rationals = it)
            }),
        ),
    ),
    (
        "stack_limit",
        Live(
            |m, _| m.heap.wide_integer(false, m.settings.stack_limit as u64),
            Some(|m, _, value| usize::decode(m, value).map(|bytes| m.set_stack_limit(bytes))),
        ),
    ),
    (
        "verbose",
        Live(
            |m, _| m.term(if m.settings.quiet { "silent" } else { "normal" }, &[]),
            Some(|m, _, value| {
                Atom::decode(m, value).map(|it| m.settings.quiet = m.text(it) == "silent")
            }),
        ),
    ),
    ("pid", Live(|_, _| Cell::small(std::process::id().into()), None)),
    (
        "cpu_count",
        Live(|_, _| Cell::count(std::thread::available_parallelism().map_or(1, usize::from)), None),
    ),
    ("tmp_dir", Live(|m, _| m.term(&std::env::temp_dir().to_string_lossy(), &[]), None)),
    (
        "executable",
        Live(
            |m, _| m.term(&std::env::current_exe().unwrap_or_default().to_string_lossy(), &[]),
            None,
        ),
    ),
    (
        "os_argv",
        Live(
            |m, _| atom_list(m, std::env::args_os().map(|it| it.to_string_lossy().into_owned())),
            None,
        ),
    ),
    // Programs choose their dialect by these, so they name the system that knave follows.
    ("dialect", ReadOnly("swi")),
    ("version", ReadOnly("90004")),
    ("version_data", ReadOnly("swi(9,0,4,[])")),
    ("knave_version", ReadOnly(concat!("'", env!("CARGO_PKG_VERSION"), "'"))),
    (if cfg!(windows) { "windows" } else { "unix" }, ReadOnly("true")),
    ("address_bits", ReadOnly("64")),
    ("bounded", ReadOnly("false")),
    ("float_max", ReadOnly("1.7976931348623157e308")),
    ("float_min", ReadOnly("2.2250738585072014e-308")),
    ("integer_rounding_function", ReadOnly("toward_zero")),
    ("max_arity", ReadOnly("unbounded")),
    ("max_char_code", ReadOnly("0x10ffff")),
    ("max_integer", ReadOnly("9223372036854775807")),
    ("min_integer", ReadOnly("-9223372036854775808")),
    ("max_procedure_arity", ReadOnly("1024")),
    ("max_tagged_integer", ReadOnly("1152921504606846975")),
    ("min_tagged_integer", ReadOnly("-1152921504606846976")),
    ("threads", ReadOnly("false")),
    ("traditional", ReadOnly("false")),
    ("allow_dot_in_atom", Only("false")),
    ("allow_variable_name_as_functor", Only("false")),
    ("char_conversion", Only("false")),
    ("float_overflow", Only("error")),
    ("float_rounding", Only("to_nearest")),
    ("float_undefined", Only("error")),
    ("float_underflow", Only("ignore")),
    ("float_zero_div", Only("error")),
    ("iso", Only("false")),
    ("occurs_check", Only("false")),
    ("rational_syntax", Only("compatibility")),
    ("var_prefix", Only("false")),
    (
        "answer_write_options",
        Free("[quoted(true),portray(true),max_depth(10),spacing(next_argument)]"),
    ),
    ("print_write_options", Free("[portray(true),quoted(true),numbervars(true)]")),
    ("autoload", Free("true")),
    ("debug", Free("false")),
    ("encoding", Free("utf8")),
    ("gc", Free("true")),
    ("generate_debug_info", Free("true")),
    ("last_call_optimisation", Free("true")),
    ("optimise", Free("false")),
    ("table_space", Free("1073741824")),
    ("verbose_load", Free("silent")),
];

const QUOTES: [(&str, Quotes); 4] = [
    ("codes", Quotes::Codes),
    ("chars", Quotes::Chars),
    ("atom", Quotes::Atom),
    ("string", Quotes::String),
];

fn quotes_name(m: &mut Machine, quotes: Quotes) -> Cell {
    m.term(QUOTES.iter().find(|row| row.1 == quotes).expect("all are listed").0, &[])
}

fn quotes(m: &mut Machine, flag: &'static str, value: Cell) -> Result<Quotes> {
    let name = Atom::decode(m, value)?;
    let row = QUOTES.iter().find(|row| row.0 == m.text(name));
    row.map(|row| row.1).ok_or_else(|| Error::domain(flag, value))
}

fn set_unknown(m: &mut Machine, module: Atom, value: Cell) -> Result<()> {
    let name = Atom::decode(m, value)?;
    m.database.module_mut(module).unknown_fails = match m.text(name) {
        "error" => false,
        "fail" | "warning" => true,
        _ => return Err(Error::domain("unknown", value)),
    };
    Ok(())
}

fn boolean(value: bool) -> Cell {
    if value { atoms::TRUE } else { atoms::FALSE }.into()
}

fn atom_list(m: &mut Machine, texts: impl IntoIterator<Item = String>) -> Cell {
    m.heap.list_from(texts.into_iter().map(|text| m.atoms.transient(&text).into()), Cell::NIL)
}

fn arguments(m: &mut Machine) -> Cell {
    atom_list(m, m.settings.arguments.clone())
}

fn set_arguments(m: &mut Machine, _: Atom, value: Cell) -> Result<()> {
    let Items(items) = Items::<super::text::Atomic>::decode(m, value)?;
    m.settings.arguments = items.iter().map(|item| item.0.to_string()).collect();
    Ok(())
}

impl Kind {
    fn of(value: Cell) -> Kind {
        match value.view() {
            View::Atom(atoms::TRUE | atoms::FALSE) => Kind::Boolean,
            View::Atom(_) if !value.is_nil() => Kind::Atom,
            View::Int(_) => Kind::Integer,
            View::Float(_) => Kind::Float,
            _ => Kind::Term,
        }
    }

    /// The value as a flag of this kind holds it.
    fn admit(self, m: &mut Machine, value: Cell) -> Result<Cell> {
        match (self, value.as_number()) {
            (Kind::Boolean, _) => bool::decode(m, value).map(boolean),
            (Kind::Atom, _) => Atom::decode(m, value).map(Cell::from),
            (Kind::Integer, _) => i64::decode(m, value).map(|_| value),
            (Kind::Float, Some(number)) => Ok(m.heap.float(number.to_f64())),
            (Kind::Float, None) => Err(Error::expected("float", value)),
            (Kind::Term, _) if term::is_ground(&m.heap, value) => Ok(value),
            (Kind::Term, _) => Err(Error::instantiation()),
        }
    }
}

fn listed(m: &Machine, name: Atom) -> Option<Flag> {
    FLAGS.iter().find(|row| row.0 == m.text(name)).map(|row| row.1)
}

fn store(m: &mut Machine, name: Atom, value: Cell, kind: Kind, read_only: bool) -> Outcome {
    let value = kind.admit(m, value)?;
    let value = m.record(value);
    value.pin_atoms(&mut m.atoms);
    m.state.flags.0.insert(m.atoms.pin(name), Stored { value, kind, read_only });
    Ok(true)
}

impl Machine {
    /// The value of a Prolog flag, as a module sees it.
    pub(crate) fn flag(&mut self, module: Atom, name: Atom) -> Option<Cell> {
        if let Some(stored) = self.state.flags.0.get(&name) {
            return Some(stored.value.load(&mut self.heap));
        }
        match listed(self, name)? {
            ReadOnly(text) | Free(text) | Only(text) => {
                Some(self.parse(atoms::SYSTEM, text).ok()?.0)
            }
            Live(get, _) => Some(get(self, module)),
        }
    }
}

/// A flag's name, and the module that it is meant for: the one named, being loaded, or `user`.
fn qualified(m: &Machine, name: Cell) -> (Atom, Cell) {
    m.strip_module(m.state.loader.loading.last().map_or(atoms::USER, |it| it.module), name)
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
        return m.flag(module, name).map_or(Ok(false), |found| m.unify(value, found));
    }
    let mut names: Vec<Atom> = FLAGS.iter().map(|row| m.atom(row.0)).collect();
    names.extend(m.state.flags.0.keys().filter(|&&name| listed(m, name).is_none()));
    let pair = |name: Atom| m.flag(module, name).map(|value| m.heap.pair(name.into(), value));
    let pairs: Vec<Cell> = names.into_iter().filter_map(pair).collect();
    let wanted = m.heap.pair(name, value);
    m.unify_any(wanted, &pairs)
}

/// set_prolog_flag(+Flag, +Value) is det.
///
/// Changes a flag, or makes a new one. `double_quotes`, `back_quotes` and `character_escapes`
/// hold until the end of the file being loaded, and `unknown` for one module. `stack_limit` is in
/// bytes. A value that knave does not implement, such as `true` for `occurs_check` or `iso`, is
/// a permission error.
#[builtin(iso)]
fn set_prolog_flag(m: &mut Machine, name: Cell, value: Cell) -> Outcome {
    let (module, name) = qualified(m, name);
    let (module, name) = (m.atoms.pin(module), Atom::decode(m, name)?);
    let refusal = || Error::permission("modify", "flag", name);
    if let Some(&Stored { kind, read_only, .. }) = m.state.flags.0.get(&name) {
        return if read_only { Err(refusal()) } else { store(m, name, value, kind, false) };
    }
    let current = m.flag(module, name).unwrap_or(value);
    match listed(m, name) {
        None | Some(Free(_)) => store(m, name, value, Kind::of(current), false),
        Some(ReadOnly(_) | Live(_, None)) => Err(refusal()),
        Some(Live(_, Some(set))) => set(m, module, value).map(|()| true),
        Some(Only(_)) if Kind::of(current).admit(m, value)? == current => Ok(true),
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
    let (mut kind, mut read_only, mut keep) = (Kind::of(value), false, false);
    for option in options.0 {
        let Some((functor, &[argument])) = option.as_callable() else {
            return Err(Error::expected("prolog_flag_option", option));
        };
        let choice = Atom::decode(m, argument.deref())?;
        match (m.text(functor.name()), m.text(choice)) {
            ("keep", choice) => keep = choice == "true",
            ("access", "read_write") => read_only = false,
            ("access", "read_only") => read_only = true,
            ("type", "boolean") => kind = Kind::Boolean,
            ("type", "atom") => kind = Kind::Atom,
            ("type", "integer") => kind = Kind::Integer,
            ("type", "float") => kind = Kind::Float,
            ("type", "term") => kind = Kind::Term,
            ("access", _) => return Err(Error::domain("prolog_flag_access", choice)),
            ("type", _) => return Err(Error::domain("prolog_flag_type", choice)),
            _ => {}
        }
    }
    match m.flag(atoms::USER, name) {
        Some(_) if keep => Ok(true),
        Some(_) => set_prolog_flag(m, name.into(), value),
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
        let bytes = m.evaluate(option.argument(0))?.to_f64();
        m.set_stack_limit(bytes as usize);
    }
    Ok(true)
}
