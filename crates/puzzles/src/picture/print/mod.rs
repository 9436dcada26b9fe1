//! Plates laid out on paper, as SVG. Lengths here are in millimetres.

mod figures;
mod markup;
mod paths;

use super::{Picture, Plate, Scene};
use figures::Extent;
use markup::{Prose, document, text};
use std::cmp::Reverse;
use std::collections::HashSet;

/// A4, with its height rounded up to a whole CSS pixel. Browsers do that, so pages of exactly 297 mm
/// would creep up their sheets.
const PAGE: (f64, f64) = (210.0, 297.127);
const MARGIN: f64 = 16.0;
/// Between plates.
const GAP: f64 = 8.0;
/// With its border, a single plate fits the part of an A4 or a Letter page that printers reach.
const SINGLE: (f64, f64) = (174.0, 240.0);
const BORDER: f64 = 6.0;

/// How the plates of one part of a booklet are set.
struct Style {
    title_size: f64,
    /// A page takes fewer plates rather than have cells smaller than this.
    least_cell: f64,
    most_cell: f64,
    /// The ways to divide a page, as plates across and down.
    divisions: &'static [(usize, usize)],
}

const PUZZLES: Style = Style {
    title_size: 4.2,
    least_cell: 7.0,
    most_cell: 12.0,
    divisions: &[(1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 4)],
};
const ANSWERS: Style = Style {
    title_size: 3.0,
    least_cell: 2.6,
    most_cell: 4.2,
    divisions: &[(1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 4), (4, 5)],
};

/// A plate that is ready to be set.
struct Entry<'a> {
    title: String,
    notes: Vec<&'a str>,
    picture: Picture,
    extent: Extent,
}

/// An entry fitted to some room: its title, then its picture, then its notes.
struct Setting<'a> {
    entry: &'a Entry<'a>,
    title: Prose,
    notes: Prose,
    cell: f64,
}

impl<'a> Entry<'a> {
    fn new(title: String, notes: Vec<&'a str>, picture: &Picture) -> Entry<'a> {
        let picture = picture.tidied();
        Entry { title, notes, extent: Extent::of(&picture), picture }
    }

    fn set(&self, style: &Style, (width, height): (f64, f64)) -> Setting<'_> {
        let title = Prose::new(&[&self.title], style.title_size, true, (width, height / 5.0));
        let notes = Prose::new(&self.notes, 3.2, false, (width, height / 2.0));
        let mut setting = Setting { entry: self, title, notes, cell: 0.0 };
        let tallest = (height - setting.height()) / self.extent.rows;
        setting.cell = style.most_cell.min(width / self.extent.columns).min(tallest);
        setting
    }
}

impl Setting<'_> {
    fn picture_top(&self) -> f64 {
        self.title.height() * 1.15
    }

    fn notes_top(&self) -> f64 {
        self.picture_top() + self.cell * self.entry.extent.rows + self.notes.height().min(2.5)
    }

    fn width(&self) -> f64 {
        self.cell * self.entry.extent.columns
    }

    fn height(&self) -> f64 {
        self.notes_top() + self.notes.height()
    }

    fn draw(&self, (x, y): (f64, f64)) -> String {
        let Entry { picture, extent, .. } = self.entry;
        self.title.draw((x, y))
            + &figures::draw(picture, extent, (x, y + self.picture_top()), self.cell)
            + &self.notes.draw((x, y + self.notes_top()))
    }
}

pub fn scene(picture: &Picture) -> Scene {
    let picture = picture.tidied();
    let Extent { first, last, .. } = Extent::of(&picture);
    Scene { first, last, shapes: figures::shapes(&picture) }
}

pub fn single(plate: &Plate) -> String {
    let notes = plate.notes.iter().map(String::as_str).collect();
    let entry = Entry::new(plate.title.clone(), notes, &plate.picture);
    // The words are as wide as the picture, unless that would make a thin column of them.
    let least = if plate.title.is_empty() && plate.notes.is_empty() { 0.0 } else { 80.0 };
    let width = entry.set(&PUZZLES, SINGLE).width().max(least);
    let setting = entry.set(&PUZZLES, (width, SINGLE.1));
    let size = (width + 2.0 * BORDER, setting.height() + 2.0 * BORDER);
    document(&plate.title, size, &setting.draw((BORDER, BORDER)))
}

