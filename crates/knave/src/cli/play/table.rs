//! A game and those who sit at it: what the board and the plain lines have in common.

use knave_games::{
    Advice, Audience, Budget, Error, Player, Ply, Record, Result, Rules, Scene, Side, Standing,
    State, Step,
};

/// What can be asked for, besides a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Undo,
    Hint,
    Restart,
    Quit,
}

impl Command {
    pub fn named(word: &str) -> Option<Command> {
        Some(match word.trim().to_lowercase().as_str() {
            "undo" | "u" => Command::Undo,
            "hint" | "h" | "?" => Command::Hint,
            "restart" | "r" => Command::Restart,
            "quit" | "exit" | "q" | "x" => Command::Quit,
            _ => return None,
        })
    }
}

pub struct Table {
    pub rules: Rules,
    pub record: Record,
    pub players: Vec<Player>,
    pub budget: Budget,
    start: State,
    /// The games that a restart put away, so that a slip of the finger can be undone.
    shelf: Vec<Record>,
    /// All the sides, in a game with secrets.
    sides: Vec<Side>,
    /// As of the last [`Table::look_round`].
    audience: Audience,
    /// The person who has said that the others are looking away.
    alone: Option<Side>,
}

impl Table {
    pub fn new(
        mut rules: Rules,
        start: State,
        record: Record,
        players: Vec<Player>,
        budget: Budget,
    ) -> Table {
        let sides = if rules.has_views() { record.roll_call(&mut rules) } else { Vec::new() };
        let (shelf, audience) = (Vec::new(), Audience::default());
        Table { rules, record, players, budget, start, shelf, sides, audience, alone: None }
    }

    /// Finds out who may see what. It must be called after a change, before anything is shown.
    pub fn look_round(&mut self) -> Result<()> {
        let people: Vec<_> = self.players.iter().map(|player| *player == Player::Human).collect();
        self.audience = Audience::of(&mut self.rules, &self.record, &self.sides, &people)?;
        self.alone.take_if(|side| self.audience.confidant() != Some(side));
        Ok(())
    }

    pub fn audience(&self) -> &Audience {
        &self.audience
    }

    /// What to say in place of the game, until one person has the screen to themselves.
    pub fn cover(&self) -> Option<String> {
        let side = self.audience.confidant().filter(|_| self.alone.is_none())?;
        Some(format!("Only {side} may see this: {}, look away.", listed(&self.audience.excluded)))
    }

    pub fn uncover(&mut self) {
        self.alone = self.audience.confidant().cloned();
    }

    /// Whether what is shown must be kept from some of the people.
    pub fn shows_secrets(&self) -> bool {
        self.audience.confidant().is_some()
    }

    pub fn scene(&mut self) -> Result<Scene> {
        self.audience.scene(&mut self.rules, &self.record)
    }

    pub fn position_text(&mut self) -> Result<String> {
        self.audience.position_text(&mut self.rules, &self.record)
    }

    pub fn log(&mut self, first: usize) -> Result<Vec<Ply>> {
        self.audience.log(&mut self.rules, &self.record, first)
    }

    fn mover(&self) -> Option<&Player> {
        let Standing::Turn(side) = self.record.standing() else { return None };
        Some(self.record.player(side, &self.players))
    }

    pub fn is_over(&self) -> bool {
        self.mover().is_none()
    }

    pub fn awaits_computer(&self) -> bool {
        self.mover().is_some_and(|player| *player != Player::Human)
    }

    /// The computer's move, or a hint for a human.
    pub fn advice(&mut self) -> Result<Advice<Rules>> {
        let player = self.mover().unwrap_or(&Player::Human).clone();
        self.record.advice(&mut self.rules, &player, self.budget)
    }

    pub fn hint_text(&mut self, advice: &Advice<Rules>) -> Result<String> {
        let (state, action) = (self.record.state(), &advice.step.action);
        let text = self.audience.move_name(&mut self.rules, state, action)?;
        let value = advice.forecast.map(|value| format!(" ({value})")).unwrap_or_default();
        Ok(format!("Hint: {text}{value}"))
    }

    pub fn play(&mut self, step: Step<Rules>) -> Result<()> {
        self.record.play(&mut self.rules, step)
    }

    /// Plays a line such as `1. e4 {sharp}`. It may have several moves if no computer plays.
    pub fn play_list(&mut self, text: &str) -> Result<()> {
        let record = self.record.continued(&mut self.rules, self.start.clone(), text)?;
        let has_computer = self.players.iter().any(|player| *player != Player::Human);
        if has_computer && record.moves_made() > self.record.moves_made() + 1 {
            return Err(Error::Refused("Against the computer, give one move a line.".to_owned()));
        }
        self.record = record;
        Ok(())
    }

    /// Says what it did.
    pub fn undo(&mut self) -> &'static str {
        if self.record.undo(&self.players) {
            "Your move was taken back."
        } else if let Some(record) = self.shelf.pop() {
            self.record = record;
            "Back to the game before the restart."
        } else {
            "There is nothing to undo."
        }
    }

    pub fn restart(&mut self) -> Result<&'static str> {
        let seed = self.record.seed().wrapping_add(1);
        let record = Record::new(&mut self.rules, self.start.clone(), seed)?;
        self.shelf.push(std::mem::replace(&mut self.record, record));
        Ok("A new game. Undo brings back the old one.")
    }

    /// The saved game, as words for a later command line, unless there is nothing to go on with.
    pub fn how_to_resume(&self) -> Option<String> {
        let moves = self.record.move_list();
        (!moves.is_empty() && !self.is_over()).then(|| {
            let (seed, moves) = (self.record.seed(), moves.replace('\'', r"'\''"));
            format!("To go on with this game, use --seed {seed} --moves '{moves}'")
        })
    }

    /// Whose turn it is, or the result.
    pub fn headline(&self) -> String {
        match self.record.standing() {
            Standing::Ended(ending) => format!("Game over: {ending}"),
            Standing::Turn(side) if side.to_string() == "you" => "Your move".to_owned(),
            Standing::Turn(side) => format!("{side} to move"),
            Standing::Chance => "chance to move".to_owned(),
        }
    }
}

/// What to say to those who may see the position, but not the move that is chosen.
pub fn look_away(scene: &Scene) -> Option<String> {
    let others = &scene.choice_is_kept_from;
    (!others.is_empty()).then(|| format!("This move is secret: {}, look away.", listed(others)))
}

fn listed(sides: &[Side]) -> String {
    sides.iter().map(Side::to_string).collect::<Vec<_>>().join(" and ")
}
