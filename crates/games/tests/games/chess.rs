use crate::{COUNTER, Play, built_in, depth};

fn chess(fen: &str) -> Play {
    Play::new(built_in("chess"), fen)
}

/// The positions and counts are the Chess Programming Wiki's "Perft Results".
#[test]
fn perft_matches_the_published_counts() {
    for (fen, plies, count) in [
        ("", 3, 8902),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 3, 97862),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 4, 43238),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 3, 9467),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 3, 62379),
    ] {
        let Play { mut rules, record } = chess(fen);
        assert_eq!(COUNTER.sequences(&mut rules, record.state(), plies).unwrap(), count, "{fen}");
    }
}

#[test]
fn counts_ignore_draw_rules_and_counters() {
    let Play { mut rules, record } = chess("7k/8/8/8/8/8/8/K7 w - - 100 90");
    assert_eq!(COUNTER.sequences(&mut rules, record.state(), 2).unwrap(), 9);
    let start = rules.start().unwrap();
    assert_eq!(COUNTER.positions(&mut rules, &start, 3).unwrap(), 5362);
}

#[test]
fn moves_are_typed_in_either_notation() {
    let mut play = chess("");
    play.moves("e4 Nf6 e5 d7d5");
    assert_eq!(play.position(), "rnbqkb1r/ppp1pppp/5n2/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq d6 0 3");
    play.moves("exd6 e6 dxc7 Be7 cxb8=N O-O nf3 Rxb8 d3 Bb4+");
    assert_eq!(play.position(), "1rbq1rk1/pp3ppp/4pn2/8/1b6/3P1N2/PPP2PPP/RNBQKB1R w KQ - 1 8");
    let refusal = play.record.play_text(&mut play.rules, "Nd2").unwrap_err();
    assert_eq!(refusal.to_string(), "`Nd2` could be any of: f3d2 b1d2");
    assert_eq!(play.moves("Nbd2").record.plies().last().unwrap().text, "b1d2");
}

#[test]
fn case_tells_a_pawn_from_a_bishop() {
    for (typed, made) in [("bxc3", "b2c3"), ("Bxc3", "d2c3")] {
        let mut play = chess("7k/8/8/8/8/2n5/1P1B4/7K w - - 0 1");
        assert_eq!(play.moves(typed).record.plies().last().unwrap().text, made);
    }
}

/// The move that some typing makes, or why it makes none.
fn typed(fen: &str, text: &str) -> String {
    let Play { mut rules, mut record } = chess(fen);
    let played = record.play_text(&mut rules, text);
    played.map_or_else(|refusal| refusal.to_string(), |()| record.move_list())
}

#[test]
fn a_pawn_and_a_bishop_never_stand_in_for_each_other() {
    let pawn = "rnbqkbnr/pppppppp/8/8/8/2n5/1P6/4K3 w kq - 0 1";
    let only_move = "7k/8/8/8/8/2n5/PPP5/RKR5 w - - 0 1";
    let bishop = "7k/8/8/8/8/2n5/3B4/7K w - - 0 1";
    for (fen, texts) in [
        (pawn, &["Bxc3", "Bc3", "B2c3", "Bxc3!", "BXC3", "♗xc3", "Bb3"][..]),
        (only_move, &["Bxc3", "Bc3+"]),
        (bishop, &["bxc3", "bc3", "b2c3", "B2C3", "BXC3"]),
    ] {
        for text in texts {
            assert!(typed(fen, text).contains("is not a legal move"), "{text} in {fen}");
        }
    }
    assert!(typed(pawn, "Bxc3").ends_with("did you mean `bxc3`?"));
    assert_eq!([typed(only_move, "bxc3"), typed(bishop, "B2c3")], ["b2c3", "d2c3"]);
}

#[test]
fn a_move_has_all_its_usual_spellings() {
    let fen = "r3k3/1P6/8/3pP3/8/8/3B4/R3K1NR w Q d6 0 1";
    for (made, texts) in [
        ("g1f3", "Nf3 nf3 NF3 ♘f3 ♞f3 Ngf3 Ng1-f3 g1-f3 G1F3 Nf3!? Nf3+"),
        ("e1c1", "O-O-O 0-0-0 o-o-o OOO 0–0–0"),
        ("e5d6", "exd6 ed6 e5xd6 exd6e.p. exd6ep EXD6 e×d6"),
        ("e5e6", "e6 E6 e5-e6"),
        ("d2g5", "Bg5 bg5"),
        ("b7a8q", "bxa8=Q bxa8Q bxa8=q bxa8=♕ bxa8(Q) bxa8/Q b7a8Q bxa8=Q+"),
        ("b7b8b", "b8=B b8b b7b8B"),
    ] {
        texts.split(' ').for_each(|text| assert_eq!(typed(fen, text), made, "{text}"));
    }
    for text in ["Nxf3", "d6", "Kc1", "O-O", "e6e.p.", "e6=Q", "a8=Q", "Nhf3"] {
        assert!(typed(fen, text).contains("is not a legal move"), "{text}");
    }
    assert!(typed(fen, "b8").contains("could be any of: b7b8q b7b8r b7b8b b7b8n"));
}

