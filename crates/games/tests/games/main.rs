//! The shipped games against known facts, and the players and counts against small games.

mod audience;
mod balance;
mod chess;
mod counts;
mod equilibria;
mod faults;
mod gdl;
mod hidden;
mod move_lists;
mod othello_and_hex;
mod players;
mod solving;
mod tiles;

use knave_games::count::Counter;
use knave_games::{Advice, Budget, Player, Record, Rules, Standing};

const COUNTER: Counter = Counter { threads: 2, most_positions: 100_000 };

/// Take one to three; whoever takes the last wins. Multiples of four are lost.
const NIM: &str = "
    start(a-10).  turn(P-_, P).  other(a, b).  other(b, a).
    move(P-N, K, Q-M) :- other(P, Q), between(1, 3, K), M is N - K, M >= 0.
    over(P-0, [P-0, Q-1]) :- other(P, Q).";

/// A game in progress, with its rules.
struct Play {
    rules: Rules,
    record: Record,
}

impl Play {
    fn new(mut rules: Rules, position: &str) -> Play {
        let start =
            if position.is_empty() { rules.start() } else { rules.parse_position(position) };
        let record = Record::new(&mut rules, start.unwrap(), 1).unwrap();
        Play { rules, record }
    }

    fn moves(&mut self, moves: &str) -> &mut Play {
        for text in moves.split_whitespace() {
            self.record.play_text(&mut self.rules, text).unwrap();
        }
        self
    }

    fn advice(&mut self, player: &str, budget: Budget) -> Advice<Rules> {
        let player = Player::named(player, &mut self.rules).unwrap();
        self.record.advice(&mut self.rules, &player, budget).unwrap()
    }

    /// The move, and what is expected of it.
    fn best(&mut self, player: &str, budget: Budget) -> String {
        let advice = self.advice(player, budget);
        let text = self.rules.move_text(self.record.state(), &advice.step.action).unwrap();
        advice.forecast.map_or(text.clone(), |forecast| format!("{text}: {forecast}"))
    }

    fn position(&mut self) -> String {
        self.rules.position_text(self.record.state()).unwrap()
    }

    fn result(&self) -> Option<String> {
        let Standing::Ended(ending) = self.record.standing() else { return None };
        Some(ending.to_string())
    }
}

fn built_in(name: &str) -> Rules {
    Rules::built_in(name).unwrap()
}

fn own(text: &str) -> Rules {
    Rules::from_text("own.pl", text).unwrap()
}

fn depth(plies: u32) -> Budget {
    Budget { depth: Some(plies), ..Budget::default() }
}
