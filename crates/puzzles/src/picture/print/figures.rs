//! One picture as SVG elements, in the units of `paths`.
//!
//! Answers are a dark green, which prints as grey, and their text is lighter in weight than the clues'.

use super::markup::{BLACK, WHITE, element, placement};
use super::paths::{Point, arrow, cage, centre, circle, middle, pointer, square, through};
use crate::picture::tidy::Role;
use crate::picture::{Cell, Figure, Paper, Picture, Shape, Symbol, Tone};
use std::collections::BTreeSet;
use unicode_width::UnicodeWidthStr;

const ANSWER: &str = "#1d6b50";
const SHADE: &str = "#47705f";
const GREY: &str = "#cfcfcf";
const DARK_GREY: &str = "#777";
const HIGHLIGHT: &str = "#d62718";

/// The width of the frame, and of the clues' sides.
const THICK: i32 = 7;

type Attributes<'a> = [(&'static str, &'a str)];

/// The cells that a picture takes, with its margins and a little room for its frame.
pub struct Extent {
    pub first: Cell,
    pub last: Cell,
    pub rows: f64,
    pub columns: f64,
}

impl Extent {
    const EDGE: f64 = 0.1;

    pub fn of(picture: &Picture) -> Extent {
        let (mut first, mut last) = (Cell { row: 1, column: 1 }, picture.last());
        let cells = picture.figures().flat_map(|(figure, _)| match *figure {
            // A side of the grid needs no margin.
            Figure::Side(a, b) if picture.contains(a) || picture.contains(b) => Vec::new(),
            _ => figure.cells(),
        });
        for Cell { row, column } in cells.chain(picture.highlights.iter().copied()) {
            first = Cell { row: first.row.min(row), column: first.column.min(column) };
            last = Cell { row: last.row.max(row), column: last.column.max(column) };
        }
        let span = |first: i32, last: i32| f64::from(last - first + 1) + 2.0 * Extent::EDGE;
        let (rows, columns) = (span(first.row, last.row), span(first.column, last.column));
        Extent { first, last, rows, columns }
    }
}

/// From the bottom up.
#[derive(Clone, Copy)]
enum Layer {
    Ground,
    Paper,
    Lines,
    Shapes,
    /// So that a loop is seen to pass through its pearls.
    Links,
    /// Circles with text, at which links stop.
    Islands,
    Text,
}

#[derive(Default)]
struct Drawing {
    shapes: Vec<Shape>,
    /// Where text must be light.
    dark: BTreeSet<Cell>,
    written: BTreeSet<Cell>,
    enclosed: BTreeSet<Cell>,
}

/// Draws the picture with its upper left at `(x, y)`, and cells of the given size.
pub fn draw(picture: &Picture, extent: &Extent, (x, y): (f64, f64), cell: f64) -> String {
    let origin = |at: f64, first: i32| at + cell * (Extent::EDGE + 0.5 - f64::from(first));
    format!(
        "<g transform=\"translate({:.2} {:.2}) scale({:.6})\" text-anchor=\"middle\" \
         stroke-linejoin=\"round\" stroke-linecap=\"round\">\n{}</g>\n",
        origin(x, extent.first.column),
        origin(y, extent.first.row),
        cell / 100.0,
        shapes(picture).iter().map(element).collect::<String>()
    )
}

/// From the bottom up.
pub fn shapes(picture: &Picture) -> Vec<Shape> {
    let mut drawing = Drawing::default();
    for (figure, _) in picture.figures() {
        use Figure::*;
        if let Fill(cell)
        | Split(cell, ..)
        | Circle(cell, Tone::Black)
        | Square(cell, Tone::Black) = *figure
        {
            drawing.dark.insert(cell);
        }
        match *figure {
            Text(cell, _) => drawing.written.extend([cell]),
            Circle(cell, _) | Square(cell, _) => drawing.enclosed.extend([cell]),
            _ => {}
        }
    }
    for &cell in &picture.highlights {
        drawing.fill(Layer::Ground, &square(cell, 50), "#ffe9a8");
        drawing.stroke(Layer::Text, &square(cell, 45), HIGHLIGHT, 6, &[]);
    }
    drawing.paper(picture);
    for (figure, role) in picture.figures() {
        let start = drawing.shapes.len();
        drawing.figure(figure, role);
        if let Figure::Text(cell, _) | Figure::Symbol(cell, _) = *figure {
            drawing.shapes[start..].iter_mut().for_each(|shape| shape.cell = Some(cell));
        }
    }
    drawing.shapes.sort_by_key(|shape| shape.layer);
    drawing.shapes
}

