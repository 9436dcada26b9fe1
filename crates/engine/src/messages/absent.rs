//! What SWI-Prolog has and knave leaves out, so that a program which needs it is told so plainly.

use super::Diagnostic;
use super::suggestions::indicator;

/// Each list is of words with spaces between them. A final `*` stands for any ending.
struct Feature {
    name: &'static str,
    libraries: &'static str,
    predicates: &'static str,
    operators: &'static str,
    advice: Option<&'static str>,
}

const NONE: Feature =
    Feature { name: "", libraries: "", predicates: "", operators: "", advice: None };

const FEATURES: &[Feature] = &[
    Feature {
        name: "threads",
        libraries: "thread thread_pool",
        predicates: "thread_* mutex_* with_mutex message_queue_* concurrent concurrent_* \
                     first_solution",
        ..NONE
    },
    Feature {
        name: "dicts",
        libraries: "dicts",
        predicates: "get_dict put_dict del_dict is_dict dict_pairs dict_create dict_keys",
        ..NONE
    },
    Feature {
        name: "Constraint Handling Rules (CHR)",
        libraries: "chr chr/*",
        predicates: "chr_* find_chr_constraint current_chr_constraint",
        operators: "<=> ==> chr_constraint chr_type",
        ..NONE
    },
    Feature {
        name: "constraints over reals or rationals",
        libraries: "clpr clpq clp/clpr clp/clpq",
        predicates: "{} bb_inf entailed",
        advice: Some("library(clpfd) has constraints over integers"),
        ..NONE
    },
    Feature {
        name: "the old bounds solver",
        libraries: "bounds clp/bounds",
        advice: Some("library(clpfd) replaces it"),
        ..NONE
    },
    Feature {
        name: "the HTTP, HTML and JSON libraries",
        libraries: "http/*",
        predicates: "http_* reply_html_page reply_json* json_read* json_write* atom_json_*",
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
        name: "URL handling",
        libraries: "url uri",
        predicates: "www_form_encode parse_url uri_*",
        ..NONE
    },
    Feature {
        name: "regular expressions",
        libraries: "pcre",
        predicates: "re_compile re_match re_matchsub re_foldl re_replace re_split",
        advice: Some("grammar rules and library(dcg/basics) can match text"),
        ..NONE
    },
    Feature { name: "MD5 hashes", libraries: "md5", predicates: "md5_hash", ..NONE },
    Feature {
        name: "the calendar libraries",
        libraries: "date date_time",
        predicates: "date_time_value parse_time day_of_the_week",
        ..NONE
    },
    Feature { name: "test coverage", libraries: "test_cover", predicates: "show_coverage", ..NONE },
];

pub fn library(name: &str) -> Option<Diagnostic> {
    Some(explain(find(name, |it| it.libraries)?, &format!("library({name})")))
}

pub fn predicate(name: &str, arity: usize) -> Option<Diagnostic> {
    Some(explain(find(name, |it| it.predicates)?, &indicator(name, arity)))
}

pub fn operator(name: &str) -> Option<Diagnostic> {
    Some(explain(find(name, |it| it.operators)?, &format!("operator `{name}`")))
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
