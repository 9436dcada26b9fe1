//! A report as one SVG picture: the verdict, and then a chart for each question.

use super::statistics::range;
use super::{Entry, Estimate, Length, Report};
use textwrap::core::display_width;

const WIDTH: f64 = 760.0;
const MARGIN: f64 = 24.0;
/// A chart lies between these, with names to its left and figures to its right.
const LEFT: f64 = 170.0;
const RIGHT: f64 = 540.0;
const ROW: f64 = 22.0;
/// The reader's font is unknown, so these counts of letters leave room for a wide one.
const LETTERS_A_LINE: usize = 96;
const LETTERS_A_NAME: usize = 17;
/// Of more first moves than this, only the best and the worst are drawn.
const MOST_MOVES: usize = 20;
const MOST_COLUMNS: u64 = 40;

const INK: &str = "#1f2933";
const GRID: &str = "#d5d9de";
const BLUE: &str = "#6ea8dc";
const GREY: &str = "#b8bfc7";
const END: &str = "text-anchor=\"end\"";
const TICK: &str = "text-anchor=\"middle\" font-size=\"11\"";

/// A picture that grows downwards.
struct Sheet {
    body: String,
    bottom: f64,
}

impl Report {
    pub fn svg(&self, game: &str) -> String {
        let mut sheet = Sheet { body: String::new(), bottom: MARGIN };
        let title = format!("Balance of {game}");
        sheet.paragraph(&title, 20, "bold");
        sheet.bottom += 6.0;
        self.verdict().iter().for_each(|line| sheet.paragraph(line, 13, "normal"));
        self.draw_charts(sheet, &title)
    }

    /// The picture without its heading and verdict, for a page that has those as text.
    pub fn charts(&self, game: &str) -> String {
        self.draw_charts(
            Sheet { body: String::new(), bottom: MARGIN },
            &format!("Balance of {game}"),
        )
    }

    fn draw_charts(&self, mut sheet: Sheet, title: &str) -> String {
        sheet.paragraph("Whiskers and brackets are 95% confidence intervals.", 13, "normal");

        let seats: Vec<_> = self.seats.entries.iter().collect();
        let others = [
            ("who starts", self.starter),
            ("draws", Some(self.draws).filter(|it| it.count > 0 || seats.len() > 1)),
            ("losses", Some(self.losses).filter(|it| it.count > 0)),
            ("unfinished", Some(self.unfinished).filter(|it| it.count > 0)),
        ];
        let others = others.into_iter().filter_map(|(name, share)| Some((name, share?.rate, GREY)));
        sheet.heading(&format!("Wins by seat, in {} games", self.seats.games));
        sheet.rates(win_rates(&seats).chain(others));
        if self.has_stakes {
            sheet.means("Mean score by seat", &seats);
        }

        if let Some(skill) = &self.skill {
            let players: Vec<_> = skill.entries.iter().collect();
            sheet.heading(&format!("Skill: wins by player, in {} games", skill.games));
            sheet.rates(win_rates(&players));
            if self.has_stakes {
                sheet.means("Skill: mean score by player", &players);
            }
        }

        if let Some(moves) = &self.first_moves {
            let mut ranked = moves.ranked();
            let mut heading = format!("Mean score after each first move, in {} games", moves.games);
            if ranked.len() > MOST_MOVES {
                heading += &format!(": the best and worst of {}", ranked.len());
                ranked.drain(MOST_MOVES / 2..ranked.len() - MOST_MOVES / 2);
            }
            sheet.means(&heading, &ranked);
        }

        let (mean, branching) = (self.length.mean.value, self.branching);
        sheet.heading(&format!(
            "Length: {mean:.1} moves on average, with {branching:.1} to choose from"
        ));
        sheet.histogram(&self.length);
        sheet.document(title)
    }
}

fn win_rates<'a>(entries: &[&'a Entry]) -> impl Iterator<Item = (&'a str, Estimate, &'static str)> {
    entries.iter().map(|entry| (entry.name.as_str(), entry.wins.rate, BLUE))
}

impl Sheet {
    fn paragraph(&mut self, text: &str, size: usize, weight: &str) {
        let style = format!("font-size=\"{size}\" font-weight=\"{weight}\"");
        for line in textwrap::wrap(text, LETTERS_A_LINE * 13 / size) {
            self.bottom += size as f64 * 1.45;
            self.text((MARGIN, self.bottom - 4.0), &style, &line);
        }
    }

    fn heading(&mut self, text: &str) {
        self.bottom += 20.0;
        self.paragraph(text, 14, "bold");
        self.bottom += 6.0;
    }

