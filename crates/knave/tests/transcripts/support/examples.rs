//! Lifts the examples out of source files and pages. Every other line is left blank, so that a
//! report's line numbers are those of the original. A file with no example gives `None`.

/// The indented blocks of `%` comments in `library(name)`, run with that library loaded.
pub fn in_library(name: &str, text: &str) -> Option<String> {
    let examples = indented(text, "%       ")?;
    let (folder, _) = name.split_once('/').unwrap_or((name, ""));
    let is_module = text.lines().any(|line| line.starts_with(":- module("));
    Some(match folder {
        "system" => examples,
        // A file that is no module is included by the library that its folder is named for.
        _ => importing(if is_module { name } else { folder }, &examples),
    })
}

/// The indented blocks of `///` comments.
pub fn in_rust(path: &str, text: &str) -> Option<String> {
    let examples = indented(text, "///     ")?;
    Some(if path.contains("clpfd") { importing("clpfd", &examples) } else { examples })
}

/// The blocks fenced as `prolog` that have a query, and all those fenced as `prolog transcript`,
/// which is how a page gives the clauses that its later queries need.
pub fn in_markdown(text: &str) -> Option<String> {
    let lines: Vec<&str> = text.lines().collect();
    let mut kept = vec![""; lines.len()];
    let fences: Vec<usize> = (0..lines.len()).filter(|&at| lines[at].starts_with("```")).collect();
    for pair in fences.chunks_exact(2) {
        let (opening, inside) = (lines[pair[0]].trim_end(), pair[0] + 1..pair[1]);
        let block = &lines[inside.clone()];
        if opening == "```prolog transcript" || (opening == "```prolog" && has_query(block)) {
            kept[inside].copy_from_slice(block);
        }
    }
    joined(&kept)
}

/// Each run of lines that start with `margin` and have a query among them.
fn indented(text: &str, margin: &str) -> Option<String> {
    let lines: Vec<_> = text.lines().map(|line| line.trim_start().strip_prefix(margin)).collect();
    let mut kept = Vec::new();
    for run in lines.chunk_by(|above, below| above.is_some() == below.is_some()) {
        let block: Vec<&str> = run.iter().map(|line| line.unwrap_or_default()).collect();
        kept.extend(if has_query(&block) { block } else { vec![""; run.len()] });
    }
    joined(&kept)
}

fn has_query(lines: &[&str]) -> bool {
    lines.iter().any(|line| line.starts_with("?- "))
}

fn joined(lines: &[&str]) -> Option<String> {
    has_query(lines).then(|| lines.join("\n") + "\n")
}

fn importing(library: &str, examples: &str) -> String {
    format!(":- use_module(library({library})). {examples}")
}