impl Drawing {
    fn add(&mut self, layer: Layer, attributes: &[(&'static str, &str)], text: Option<&str>) {
        let attributes = attributes.iter().map(|&(name, value)| (name, value.into())).collect();
        let text = text.map(String::from);
        self.shapes.push(Shape { layer: layer as u8, attributes, text, cell: None });
    }

    fn fill(&mut self, layer: Layer, path: &str, colour: &str) {
        self.add(layer, &[("d", path), ("fill", colour)], None);
    }

    fn stroke(&mut self, layer: Layer, path: &str, colour: &str, width: i32, more: &Attributes) {
        let width = width.to_string();
        let line = [("d", path), ("fill", "none"), ("stroke", colour), ("stroke-width", &width)];
        self.add(layer, &[&line, more].concat(), None);
    }

    /// Centres text on a point, in type as large as `size` if that fits in `room`.
    fn label(&mut self, (x, y): Point, (size, room): (i32, i32), style: &Attributes, label: &str) {
        let size = f64::from(size).min(f64::from(room) / (0.58 * label.width() as f64));
        let place = placement((f64::from(x), f64::from(y) + 0.355 * size), size);
        self.add(Layer::Text, &[&[("transform", &*place)], style].concat(), Some(label));
    }

    fn paper(&mut self, picture: &Picture) {
        let Cell { row: rows, column: columns } = picture.last();
        let (width, height) = (100 * columns, 100 * rows);
        let floors = (1..rows).map(|row| format!("M50 {}h{width}", 100 * row + 50));
        let walls = (1..columns).map(|column| format!("M{} 50v{height}", 100 * column + 50));
        let rules: String = floors.chain(walls).collect();
        match picture.paper {
            Paper::Lines => self.stroke(Layer::Paper, &rules, "#333", 2, &[]),
            Paper::Dashes => {
                let dashes = [("stroke-dasharray", "8 12"), ("stroke-dashoffset", "4")];
                self.stroke(Layer::Paper, &rules, DARK_GREY, 2, &dashes);
            }
            Paper::Dots => {
                let corners = (0..=rows).flat_map(|y| (0..=columns).map(move |x| (x, y)));
                let dots = corners.map(|(x, y)| circle((100 * x + 50, 100 * y + 50), 7));
                return self.fill(Layer::Paper, &dots.collect::<String>(), BLACK);
            }
            Paper::Plain => return,
        }
        let frame = format!("M50 50h{width}v{height}H50z");
        self.stroke(Layer::Shapes, &frame, BLACK, THICK + 1, &[("stroke-linejoin", "miter")]);
    }

    fn figure(&mut self, figure: &Figure, role: Role) {
        let (ink, weight) = if role == Role::Clue { (BLACK, "bold") } else { (ANSWER, "normal") };
        let style = |colour| [("fill", colour), ("font-weight", weight)];
        let ink_in = |cell| if self.dark.contains(&cell) { WHITE } else { ink };
        match *figure {
            Figure::Text(cell, ref text) => {
                let room = if self.enclosed.contains(&cell) { (56, 66) } else { (62, 76) };
                let ((x, y), colour) = (centre(cell), ink_in(cell));
                if let Some((number, shift, path)) = pointer((x, y), text) {
                    self.label((x + shift.0, y + shift.1), (56, 56), &style(colour), number);
                    self.stroke(Layer::Text, &path, colour, 5, &[]);
                } else {
                    self.label((x, y), room, &style(colour), text);
                }
            }
            Figure::Fill(cell) => {
                let colour = if role == Role::Clue { BLACK } else { SHADE };
                self.fill(Layer::Ground, &square(cell, 50), colour);
            }
            Figure::Circle(cell, tone) if self.written.contains(&cell) && tone != Tone::Grey => {
                self.shape(Layer::Islands, &circle(centre(cell), 42), tone, ink);
            }
            Figure::Circle(cell, Tone::Grey) => {
                self.fill(Layer::Ground, &circle(centre(cell), 41), GREY)
            }
            Figure::Square(cell, Tone::Grey) => self.fill(Layer::Ground, &square(cell, 40), GREY),
            Figure::Circle(cell, tone) => {
                self.shape(Layer::Shapes, &circle(centre(cell), 34), tone, ink)
            }
            Figure::Square(cell, tone) => self.shape(Layer::Shapes, &square(cell, 38), tone, ink),
            Figure::Symbol(cell, symbol) => self.symbol(cell, symbol, ink_in(cell)),
            Figure::Split(cell, ref below, ref above) => {
                let (x, y) = centre(cell);
                self.fill(Layer::Ground, &square(cell, 50), ink);
                // Outlined, so that neighbours do not run together.
                let cut = format!("M{} {}l100 100{}", x - 50, y - 50, square(cell, 50));
                self.stroke(Layer::Lines, &cut, WHITE, 2, &[]);
                self.label((x - 19, y + 25), (36, 46), &style(WHITE), below);
                self.label((x + 20, y - 24), (36, 46), &style(WHITE), above);
            }
            Figure::Side(a, b) => {
                let ((x, y), (across, down)) = (middle(a, b), a.step_to(b));
                let ends = [-50, 50].map(|far| (x + far * across, y + far * down));
                let width = if role == Role::Clue { THICK } else { THICK + 3 };
                self.stroke(Layer::Lines, &through(ends), ink, width, &[]);
            }
            Figure::Link(a, b, lines) => {
                let (across, down) = a.step_to(b);
                let (offsets, width) = if lines > 1 { (&[-12, 12][..], 8) } else { (&[0][..], 9) };
                for offset in offsets {
                    let ends =
                        [a, b].map(centre).map(|(x, y)| (x + offset * across, y + offset * down));
                    self.stroke(Layer::Links, &through(ends), ink, width, &[]);
                }
            }
            Figure::Dot(a, b, tone) => {
                self.shape(Layer::Islands, &circle(middle(a, b), 12), tone, ink)
            }
            Figure::Letter(a, b, ref text) => {
                self.fill(Layer::Islands, &circle(middle(a, b), 19), WHITE);
                self.label(middle(a, b), (36, 44), &style(ink), text);
            }
            Figure::Cage(ref cells, ref text) => self.cage(cells, text, ink),
            Figure::Thermometer(ref cells) => {
                self.stroke(
                    Layer::Ground,
                    &through(cells.iter().copied().map(centre)),
                    GREY,
                    30,
                    &[],
                );
                self.fill(Layer::Ground, &circle(centre(cells[0]), 39), GREY);
            }
            Figure::Arrow(ref cells) => self.stroke(Layer::Paper, &arrow(cells), "#999", 5, &[]),
            Figure::Diagonal(a, b) => {
                let (down, across) = a.step_to(b);
                let ends =
                    [middle(a, a.moved((-down, -across))), middle(b, b.moved((down, across)))];
                self.stroke(Layer::Paper, &through(ends), "#aaa", 3, &[]);
            }
        }
    }

    fn shape(&mut self, layer: Layer, path: &str, tone: Tone, ink: &str) {
        let colour = match tone {
            Tone::White => WHITE,
            Tone::Grey => GREY,
            Tone::Black => ink,
        };
        self.fill(layer, path, colour);
        self.stroke(layer, path, ink, 4, &[]);
    }

    fn symbol(&mut self, cell: Cell, symbol: Symbol, ink: &str) {
        // Each has a solid part and a part in lines.
        let (solid, lines) = match symbol {
            Symbol::Star => ("M0-36 9-9H38L15 8 23 35 0 19-23 35-15 8-38-9H-9z".into(), ""),
            Symbol::Lamp => (
                circle((0, 0), 19),
                "M0-28v-9M0 28v9M-28 0h-9M28 0h9M20 20l6 6M-20 20l-6 6M20-20l6-6M-20-20l-6-6",
            ),
            Symbol::Tent => ("M0-28 34 30H12L0 2-12 30H-34z".into(), "M-36 30H36M-5-36 0-28 5-36"),
            Symbol::Tree => {
                let crown = [(0, -18), (-15, 2), (15, 2)].map(|point| circle(point, 18));
                (crown.concat(), "M-2 0V34H2V0M-12 35H12")
            }
            Symbol::Cross => (String::new(), "M-18-18 18 18M-18 18 18-18"),
            Symbol::Point => (circle((0, 0), 8), ""),
        };
        let (x, y) = centre(cell);
        let place = ("transform", &*format!("translate({x} {y})"));
        self.add(Layer::Islands, &[("d", &solid), ("fill", ink), place], None);
        self.stroke(Layer::Islands, lines, ink, 5, &[place]);
    }

    fn cage(&mut self, cells: &[Cell], label: &str, ink: &str) {
        self.stroke(Layer::Lines, &cage(cells), ink, 2, &[("stroke-dasharray", "5 7")]);
        if !label.is_empty() {
            let (x, y) = centre(cells[0]);
            let width = (16 * label.width() as i32).min(84);
            let patch = format!("M{} {}h{}v26h-{2}z", x - 45, y - 45, width + 4);
            self.fill(Layer::Shapes, &patch, WHITE);
            self.label((x - 43 + width / 2, y - 33), (24, width), &[("fill", ink)], label);
        }
    }
}
