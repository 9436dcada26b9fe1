//! The flags that knave starts with. One that steers the machine is read and written where the
//! machine keeps it. A new flag is one row.

use crate::builtins::text::Atomic;
use crate::database::Unknown;
use crate::machine::OccursCheck;
use crate::machine::prelude::*;
use knave_syntax::Quotes;
use std::env;

#[derive(Clone, Copy)]
pub enum Flag {
    /// A fact, as Prolog text.
    ReadOnly(&'static str),
    /// A first value. Such a flag is read by a library, or is advice that changes no answer.
    Free(&'static str),
    /// The one value that knave implements. Another would change answers, so it is refused.
    Only(&'static str),
    /// The names that it can have, starting with its first value.
    Among(&'static [&'static str]),
    /// A limit that knave does not implement. It has no value, and can be set only to `infinite`.
    NoLimit,
    /// How to read and write the machine's own setting, for a module.
    Live(Getter, Option<Setter>),
}

type Getter = fn(&mut Machine, Atom) -> Cell;
type Setter = fn(&mut Machine, Atom, Cell) -> Result<()>;

use Flag::{Among, Free, Live, NoLimit, Only, ReadOnly};

pub const FLAGS: &[(&str, Flag)] = &[
    ("argv", Live(|m, _| arguments(m), Some(set_arguments))),
    (
        "double_quotes",
        Live(
            |m, module| name_of(m, QUOTES, m.database.module(module).read_options.double_quotes),
            Some(|m, module, value| {
                m.database.module_mut(module).read_options.double_quotes =
                    named(m, QUOTES, "double_quotes", value)?;
                Ok(())
            }),
        ),
    ),
    (
        "back_quotes",
        Live(
            |m, module| name_of(m, QUOTES, m.database.module(module).read_options.back_quotes),
            Some(|m, module, value| {
                m.database.module_mut(module).read_options.back_quotes =
                    named(m, QUOTES, "back_quotes", value)?;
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
        "occurs_check",
        Live(
            |m, _| name_of(m, OCCURS_CHECKS, m.occurs_check),
            Some(|m, _, value| {
                m.occurs_check = named(m, OCCURS_CHECKS, "occurs_check", value)?;
                if m.occurs_check != OccursCheck::Off {
                    m.database.heed_occurs_check();
                }
                Ok(())
            }),
        ),
    ),
    (
        "var_prefix",
        Live(
            |m, module| boolean(m.database.module(module).read_options.var_prefix),
            Some(|m, module, value| {
                m.database.module_mut(module).read_options.var_prefix = bool::decode(m, value)?;
                Ok(())
            }),
        ),
    ),
    (
        "iso",
        Live(
            |m, _| boolean(m.database.is_iso),
            Some(|m, _, value| bool::decode(m, value).map(|it| m.set_iso(it))),
        ),
    ),
    (
        "unknown",
        Live(
            |m, module| name_of(m, UNKNOWN, m.database.module(module).unknown),
            Some(|m, module, value| {
                m.database.module_mut(module).unknown = named(m, UNKNOWN, "unknown", value)?;
                Ok(())
            }),
        ),
    ),
    (
        "prefer_rationals",
        Live(
            |m, _| boolean(m.arithmetic.prefer_rationals),
            Some(|m, _, value| bool::decode(m, value).map(|it| m.arithmetic.prefer_rationals = it)),
        ),
    ),
    (
        "clpfd_monotonic",
        Live(
            |m, _| boolean(m.constraints.is_monotonic),
            Some(|m, _, value| {
                m.constraints.is_monotonic = bool::decode(m, value)?;
                // Compiled code solves `X #= 1` by itself.
                m.database.unlink_all();
                Ok(())
            }),
        ),
    ),
    (
        "stack_limit",
        Live(
            |m, _| m.heap.wide_integer(m.settings.stack_limit as i128),
            Some(|m, _, value| {
                new_limit(m, value, m.settings.stack_limit).map(|bytes| m.set_stack_limit(bytes))
            }),
        ),
    ),
    (
        "program_space",
        Live(
            |m, _| Cell::count(m.program_space()),
            Some(|m, _, value| {
                new_limit(m, value, m.program_space()).map(|it| m.settings.program_space = Some(it))
            }),
        ),
    ),
    (
        "table_space",
        Live(
            |m, _| Cell::count(m.table_space()),
            Some(|m, _, value| {
                new_limit(m, value, m.table_space()).map(|it| m.settings.table_space = Some(it))
            }),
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
    ("pid", Live(|m, _| outside(m, |_| Cell::small(knave_host::process_id().into())), None)),
    (
        "cpu_count",
        Live(|_, _| Cell::count(std::thread::available_parallelism().map_or(1, usize::from)), None),
    ),
    (
        "tmp_dir",
        Live(
            |m, _| outside(m, |m| m.term(&knave_host::temporary_folder().to_string_lossy(), &[])),
            None,
        ),
    ),
    (
        "executable",
        Live(
            |m, _| {
                outside(m, |m| {
                    m.term(&env::current_exe().unwrap_or_default().to_string_lossy(), &[])
                })
            },
            None,
        ),
    ),
    (
        "os_argv",
        Live(
            |m, _| {
                outside(m, |m| {
                    atom_list(m, env::args_os().map(|it| it.to_string_lossy().into_owned()))
                })
            },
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
    ("pipe", ReadOnly("true")),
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
    ("threads", ReadOnly("true")),
    ("traditional", ReadOnly("false")),
    ("access_level", Only("user")),
    ("agc_close_streams", Only("false")),
    ("agc_margin", Free("10000")),
    ("allow_dot_in_atom", Only("false")),
    ("allow_variable_name_as_functor", Only("false")),
    ("char_conversion", Only("false")),
    ("character_escapes_unicode", Only("true")),
    ("colon_sets_calling_context", Only("true")),
    ("determinism_error", Only("error")),
    ("emulated_dialect", Only("swi")),
    ("file_name_case_handling", Only("case_preserving")),
    ("file_name_variables", Only("false")),
    ("fileerrors", Only("true")),
    ("float_overflow", Only("error")),
    ("float_rounding", Only("to_nearest")),
    ("float_undefined", Only("error")),
    ("float_underflow", Only("ignore")),
    ("float_zero_div", Only("error")),
    ("heartbeat", Only("0")),
    ("protect_static_code", Only("false")),
    ("quasi_quotations", Only("true")),
    ("rational_syntax", Only("compatibility")),
    ("sandboxed_load", Only("false")),
    ("shift_check", Only("false")),
    ("stream_type_check", Only("loose")),
    ("table_incremental", Only("false")),
    ("table_subsumptive", Only("false")),
    ("toplevel_mode", Only("backtracking")),
    ("toplevel_residue_vars", Only("false")),
    ("user_flags", Only("silent")),
    ("write_attributes", Only("ignore")),
    ("max_answers_for_subgoal", NoLimit),
    ("max_rational_size", NoLimit),
    ("max_table_answer_size", NoLimit),
    ("max_table_subgoal_size", NoLimit),
    // These say what happens at those limits, and so never apply.
    ("max_answers_for_subgoal_action", Free("error")),
    ("max_rational_size_action", Free("error")),
    ("max_table_answer_size_action", Free("error")),
    ("max_table_subgoal_size_action", Free("error")),
    (
        "answer_write_options",
        Free("[quoted(true),portray(true),max_depth(10),spacing(next_argument)]"),
    ),
    ("print_write_options", Free("[portray(true),quoted(true),numbervars(true)]")),
    ("autoload", Among(&["true", "false", "explicit", "user", "user_or_explicit"])),
    ("debug", Free("false")),
    ("encoding", Free("utf8")),
    ("gc", Free("true")),
    ("generate_debug_info", Free("true")),
    ("last_call_optimisation", Free("true")),
    ("on_error", Among(&["print", "status", "halt"])),
    ("on_warning", Among(&["print", "status", "halt"])),
    ("optimise", Free("false")),
    ("optimise_debug", Among(&["default", "true", "false"])),
    ("tty_control", Free("true")),
    ("verbose_load", Free("silent")),
];

type Choices<T> = &'static [(&'static str, T)];

const QUOTES: Choices<Quotes> = &[
    ("codes", Quotes::Codes),
    ("chars", Quotes::Chars),
    ("atom", Quotes::Atom),
    ("string", Quotes::String),
];

const OCCURS_CHECKS: &[(&str, OccursCheck)] =
    &[("false", OccursCheck::Off), ("true", OccursCheck::Fail), ("error", OccursCheck::Raise)];
const UNKNOWN: Choices<Unknown> =
    &[("error", Unknown::Error), ("warning", Unknown::Warning), ("fail", Unknown::Fail)];

fn name_of<T: PartialEq>(m: &mut Machine, choices: Choices<T>, choice: T) -> Cell {
    m.term(choices.iter().find(|row| row.1 == choice).expect("all are listed").0, &[])
}

fn named<T: Copy>(
    m: &mut Machine,
    choices: Choices<T>,
    flag: &'static str,
    value: Cell,
) -> Result<T> {
    let name = Atom::decode(m, value)?;
    let row = choices.iter().find(|row| row.0 == m.text(name));
    row.map(|row| row.1).ok_or_else(|| Error::domain(flag, value))
}

pub fn boolean(value: bool) -> Cell {
    if value { atoms::TRUE } else { atoms::FALSE }.into()
}

fn atom_list(m: &mut Machine, texts: impl IntoIterator<Item = String>) -> Cell {
    m.heap.list_from(texts.into_iter().map(|text| m.atoms.transient(&text).into()), Cell::NIL)
}

fn arguments(m: &mut Machine) -> Cell {
    atom_list(m, m.settings.arguments.clone())
}

fn set_arguments(m: &mut Machine, _: Atom, value: Cell) -> Result<()> {
    let Items(items) = Items::<Atomic>::decode(m, value)?;
    m.settings.arguments = items.iter().map(|item| item.0.to_string()).collect();
    Ok(())
}

/// A fact about the process, which in a sandbox is `[]`.
fn outside(m: &mut Machine, value: fn(&mut Machine) -> Cell) -> Cell {
    if m.is_sandboxed { Cell::NIL } else { value(m) }
}

/// In a sandbox, a limit can only be lowered.
fn new_limit(m: &mut Machine, value: Cell, current: usize) -> Result<usize> {
    let bytes = usize::decode(m, value)?;
    Ok(if m.is_sandboxed { bytes.min(current) } else { bytes })
}
