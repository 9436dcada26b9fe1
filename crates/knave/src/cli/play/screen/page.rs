//! Lays out the screen: the board, a panel beside it, and below them the messages and keys.

use super::Screen;
use super::board::BoardView;
use super::geometry::Geometry;
use knave_games::{Choice, Gesture};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

/// The board gives way to leave the panel this much, unless it would then not fit at all.
const PANEL_WIDTH: u16 = 26;
const RECENT_MOVES: usize = 6;

impl Screen<'_> {
    pub fn draw(&mut self, frame: &mut Frame) {
        let [title, body, entry, message, keys] =
            Layout::vertical([Length(2), Fill(1), Length(1), Length(1), Length(1)])
                .areas(frame.area().inner(Margin::new(1, 0)));
        let headline = self.table.headline();
        let headline = if self.table.is_over() { headline.reversed() } else { headline.into() };
        let caption = self.scene.caption.clone().unwrap_or_default();
        let parts = [self.title.dim(), "   ".into(), headline.bold(), "   ".into(), caption.into()];
        frame.render_widget(Line::from_iter(parts), title);

        let left = self.draw_position(frame, body).right() + 3;
        let panel = Rect { x: left, width: body.right().saturating_sub(left), ..body };
        frame.render_widget(Paragraph::new(self.panel()).wrap(Wrap { trim: true }), panel);

        if !self.scene.needs_only_keys() && !self.is_thinking() {
            let line = Line::from(vec!["> ".dim(), Span::raw(&self.controls.typed)]);
            let column = entry.x + line.width().min(entry.width.into()) as u16;
            frame.set_cursor_position((column, entry.y));
            frame.render_widget(line, entry);
        }
        let words = if self.is_thinking() { "Thinking…" } else { &self.controls.message };
        frame.render_widget(Line::from(words).bold(), message);
        frame.render_widget(Line::from(self.keys()).dim(), keys);
    }

    /// Draws the board, or without one the position as text, and gives the area that it took.
    fn draw_position(&mut self, frame: &mut Frame, body: Rect) -> Rect {
        let narrow = Rect { width: body.width.saturating_sub(PANEL_WIDTH), ..body };
        let fit = |board| Geometry::fit(board, narrow).or_else(|| Geometry::fit(board, body));
        self.geometry = self.scene.board.as_ref().and_then(fit);
        if let (Some(board), Some(geometry)) = (&self.scene.board, self.geometry) {
            let view = BoardView { board, scene: &self.scene, controls: &self.controls, geometry };
            view.draw(frame.buffer_mut());
            return geometry.with_labels();
        }
        let warning = self.scene.board.as_ref().map(|_| "The window is too small for the board.");
        let lines = warning.into_iter().chain(self.scene.position.lines()).map(Line::from);
        let area = Rect { width: body.width / 2, ..body };
        let text = Paragraph::new(lines.collect::<Vec<_>>()).wrap(Wrap { trim: false });
        frame.render_widget(text, area);
        area
    }

    fn panel(&self) -> Vec<Line<'_>> {
        let (record, players) = (&self.table.record, &self.table.players);
        let seats = record.sides().iter().map(|it| format!("{it}: {}", record.player(it, players)));
        let mut lines: Vec<Line> = seats.map(Line::from).collect();

        let recent: Vec<_> = record.plies().rev().take(RECENT_MOVES).collect();
        if !recent.is_empty() {
            lines.extend([Line::default(), Line::from("Last moves").dim()]);
        }
        lines.extend(recent.iter().rev().map(|ply| match &ply.side {
            Some(side) => Line::from(format!("{side}: {}", ply.text)),
            None => Line::from(format!("chance: {}", ply.text)).dim(),
        }));

        let is_shown = |choice: &&Choice| {
            let starts_at = |held| {
                choice
                    .gestures
                    .iter()
                    .any(|it| matches!(*it, Gesture::Drag(from, _) if from == held))
            };
            self.controls.held.is_none_or(starts_at)
        };
        let legal: Vec<_> =
            self.scene.choices.iter().filter(is_shown).map(|it| &*it.text).collect();
        if !legal.is_empty() {
            lines.extend([
                Line::default(),
                Line::from("Legal moves").dim(),
                legal.join(" ").into(),
            ]);
        }
        lines
    }

    fn keys(&self) -> String {
        let gestures = || self.scene.choices.iter().flat_map(|choice| &choice.gestures);
        let can_point = gestures().any(|gesture| !matches!(gesture, Gesture::Key(_)));
        let mut letters: Vec<_> = gestures().filter_map(|it| self.scene.key(it)).collect();
        letters.retain(|key| key.chars().count() == 1);
        let mut ways = Vec::new();
        if !self.scene.needs_only_keys() {
            ways.push("type".to_owned());
        } else if letters.iter().all(|key| key.starts_with(|it: char| it.is_ascii_digit())) {
            ways.extend((!letters.is_empty()).then(|| "digit".to_owned()));
        } else {
            ways.push(letters.join(" "));
        }
        ways.extend(can_point.then(|| "click".to_owned()));
        if self.scene.uses_arrows() {
            ways.push("arrows".to_owned());
        } else if can_point {
            ways.push("arrows+Enter".to_owned());
        }
        let key = |letter, chord| match self.scene.claims(letter) {
            true => format!("^{chord}"),
            false => letter.to_string(),
        };
        let commands = format!(
            "{} undo   ? hint   {} restart   {} quit",
            key('u', 'Z'),
            key('r', 'R'),
            key('x', 'C')
        );
        if ways.is_empty() { commands } else { format!("{commands}   move: {}", ways.join(", ")) }
    }
}
