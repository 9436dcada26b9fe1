//! Drives the board with keys and clicks, and reads what it draws.

mod boards;
mod secrets;

use super::*;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use knave_games::{BoardPlace, Budget, Record, Spot};
use ratatui::backend::TestBackend;

struct Sitting<'a> {
    screen: Screen<'a>,
    terminal: Terminal<TestBackend>,
}

fn table(mut rules: Rules, players: &str, position: Option<&str>) -> Table {
    let start = match position {
        Some(text) => rules.parse_position(text).unwrap(),
        None => rules.start().unwrap(),
    };
    let players = players.split(',').map(|it| Player::named(it, &mut rules).unwrap()).collect();
    let record = Record::new(&mut rules, start.clone(), 1).unwrap();
    Table::new(rules, start, record, players, Budget::default())
}

fn game(name: &str, players: &str, position: Option<&str>) -> Table {
    table(Rules::built_in(name).unwrap(), players, position)
}

impl Sitting<'_> {
    fn at(table: &mut Table) -> Sitting<'_> {
        let terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
        let mut sitting = Sitting { screen: Screen::new(table, "game").unwrap(), terminal };
        sitting.text();
        sitting
    }

    fn text(&mut self) -> String {
        self.terminal.draw(|frame| self.screen.draw(frame)).unwrap();
        self.terminal.backend().to_string()
    }

    fn send(&mut self, event: Event) -> &mut Self {
        self.screen.step(&mut |_| Ok(Some(event.clone()))).unwrap();
        while self.screen.is_thinking() {
            self.screen.step(&mut wait).unwrap();
        }
        self.text();
        self
    }

    fn press(&mut self, codes: &[KeyCode]) -> &mut Self {
        codes.iter().fold(self, |sitting, &code| sitting.send(Event::Key(code.into())))
    }

    fn keys(&mut self, text: &str) -> &mut Self {
        let code = |it| if it == '\n' { KeyCode::Enter } else { KeyCode::Char(it) };
        self.press(&text.chars().map(code).collect::<Vec<_>>())
    }

    fn mouse(&mut self, kind: MouseEventKind, (column, row): (u16, u16)) -> &mut Self {
        self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
    }

    fn drag_between(&mut self, from: Spot, to: Spot) -> &mut Self {
        let [from, to] = [from, to].map(|spot| {
            let area = self.screen.targets.geometry.as_ref().unwrap().spots[&spot];
            (area.x + 1, area.y)
        });
        self.mouse(MouseEventKind::Down(MouseButton::Left), from);
        self.mouse(MouseEventKind::Up(MouseButton::Left), to)
    }

    fn drag(&mut self, from: (u16, u16), to: (u16, u16)) -> &mut Self {
        let [from, to] = [from, to].map(|(column, row)| Spot::Place(BoardPlace { column, row }));
        self.drag_between(from, to)
    }

    /// Clicks on the last place where some words are drawn.
    fn click_on(&mut self, words: &str) -> &mut Self {
        let text = self.text();
        let found =
            text.lines().zip(0..).filter_map(|(line, y)| Some((&line[..line.rfind(words)?], y)));
        let (before, y) = found.last().unwrap();
        // Each line of the text starts with a quotation mark.
        let at = (before.chars().count() as u16 - 1, y);
        self.mouse(MouseEventKind::Down(MouseButton::Left), at);
        self.mouse(MouseEventKind::Up(MouseButton::Left), at)
    }

    #[track_caller]
    fn hides(&mut self, words: &str) -> &mut Self {
        let text = self.text();
        assert!(!text.contains(words), "{words:?} in:\n{text}");
        self
    }

    fn click(&mut self, column: u16, row: u16) -> &mut Self {
        self.drag((column, row), (column, row))
    }

    #[track_caller]
    fn shows(&mut self, words: &str) -> &mut Self {
        let text = self.text();
        assert!(text.contains(words), "no {words:?} in:\n{text}");
        self
    }

    #[track_caller]
    fn has_played(&mut self, moves: &str) -> &mut Self {
        let plies = self.screen.table.record.plies().filter(|ply| ply.side.is_some());
        assert_eq!(plies.map(|ply| &*ply.text).collect::<Vec<_>>().join(" "), moves);
        self
    }
}

fn wait(time: Duration) -> io::Result<Option<Event>> {
    thread::sleep(time);
    Ok(None)
}

#[test]
fn tictactoe_is_won_by_digit_click_and_cursor() {
    let mut table = game("tictactoe", "human,first", None);
    let mut sitting = Sitting::at(&mut table);
    sitting.shows("x to move").shows("1 2 3 4 5 6 7 8 9");
    sitting.keys("5").has_played("5 1").shows("   O   │   ·   │   ·");
    sitting.keys("1").shows("`1` is not a legal move").keys("0").shows("`0` is not a legal move");
    sitting.click(2, 2).shows("no legal move there");
    sitting.mouse(MouseEventKind::Down(MouseButton::Left), (70, 20)).shows("off the board");
    sitting.click(1, 2).has_played("5 1 4 2");
    sitting.press(&[KeyCode::Up, KeyCode::Right, KeyCode::Right]).shows("[  ·  ]");
    sitting.keys("\n").has_played("5 1 4 2 6").shows("Game over: x wins");
    sitting.shows("*  X  *│*  X  *│[  X  ]").keys("9").shows("The game is over").keys("x");
    assert!(sitting.screen.has_quit);
}

