//! 2048. The expected slides and sums come from running the original game's code.

use crate::{Play, built_in};
use knave_api::Query;
use knave_games::{Game, Record};

#[test]
fn every_row_slides_as_in_the_original() {
    static SUMS: Query<(), (i64, i64)> = Query::new(
        &[],
        "findall(_Tile, (_Tile = 0 ; between(1, 15, _Rank), _Tile is 2^_Rank), _Tiles),
         aggregate_all(count-sum(_Points),
                       (member(_A, _Tiles), member(_B, _Tiles),
                        member(_C, _Tiles), member(_D, _Tiles),
                        slide([_A,_B,_C,_D], _Row, _Points), _Row \\== [_A,_B,_C,_D]),
                       Changed-Total)",
    );
    assert_eq!(built_in("2048").engine().all(&SUMS, &()).unwrap(), [(21_210, 100_660_224)]);
}

#[test]
fn the_board_slides_four_ways() {
    let mut rules = built_in("2048");
    let state = rules.parse_position("2 2 4 4 / 2 . 4 . / 2 8 . 4 / 2 8 8 4").unwrap();
    let found = rules.steps(&state).unwrap().into_iter().map(|step| {
        let score = rules.caption(&step.next).unwrap().unwrap();
        format!("{}: {}, {score}", step.action, rules.position_text(&step.next).unwrap())
    });
    let expected = [
        "left: 4 8 . . / 2 4 . . / 2 8 4 . / 2 16 4 ., Score 28",
        "up: 4 2 8 8 / 4 16 8 4 / . . . . / . . . ., Score 40",
        "right: . . 4 8 / . . 2 4 / . 2 8 4 / . 2 16 4, Score 28",
        "down: . . . . / . . . . / 4 2 8 4 / 4 16 8 8, Score 40",
    ];
    assert_eq!(found.collect::<Vec<_>>(), expected);
}

#[test]
fn a_game_starts_with_two_tiles_and_one_in_ten_is_a_four() {
    let mut rules = built_in("2048");
    let start = rules.start().unwrap();
    let mut fours = 0;
    for seed in 0..1000 {
        let record = Record::new(&mut rules, start.clone(), seed).unwrap();
        assert_eq!(record.plies().len(), 2);
        fours += record.plies().filter(|ply| ply.text.starts_with('4')).count();
    }
    assert!((160..240).contains(&fours), "{fours}");
}

#[test]
fn a_stuck_board_is_won_only_with_2048() {
    let result = |corner| {
        let position = format!("{corner} 4 2 4 / 4 2 4 2 / 2 4 2 4 / 4 2 4 2");
        Play::new(built_in("2048"), &position).result()
    };
    assert_eq!(result("4"), None);
    assert_eq!(result("1024").unwrap(), "lost, with a score of 0");
    assert_eq!(result("2048").unwrap(), "won, with a score of 0");
}