#[test]
fn every_way_to_end() {
    for (fen, moves, result) in [
        ("", "f3 e5 g4 Qh4#", Some("black wins")),
        ("7k/8/8/6Q1/8/8/8/K7 w - - 0 1", "Qg6", Some("draw")),
        ("", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1", None),
        ("", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", Some("draw by repetition")),
        // The first time, White could still castle.
        ("7k/8/8/8/8/8/8/R3K3 w Q - 0 1", "Ra2 Kg8 Ra1 Kh8 Ra2 Kg8 Ra1 Kh8", None),
        ("7k/8/6K1/8/8/8/8/R7 w - - 98 80", "Ra2", None),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra2", Some("draw by the fifty-move rule")),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra8", Some("white wins")),
        ("7k/8/8/8/8/8/r7/KN6 w - - 0 1", "Kxa2", Some("draw by insufficient material")),
        ("5b1k/8/8/8/8/8/8/K1B5 w - - 0 1", "", Some("draw by insufficient material")),
        ("4b2k/8/8/8/8/8/8/K1B5 w - - 0 1", "", None),
        ("7k/8/8/8/8/8/8/KNN5 w - - 0 1", "", None),
    ] {
        assert_eq!(chess(fen).moves(moves).result().as_deref(), result, "{fen} {moves}");
    }
}

#[test]
fn a_bad_fen_is_explained() {
    let mut rules = built_in("chess");
    for (fen, reason) in [
        ("", "4 to 6 fields"),
        ("7k/8/8/8/8/8/K7 w - - 0 1", "8 ranks, and this has 7"),
        ("7k/8/8/8/8/8/9/K7 w - - 0 1", "rank 2 of the FEN has 9 squares"),
        ("7k/8/8/8/8/8/8/K6X w - - 0 1", "`X`, which is not a piece"),
        ("7k/8/8/8/8/8/8/K7 white - - 0 1", "w or b, not `white`"),
        ("7k/8/8/8/8/8/8/K7 w KK - 0 1", "some of KQkq"),
        ("7k/8/8/8/8/8/8/K7 w - e9 0 1", "a square, not `e9`"),
        ("7k/8/8/8/8/8/8/K7 w - - -1 1", "halfmove clock"),
        ("8/8/8/8/8/8/8/K7 w - - 0 1", "black has 0 kings"),
        ("P6k/8/8/8/8/8/8/K7 w - - 0 1", "a pawn stands on a8"),
        ("R6k/8/8/8/8/8/8/K7 w - - 0 1", "black is in check, but white is to move"),
        ("7k/8/8/8/8/8/8/K7 w Q - 0 1", "castling right Q"),
        ("7k/8/8/8/8/8/8/K7 w - e6 0 1", "no black pawn has just passed e6"),
    ] {
        let message = rules.parse_position(fen).unwrap_err().to_string();
        assert!(message.contains(reason) && message.contains(fen), "{message}");
    }
    assert_eq!(chess(" 7k/8/8/8/8/8/8/KR6  b - -").position(), "7k/8/8/8/8/8/8/KR6 b - - 0 1");
}

#[test]
fn search_finds_the_quickest_mate() {
    // The problem attributed to Paul Morphy.
    let mut play = chess("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1");
    assert_eq!(play.best("alphabeta", depth(3)), "a1a6: win in 3 plies");
    assert_eq!(play.advice("alphabeta", depth(9)).sequel.len(), 2);
    assert!(play.moves("Ra6").best("alphabeta", depth(9)).ends_with("loss in 2 plies"));
}

#[test]
fn search_sees_a_recapture_beyond_its_depth() {
    let mut play = chess("6k1/8/4p3/3p4/p7/8/8/3Q2K1 w - - 0 1");
    assert!(play.best("alphabeta", depth(1)).starts_with("d1a4"));
    let mut play = chess("6k1/8/4p3/3r4/n7/8/8/3Q2K1 w - - 0 1");
    assert!(play.best("alphabeta", depth(1)).starts_with("d1a4"));
}

#[test]
fn a_lost_side_takes_the_third_repetition() {
    let mut play = chess("1q4k1/8/8/8/8/8/8/6NK b - - 0 1");
    play.moves("Kf8 Nf3 Kg8 Ng1 Kf8 Nf3 Kg8");
    assert_eq!(play.best("alphabeta", depth(2)), "f3g1: about 0");
}

#[test]
fn people_are_shown_standard_algebraic_notation() {
    for (position, moves, names) in [
        ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", "e1g1 e1c1 a1a8 e1e2", "O-O O-O-O Rxa8+ Ke2"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1", "e5d6 e5e6", "exd6 e6"),
        ("1n5k/P5pp/8/8/8/8/8/K7 w - - 0 1", "a7b8q a7a8n", "axb8=Q# a8=N"),
        ("8/7k/8/8/Q2Q4/8/8/Q3K3 w - - 0 1", "a1d1 d4d1 a4d1", "Q1d1 Qdd1 Qa4d1"),
        // The other knight is pinned.
        ("4r2k/8/8/8/8/8/4N3/1N2K3 w - - 0 1", "b1c3", "Nc3"),
    ] {
        let Play { mut rules, record } = Play::new(crate::built_in("chess"), position);
        let choices = record.choices(&mut rules).unwrap();
        for (text, name) in moves.split(' ').zip(names.split(' ')) {
            let action = &knave_games::Choice::named(&choices, text).unwrap().step.action;
            assert_eq!(rules.move_name(record.state(), action).unwrap(), name);
            assert_eq!(knave_games::Choice::named(&choices, name).unwrap().text, text);
        }
    }
}
