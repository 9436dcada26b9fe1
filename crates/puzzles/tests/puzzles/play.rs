//! What a player is told of their marks, and a setter of their clues.

use knave_api::Engine;
use knave_puzzles::GENRES;
use knave_puzzles::genre::{Genre, Grade, Mark, Puzzle, Review};
use knave_puzzles::sheet;

/// With looks and places of clues that no shipped genre has.
const OTHER_GENRES: &[(&str, &str)] = &[
    (
        "circles",
        r#":- use_module(library(puzzle)).
        clue_kind(cell, 0..1, [given]).
        answer(stone(Cell), circle) :- cell(Cell).
        "{Cell} is given" means stone(Cell) #= N :- clue(Cell, N).
        "Half of {Line} is black" means count(stone(Cell), within(Line, Cell)) #= 2 :- row_or_column(Line)."#,
    ),
    (
        "borders",
        r#":- use_module(library(puzzle)).
        clue_kind(cell, 0..4).
        answer(wall(Side), border) :- side(Side).
        "{Side} is the frame" means wall(Side) :- side(Side), Side = side(A, B), \+ ( cell(A), cell(B) ).
        "{Cell} has {N} walls" means count(wall(Side), side(Cell, _, Side)) #= N :- clue(Cell, N)."#,
    ),
    (
        "latin",
        r#":- use_module(library(puzzle)).
        clue_kind(right, 1..4).
        clue_kind(cell, 1..4, [given]).
        answer(digit(Cell), number(1..4)) :- cell(Cell).
        "{Cell} is given" means digit(Cell) #= N :- clue(Cell, N), cell(Cell).
        "{Line} starts with {N}" means digit(Cell) #= N :- Line = right(_), clue(Line, N), once(within(Line, Cell)).
        "{Line} has no repeat" means all_distinct(list(digit(Cell), within(Line, Cell))) :- row_or_column(Line)."#,
    ),
];

/// A `/` ends a line.
fn open(name: &str, text: &str) -> (Engine, Puzzle) {
    let mut engine = crate::engine(|_| Ok(()));
    let (genre, _) = Genre::load(&mut engine, name).unwrap();
    let text = text.replace('/', "\n");
    let item = sheet::read(text.as_bytes(), genre.layout.clone()).next().unwrap().unwrap();
    let puzzle = genre.puzzle(&mut engine, &item.form).unwrap();
    (engine, puzzle)
}

/// Marks of the puzzle's first kind, each a row, a column and a value.
fn in_cells(engine: &mut Engine, puzzle: &Puzzle, cells: &[(i32, i32, i64)]) -> Vec<Mark> {
    let kind = puzzle.surface(engine).unwrap().kinds.remove(0).name;
    let mark = |&(row, column, value)| Mark {
        kind: kind.clone(),
        place: [row, column, row, column],
        value,
    };
    cells.iter().map(mark).collect()
}

#[test]
fn hints_solve_each_genre_and_no_wrong_mark_passes() {
    for (name, text) in GENRES.iter().chain(OTHER_GENRES) {
        let engine = &mut crate::engine(|_| Ok(()));
        engine.load_text(name, text).unwrap();
        let genre = Genre::loaded(engine, name, text).unwrap();
        let side = if ["starbattle", "yajilin", "hashi", "tents"].contains(name) { 5 } else { 4 };
        let puzzle =
            genre.generate(engine, (side, side), None, Grade::Easy, 1).unwrap().expect(name);
        let solution = puzzle.solutions(engine, 1).unwrap().remove(0);
        let truth = puzzle.marks_of(engine, &solution).unwrap();
        let kinds = puzzle.surface(engine).unwrap().kinds;
        let kind_of = |mark: &Mark| kinds.iter().find(|kind| kind.name == mark.kind).expect(name);
        for mark in truth.iter().filter(|mark| kind_of(mark).sort != "area") {
            assert!(kind_of(mark).places.contains(&mark.place), "{name}: {mark:?}");
        }
        assert_eq!(puzzle.forced(engine, true).unwrap(), truth, "{name}");

        let mut marks = Vec::new();
        assert_eq!(puzzle.review(engine, &marks).unwrap(), Review::Sound, "{name}");
        while !puzzle.is_finished(engine, &marks).unwrap() {
            for mark in puzzle.hint(engine, &marks).unwrap().expect(name).marks {
                assert!(truth.contains(&mark) && !marks.contains(&mark), "{name}: {mark:?}");
                marks.push(mark);
            }
        }
        let mut drawn = truth.iter().filter(|mark| mark.value != 0);
        assert!(drawn.all(|mark| marks.contains(mark)), "{name}");

        for index in [0, truth.len() / 2, truth.len() - 1] {
            let (mut wrong, kind) = (truth.clone(), kind_of(&truth[index]));
            let mark = &mut wrong[index];
            match kind.sort == "area" {
                true => mark.place = [1, 1, 4, 4],
                false => mark.value = kind.low + i64::from(mark.value == kind.low),
            }
            let review = puzzle.review(engine, &wrong).unwrap();
            assert!(matches!(review, Review::Broken(_)), "{name}: {:?}: {review:?}", wrong[index]);
            match puzzle.review(engine, &wrong[index..=index]).unwrap() {
                Review::Slipped(slips, true) => assert_eq!(slips, [wrong[index].clone()], "{name}"),
                review => assert!(matches!(review, Review::Broken(_)), "{name}: {review:?}"),
            }
        }
    }
}

