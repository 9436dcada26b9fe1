//! What one person, or two, are shown of a game with secrets.

use super::*;

#[test]
fn one_person_sees_only_their_card_until_the_showdown() {
    let mut table = game("kuhn", "first,human", Some("K Q:"));
    let mut sitting = Sitting::at(&mut table);
    sitting.shows("Thinking").shows("│ Q │").hides("K");
    sitting.screen.step(&mut wait).unwrap();
    sitting.shows("first: bet").shows("│ ? │").hides("K");
    sitting.click_on("fold").shows("Game over: first wins").hides("K");
    sitting.keys("uc").shows("Game over: first wins").shows("│ K │");
}

#[test]
fn two_people_change_places_behind_a_cover() {
    let mut table = game("kuhn", "human", Some("K Q:"));
    let mut sitting = Sitting::at(&mut table);
    sitting.shows("Only first may see this: second, look away.").hides("K").hides("Q");
    sitting
        .keys("b\n ?")
        .has_played("")
        .hides("K")
        .press(&[KeyCode::Tab])
        .shows("│ K │")
        .hides("Q");
    sitting.keys("b").shows("Only second may").hides("K").hides("Q").hides("call");
    sitting.click_on("Ready").shows("│ Q │").hides("K");
    sitting.keys("u").shows("Only first may").hides("K").press(&[KeyCode::Tab]).keys("b");
    sitting.press(&[KeyCode::Tab]).keys("c").shows("│ K │").shows("│ Q │");
}

#[test]
fn rules_that_hide_nothing_have_no_cover() {
    let rules = format!("{} player_view(S, _, S).", knave_games::source("tictactoe").unwrap());
    let mut open = table(Rules::from_text("a.pl", &rules).unwrap(), "human", None);
    let mut sitting = Sitting::at(&mut open);
    sitting.hides("look away").keys("5").hides("look away").keys("1").shows("x: 5").shows("o: 1");
    let mut open = table(Rules::from_text("a.pl", &rules).unwrap(), "first,human", None);
    Sitting::at(&mut open).shows("Thinking").shows("┼");
}
