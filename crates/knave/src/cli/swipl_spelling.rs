//! swipl's options, in the spellings that clap knows.
//!
//! swipl takes a switch as `--name`, `--name=BOOL`, `--no-name` or `--noname`, and `_` for `-`. It
//! also has options that knave cannot honour, which are refused here by name.

use super::output::Result;
use std::ffi::OsString;

/// What becomes of a switch with one of its values.
#[derive(Clone, Copy)]
enum Effect {
    Means(&'static str),
    /// It is how knave is, or makes no difference to it.
    None,
    /// It asks for this, which knave does not have.
    Lacks(&'static str),
}

/// Each with its effect when it is true, and when it is false.
const SWITCHES: [(&str, Effect, Effect); 10] = [
    ("quiet", Effect::Means("--quiet"), Effect::Means("--no-quiet")),
    ("tty", Effect::Means("--tty=true"), Effect::Means("--tty=false")),
    ("signals", Effect::Means("--signals=true"), Effect::Means("--signals=false")),
    ("threads", Effect::None, Effect::Means("--threads=1")),
    ("debug", Effect::Means("-Dgenerate_debug_info"), Effect::Means("-Dno-generate_debug_info")),
    ("debug-on-interrupt", Effect::Lacks("a debugger that Ctrl-C starts"), Effect::None),
    ("traditional", Effect::Lacks("the syntax of SWI-Prolog 6"), Effect::None),
    ("packs", Effect::None, Effect::None),
    ("pce", Effect::None, Effect::None),
    ("xdg", Effect::None, Effect::None),
];

/// They say where swipl keeps its own files, and how its threads work.
const WITHOUT_EFFECT: [&str; 3] = ["home", "sigalert", "shared-table-space"];

const LACKING: [(&str, &str); 10] = [
    ("-x", "saved states"),
    ("-c", "saved states"),
    ("-o", "saved states"),
    ("-b", "boot files"),
    ("-d", "swipl's debugging topics"),
    ("--pldoc", "a documentation server"),
    ("--home", "a home folder: its libraries are in the binary"),
    ("--arch", "foreign libraries"),
    ("--abi-version", "foreign libraries"),
    ("--dump-runtime-variables", "foreign libraries"),
];

/// The options whose value may be the next word, which is then no option itself.
const WITH_VALUE: &str = "-g -t -s -l -f -F -p -D --stack-limit --table-space --program-space \
                          --on-error --on-warning --threads";

/// The words of a command line, with the options before its first file or command respelled.
pub fn standard(words: impl Iterator<Item = OsString>) -> Result<Vec<OsString>> {
    let mut words = words.peekable();
    let mut respelled = Vec::from_iter(words.next());
    let is_option =
        |word: &OsString| word.to_str().is_some_and(|it| it.starts_with('-') && it != "--");
    while let Some(word) = words.next_if(is_option) {
        let word = word.to_string_lossy();
        let (name, value) = word.split_once('=').map_or((&*word, None), |it| (it.0, Some(it.1)));
        let name = if name.starts_with("--") { &name.replace('_', "-") } else { name };
        let next = words.peek().and_then(|next| next.to_str());
        let is_count = name == "--threads" && value.or(next).is_some_and(is_number);
        let refusal =
            |what| format!("`{word}` is an option of swipl's, but knave does not have {what}");
        match effect(name, value).filter(|_| !is_count).transpose()? {
            Some(Effect::Means(standard)) => respelled.push(standard.into()),
            Some(Effect::None) => {}
            Some(Effect::Lacks(what)) => return Err(refusal(what).into()),
            None => {
                respelled.push(value.map_or(name.into(), |value| format!("{name}={value}").into()));
                // Of short options in one word, as in `-qg`, the last may take a value.
                let last = format!("-{}", name[1..].trim_start_matches(['q', 'O']));
                if value.is_none() && WITH_VALUE.split(' ').any(|it| it == name || it == last) {
                    respelled.extend(words.next());
                }
            }
        }
    }
    respelled.extend(words);
    Ok(respelled)
}

fn is_number(text: &str) -> bool {
    text.parse::<u64>().is_ok()
}

/// Nothing for an option that is left to clap.
fn effect(name: &str, value: Option<&str>) -> Option<Result<Effect>> {
    let long = if name == "-tty" { "no-tty" } else { name.strip_prefix("--").unwrap_or_default() };
    if WITHOUT_EFFECT.contains(&long) && value.is_some() {
        return Some(Ok(Effect::None));
    } else if let Some((_, what)) = LACKING.iter().find(|it| it.0 == name) {
        return Some(Ok(Effect::Lacks(what)));
    }
    let negated = long.strip_prefix("no-").or_else(|| long.strip_prefix("no"));
    let &(_, on, off) = SWITCHES.iter().find(|it| it.0 == negated.unwrap_or(long))?;
    Some(match (negated, value.map(str::to_lowercase).as_deref()) {
        (None, None | Some("true" | "yes" | "on" | "t" | "y")) => Ok(on),
        (Some(_), None) | (None, Some("false" | "no" | "off" | "f" | "n")) => Ok(off),
        (Some(_), Some(_)) => Err(format!("`{name}` takes no value").into()),
        (None, Some(other)) => Err(format!("`{name}` is true or false, and not `{other}`").into()),
    })
}