#[test]
fn undo_hint_and_restart() {
    let mut table = game("tictactoe", "human,first", None);
    let mut sitting = Sitting::at(&mut table);
    sitting.keys("u").shows("nothing to undo");
    sitting.keys("54?").shows("Hint: 6 (win in 1 ply)").shows(">  ·  <");
    sitting.keys("u").has_played("5 1").keys("r").has_played("");
    sitting.keys("u").has_played("5 1");
}

#[test]
fn chess_is_played_by_drag_click_and_typing() {
    let mut table = game("chess", "human", None);
    let mut sitting = Sitting::at(&mut table);
    sitting.shows("♜    ♞    ♝    ♛    ♚").drag((6, 7), (6, 6)).has_played("f2f3");
    sitting.click(5, 2).shows("> ♟ <").shows("•").click(5, 5).shows("not a legal move");
    sitting.click(5, 2).click(5, 4).keys("g9\n").shows("`g9` is not a legal move");
    sitting.keys("g5").press(&[KeyCode::Backspace]).keys("4\nqh4\n");
    sitting.has_played("f2f3 e7e5 g2g4 d8h4").shows("Game over: black wins").shows("Checkmate");
    sitting.shows("black: Qh4#").shows("* ♔ *");
}

#[test]
fn a_promotion_asks_which_piece() {
    let mut table = game("chess", "human", Some("7k/P7/8/8/8/8/8/K7 w - - 0 1"));
    let mut sitting = Sitting::at(&mut table);
    sitting.drag((1, 2), (1, 1)).shows("1: ♕ a8=Q+  2: ♖ a8=R+  3: ♗ a8=B  4: ♘ a8=N").keys("9");
    sitting.has_played("").keys("4").has_played("a7a8n").shows("draw by insufficient material");
    sitting.keys("u").drag((1, 2), (1, 1)).click_on("♖").has_played("a7a8r");
}

#[test]
fn connect4_takes_digits_and_clicks_anywhere_in_a_column() {
    let mut table = game("connect4", "human", Some("111111"));
    let mut sitting = Sitting::at(&mut table);
    sitting.keys("1").shows("not a legal move").keys("8").has_played("");
    sitting.click(2, 1).keys("32323").click(2, 6).shows("Game over: red wins");
}

#[test]
fn tiles_slide_by_letters_and_arrows_and_undo_keeps_the_dice() {
    let mut table = game("2048", "human", Some("1024 1024 . . / . . . . / . . . . / . . . ."));
    let mut sitting = Sitting::at(&mut table);
    sitting.keys("w").shows("`w` is not a legal move").keys("a").shows("Score 2048. You made 2048");
    let state = sitting.screen.table.record.state().clone();
    sitting.keys("u").shows("Score 0").press(&[KeyCode::Left]).has_played("left");
    assert_eq!(*sitting.screen.table.record.state(), state);
}

#[test]
fn a_game_with_no_view_is_typed_and_its_moves_outrank_commands() {
    let rules = "start(a-3). turn(P-_, P). over(P-0, [P-0, Q-1]) :- other(P, Q).
                 move(P-N, remove(K), Q-M) :- other(P, Q), between(1, 2, K), M is N - K, M >= 0.
                 other(a, b). other(b, a).";
    let mut table = table(Rules::from_text("nim.pl", rules).unwrap(), "human,alphabeta", None);
    let mut sitting = Sitting::at(&mut table);
    sitting.shows("a-3").shows("^R restart").keys("remove(1)\n").shows("Game over: b wins");
}

#[test]
fn a_long_think_is_interrupted_but_not_by_a_move_typed_ahead() {
    let mut table = game("chess", "human,alphabeta", None);
    table.budget.depth = Some(50);
    let mut screen = Screen::new(&mut table, "chess").unwrap();
    let key = |letter| Event::Key(KeyCode::Char(letter).into());
    screen.act(Action::Play(screen.scene.choices[0].step.clone())).unwrap();
    let mut events = [key('e'), key('x')].into_iter();
    let undo = Event::Key(KeyEvent::new(KeyCode::Char('z'), KeyModifiers::CONTROL));
    screen.step(&mut |_| Ok(events.next().or_else(|| Some(undo.clone())))).unwrap();
    assert!(!screen.has_quit && screen.table.record.plies().len() == 0);

    screen.act(Action::Play(screen.scene.choices[0].step.clone())).unwrap();
    screen.step(&mut |_| Ok(Some(key('x')))).unwrap();
    assert!(screen.has_quit);
}

#[test]
fn any_size_of_window_is_drawn() {
    for name in knave_games::GAMES {
        is_drawn_at_any_size(&mut game(name, "human,first", None));
    }
}

fn is_drawn_at_any_size(table: &mut Table) {
    let mut sitting = Sitting::at(table);
    for (width, height) in [(1, 0), (1, 1), (7, 30), (200, 3), (29, 14), (200, 60)] {
        sitting.terminal.backend_mut().resize(width, height);
        sitting.text();
    }
    sitting.terminal.backend_mut().resize(90, 6);
    let picture = &sitting.screen.scene.picture;
    let fits = picture.board.is_none() && picture.hands.len() <= 2;
    sitting.shows(if fits { "  ?  " } else { "too small for the board" });
}
