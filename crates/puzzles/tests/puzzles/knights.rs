use crate::{engine, savings};
use knave_api::Engine;
use knave_puzzles::knights::{Puzzle, Role, load};

/// Each solution as a letter a person: T for one who tells the truth and L for one who lies.
fn solved(engine: &mut Engine, text: &str) -> String {
    let puzzle = match Puzzle::read(engine, text).unwrap() {
        Ok(puzzle) => puzzle,
        Err(bad) => return bad.to_string(),
    };
    let letter = |role: &Role| if *role == Role::Knight { 'T' } else { 'L' };
    let solutions = puzzle.solutions(engine, 100).unwrap();
    solutions
        .iter()
        .map(|cast| cast.iter().map(letter).collect())
        .collect::<Vec<String>>()
        .join(" ")
}

#[test]
fn each_claim_has_its_truth_table() {
    type Meaning = fn(bool, bool, bool) -> bool;
    let claims: &[(&str, Meaning)] = &[
        ("Bo is a knight", |_, b, _| b),
        ("Bo isn't a knight", |_, b, _| !b),
        ("Bo is lying", |_, b, _| !b),
        ("It's false that Bo is a knave", |_, b, _| b),
        (
            "It is not the case that (Bo is a knight and Cy is a knave) or I am a knave",
            |a, b, c| !b || c || !a,
        ),
        ("Only a knave would say that Bo is a knight", |_, b, _| !b),
        ("Either Bo is a knight or Cy is a knight", |_, b, c| b || c),
        ("Bo is a knight or Cy is a knight, but not both", |_, b, c| b != c),
        ("Bo or Cy is a knave", |_, b, c| !b || !c),
        ("I am a knave or Bo is a knight and Cy is a knight", |a, b, c| !a || b && c),
        ("I am a knight, Bo is a knave, and Cy is a knight", |a, b, c| a && !b && c),
        (
            "At least one of the following is true: that Bo is a knave or that I am a knave",
            |a, b, _| !b || !a,
        ),
        ("Both Bo is a knave and Cy is a knight", |_, b, c| !b && c),
        ("I know that Bo is a knight and that Cy is a knave", |_, b, c| b && !c),
        ("Bo and Cy are both knights", |_, b, c| b && c),
        ("Bo and Cy are not both knights", |_, b, c| !(b && c)),
        ("Neither Bo nor I are knaves", |a, b, _| a && b),
        ("Bo and Cy are both knights or both knaves", |_, b, c| b == c),
        ("Bo and Cy are of the same kind", |_, b, c| b == c),
        ("Bo and I are different", |a, b, _| a != b),
        ("Of Bo and Cy, exactly one is a knight", |_, b, c| b != c),
        ("Bo could claim that Cy is a knave", |_, b, c| b != c),
        ("Bo said that he is a knave", |_, _, _| false),
        ("Bo says, 'I am a knight and Cy is a knave'", |_, b, c| !b || !c),
        ("If Bo is a knight, then so is Cy", |_, b, c| !b || c),
        ("Bo is a knight if Cy is a knight", |_, b, c| b || !c),
        ("Bo is a knight only if Cy is a knight", |_, b, c| !b || c),
        ("Bo is a knight if and only if Cy is a knave", |_, b, c| b != c),
        ("I am a knave, but Bo isn't", |a, b, _| !a && b),
        ("Not all of us are knights", |a, b, c| !(a && b && c)),
        ("The other two are knaves", |_, b, c| !b && !c),
        ("Either Bo or Cy is a knave, but not both", |_, b, c| b != c),
        ("I always lie or Bo always lies", |a, b, _| !a || !b),
        ("All of us are knaves", |a, b, c| !a && !b && !c),
        ("None of us is a knave", |a, b, c| a && b && c),
        ("At most one of us is a knight", |a, b, c| u8::from(a) + u8::from(b) + u8::from(c) <= 1),
        ("Exactly two of us are knaves", |a, b, c| u8::from(a) + u8::from(b) + u8::from(c) == 1),
    ];
    let mut engine = engine(load);
    for (claim, meaning) in claims {
        let casts = ["TTT", "TTL", "TLT", "TLL", "LTT", "LTL", "LLT", "LLL"].into_iter();
        let fits = |cast: &&str| {
            let [a, b, c] = [0, 1, 2].map(|at| cast.as_bytes()[at] == b'T');
            a == meaning(a, b, c)
        };
        let text = format!("You meet Al, Bo and Cy. Al says, \"{claim}.\"");
        assert_eq!(
            solved(&mut engine, &text),
            casts.filter(fits).collect::<Vec<_>>().join(" "),
            "{claim}"
        );
    }
}

#[test]
fn each_way_to_attribute_a_claim() {
    let mut engine = engine(load);
    for form in [
        "Al said that _.",
        "Al says that Al is a knave and that Bo is a knave.",
        "Al told you that _.",
        "Al says _",
        "Al tells you that \"_\".",
        "1. Al says that _.",
        "(2) Al: _",
        "Al: _",
        "Al asserted: \"_\".",
        "Al was heard saying, “_.”",
        "According to Al, ‘_’.",
        "In Al’s words: \"_\".",
        "As Al put it, \"_\".",
        "In a statement by Al: \"_\".",
        "\"_,\" Al declared.",
        "\"_!\" said Al.",
        "\"_\" — Al.",
    ] {
        let text =
            form.replace('_', "Al and Bo are both knaves") + "\nBo says nothing. Who is what?";
        for text in [text.to_uppercase(), text.to_lowercase(), text] {
            assert_eq!(solved(&mut engine, &text), "LT", "{text}");
        }
    }
}

