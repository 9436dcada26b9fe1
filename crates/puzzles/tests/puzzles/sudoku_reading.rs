use crate::{savings, seeded};
use knave_puzzles::sudoku::{BoxShape, Cage, Options, Reader, Regions, Rule, Symbols};
use proptest::prelude::*;

pub const PUZZLE: &str =
    "..52.........37..634......2.53....9.7.2.....4.8.6..7.52..4..9......6.8...98.....3";

fn read_with(bytes: &[u8], options: Options) -> Vec<String> {
    let shown = |read: Result<knave_puzzles::sudoku::Puzzle, _>| match read {
        Ok(puzzle) => puzzle.givens.to_string(),
        Err(bad) => format!("{bad}"),
    };
    Reader::new(bytes, options).map(shown).collect()
}

fn read(text: &str) -> Vec<String> {
    read_with(text.as_bytes(), Options::default())
}

/// The rows of a 9x9 puzzle, with `gap` between cells and `empty` for each dot.
fn rows(puzzle: &str, gap: &str, empty: &str) -> Vec<String> {
    let cells: Vec<String> = puzzle.chars().map(|it| it.to_string().replace('.', empty)).collect();
    cells.chunks(9).map(|row| row.join(gap)).collect()
}

fn framed(empty: &str, bar: &str, rule: &str) -> String {
    let row = |row: &String| [&row[..5], &row[6..11], &row[12..]].join(bar);
    let rows: Vec<String> = rows(PUZZLE, " ", empty).iter().map(row).collect();
    rows.chunks(3).map(|band| band.join("\n")).collect::<Vec<_>>().join(&format!("\n{rule}\n"))
}

fn each(rows: &[String], line: impl Fn(usize, &str) -> String) -> String {
    (1..).zip(rows).map(|(number, row)| line(number, row) + "\n").collect()
}

#[test]
fn every_form_gives_the_same_puzzle() {
    let (compact, table) = (rows(PUZZLE, "", ".").join("\n"), rows(PUZZLE, ",", ""));
    let (lists, zeros) = (rows(PUZZLE, ",", "_").join("],\n  ["), rows(PUZZLE, ",", "0"));
    let forms = [
        PUZZLE.to_owned(),
        PUZZLE.replace('.', "0"),
        PUZZLE.replace('.', "_"),
        PUZZLE.replace('.', "-"),
        format!("# mine\n{PUZZLE} # easy\n"),
        format!("{PUZZLE}\t7.2\tMonday"),
        format!("{PUZZLE} {}", "1".repeat(81)),
        format!("Sudoku of the day\nid,solution,puzzle\n7,{},\"{PUZZLE}\"", "1".repeat(81)),
        zeros.join(","),
        format!("{},{PUZZLE}", "1".repeat(81)),
        format!("{} {PUZZLE}", "1".repeat(81)),
        PUZZLE.replace('.', "x"),
        compact.replace('.', "x"),
        compact.replace('.', "*"),
        format!("**Sudoku**\n{compact}"),
        format!("9\n{compact}"),
        each(&rows(PUZZLE, "", "0"), |at, row| format!("Row {at}: {row}")),
        format!(".-----.-----.\n{}\n'-----'-----'", framed(".", " | ", ":-----+-----:")),
        format!("board = [\n  [{}], # last\n]", lists.replace('_', "None")),
        format!("[['{}']]", rows(PUZZLE, "','", ".").join("'],['")),
        format!("[[{}.]]", rows(PUZZLE, ". ", "0").join(".]\n [")),
        format!("np.array([[{}]])", zeros.join("],\n[")),
        format!("int grid[9][9] = {{\n{{{}}}\n}};", zeros.join("},\n{")),
        format!("{{{{{}}}}}", zeros.join("},\n{")),
        format!("#AAuthor\n[Puzzle]\n{compact}\n[State]\n{compact}"),
        format!("Grid 01\n{}", compact.replace('.', "0")),
        framed(".", " | ", "------+-------+------"),
        framed("-", " | ", "---------------------"),
        framed("0", "  ", ""),
        framed(".", "!", "---!---!---").replace(' ', ""),
        format!("┌─┬─┐\n{}\n└─┴─┘", framed(".", " │ ", "├─┼─┤").replace('.', "·")),
        each(&rows(PUZZLE, " | ", " "), |_, row| format!("| {row} |\n|---|---|---|---|")),
        table.join("\n"),
        table.join("\n").replacen('\n', "\n\n", 1),
        format!("```\n{compact}\n```"),
        rows(PUZZLE, ";", "").join("\n"),
        rows(PUZZLE, "\t", "").join("\n"),
        each(&rows(PUZZLE, "\",\"", ""), |_, row| format!("\"{row}\"")),
        each(&table, |_, row| format!("{row},")),
        each(&table, |_, row| format!("{row}\n,,,,,,,,")),
        format!("My puzzle,,,,,,,,\n,,,,,,,,\n{}\n,,,,,,,,\n,,,,,,,,", table.join("\n")),
        format!(",,,,,,,,,\n{}", each(&table, |_, row| format!(",{row}"))),
        format!("A,B,C,D,E,F,G,H,I\n{}", table.join("\n")),
        format!("c1,c2,c3,c4,c5,c6,c7,c8,c9\n{}", table.join("\n")),
        format!("1,2,3,4,5,6,7,8,9\n{}", table.join("\n")),
        format!(",0,1,2,3,4,5,6,7,8\n{}", each(&table, |at, row| format!("{},{row}", at - 1))),
        format!(
            "  1 2 3 4 5 6 7 8 9\n{}",
            each(&rows(PUZZLE, " ", "."), |at, row| format!("{at} {row}"))
        ),
        each(&zeros, |_, row| format!("[{row}]")),
        format!("[[{}]]", lists.replace('_', "null")),
        format!("[{}]", zeros.join(",")),
        format!("[\"{}\"]", compact.replace('\n', "\",\n\"")),
        format!("{{\n \"name\": \"[1\",\n \"board\": [[{}]]\n}}", lists.replace('_', "0")),
        format!("% made by hand\nsize(3).\nboard([[{lists}]])."),
        format!("size(X) :- X is 3, !.\n/* the. board */\nboard(X) :- X = [[{lists}]], !."),
    ];
    for form in forms {
        for bytes in savings(&form) {
            assert_eq!(read_with(&bytes, Options::default()), [PUZZLE], "{form}");
        }
    }
}

