//! Nothing that is shown may depend on a secret.

use crate::{Play, own};
use knave_games::Audience;

/// `a` and then `b` each pick a square in secret. Every predicate of the view tells all that it gets.
const PICKS: &str = "
    start([]).  turn([], a).  turn([_], b).  turn([_, _], a).  over([_, _, _], [a-1, b-0]).
    move(Picks0, Pick, Picks) :- between(1, 3, Pick), append(Picks0, [Pick], Picks).
    player_view([], _, []).
    player_view([A|Rest], a, [A|Seen]) :- ( Rest = [_|Last] -> Seen = [hidden|Last] ; Seen = [] ).
    player_view([_|Rest], b, [hidden|Rest]).
    board(3, 1, lines).
    cell(Picks, Column-1, N) :- nth1(N, Picks, Column).
    board_highlight(Picks, Pick, red) :- member(Pick, Picks), integer(Pick).
    displayed_hand(Picks, all, Picks).
    state_caption(Picks, Picks).
    input(Picks, _, click(Pick)) :- member(Pick, Picks), integer(Pick).
    move_text(_, Pick, Pick).  move_text(Picks, _, Picks).
    move_display_name(Picks, Pick, Picks-Pick).
    move_picker_label(Picks, _, Picks).";

fn audience(Play { rules, record }: &mut Play, people: &[bool]) -> Audience {
    let sides = record.roll_call(rules);
    Audience::of(rules, record, &sides, people).unwrap()
}

/// All that can be shown after some moves.
fn shown(moves: &str, people: &[bool]) -> String {
    let mut play = Play::new(own(PICKS), "");
    let audience = audience(play.moves(moves), people);
    let Play { rules, record } = &mut play;
    let scene = audience.scene(rules, record).unwrap();
    let choices = scene.choices.iter().map(|it| (&it.name, &it.label, &it.spellings, &it.gestures));
    let log = audience.log(rules, record, 0).unwrap().into_iter().map(|ply| ply.text);
    let (choices, log): (Vec<_>, Vec<_>) = (choices.collect(), log.collect());
    let position = audience.position_text(rules, record).unwrap();
    format!("{:?} {:?} {choices:?} {log:?} {position}", scene.picture, scene.previous)
}

#[test]
fn games_that_differ_only_in_a_secret_are_shown_alike() {
    for (people, one, other) in [
        (&[false, true][..], "1", "2"),
        (&[false, true], "1 3", "2 3"),
        (&[false, true], "1 3 1", "2 3 1"),
        (&[true, false], "1 2", "1 3"),
        (&[true, false], "1 2 1", "1 3 1"),
        (&[true], "1", "2"),
        (&[true], "1 2", "1 3"),
    ] {
        assert_eq!(shown(one, people), shown(other, people), "{people:?}");
        assert_ne!(shown(one, &[false]), shown(other, &[false]));
    }
    assert_ne!(shown("1", &[true, false]), shown("2", &[true, false]));
}

#[test]
fn a_secret_move_from_a_shared_view_needs_a_warning_but_no_cover() {
    let mut play = Play::new(own(PICKS), "");
    let both = audience(&mut play, &[true]);
    let scene = both.scene(&mut play.rules, &play.record).unwrap();
    assert!(both.confidant().is_none() && scene.choice_is_kept_from[0].to_string() == "b");
    assert_eq!(audience(play.moves("1"), &[true]).confidant().unwrap().to_string(), "b");
}

#[test]
fn nothing_is_shown_while_either_of_two_sides_may_be_the_person() {
    let mut play = Play::new(
        own("start(0). turn(N, P) :- nth0(N, [a, b, c], P). move(N, go, M) :- M is N + 1.
             over(3, [a-0, b-0, c-0]). player_view(N, P, N-P)."),
        "",
    );
    assert!(audience(&mut play, &[false, false, true]).is_unknown());
    assert_eq!(
        audience(play.moves("go"), &[false, false, true]).viewer().unwrap().to_string(),
        "c"
    );
}

#[test]
fn a_move_with_no_rival_is_hidden_if_it_names_a_secret() {
    let rules = "start(s(0, [ace, 3], [], [])).  over(s(3, _, _, _), [a-0, b-0]).
                 turn(s(N, _, _, _), Player) :- nth0(N, [a, b, b], Player).
                 move(s(0, Deck, [], []), 3, s(1, Deck, [], [])).
                 move(s(1, [Card|Deck], [], []), draw(Card), s(2, Deck, [Card], [])).
                 move(s(2, Deck, [Card], []), lay(Card), s(3, Deck, [], [Card])).
                 player_view(s(N, _, Hand, Laid), Player, s(N, hidden, Seen, Laid)) :-
                     ( Player == b -> Seen = Hand ; Seen = hidden ).";
    for (people, log) in
        [([true, false], "3 (hidden) lay(ace)"), ([false, true], "3 draw(ace) lay(ace)")]
    {
        let mut play = Play::new(own(rules), "");
        let audience = audience(play.moves("3 draw(ace) lay(ace)"), &people);
        let plies = audience.log(&mut play.rules, &play.record, 0).unwrap();
        assert_eq!(plies.into_iter().map(|ply| ply.text).collect::<Vec<_>>().join(" "), log);
    }
}
