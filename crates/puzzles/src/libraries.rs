//! The Prolog libraries of `rules/`, and how they get into an engine.

use knave_api::{Engine, Error};

macro_rules! rule_files {
    ($folder:literal: $($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../", $folder, "/", $name, ".pl")))),*]
    };
}

/// The name and text of each library.
pub const RULES: &[(&str, &str)] = rule_files!["rules":
    "puzzle",
    "puzzle_grid",
    "puzzle_constraints",
    "puzzle_text",
    "puzzle_kinds",
    "puzzle_model",
    "puzzle_search",
    "puzzle_clashes",
    "puzzle_steps",
    "puzzle_words",
    "puzzle_figures",
    "puzzle_solutions",
    "puzzle_maker",
    "puzzle_drafts",
    "puzzle_regions",
    "puzzle_laws",
    "puzzle_marks",
    "puzzle_review",
    "puzzle_hints",
    "puzzle_survey",
    "sudoku",
    "sudoku_steps",
    "sudoku_marks",
    "sudoku_conflicts",
    "sudoku_maker",
    "sudoku_variants",
    "sudoku_checks",
    "sudoku_setter",
    "sudoku_figures",
    "sudoku_jigsaw",
    "knights",
    "knights_english",
    "knights_phrases",
    "knights_vocabulary",
    "knights_words",
    "knights_roles",
    "knights_names",
    "knights_sentences",
    "knights_people",
    "knights_quantities",
    "knights_plain",
    "knights_rules",
    "knights_claims",
    "knights_speech",
    "knights_scene",
    "knights_story",
    "knights_cast",
    "knights_reference",
    "knights_meaning",
    "knights_dialogue",
    "knights_facts",
    "knights_advice",
    "knights_proof",
    "puzzle_addresses",
    "puzzle_address_data",
    "puzzle_puzz_link",
    "puzzle_puzz_link_regions",
    "puzzle_puzz_link_sums",
    "puzzle_puzz_link_tokens",
    "puzzle_tatham",
    "twenty_four",
];

/// The name and text of each genre of grid puzzle. They all define the same predicates, so an engine
/// can load only one.
pub const GENRES: &[(&str, &str)] = rule_files!["rules/genres":
    "slitherlink",
    "masyu",
    "yajilin",
    "hashi",
    "nurikabe",
    "hitori",
    "heyawake",
    "akari",
    "nonogram",
    "starbattle",
    "tents",
    "kakuro",
    "fillomino",
    "shikaku",
];

/// Makes [`RULES`] available as `library(Name)`. None is read until it is used.
pub fn add_libraries(engine: &mut Engine) {
    for (name, text) in RULES {
        engine.add_library(name, *text);
    }
}

/// Loads libraries without importing them, so that they take no name from the user.
pub(crate) fn load(engine: &mut Engine, libraries: &[&str]) -> Result<(), Error> {
    let directive = |name: &&str| format!(":- use_module(library({name}), []).\n");
    engine.load_text(libraries[0], &libraries.iter().map(directive).collect::<String>()).map(drop)
}