#[test]
fn a_broken_rule_comes_with_the_marks_that_break_it() {
    let (mut engine, puzzle) = open("hitori", "3 3/1 1 2/2 3 1/3 2 3");
    let marks = in_cells(&mut engine, &puzzle, &[(1, 2, 1), (3, 3, 1), (2, 1, 1)]);
    let Review::Broken(breaches) = puzzle.review(&mut engine, &marks).unwrap() else { panic!() };
    assert_eq!(breaches.len(), 1);
    assert_eq!(breaches[0].rules, ["The unshaded cells are connected"]);
    assert_eq!(breaches[0].marks, [marks[0].clone(), marks[2].clone()]);
}

#[test]
fn a_loop_that_closes_too_soon_breaks_a_rule() {
    let (mut engine, puzzle) = open("slitherlink", "1 3/. . 3");
    let kind = puzzle.surface(&mut engine).unwrap().kinds.remove(0).name;
    let around = [[0, 1, 1, 1], [1, 0, 1, 1], [1, 1, 1, 2], [1, 1, 2, 1]];
    let marks = around.map(|place| Mark { kind: kind.clone(), place, value: 1 });
    let Review::Broken(breaches) = puzzle.review(&mut engine, &marks).unwrap() else { panic!() };
    assert_eq!(breaches[0].rules[0], "The lines form one loop");
}

#[test]
fn a_rule_that_needs_helpers_is_seen_to_be_broken() {
    // Either cell could be on the island, but not both.
    let (mut engine, puzzle) = open("nurikabe", "2 3/. 2 ./. . .");
    let marks = in_cells(&mut engine, &puzzle, &[(1, 1, 0), (1, 3, 0)]);
    let Review::Broken(breaches) = puzzle.review(&mut engine, &marks).unwrap() else { panic!() };
    assert!(breaches[0].rules.iter().any(|rule| rule.starts_with("The 2 at r1c2")), "{breaches:?}");
}

#[test]
fn any_solution_counts_and_hints_stop_at_a_choice() {
    let (mut engine, puzzle) = open("akari", "2 2/. ./. .");
    for lamps in [[(1, 1, 1), (2, 2, 1)], [(1, 2, 1), (2, 1, 1)]] {
        let marks = in_cells(&mut engine, &puzzle, &lamps);
        assert_eq!(puzzle.review(&mut engine, &marks).unwrap(), Review::Solved);
        assert_eq!(puzzle.review(&mut engine, &marks[..1]).unwrap(), Review::Sound);
        let hint = puzzle.hint(&mut engine, &marks[..1]).unwrap().unwrap();
        assert!(hint.steps[0].known.contains("has a lamp"), "{hint:?}");
    }
    assert_eq!(puzzle.hint(&mut engine, &[]).unwrap(), None);
    let marks = in_cells(&mut engine, &puzzle, &[(1, 1, 0), (1, 2, 0)]);
    assert_eq!(puzzle.review(&mut engine, &marks).unwrap(), Review::Slipped(marks, false));
}

#[test]
fn an_area_may_be_larger_than_any_clue() {
    let (mut engine, puzzle) = open("fillomino", "1 13/1 . . . . . . . . . . . .");
    for (size, is_right) in [(12, true), (10, false), (13, false)] {
        let cells: Vec<_> = (2..=13).map(|column| (1, column, size)).collect();
        let marks = in_cells(&mut engine, &puzzle, &cells);
        assert_eq!(puzzle.is_finished(&mut engine, &marks).unwrap(), is_right, "{size}");
    }
}

#[test]
fn what_is_forced_is_what_all_solutions_share() {
    for (name, text) in [
        ("slitherlink", "3 3/3 3 ./. . ./. . ."),
        ("masyu", "4 4/b . . ./. . . ./. . . ./. . . ."),
        ("nurikabe", "3 3/3 . ./. . ./. . 2"),
        ("hashi", "3 3/3 . 3/. . ./3 . 3"),
    ] {
        let (mut engine, puzzle) = open(name, text);
        let solutions = puzzle.solutions(&mut engine, 1000).unwrap();
        assert!(solutions.len() > 1, "{name}");
        let all: Vec<_> =
            solutions.iter().map(|it| puzzle.marks_of(&mut engine, it).unwrap()).collect();
        let mut shared = all[0].clone();
        shared.retain(|mark| all.iter().all(|marks| marks.contains(mark)));
        assert_eq!(puzzle.forced(&mut engine, true).unwrap(), shared, "{name}");
    }
}
