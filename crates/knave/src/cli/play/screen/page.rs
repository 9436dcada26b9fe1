//! Lays out the screen: the board, a panel beside it, and below them the messages and keys.

use super::Screen;
use super::board::BoardView;
use super::controls::{Action, Targets};
use super::geometry::Geometry;
use super::moves::Moves;
use crate::cli::play::table::look_away;
use knave_games::{Choice, Gesture};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

/// The board gives way to leave the panel this much, unless it would then not fit at all.
const PANEL_WIDTH: u16 = 26;

impl Screen<'_> {
    pub fn draw(&mut self, frame: &mut Frame) {
        let [title, body, entry, message, keys] =
            Layout::vertical([Length(2), Fill(1), Length(1), Length(1), Length(1)])
                .areas(frame.area().inner(Margin::new(1, 0)));
        let headline = self.table.headline();
        let headline = if self.table.is_over() { headline.reversed() } else { headline.into() };
        let caption = self.scene.picture.caption.clone().unwrap_or_default();
        let parts = [self.title.dim(), "   ".into(), headline.bold(), "   ".into(), caption.into()];
        frame.render_widget(Line::from_iter(parts), title);

        self.targets = Targets::default();
        if let Some(notice) = self.table.cover() {
            frame.render_widget(Paragraph::new(notice).bold().wrap(Wrap { trim: true }), body);
            let ready = [("[ Ready ]".to_owned(), Action::Uncover)];
            self.draw_buttons(frame, entry, 1, ready);
            return frame.render_widget(Line::from("Tab ready   ^Z undo   x quit").dim(), keys);
        }
        let left = self.draw_position(frame, body).right() + 3;
        self.draw_panel(frame, Rect { x: left, width: body.right().saturating_sub(left), ..body });

        if !Moves(&self.scene).need_only_keys() && !self.is_thinking() {
            let line = Line::from(vec!["> ".dim(), Span::raw(&self.controls.typed)]);
            let column = entry.x + line.width().min(entry.width.into()) as u16;
            frame.set_cursor_position((column, entry.y));
            frame.render_widget(line, entry);
        }
        self.draw_message(frame, message);
        frame.render_widget(Line::from(self.keys()).dim(), keys);
    }

    fn draw_message(&mut self, frame: &mut Frame, area: Rect) {
        let words = match &self.controls.message {
            _ if self.is_thinking() => "Thinking…".to_owned(),
            none if none.is_empty() => look_away(&self.scene).unwrap_or_default(),
            message => message.clone(),
        };
        let line = Line::from(words).bold();
        let [_, rest] = Layout::horizontal([Length(line.width() as u16 + 2), Fill(1)]).areas(area);
        frame.render_widget(line, area);
        let button = |(key, choice): (u8, &Choice)| {
            let label = choice.label.iter().map(|it| format!("{} ", it.glyph)).collect::<String>();
            (format!("{key}: {label}{}", choice.name), Action::Play(choice.step.clone()))
        };
        let buttons: Vec<_> = (1..=9).zip(&self.controls.candidates).map(button).collect();
        self.draw_buttons(frame, rest, 2, buttons);
    }

    /// Draws the board and hands, or else the position as text, and gives the area that it took.
    fn draw_position(&mut self, frame: &mut Frame, body: Rect) -> Rect {
        let narrow = Rect { width: body.width.saturating_sub(PANEL_WIDTH), ..body };
        let picture = &self.scene.picture;
        let has_picture = picture.board.is_some() || !picture.hands.is_empty();
        let fit = |area| Geometry::fit(picture, area);
        // A full board of Go in 24 lines needs the blank one under the title.
        let taller = Rect { y: body.y.saturating_sub(1), height: body.height + 1, ..body };
        let areas = [narrow, body, taller.intersection(frame.area())];
        if has_picture && let Some(geometry) = areas.into_iter().find_map(fit) {
            BoardView::new(&self.scene, &self.controls, &geometry).draw(frame.buffer_mut());
            let mut area = geometry.extent;
            if picture.board.is_none() {
                // Or the panel would move whenever a card is dealt or played.
                area.width = area.width.max(narrow.width.min(body.width / 2));
            }
            self.targets.geometry = Some(geometry);
            return area;
        }
        let warning = has_picture.then_some("The window is too small for the board.");
        let lines = warning.into_iter().chain(self.position.lines()).map(Line::from);
        let area = Rect { width: body.width / 2, ..body };
        let text = Paragraph::new(lines.collect::<Vec<_>>()).wrap(Wrap { trim: false });
        frame.render_widget(text, area);
        area
    }

    /// Words that can be clicked, as many as fit, with a gap between them.
    fn draw_buttons(
        &mut self,
        frame: &mut Frame,
        area: Rect,
        gap: u16,
        buttons: impl IntoIterator<Item = (String, Action)>,
    ) {
        let (mut x, mut y) = (area.x, area.y);
        for (words, action) in buttons {
            let width = Span::raw(&words).width().min(area.width.into()) as u16;
            if x + width > area.right() {
                (x, y) = (area.x, y + 1);
            }
            if y >= area.bottom() || width == 0 {
                return;
            }
            let button = Rect::new(x, y, width, 1);
            frame.render_widget(words, button);
            self.targets.buttons.push((button, action));
            x += width + gap;
        }
    }

    fn draw_panel(&mut self, frame: &mut Frame, area: Rect) {
        let (record, players) = (&self.table.record, &self.table.players);
        let seats = record.sides().iter().map(|it| format!("{it}: {}", record.player(it, players)));
        let mut lines: Vec<Line> = seats.map(Line::from).collect();

        if !self.recent.is_empty() {
            lines.extend([Line::default(), Line::from("Last moves").dim()]);
        }
        lines.extend(self.recent.iter().map(|ply| match &ply.side {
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
        let button = |choice: &Choice| (choice.name.clone(), Action::Play(choice.step.clone()));
        let legal: Vec<_> = self.scene.choices.iter().filter(is_shown).map(button).collect();
        if !legal.is_empty() {
            lines.extend([Line::default(), Line::from("Legal moves").dim()]);
        }
        let [above, below] = Layout::vertical([Length(lines.len() as u16), Fill(1)]).areas(area);
        frame.render_widget(Paragraph::new(lines), above);
        self.draw_buttons(frame, below, 1, legal);
    }

    fn keys(&self) -> String {
        let gestures = || self.scene.choices.iter().flat_map(|choice| &choice.gestures);
        let can_point = gestures().any(|gesture| !matches!(gesture, Gesture::Key(_)));
        let mut letters: Vec<_> = gestures().filter_map(|it| Moves(&self.scene).key(it)).collect();
        letters.retain(|key| key.chars().count() == 1);
        let mut ways = Vec::new();
        if !Moves(&self.scene).need_only_keys() {
            ways.push("type".to_owned());
        } else if letters.iter().all(|key| key.starts_with(|it: char| it.is_ascii_digit())) {
            ways.extend((!letters.is_empty()).then(|| "digit".to_owned()));
        } else {
            ways.push(letters.join(" "));
        }
        ways.extend(can_point.then(|| "click".to_owned()));
        if Moves(&self.scene).use_arrows() {
            ways.push("arrows".to_owned());
        } else if can_point {
            ways.push("arrows+Enter".to_owned());
        }
        let key = |letter, chord| match Moves(&self.scene).claim(letter) {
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