#[test]
fn empty_rows_of_a_table_are_kept() {
    for empty in [0, 4, 8] {
        let puzzle = [&PUZZLE[..9 * empty], ".........", &PUZZLE[9 * empty + 9..]].concat();
        for gap in [",", "\t"] {
            assert_eq!(read(&(rows(&puzzle, gap, "").join("\n") + "\n")), [puzzle.as_str()]);
        }
        let padded = format!(",,,,,,,,\n{}\n,,,,,,,,", rows(&puzzle, ",", "").join("\n"));
        assert_eq!(read(&padded)[0].contains("unclear which of the empty rows"), empty != 4);
    }
}

#[test]
fn grids_follow_one_another() {
    let (compact, table) = (rows(PUZZLE, "", ".").join("\n"), rows(PUZZLE, ",", "").join("\n"));
    for (grid, gap) in
        [(&compact, "\n"), (&compact, "\n\n"), (&compact, "\nGrid 2\n"), (&table, "\n,,,,,,,,\n")]
    {
        assert_eq!(read(&[grid.as_str(); 3].join(gap)), [PUZZLE; 3], "{gap:?}");
    }
    let short = "line 1: the grid has 8 rows of 9 cells, so it is not square";
    assert_eq!(read(&format!("{}\n\n{compact}", &compact[10..])), [short, PUZZLE]);
    assert_eq!(read(&format!("[\"{PUZZLE}\", \"{PUZZLE}\"]")), [PUZZLE; 2]);
}

#[test]
fn a_bad_line_keeps_its_place() {
    let text =
        format!("oops\n{PUZZLE}\n\n{}\n{}\n{PUZZLE}", &PUZZLE[1..], PUZZLE.replacen('7', "x", 1));
    assert_eq!(
        read(&text),
        [
            "line 1: the puzzle has 4 cells, but a 4x4 one has 16",
            PUZZLE,
            "line 4: the puzzle has 80 cells, but a 9x9 one has 81",
            "line 5: row 2, column 6 is `X`, but values run from 1 to 9",
            PUZZLE,
        ]
    );
    let objects = read(&format!("{{\"puzzle\": [\n{{\"puzzle\": \"{PUZZLE}\"}}"));
    assert!(objects[0].starts_with("line 1: bad JSON") && objects[1] == PUZZLE, "{objects:?}");
}