pub fn booklet(title: &str, plates: &[Plate]) -> String {
    fn notes(plate: &Plate) -> impl Iterator<Item = &str> {
        plate.notes.iter().map(String::as_str)
    }
    let sets = plates.iter().map(|plate| notes(plate).collect::<HashSet<_>>());
    let shared = sets.reduce(|shared, set| &shared & &set).unwrap_or_default();
    let front: Vec<_> =
        plates.iter().take(1).flat_map(notes).filter(|note| shared.contains(note)).collect();
    let (mut puzzles, mut answers) = (Vec::new(), Vec::new());
    for (number, plate) in (1..).zip(plates) {
        let title = format!("{number}. {}", plate.title);
        let own = notes(plate).filter(|note| !shared.contains(note)).collect();
        puzzles.push(Entry::new(title.clone(), own, &plate.picture.unsolved()));
        answers.push(Entry::new(title, Vec::new(), &plate.picture));
    }
    let mut all = pages(title, &front, &puzzles, &PUZZLES);
    if !answers.is_empty() {
        all.extend(pages("Answers", &[], &answers, &ANSWERS));
    }
    // A browser cuts a long picture into sheets, which without margins are exactly these pages.
    let mut body =
        format!("<style>@page {{ size: {}mm {}mm; margin: 0 }}</style>\n", PAGE.0, PAGE.1);
    for (index, page) in all.iter().enumerate() {
        let foot = (PAGE.0 / 2.0, PAGE.1 - 10.0);
        let number = text(foot, 3.2, "text-anchor=\"middle\"", &(index + 1).to_string());
        let top = index as f64 * PAGE.1;
        body += &format!(
            "<g class=\"page\" transform=\"translate(0 {top:.3})\">\n{page}{number}</g>\n"
        );
    }
    document(title, (PAGE.0, all.len() as f64 * PAGE.1), &body)
}

/// One part of a booklet. Its first page has a large heading and the notes, and the rest a small one.
fn pages(heading: &str, notes: &[&str], mut entries: &[Entry], style: &Style) -> Vec<String> {
    let width = PAGE.0 - 2.0 * MARGIN;
    let mut pages = Vec::new();
    while pages.is_empty() || !entries.is_empty() {
        let (size, notes) = if pages.is_empty() { (7.5, notes) } else { (3.6, &[][..]) };
        let heading = Prose::new(&[heading], size, true, (width, 24.0));
        let notes = Prose::new(notes, 3.5, false, (width, 100.0));
        let rule = MARGIN + heading.height();
        let mut page = heading.draw((MARGIN, MARGIN)) + &notes.draw((MARGIN, rule + 3.0));
        page += &format!(
            "<path d=\"M{MARGIN} {rule:.2}h{width}\" stroke=\"#000\" stroke-width=\".3\"/>\n"
        );
        let top = rule + notes.height() + 6.0;
        let (across, room, settings) = divide(entries, style, (width, PAGE.1 - MARGIN - top));
        let height = settings.iter().map(Setting::height).fold(0.0, f64::max);
        for (index, setting) in settings.iter().enumerate() {
            let (row, column) = ((index / across) as f64, (index % across) as f64);
            let used = setting.width().max(setting.title.width()).max(setting.notes.width());
            let x = MARGIN + column * (room + GAP) + (room - used) / 2.0;
            page += &setting.draw((x, top + row * (height + GAP)));
        }
        entries = &entries[settings.len()..];
        pages.push(page);
    }
    pages
}

/// Sets as many of the entries as fit well in the room, as large as that many can be. Also gives how
/// many go across, and the width that each has.
fn divide<'a>(
    entries: &'a [Entry],
    style: &Style,
    (width, height): (f64, f64),
) -> (usize, f64, Vec<Setting<'a>>) {
    let share = |length: f64, parts: usize| (length + GAP) / parts as f64 - GAP;
    let ways = style.divisions.iter().map(|&(across, down)| {
        let room = (share(width, across), share(height, down));
        let settings = entries.iter().take(across * down).map(|entry| entry.set(style, room));
        let fitting = settings.take_while(|s| s.cell >= style.least_cell || across * down == 1);
        (across, room.0, fitting.collect::<Vec<_>>())
    });
    ways.min_by_key(|(.., settings)| Reverse(settings.len())).unwrap_or_default()
}
