//! What SWI-Prolog has and knave leaves out, so that a program which needs it is told so plainly.

use super::Diagnostic;
use super::suggestions::indicator;

/// Each list is of words with spaces between them. A final `*` stands for any ending.
struct Feature {
    name: &'static str,
    libraries: &'static str,
    predicates: &'static str,
    advice: Option<&'static str>,
}

const NONE: Feature = Feature { name: "", libraries: "", predicates: "", advice: None };

const FEATURES: &[Feature] = &[
    Feature { name: "the CHR tracer", predicates: "chr_trace chr_notrace chr_leash", ..NONE },
    Feature {
        name: "the old bounds solver",
        libraries: "bounds clp/bounds",
        advice: Some("library(clpfd) replaces it"),
        ..NONE
    },
    Feature {
        name: "the HTTP and HTML libraries",
        libraries: "http/*",
        predicates: "http_* reply_html_page reply_json*",
        ..NONE
    },
    Feature {
        name: "the RDF libraries",
        libraries: "semweb/*",
        predicates: "rdf rdf_* rdfs_*",
        ..NONE
    },
    Feature { name: "sockets", libraries: "socket", predicates: "tcp_* udp_*", ..NONE },
    Feature {
        name: "ciphers, signatures or password hashes",
        predicates: "crypto_data_encrypt crypto_data_decrypt crypto_data_hkdf crypto_password_hash \
                     crypto_curve_* crypto_name_curve crypto_generate_prime crypto_is_prime \
                     crypto_modular_inverse rsa_* ecdsa_*",
        ..NONE
    },
    Feature {
        name: "streams that hash what passes",
        predicates: "crypto_open_hash_stream crypto_stream_hash",
        advice: Some("crypto_data_context/3 hashes text in pieces"),
        ..NONE
    },
    Feature {
        name: "the date_time pack",
        libraries: "date_time",
        advice: Some("library(date) and format_time/3 read and write dates"),
        ..NONE
    },
    Feature {
        name: "hooks on backtracking or on changes to clauses",
        predicates: "undo prolog_listen prolog_unlisten",
        ..NONE
    },
    Feature {
        name: "a graphical debugger",
        libraries: "gui_tracer prolog_trace",
        predicates: "gtrace guitracer gspy gdebug",
        advice: Some("`trace, Goal` shows each step of Goal"),
    },
    Feature {
        name: "inspection of the machine's frames",
        predicates: "prolog_current_frame prolog_frame_attribute prolog_choice_attribute \
                     deterministic",
        ..NONE
    },
    Feature {
        name: "an editor",
        libraries: "edit",
        predicates: "edit emacs",
        advice: Some("change the file elsewhere, and then type `make.`"),
    },
    Feature {
        name: "processes or pipes",
        libraries: "process unix",
        predicates: "process_create process_wait process_kill wait_for_input",
        advice: Some("shell/2 runs a command"),
    },
    Feature {
        name: "saved states or foreign libraries",
        libraries: "qsave shlib",
        predicates: "qsave_program qcompile use_foreign_library load_foreign_library",
        ..NONE
    },
    Feature { name: "the XPCE graphics library", libraries: "pce", ..NONE },
    Feature { name: "test coverage", libraries: "test_cover", predicates: "show_coverage", ..NONE },
];

pub fn library(name: &str) -> Option<Diagnostic> {
    Some(explain(find(name, |it| it.libraries)?, &format!("library({name})")))
}

pub fn predicate(name: &str, arity: usize) -> Option<Diagnostic> {
    Some(explain(find(name, |it| it.predicates)?, &indicator(name, arity)))
}

fn find(name: &str, list: fn(&Feature) -> &'static str) -> Option<&'static Feature> {
    let fits = |word: &str| word.strip_suffix('*').map_or(word == name, |it| name.starts_with(it));
    FEATURES.iter().find(|feature| list(feature).split_whitespace().any(fits))
}

fn explain(feature: &Feature, wanted: &str) -> Diagnostic {
    Diagnostic {
        helps: feature.advice.into_iter().map(String::from).collect(),
        absent_feature: Some(feature.name),
        ..Diagnostic::new(format!("knave does not have {}, so there is no {wanted}", feature.name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Builtin;
    use crate::sources::Library;

    #[test]
    fn nothing_that_knave_has_is_listed() {
        let builtins = Builtin::all().map(|it| (it.name, it.arity));
        let all = builtins.chain(Library::all_exports().map(|export| export.0));
        let listed: Vec<_> =
            all.filter(|&(name, arity)| predicate(name, arity).is_some()).collect();
        assert_eq!(listed, []);
        assert!(Library::all().iter().all(|it| library(it.name).is_none()));
    }
}
