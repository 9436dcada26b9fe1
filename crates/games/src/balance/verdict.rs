//! What a report shows, in plain words. A difference is claimed only when luck is ruled out.

use super::{Contest, Entry, Estimate, Gap, Report};
use crate::players::{Player, Strategy};

impl Estimate {
    /// A rate, as in `58.5% (55.4 to 61.5)`.
    pub fn as_percentage(self) -> String {
        let [value, low, high] = [self.value, self.low, self.high].map(|rate| 100.0 * rate);
        format!("{value:.1}% ({low:.1} to {high:.1})")
    }

    /// As in `0.30 (0.24 to 0.35)`, with the digits that the interval calls for.
    pub fn as_number(self) -> String {
        let [value, low, high] = [self.value, self.low, self.high].map(|it| self.rounded(it));
        format!("{value} ({low} to {high})")
    }

    fn rounded(self, number: f64) -> String {
        let width = self.high - self.low;
        let digits = if width > 0.0 { (2.0 - width.log10()).clamp(0.0, 12.0) as usize } else { 2 };
        let text = format!("{number:.digits$}");
        let zero = text.strip_prefix('-').filter(|it| it.trim_matches(['0', '.']).is_empty());
        zero.unwrap_or(&text).to_owned()
    }
}

impl Report {
    /// A few sentences, of which the first says whether the game is fair.
    pub fn verdict(&self) -> Vec<String> {
        let mut lines = self.about_seats();
        match self.random_moves {
            0 => {}
            1 => lines.push("The first move was random, so that games differ.".to_owned()),
            moves => {
                lines.push(format!("The first {moves} moves were random, so that games differ."))
            }
        }
        let starter = self.starter.map(|share| share.rate.as_percentage());
        lines.extend(starter.map(|rate| format!("Whoever starts wins {rate} of games.")));
        if self.players.len() > 1 && self.seats.entries.len() > 1 {
            lines.push("Unequal players can hide what a seat is worth: try equal ones.".to_owned());
        }
        if self.draws.rate.low > 0.5 {
            lines.push(format!("Most games are drawn: {}.", percent(self.draws.rate.value)));
        }
        if self.unfinished.count > 0 {
            let rate = percent(self.unfinished.rate.value);
            lines.push(format!("{rate} of games did not end, and have no winner or score."));
        }
        lines.extend(self.about_skill());
        lines.extend(self.about_first_moves());
        lines
    }

    /// As in `mcts:1000 players`.
    fn between(&self) -> String {
        match &self.players[..] {
            [player] => format!("{player} players"),
            players => players.iter().map(|it| it.to_string()).collect::<Vec<_>>().join(" and "),
        }
    }

    fn about_seats(&self) -> Vec<String> {
        let (seats, between) = (&self.seats, self.between());
        let Some(wins) = seats.by_wins else {
            let alone = |it: &Entry| {
                let score = it.mean_score.filter(|_| self.has_stakes);
                let score =
                    score.map(|it| format!(", and the mean score is {}", it.rounded(it.value)));
                let (rate, score) = (percent(it.wins.rate.value), score.unwrap_or_default());
                format!("For {between}, {rate} of games are won{score}.")
            };
            return seats.entries.iter().map(alone).collect();
        };
        let score = seats.by_score.filter(|_| self.has_stakes);
        let about_score = score.map(|gap| {
            let (leader, trailer) = seats.names(gap);
            if gap.is_clear {
                return format!("{leader} has the advantage in score: {}", seats.scores(gap));
            }
            let most = gap.size.rounded(gap.size.high);
            format!(
                "no seat is clearly ahead in score: {leader} may lead {trailer} by up to {most}"
            )
        });
        let (leader, trailer) = seats.names(wins);
        let about_wins = if wins.is_clear {
            format!("{leader} has the advantage in wins: {}", seats.wins(wins))
        } else {
            let most = percent(wins.size.high);
            format!("no seat is clearly ahead in wins: {leader} may lead {trailer} by up to {most}")
        };
        let findings = about_score.into_iter().chain([about_wins]);
        findings.map(|finding| format!("Between {between}, {finding}.")).collect()
    }

    fn about_skill(&self) -> Option<String> {
        let Some(skill) = &self.skill else {
            let advice = "Skill was not measured, since thinking is slow in so large a game: \
                          name two players to compare.";
            return Some(advice.to_owned());
        };
        let (gap, finding) = match skill.by_score {
            Some(gap) if self.has_stakes => (gap, skill.scores(gap)),
            _ => skill.by_wins.map(|gap| (gap, skill.wins(gap)))?,
        };
        let (leader, trailer) = skill.names(gap);
        let [ahead, behind] = [gap.leader, gap.trailer].map(|index| &self.rivals[index]);
        let sentence = if !gap.is_clear {
            format!("Skill does not show: neither of {leader} and {trailer} is clearly better.")
        } else if thinks_more(behind, ahead) {
            format!("Thinking did not help: {leader} is ahead, as {finding}.")
        } else if is_thoughtless(ahead) {
            format!("The way of playing matters: {leader} is ahead, as {finding}.")
        } else {
            return Some(format!("Skill pays: {leader} is ahead, as {finding}."));
        };
        let doubt = " But scores have no fixed total, so good play may help the other side too.";
        Some(sentence + if self.has_fixed_total { "" } else { doubt })
    }

    fn about_first_moves(&self) -> Option<String> {
        let moves = self.first_moves.as_ref()?;
        if self.first_moves_vary {
            let reason = "First moves cannot be compared, since chance decides which are legal: \
                          each one's score includes the luck of having it.";
            return Some(reason.to_owned());
        }
        let gap = moves.by_score?;
        let (best, worst) = moves.names(gap);
        Some(if gap.is_clear {
            format!(
                "The first move matters: {best} scored best, and is clearly better than {worst}, \
                 which scored worst."
            )
        } else {
            format!("No first move is clearly better than another in {} games.", moves.games)
        })
    }
}

fn is_thoughtless(player: &Player) -> bool {
    matches!(player, Player::Strategy(Strategy::Random | Strategy::First))
}

/// Only if their names show it.
fn thinks_more(one: &Player, other: &Player) -> bool {
    match (one, other) {
        (Player::Budgeted(kind, more), Player::Budgeted(same, less)) if kind == same => {
            less.nodes.is_some() && more.nodes > less.nodes
                || less.depth.is_some() && more.depth > less.depth
                || less.time.is_some() && more.time > less.time
        }
        _ => is_thoughtless(other) && !is_thoughtless(one),
    }
}

impl Contest {
    fn names(&self, gap: Gap) -> (&str, &str) {
        (&self.entries[gap.leader].name, &self.entries[gap.trailer].name)
    }

    fn wins(&self, gap: Gap) -> String {
        let entries = [gap.leader, gap.trailer].map(|index| &self.entries[index]);
        let [ahead, behind] = entries.map(|entry| percent(entry.wins_by_seat));
        let has_several = entries.iter().any(|it| it.wins_by_seat < it.wins.rate.value);
        let unit = if has_several { " for each seat that it holds" } else { "" };
        format!("it wins {ahead} of games{unit}, and {} {behind}", self.names(gap).1)
    }

    fn scores(&self, gap: Gap) -> String {
        let [ahead, behind] = [gap.leader, gap.trailer].map(|index| {
            self.entries[index].mean_score.map(|it| it.rounded(it.value)).unwrap_or_default()
        });
        format!("it averages {ahead}, and {} {behind}", self.names(gap).1)
    }
}

fn percent(rate: f64) -> String {
    format!("{:.1}%", 100.0 * rate)
}
