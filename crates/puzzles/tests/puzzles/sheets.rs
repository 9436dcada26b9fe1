use crate::{savings, seeded};
use knave_puzzles::picture::Cell;
use knave_puzzles::sheet::{self, Border, Form, Layout, Margin, Piece, Place, Sheet};
use proptest::prelude::*;
use std::io::Read;

const GRID: &str = "3 4\n3 - - 2\n- - - -\n- 1 0 -";
const KAKURO: &str = "3 3\n- 4, 3,\n,3 0 0\n,4 0 0";
const STARS: &str = "3 4 1\n1 1 2 2\n@ @ 2 2\n3 3 3 @";
const NONOGRAM: &str = "2 3\n2\n0\n1\n1 1\n1";
const ROOMS: &str = "2 3\n1 - 0\n- - -\n1 1 2\n1 1 2";
const TENTS: &str = "2 3\n1 0 -\n0 1\n- - -\n- x -";

pub fn layout(genre: &str) -> Layout {
    // `N` stands for a number.
    let word = |form: &str| {
        let piece = |it: char| if it == 'N' { Piece::Number } else { Piece::Text(it.into()) };
        form.chars().map(piece).collect()
    };
    let (words, borders): (&str, &[Border]) = match genre {
        "masyu" => ("w b 1 2", &[]),
        "yajilin" => ("Nn Ns Ne Nw x @", &[]),
        "akari" => ("N x", &[]),
        "kakuro" => ("- N, ,N N,N", &[]),
        "tents" => ("x", &[Border::Top, Border::Left]),
        "nonogram" => ("", &[Border::Top, Border::Left]),
        "skyscrapers" => ("", &[Border::Top, Border::Bottom, Border::Left, Border::Right]),
        "starbattle" | "norinori" => ("", &[]),
        _ => ("N", &[]),
    };
    let has_lists = genre == "nonogram";
    Layout {
        parameter: (genre == "starbattle").then(|| "stars".into()),
        margins: borders.iter().map(|&border| Margin { border, has_lists }).collect(),
        words: words.split_whitespace().map(word).collect(),
        blank: if genre == "kakuro" { "0" } else { "-" }.into(),
        has_regions: ["starbattle", "norinori", "heyawake"].contains(&genre),
    }
}

/// Each puzzle in the collection's notation, or its address, or its refusal.
fn read(genre: &str, text: impl AsRef<[u8]>) -> Vec<String> {
    let items = sheet::read(text.as_ref(), layout(genre));
    let shown = items.map(|item| match item.map(|item| item.form) {
        Ok(Form::Sheet(sheet)) => sheet.text(&layout(genre)),
        Ok(Form::Address(address)) => address,
        Err(bad) => bad.to_string(),
    });
    shown.collect()
}

pub fn sheet(genre: &str, text: &str) -> Sheet {
    match sheet::read(text.as_bytes(), layout(genre)).next().unwrap().unwrap().form {
        Form::Sheet(sheet) => sheet,
        Form::Address(address) => panic!("{address}"),
    }
}