    fn rates<'a>(&mut self, rows: impl Iterator<Item = (&'a str, Estimate, &'static str)>) {
        let rows: Vec<_> = rows.collect();
        let across = |rate: f64| LEFT + rate * (RIGHT - LEFT);
        let ticks = (0..=4).map(|it| (across(f64::from(it) / 4.0), format!("{}%", it * 25)));
        self.grid(rows.len(), ticks);
        for (name, rate, colour) in rows {
            self.block((LEFT, self.bottom + 4.0), (across(rate.value) - LEFT, ROW - 8.0), colour);
            self.row(name, (across(rate.low), across(rate.high)), &rate.as_percentage());
        }
        self.bottom += ROW;
    }

    fn means(&mut self, heading: &str, entries: &[&Entry]) {
        let rows: Vec<_> = entries.iter().filter_map(|it| Some((it, it.mean_score?))).collect();
        if rows.is_empty() {
            return;
        }
        self.heading(heading);
        let ticks = ticks(range(rows.iter().flat_map(|(_, mean)| [mean.low, mean.high])));
        let (least, most) = range(ticks.iter().map(|it| it.0));
        let across = |score: f64| LEFT + (score - least) / (most - least) * (RIGHT - LEFT);
        self.grid(rows.len(), ticks.into_iter().map(|(score, label)| (across(score), label)));
        for (entry, mean) in rows {
            let (x, y) = (across(mean.value), self.bottom + ROW / 2.0);
            self.body +=
                &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"5\" fill=\"{BLUE}\"/>\n");
            self.row(&entry.name, (across(mean.low), across(mean.high)), &mean.as_number());
        }
        self.bottom += ROW;
    }

    fn histogram(&mut self, length: &Length) {
        const HEIGHT: f64 = 90.0;
        self.bottom += 10.0;
        let span = length.longest - length.shortest + 1;
        let step = span.div_ceil(MOST_COLUMNS);
        let mut columns = vec![0; span.div_ceil(step) as usize];
        for (moves, games) in &length.games {
            columns[((moves - length.shortest) / step) as usize] += games;
        }
        let tallest = columns.iter().copied().max().unwrap_or(1);
        let (width, base) = ((RIGHT - LEFT) / columns.len() as f64, self.bottom + HEIGHT);
        self.text((LEFT - 10.0, self.bottom + 4.0), END, &format!("{tallest} games"));
        self.line((LEFT, self.bottom), (RIGHT, self.bottom), GRID);
        self.line((LEFT, base), (RIGHT, base), GRID);
        for (index, &games) in columns.iter().enumerate() {
            let (x, height) = (LEFT + index as f64 * width, HEIGHT * games as f64 / tallest as f64);
            self.block((x + 1.0, base - height), (width - 2.0, height), BLUE);
            if index % columns.len().div_ceil(8) == 0 {
                let moves = length.shortest + index as u64 * step;
                // A column of several lengths starts at its label.
                let x = if step == 1 { x + width / 2.0 } else { x };
                self.text((x, base + 14.0), TICK, &moves.to_string());
            }
        }
        self.bottom = base + ROW;
    }

    /// Lines behind the next rows, with their labels below.
    fn grid(&mut self, rows: usize, ticks: impl Iterator<Item = (f64, String)>) {
        let base = self.bottom + rows as f64 * ROW;
        for (x, label) in ticks {
            self.line((x, self.bottom), (x, base), GRID);
            self.text((x, base + 14.0), TICK, &label);
        }
    }

    /// A name, a whisker and the figures.
    fn row(&mut self, name: &str, (low, high): (f64, f64), figures: &str) {
        let middle = self.bottom + ROW / 2.0;
        self.text((LEFT - 10.0, middle + 4.0), END, &shortened(name));
        self.line((low, middle), (high, middle), INK);
        for end in [low, high] {
            self.line((end, middle - 4.0), (end, middle + 4.0), INK);
        }
        self.text((RIGHT + 16.0, middle + 4.0), "", figures);
        self.bottom += ROW;
    }

    fn line(&mut self, (x1, y1): (f64, f64), (x2, y2): (f64, f64), colour: &str) {
        self.body +=
            &format!("<path d=\"M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}\" stroke=\"{colour}\"/>\n");
    }

    fn block(&mut self, (x, y): (f64, f64), (width, height): (f64, f64), colour: &str) {
        let size = format!("width=\"{width:.1}\" height=\"{height:.1}\"");
        self.body += &format!("<rect x=\"{x:.1}\" y=\"{y:.1}\" {size} fill=\"{colour}\"/>\n");
    }

    fn text(&mut self, (x, y): (f64, f64), style: &str, text: &str) {
        self.body += &format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {style}>{}</text>\n", escaped(text));
    }

    fn document(self, title: &str) -> String {
        let (body, height) = (self.body, (self.bottom + MARGIN).ceil());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
             viewBox=\"0 0 {WIDTH} {height}\" font-size=\"13\" fill=\"{INK}\" \
             font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\">\n\
             <title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n",
            escaped(title)
        )
    }
}

/// At least two round numbers that take in a range, with their labels.
fn ticks((low, high): (f64, f64)) -> Vec<(f64, String)> {
    let rough = if high > low { (high - low) / 5.0 } else { low.abs().max(1.0) };
    let exponent = rough.log10().floor();
    let steps = [1.0, 2.0, 5.0].map(|times| times * 10_f64.powf(exponent));
    let step = steps.into_iter().find(|&step| step >= rough).unwrap_or(2.0 * steps[2]);
    let digits = (-exponent).max(0.0) as usize;
    let first = (low / step).floor();
    let count = ((high / step).ceil() - first).clamp(1.0, 10.0) as u32;
    let values = (0..=count).map(|index| (first + f64::from(index)) * step + 0.0);
    values.map(|value| (value, format!("{value:.digits$}"))).collect()
}

fn shortened(name: &str) -> String {
    if display_width(name) <= LETTERS_A_NAME {
        return name.to_owned();
    }
    let start = textwrap::core::Word::from(name).break_apart(LETTERS_A_NAME - 1).next();
    format!("{}…", start.map_or("", |start| start.word))
}

/// All text reaches the picture through here. XML has no way to write some characters.
fn escaped(text: &str) -> String {
    let is_barred = |it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}');
    html_escape::encode_text(&text.replace(is_barred, "\u{fffd}")).into_owned()
}