#[test]
fn names_and_roles_are_the_puzzle_s_own() {
    let mut engine = engine(load);
    let text = "An island is inhabited only by spies and heroes.\nSpies always lie, and heroes always tell\n\
                the truth. You meet three people: Mary Ann, Zoë and Dr. O'Neil-Li.\n\
                Mary Ann says, \"Zoë and I are spies.\" Zoë claims that Dr. O'Neil-Li is a hero.\n";
    for bytes in savings(text) {
        let text = knave_puzzles::input::text(&bytes[..]).unwrap();
        let puzzle = Puzzle::read(&mut engine, &text).unwrap().unwrap();
        assert_eq!(puzzle.people, ["Mary Ann", "Zoë", "Dr. O'Neil-Li"]);
        assert_eq!([puzzle.roles.truthful, puzzle.roles.lying], ["hero", "spy"]);
        assert_eq!(solved(&mut engine, &text), "LTT");
    }
}

#[test]
fn nothing_is_skipped_or_guessed() {
    let mut engine = engine(load);
    for (sentence, cause) in [
        ("Al likes cheese.", "cannot read this sentence"),
        ("Al says, \"Perhaps Bo is a knave.\"", "cannot read this sentence"),
        ("Al says that I am a knave.", "cannot read this sentence"),
        ("Al says, \"Well, Bo and Cy are knaves.\"", "cannot read this sentence"),
        ("Al says, \"Bo, Cy is a knave.\"", "cannot read this sentence"),
        ("Al says, \"They are knaves.\"", "cannot read this sentence"),
        ("Al says, \"Him and I are knights.\"", "cannot read this sentence"),
        ("Al says, \"Bo is not a knight and so is Cy.\"", "cannot read this sentence"),
        ("Al says, \"Bo always lie.\"", "cannot read this sentence"),
        ("Al says that Bo says that she is a knave.", "cannot read this sentence"),
        ("Al says that exactly one of them is a knave.", "it is unclear who `they` are"),
        ("Al says, \"The other three are knaves.\"", "this sentence is about 4 people"),
        ("Bo is a knight?", "this could be a question"),
        ("Di says nothing.", "Di is not among the people introduced"),
        ("What are Al and Di?", "Di is not among the people introduced"),
        ("Al says that Di is a knave.", "Di is not among the people introduced"),
        (
            "Al says, \"We are both knaves.\"",
            "this sentence is about 2 people, but the puzzle has 3",
        ),
        ("Al says, \"One of us is a knave.\"", "this sentence could mean"),
        ("Al says it's false that Bo is a knave and Cy is a knave.", "this sentence could mean"),
        ("Al says Bo is a knave and Bo says Cy is a knave.", "this sentence could mean"),
    ] {
        let message =
            solved(&mut engine, &format!("You meet Al, Bo and Cy.\n{sentence} Cy says nothing."));
        assert!(
            message.starts_with(&format!("line 2: {cause}")) && message.ends_with(sentence),
            "{message}"
        );
    }
    assert_eq!(solved(&mut engine, " "), "there is no puzzle: the text names no one");
}

#[test]
fn two_hundred_people() {
    let mut text: String = (1..200)
        .map(|at| format!("Person {at} says that Person {} is a knave. ", at + 1))
        .collect();
    text += "Person 200 says, \"At least one hundred and fifty-one of us are knights.\"";
    assert_eq!(solved(&mut engine(load), &text), "TL".repeat(100));
}

#[test]
fn no_one_is_left_out_or_invented() {
    let mut engine = engine(load);
    for (text, wanted) in [
        ("A says \"At least one of us is a knave\" and B says nothing.", "TL"),
        (
            "A says \"All of us are knaves.\" B says \"Exactly one of us is a knight.\" \
             What are A, B and C?",
            "LTL",
        ),
        ("Both A and B say \"I am a knave or C is a knight.\"", "TTT"),
        ("You meet Ann and Bob\nAnn always lies.", "LT LL"),
        ("A says that they are both knaves. B is silent.", "LT"),
        ("A: B is a knave.\nB is a knave.", "TL"),
    ] {
        assert_eq!(solved(&mut engine, text), wanted, "{text}");
    }
    for (text, cause) in [
        ("You meet Ann and her two brothers.", "cannot read"),
        ("You meet Ann and a goat.", "cannot read"),
        ("You meet Ann\nBob\nCy.", "cannot read"),
        ("Ann: Bob is a knave. Cy is a knave.", "this could be a fact or more of the speech"),
    ] {
        let message = solved(&mut engine, text);
        assert!(message.starts_with(&format!("line 1: {cause}")), "{text}: {message}");
    }
}

#[test]
fn a_name_is_the_same_however_its_accent_is_stored() {
    let text = "You meet Zoe\u{308} and Bob. Zo\u{eb} says that Bob is a knave.";
    let puzzle = Puzzle::read(&mut engine(load), text).unwrap().unwrap();
    assert_eq!(puzzle.people, ["Zo\u{eb}", "Bob"]);
}