fn assert_all_read(genre: &str, texts: &[&str], expected: &[&str]) {
    let results = texts.iter().map(|text| (text, read(genre, text)));
    let wrong: Vec<_> = results.filter(|(_, found)| found != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_collections_notation_gives_places_and_words() {
    let cell = |row, column| Place::Cell(Cell { row, column });
    let clues = |clues: &[(Place, &str)]| -> Vec<(Place, String)> {
        clues.iter().map(|&(place, word)| (place, word.into())).collect()
    };
    let tents = sheet("tents", TENTS);
    let (top, left) = (Place::Top, Place::Left);
    assert_eq!((tents.rows, tents.columns), (2, 3));
    assert_eq!(
        tents.clues,
        clues(&[(top(1), "1"), (top(2), "0"), (left(1), "0"), (left(2), "1"), (cell(2, 2), "x")])
    );
    assert_eq!(
        sheet("nonogram", NONOGRAM).clues,
        clues(&[(top(1), "2"), (top(2), "0"), (top(3), "1"), (left(1), "1 1"), (left(2), "1")])
    );
    assert_eq!(
        sheet("kakuro", "1 3\n- 14,7 0").clues,
        clues(&[(cell(1, 1), "-"), (cell(1, 2), "14,7")])
    );
    let stars = sheet("starbattle", "2 3 2\n7 a 7\n# - @");
    assert_eq!((stars.parameter, stars.regions), (Some(2), vec![1, 2, 1, 0, 3, 0]));
}

#[test]
fn a_grid_reads_the_same_however_it_is_typed() {
    let texts = [
        "3 4\n3 . _ 2\n* · . .\n– 1 ０ -",
        "3 4\n3..2\n....\n.10.",
        "3..2\n....\n.10.",
        "3--2\n----\n-10-",
        "Easy\n------\n3..2\n....\n.10.\n------",
        "#######\n# Day 1\n#######\n\n-----\nEasy\n-----\n\n3..2\n....\n.10.",
        "3-.2\n----\n.10.",
        "3 4\n3..2\n----\n.10.",
        "3 4\n----\n3..2\n....\n.10.\n----",
        "##########\n# 12\n#\n3..2 # ok\n....\n.10.\n##########",
        "3..2\n....\n.10.\nby Ann",
        "3 4\n3..2\n....\n.10.\nby Ann",
        "3,,,2\n,,,\n,1,0,\nby Ann,,,",
        "┏━━━━━━━━━┓\n┃ 3 · · 2 ┃\n┃ · · · · ┃\n┃ · 1 0 · ┃\n┗━━━━━━━━━┛\nThe solution is unique.",
        "3 4\n3. .2\n.. ..\n.1 0.",
        "3,4,,\n3,,,2\n,,,\n,1,0,",
        "3,,,2\n,,,\n,1,0,",
        "3;4\n3.0;;;2.0\n;;;\n;1.0;0.0;",
        "3\t4\n3\t\t\t2\n\t\t\t\n\t1\t0\t",
        "3 4\n\t3\t\t-\t\t-\t\t2\n\t-\t\t-\t\t-\t\t-\n\t-\t\t1\t\t0\t\t-",
        "Day 1,,,,,\n,,,,,\n,3,4,,,\n,,,,,\n,3,-,-,2,\n,-,-,-,-,\n,-,1,0,-,\n,,,,,",
        "3, ., ., 2,\n., ., ., .,\n., 1, 0, .,",
        "\"3\",\"\",\"\",\"2\"\n\"\",\"\",\"\",\"\"\n\"\",\"1\",\"0\",\"\"",
        "A,B,C,D\n3,,,2\n,,,\n,1,0,",
        "+---+---+---+---+\n| 3 |   |   | 2 |\n+---+---+---+---+\n|   |   |   |   |\n|   | 1 | 0 |   |",
        "┌─────────┐\n│ 3 . . 2 │\n│ . . . . │\n│ . 1 0 . │\n└─────────┘",
        "| 3 | | | 2 |\n|---|---|---|---|\n| | | | |\n| | 1 | 0 | |",
        "3|||2\n|||\n|1|0|",
        "# mine\nPuzzle 1\nby me\n\n3 4 # size\n3 - - 2\n# half\n- - - -\n- 1 0 - # end\n\nGood luck",
        "No. 12\n3 - - 2\n- - - -\n- 1 0 -",
        "12\n3 4\n3 - - 2\n- - - -\n- 1 0 -",
        "4x3\n3 - - 2\n- - - -\n- 1 0 -",
        "3 x 4\n3..2\n....\n.10.",
        "4x3\n3 4\n3 - - 2\n- - - -\n- 1 0 -",
        "```\n3 - - 2\n- - - -\n- 1 0 -\n```",
    ];
    assert_all_read("numbers", &texts, &[GRID]);
}

#[test]
fn a_genres_own_words_come_before_blanks_separators_and_comments() {
    let kakuro = [
        "- 4, 3,\n,3 . .\n,4 0 0",
        "3;3\n-;4,;3,\n,3;;\n,4;0;0",
        "3,3,\n-,\"4,\",\"3,\"\n\",3\",0,0\n\",4\",0,0",
        "-\t4,\t3,\n,3\t0\t0\n,4\t0\t0",
    ];
    assert_all_read("kakuro", &kakuro, &[KAKURO]);
    let stars = [
        "# first\n3 4 1\n1 1 2 2\n# the holes\n# # 2 2 # two here\n3 3 3 #",
        "3 4 1\nAABB\n##BB\nCCC#",
        "Easy\nStars: 1\naabb\n##bb\nccc@",
    ];
    assert_all_read("starbattle", &stars, &[STARS]);
    assert_all_read("norinori", &["# # 1\n2 2 1", "Tiny\n##A\nBBA"], &["2 3\n@ @ 1\n2 2 1"]);
    assert_all_read("masyu", &["W.b\n..2", "Pearls\nW - B\n- - 2.0"], &["2 3\nw - b\n- - 2"]);
    assert_all_read("yajilin", &["02N ?e\nX ."], &["2 2\n2n ?e\nx -"]);
}

#[test]
fn margins_and_regions_need_no_size_line_where_they_show_it() {
    let rooms = ["1 - 0\n- - -\na a b\na a b", "1.0\n...\n\nAAB\nAAB", "1.0\n...\nAAB\nAAB"];
    assert_all_read("heyawake", &rooms, &[ROOMS]);
    assert_all_read("tents", &["1 0 .\n0 1\n\n...\n.x.", "2,3,\n1,0,\n0,1,\n,,\n,x,"], &[TENTS]);
    let towers = "3 3\n1 - -\n- - 2\n- 3 -\n- - -";
    assert_all_read("skyscrapers", &[towers, "1..\n..2\n.3.\n..."], &[towers]);
    let lists = ["Cat\n2 3\n\n2\n0\n1\n\n1, 1\n1", "2,3\n2,\n0,\n0,1\n1,1\n1,"];
    assert_all_read("nonogram", &lists, &[NONOGRAM]);
}

#[test]
fn every_encoding_and_line_end_reads_the_same() {
    for (genre, text) in [("numbers", GRID), ("nonogram", NONOGRAM), ("starbattle", STARS)] {
        for saved in savings(&format!("{text}\n{text}\n")) {
            assert_eq!(read(genre, saved), [text, text]);
        }
    }
}

#[test]
fn a_bad_puzzle_names_its_place_and_the_next_is_read() {
    let cases = [
        ("numbers", "2 3\n1 - -\n- q -", "line 3: row 2, column 2: `q` is not a number or `-`"),
        ("numbers", "2 4\n1 2 13\n- - - -", "line 2: row 1, column 4 is missing"),
        ("numbers", "2 3\n1 - -\n- - - 2", "line 3: row 2, column 4 is one too many"),
        ("numbers", "3 3\n1 - -\n- - -", "line 3: row 3 is missing: the size line says 3 rows"),
        ("numbers", "1 3\n1 - -\n- - -\n- 2 -", "line 3: row 2 is one too many"),
        ("numbers", "2 3\n1 -2 -\n- - -", "line 2: row 1, column 2: `-2` is not"),
        ("numbers", "1..\n..\n.2.\n", "line 2: row 2, column 3 is missing"),
        ("numbers", "NaN,,2\n1,,\n,1,3\n", "line 1: row 1, column 1: `NaN` is not"),
        ("numbers", "1,,2,\n,3,,\n", "line 1: column 4 has only empty fields"),
        ("numbers", "1.. 2\n....\n.2..\n", "line 1: row 1, column 1: `1..` is not"),
        ("nonogram", "2 3\n2\n\n1\n1 1\n1", "line 2: the clue of column 2 at the top is missing"),
        ("numbers", "0,1,2,3\n1,,2,2\n", "line 1: row 1 counts up"),
        ("numbers", "1 - 2\n\n- - -\n\n3 - -\n", "line 1: this is one row alone"),
        ("numbers", "3 1\n- 2\n1 -\n", "line 1: `3 1` may be the size or the first row"),
        ("akari", "2x2\n...\n..x\n", "line 1: `2x2` may be the size or the first row"),
        ("tents", "2 2\n1 0\n0 1\n- -\n- T", "line 5: row 2, column 2: `T` is not"),
        ("numbers", "201 5\n- - - - -", "line 1: a puzzle may have at most 200 rows"),
        ("numbers", "99999999999999999999999 5", "line 1: a puzzle may have at most 200 rows"),
        ("numbers", "{\"puzzle\": \"2 2\\n1", "line 1: bad JSON"),
        ("heyawake", "2 3\n1 - q\n- - -\n\n1 1 2\n1 1 2", "line 2: row 1, column 3: `q`"),
        ("starbattle", "2 3 1\n1,,2\n1,1,2", "line 2: row 1, column 2 of the regions is empty"),
        ("starbattle", "2 3\n1 1 2\n1 1 2", "line 1: the number of stars is not told"),
        ("tents", "2 3\n1 x 0\n0 1\n- - -\n- x -", "line 2: the clue of column 2 at the top: `x`"),
        ("nonogram", "2 3\n2\n0\n1\n1 a\n1", "line 5: the clue of row 1 on the left: `a`"),
        ("nonogram", "2 3\n2\n0\n1\n1 1", "line 5: the clue of row 2 on the left is missing"),
        ("nonogram", "2x3\n2\n0\n1\n1\n1", "line 1: `2x3` may have rows or columns first"),
    ];
    let good =
        [("heyawake", ROOMS), ("starbattle", STARS), ("tents", TENTS), ("nonogram", NONOGRAM)];
    let mut wrong = Vec::new();
    for (genre, text, message) in cases {
        let next = good.iter().find(|it| it.0 == genre).map_or(GRID, |it| it.1);
        for gap in ["\n", "\n\n", "\nNext one\n"] {
            let found = read(genre, format!("{text}{gap}{next}"));
            if !(found.len() == 2 && found[0].starts_with(message) && found[1] == next) {
                wrong.push((text, gap, found));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(read("numbers", "Dear reader")[0].starts_with("line 1: `Dear reader` is not a size"));
    assert!(read("numbers", b"1 2\n1 \xff")[0].contains("character 3 is not valid UTF-8"));
}

fn assert_refused(genre: &str, text: &str, message: &str) {
    let found = read(genre, text);
    assert!(found.len() == 1 && found[0].contains(message), "{text:?}: {found:?}");
}

/// Two rows, with another put in as row `number`.
fn with_row(rows: [&str; 2], number: usize, row: &str) -> String {
    let mut rows = rows.to_vec();
    rows.insert(number - 1, row);
    rows.join("\n")
}

#[test]
fn a_row_of_dashes_is_read_or_called_ambiguous() {
    for number in 1..=3 {
        let grid = format!("3 3\n{}", with_row(["- - 2", "2 - -"], number, "- - -"));
        let [dotted, mixed, spaced] = [["..2", "2.."], ["--2", "2.."], [". . 2", "2 . ."]]
            .map(|rows| with_row(rows, number, "---"));
        let texts = [&format!("3 3\n{dotted}"), &format!("3 3\n{mixed}"), &mixed];
        assert_all_read("numbers", &texts.map(String::as_str), &[&grid]);
        for text in [dotted, spaced] {
            assert_refused("numbers", &text, &format!("may be row {number} or a rule"));
        }
    }
    assert_refused("numbers", "Easy\n----\n3--2\n-10-", "`----` on line 2 may be row 1 or a rule");
}

#[test]
fn a_first_row_is_no_title_where_the_second_looks_like_a_size() {
    assert_all_read("numbers", &["1 .\n1 2\n3 ."], &["3 2\n1 -\n1 2\n3 -"]);
}

#[test]
fn a_wall_typed_as_a_hash_is_no_comment() {
    let (spaced, joined) = ([". . 1", ". . ."], ["..1", "..."]);
    let cases = [
        (spaced, "# . .", 1),
        (spaced, "# # #", 1),
        (spaced, "# . T", 1),
        (spaced, "# . . # a wall", 1),
        (spaced, ". # .", 2),
        (spaced, ". . #", 3),
        (spaced, "###", 1),
        (joined, "#..", 1),
        (joined, "#xx", 1),
        (joined, "###", 1),
        ([",,1", "1,,"], "#,,", 1),
    ];
    for (rows, row, column) in cases {
        for (number, size) in (1..=3).flat_map(|number| [(number, ""), (number, "3 3\n")]) {
            let text = format!("{size}{}", with_row(rows, number, row));
            assert_refused("akari", &text, &format!("row {number}, column {column}: `#"));
        }
    }
    assert_refused("akari", ". 1 #\n. . #", "row 1, column 3: `#`");
    assert_refused("akari", "#.1\n#..\n#..", "row 1, column 1: `#`");
    assert_refused("heyawake", "1 - 0\n# - -\n1 1 2\n1 1 2", "row 2, column 1: `#`");
}

#[test]
fn a_grid_of_blanks_may_come_before_the_regions() {
    let regions = "2 3\n1 1 2\n1 2 2";
    let texts = [
        "2 3\n- - -\n- - -\n0 0 1\n0 1 1",
        "2 3\n---\n---\n\nAAB\nABB",
        "- - -\n- - -\n0 0 1\n0 1 1",
        "...\n...\n\nAAB\nABB",
        "AAB\nABB\nby Ann",
    ];
    assert_all_read("norinori", &texts, &[regions]);
    assert_refused("norinori", "2 3\n- - -\n- - -", "row 1 of the regions is missing");
}

#[test]
fn a_size_line_with_too_much_on_it_is_named() {
    let margins = "1 - - -\n- - 2 -\n- 3 - -\n- - - -";
    assert_refused("skyscrapers", &format!("4 4 3\n{margins}"), "the size line ends in `3`");
    assert_refused("numbers", &format!("4 4 4 D\n{margins}"), "the size line ends in `4 D`");
}

#[test]
fn words_under_a_grid_are_a_footer_unless_they_may_be_a_row() {
    let text = "3..2\n....\n.10.\nby Ann\n\nSecond\n3..2\n....\n.10.\nby Bob";
    let items = sheet::read(text.as_bytes(), layout("numbers"));
    let titles: Vec<_> = items.map(|item| item.unwrap().title).collect();
    assert_eq!(titles, [None, Some("Second".into())]);
    assert_all_read("masyu", &["-bb\n---\nby Ann"], &["2 3\n- b b\n- - -"]);
    assert_refused("masyu", "w.b\n...\nooo", "row 3, column 1: `o`");
    assert_refused("numbers", "1 - 2\n- - -\nNaN - NaN", "row 3, column 1: `NaN`");
}

#[test]
fn titles_lines_and_addresses_are_kept() {
    let link = "https://puzz.link/p?slither/2/2/bb";
    let text = format!("First\n{GRID}\nSecond: <{link}>\n\"3x2:b_c,1,0,1,1,1\"\n7x7#123\n");
    let items: Vec<_> = sheet::read(text.as_bytes(), layout("numbers")).flatten().collect();
    let places: Vec<_> = items.iter().map(|item| (item.line, item.title.as_deref())).collect();
    assert_eq!(places, [(2, Some("First")), (6, Some("Second")), (7, None), (8, None)]);
    assert_eq!(read("numbers", text), [GRID, link, "3x2:b_c,1,0,1,1,1", "7x7#123"]);
    let found = read("numbers", format!("https://example.org/puzzle\n{link}"));
    assert!(
        found[0].starts_with("line 1: `https://example.org/puzzle` is not") && found[1] == link
    );
}

#[test]
fn json_holds_texts() {
    let object = serde_json::json!({"status": "solved", "puzzle": GRID});
    let list = serde_json::to_string_pretty(&[&object, &object]).unwrap();
    assert_all_read("numbers", &[&format!("{object}\n{object}"), &list], &[GRID, GRID]);
    let file =
        "{\n\"data\": {\n\"z\": {\"problem\": \"1 1\\n3\"},\n\"a\": {\"problem\": \"1 1\\nq\"}}}";
    let items: Vec<_> = sheet::read(file.as_bytes(), layout("numbers")).collect();
    let [Ok(first), Err(second)] = &items[..] else { panic!("{items:?}") };
    assert_eq!((first.line, first.title.as_deref()), (3, Some("z")));
    assert!(second.to_string().starts_with("line 4: in `a`, row 1, column 1: `q`"));
}

#[test]
fn a_repeated_key_in_json_is_refused() {
    let twice = "{\"puzzle\": \"1 1\\n3\",\n \"puzzle\": \"1 1\\n4\"}";
    let named = r#"{"data": {"a": "1 1\n3", "a": "1 1\n4"}}"#;
    let cased = r#"{"puzzle": "1 1\n3", "Puzzle": "1 1\n4"}"#;
    for (text, message) in [
        (twice, "line 2: bad JSON at column 9: the object already has the key `puzzle`; keep one"),
        (named, "line 1: bad JSON at column 28: the object already has the key `a`; keep one"),
        (cased, "line 1: the object has the key `puzzle` twice, whatever the case; keep one"),
    ] {
        assert_eq!(read("numbers", text), [message]);
    }
}

#[test]
fn a_batch_streams_and_a_huge_size_is_refused_at_once() {
    struct Endless(std::iter::Cycle<std::str::Bytes<'static>>);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            buffer.fill_with(|| self.0.next().unwrap());
            Ok(buffer.len())
        }
    }
    let endless = |text: &'static str| Endless(text.bytes().cycle());
    let items = sheet::read(endless("1 3\n1 - 2\n"), layout("numbers"));
    assert_eq!(items.take(1000).flatten().last().unwrap().line, 1999);
    for start in ["9999 3\n", ""] {
        let source = start.as_bytes().chain(endless("1 - 2\n"));
        let bad = sheet::read(source, layout("numbers")).next().unwrap().unwrap_err();
        assert!(bad.message.contains("at most 200 rows"), "{bad}");
    }
}

/// A random puzzle in the collection's notation. A word's place in `words` is one of the `picks`.
pub fn random_text(genre: &str, words: &[&str], size: (usize, usize), picks: &[usize]) -> String {
    let ((rows, columns), layout) = (size, layout(genre));
    let mut picks = picks.iter().cycle();
    let mut line = |count: usize, words: &[&str]| {
        let words: Vec<_> = picks.by_ref().take(count).map(|at| words[at % words.len()]).collect();
        words.join(" ")
    };
    let mut lines = vec![format!("{rows} {columns}{}", layout.parameter.map_or("", |_| " 2"))];
    for Margin { border, has_lists } in layout.margins {
        let is_level = matches!(border, Border::Top | Border::Bottom);
        let (count, length) = if is_level { (columns, rows) } else { (rows, columns) };
        if has_lists {
            lines.extend((0..count).map(|at| line(1 + at % length.div_ceil(2), &["1", "2", "17"])));
        } else {
            lines.push(line(count, &["-", "0", "3", "20"]));
        }
    }
    if !layout.words.is_empty() {
        lines.extend((0..rows).map(|_| line(columns, words)));
    }
    if layout.has_regions {
        let region = |row: usize, column: usize| row / 2 * columns.div_ceil(3) + column / 3 + 1;
        lines.extend((0..rows).map(|row| {
            (0..columns).map(|column| region(row, column).to_string()).collect::<Vec<_>>().join(" ")
        }));
    }
    lines.join("\n")
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn what_is_written_reads_back(
        (genre, words) in prop::sample::select(&[
            ("numbers", "- - 0 1 2 12 ?"), ("masyu", "- w b 1 2"), ("yajilin", "- 2n ?e 10w x @"),
            ("akari", "- x 2"), ("kakuro", "0 - 3, ,17 4,5"), ("tents", "- x"), ("nonogram", ""),
            ("skyscrapers", ""), ("starbattle", ""), ("norinori", ""), ("heyawake", "- - 1 2"),
        ][..]),
        sizes in prop::collection::vec((1..7_usize, 1..7_usize), 1..4),
        picks in prop::collection::vec(0..100_usize, 1..40),
        gap in prop::sample::select(&["\n", "\n\n"][..]),
    ) {
        let words: Vec<&str> = words.split(' ').collect();
        let texts: Vec<_> = sizes.iter().map(|&size| random_text(genre, &words, size, &picks)).collect();
        prop_assert_eq!(read(genre, texts.join(gap)), texts);
    }

    #[test]
    fn no_text_panics_or_gives_more_puzzles_than_lines(
        genre in prop::sample::select(&["numbers", "kakuro", "tents", "nonogram", "starbattle", "heyawake"][..]),
        lines in prop::collection::vec(prop::sample::select(&[
            "", ",,,", "\t", "2 2", "2x3", "2 3 1", "0 0", "1 -", "1,,2", "1..", "---", "+-+", "|||", "| 1 | |", "#",
            "# # 1", "é # é é", "Title", "\"", "{", "[", "}", "{\"data\": [\"1\"]}", "3:a", "4, ,3", "x", "…",
        ][..]), 0..12),
    ) {
        prop_assert!(read(genre, lines.join("\n")).len() <= lines.len());
    }
}