#[test]
fn no_line_is_lost() {
    let small = "12....12.4..2..3\n";
    for (first, is_good) in [
        (format!("Puzzle 1: {}\n", &PUZZLE[..30]), false),
        (format!("{PUZZLE} {PUZZLE}\n"), false),
        (format!("{PUZZLE},{PUZZLE}\n"), false),
        ("123\n1234\n12345\n123456\n".into(), false),
        (format!("{PUZZLE},sudoku\n").repeat(82), true),
        (small.repeat(4), true),
        (small.repeat(16), true),
    ] {
        let mut found = read(&format!("{first}{PUZZLE},easy"));
        assert_eq!(found.pop().unwrap(), PUZZLE, "{first}");
        assert_eq!(found.len(), first.lines().count(), "{first}");
        assert!(found.iter().all(|it| it.starts_with("line") != is_good), "{found:?}");
    }
    let grid = rows(PUZZLE, "", ".").join("\n");
    assert_eq!(read(&format!("{grid}\nPuzzle 2: {}\n{grid}", &PUZZLE[..30])).len(), 3);
    let list = "[[1,2,0,0],[0,0,1,2],[0,4,0,0],[2,0,0,3]";
    let found = read(&format!("{list}\n{list}]\n{list}]"));
    assert!(found[0].starts_with("line 1: bad JSON"), "{found:?}");
    assert_eq!(found[1..], [small.trim(); 2]);
}

#[test]
fn faults_are_named_by_place() {
    let spaced = rows(PUZZLE, " ", ".").join("\n");
    for (text, message) in [
        (
            spaced.replacen("3 4", "3 14", 1),
            "line 3: row 3, column 2 is 14, but values run from 1 to 9",
        ),
        (spaced.replacen("3 4", "3", 1), "line 3: row 3 has 8 cells, and needs 9"),
        (spaced.replacen(". .", ". . .", 1), "line 1: row 1 has 10 cells, and needs 9"),
        (
            rows(PUZZLE, "", " ").join("\n"),
            "line 1: `  52     ` seems to have spaces for empty cells; write `.` or `0`",
        ),
        ("12.5............".into(), "line 1: row 1, column 4 is 5, but values run from 1 to 4"),
        (
            "[[1,2,3,4],[0,0,0],[0,0,0,0],[0,0,0,0]]".into(),
            "line 1: row 2 has 3 cells, and needs 4",
        ),
        (
            "size(3).\nboard([[1,_],[_,_]]).".into(),
            "line 1: size/1 gives `3` as the side of a box, but the board is 2x2",
        ),
        (
            ".".repeat(49),
            "line 1: the grid is 7x7, which has no boxes; give --jigsaw, or --box 1x7 for a Latin square",
        ),
        ("a\0b".into(), "line 1: this is not text in UTF-8, or in UTF-16 with a byte order mark"),
    ] {
        assert_eq!(read(&text), [message]);
    }
}

#[test]
fn large_grids_take_numbers_or_letters() {
    let value = |at: usize| ((at % 16 + at / 16 * 4 + at / 64) % 16 + 1) as u8;
    let text = |symbols: Symbols, empty: &str, gap: &str, row_end: &str| {
        let cell =
            |at: usize| if at.is_multiple_of(7) { empty.into() } else { symbols.show(value(at)) };
        let cells: Vec<String> = (0..256).map(cell).collect();
        cells.chunks(16).map(|row| row.join(gap)).collect::<Vec<_>>().join(row_end)
    };
    let wanted = text(Symbols::Numbers, "0", " ", " ");
    for form in [
        wanted.clone(),
        text(Symbols::Numbers, ".", " ", "\n"),
        text(Symbols::Numbers, "", ",", "\n"),
        text(Symbols::FromOne, "0", "", ""),
        text(Symbols::FromOne, ".", "", "\n"),
        text(Symbols::FromZero, ".", "", ""),
        text(Symbols::FromZero, "-", " ", "\n").to_lowercase(),
        text(Symbols::Letters, ".", "", "\n"),
    ] {
        assert_eq!(read(&form), [wanted.as_str()], "{form}");
    }
    let neither = text(Symbols::FromZero, ".", "", "").replace('0', ".");
    assert!(read(&neither)[0].contains("unclear whether its symbols are 0-F or 1-G"));
}

#[test]
fn lines_of_sixteen_are_told_from_a_grid() {
    assert_eq!(read(&"12....12.4..2...\n".repeat(16)), ["12....12.4..2..."; 16]);
    let doubtful = "1...............\n".repeat(16);
    assert!(read(&doubtful)[0].contains("could be one 16x16 puzzle or 16 of 4x4"));
    for (size, count) in [(4, 16), (16, 1)] {
        let options = Options { size: Some(size), ..Options::default() };
        assert_eq!(read_with(doubtful.as_bytes(), options).len(), count);
    }
}

