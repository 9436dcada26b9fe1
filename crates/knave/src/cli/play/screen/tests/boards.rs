//! Boards that have no squares, and hands of cards.

use super::*;
use KeyCode::{Down, Enter, Left, Right, Up};

/// Stones go on any free place of some board.
fn placing(board: &str) -> Table {
    let rules = format!(
        "start([]). turn(_, a). over([_, _, _, _], [a-1]). input(_, P, click(P)).
         move(Stones, P, [P|Stones]) :- place(P), \\+ memberchk(P, Stones).
         cell(Stones, P, x) :- memberchk(P, Stones). {board}"
    );
    table(Rules::from_text("placing.pl", &rules).unwrap(), "human", None)
}

#[test]
fn hexagons_have_borders_and_take_clicks_arrows_and_names() {
    let mut table = game("hex", "human", Some("a1 b1 a2 b2 a3 b3 a4 b4 a5 b5"));
    let mut sitting = Sitting::at(&mut table);
    sitting.shows("1 ◆ │ ● │ ◆ │ · │").shows("●   ●   ●   ●   ●   ●   ●");
    sitting.click(1, 6).press(&[Up, Down, Right, Enter]).keys("a7\n").has_played("a6 e5 a7");
    sitting.shows("Game over: red wins").shows("7 ◆ │*●*│");
    sitting.terminal.backend_mut().resize(80, 16);
    sitting.shows("5 ◆  *●*  ◆   ·   ·  [◆]");
}

#[test]
fn a_board_for_go_fits_a_small_window() {
    let mut table =
        placing("board(19, 19, points). place(C-R) :- between(1, 19, R), between(1, 19, C).");
    is_drawn_at_any_size(&mut table);
    let mut sitting = Sitting::at(&mut table);
    sitting.shows("19 ┌─┬─┬").shows("g h j k").click(2, 1).click(3, 1).click(19, 19);
    sitting.has_played("2-1 3-1 19-19").shows("┌─x─x─┬");
}

#[test]
fn a_graph_on_a_fine_grid_is_scaled_and_the_arrows_reach_its_points() {
    let mut table = placing(
        "board(100, 100, graph). place(P) :- member(P, [1-1, 100-1, 50-60, 90-100]).
         board_line(1-1, 100-1). board_line(1-1, 50-60). board_point(90-100).",
    );
    is_drawn_at_any_size(&mut table);
    let mut sitting = Sitting::at(&mut table);
    sitting.shows("+─────").shows("╲").press(&[Up, Enter, Down, Enter, Up, Up, Left, Enter]);
    sitting.click(100, 1).has_played("50-60 90-100 1-1 100-1");
}

#[test]
fn a_card_is_clicked_or_dragged_to_a_square() {
    let rules = "start([ace, two, ten]). turn(_, a). over([], [a-1]).
                 move(Cards, Card, Left) :- select(Card, Cards, Left).
                 displayed_hand(_, deck, [hidden]). displayed_hand(Cards, own, Cards).
                 input(Cards, Card, Gesture) :- nth1(N, Cards, Card), way(card(own, N), Gesture).";
    let card = |index| Spot::Card { hand: 1, index };
    let with =
        |more| table(Rules::from_text("a.pl", &format!("{rules} {more}")).unwrap(), "human", None);

    let mut table = with("way(Card, click(Card)).");
    is_drawn_at_any_size(&mut table);
    let mut sitting = Sitting::at(&mut table);
    sitting.shows("deck │  ?  │").shows("own  │(ace)│").click_on("?  │").has_played("");
    sitting.drag_between(card(1), card(1)).press(&[Down, Right, Enter]).has_played("two ten");
    sitting.click_on("ace").shows("Game over");

    let mut table = with("way(Card, drag(Card, 2-1)). board(2, 1, lines). cell(_, 1-1, x).");
    let square = Spot::Place(BoardPlace { column: 2, row: 1 });
    Sitting::at(&mut table).drag_between(card(2), square).has_played("ten");
}