#[test]
fn boxes_come_from_the_size_the_frames_or_the_user() {
    let boxes = |text: &str, boxes| {
        let options = Options { boxes, ..Options::default() };
        Reader::new(text.as_bytes(), options).next().unwrap().unwrap().rules
    };
    let (wide, tall) = ("2x3".parse::<BoxShape>().unwrap(), "3x2".parse::<BoxShape>().unwrap());
    assert_eq!(boxes(&".".repeat(36), None), [Rule::Boxes(wide)]);
    assert_eq!(boxes(&".".repeat(36), Some(tall)), [Rule::Boxes(tall)]);
    assert_eq!(boxes(&". . | . . | . .\n".repeat(6), None), [Rule::Boxes(tall)]);
    let object = |sides| format!("{{\"puzzle\": \"{}\", \"box\": {sides}}}", ".".repeat(36));
    assert_eq!(boxes(&object("\"3x2\""), None), [Rule::Boxes(tall)]);
    assert_eq!(boxes(&object("[3, 2]"), None), [Rule::Boxes(tall)]);
    assert!(read(&object("\"tall\""))[0].starts_with("line 1: `box` is `tall`: expected"));
    assert_eq!(BoxShape::usual(12), "3x4".parse().ok());
}

#[test]
fn bad_variants_are_refused() {
    let regions = |text: &str| text.parse::<Regions>().unwrap_err().to_string();
    assert_eq!(regions("aabb aabb ccdd ccd"), "the jigsaw has 15 cells, which make no grid");
    assert_eq!(regions("aaab aabb ccdd ccdd"), "region `a` has 5 cells, and needs 4");
    let cages = |text| Cage::parse_all(text).unwrap_err().to_string();
    assert_eq!(cages("3 r1c1 r1c1"), "line 1: the cage has r1c1 twice");
    assert_eq!(cages("3 r1c1\n4"), "line 2: the sum 4 has no cells");
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_text_panics_or_gives_more_puzzles_than_lines(
        lines in prop::collection::vec(prop::sample::select(&[
            "", ",,,", "\t\t\t", "1,2,3,4", ",1,2,3,4", "1,,,", "A,B,C,D", "1 2|. .", "12..", "----", "+-+", "||||",
            "Title", "é,\"", "[[1],", "]", "[]", "{", "board([[", "size(0).", "#", "\"", "[State]", "puzzle,x", PUZZLE,
        ][..]), 0..12),
    ) {
        prop_assert!(read(&lines.join("\n")).len() <= lines.len());
    }
}

#[test]
fn a_grid_that_is_too_large_is_refused_once() {
    // Rows of 100 cells could each be a 10x10 puzzle, but for their values.
    for size in [100, 1000] {
        let row = |gap| (1..=size).map(|it| (it % 99).to_string()).collect::<Vec<_>>().join(gap);
        let grid = |gap, between| vec![row(gap); size].join(between);
        let forms = [
            grid(" ", "\n"),
            format!("A large Sudoku\n{}", grid(",", "\n")),
            grid(" ", " "),
            format!("[[{}]]", grid(",", "],\n[")),
            format!("board([[{}]]).", grid(",", "],\n[")),
        ];
        for form in forms {
            let found = read(&form);
            let refusal = format!("the grid is {size}x{size}, but a Sudoku is from 4x4 to 36x36");
            assert!(found.len() == 1 && found[0].ends_with(&refusal), "{form:.20}: {}", found[0]);
        }
    }
}

#[test]
fn a_spreadsheet_may_have_any_number_of_empty_rows() {
    let (margin, grid) = (",,,,,,,,\n".repeat(1000), rows(PUZZLE, ",", "").join("\n"));
    assert_eq!(read(&format!("{margin}{grid}\n{margin}")), [PUZZLE]);
}

#[test]
fn marks_with_no_cells_are_no_grid() {
    assert_eq!(read("|\n,\n"), ["line 1: the grid has a row with no cells"]);
}

#[test]
fn a_repeated_key_in_json_is_refused() {
    let text = format!("{{\"puzzle\": \"{PUZZLE}\",\n\"puzzle\": \"{}\"}}", ".".repeat(81));
    let message = "line 2: bad JSON at column 8: the object already has the key `puzzle`; keep one";
    assert_eq!(read(&text), [message]);
}
