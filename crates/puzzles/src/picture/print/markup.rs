//! The pieces of SVG that hold text. All of a user's text reaches the document through here.

use crate::picture::Shape;
use crate::picture::tidy::printable;
use unicode_width::UnicodeWidthStr;

pub const BLACK: &str = "#000";
pub const WHITE: &str = "#fff";

pub fn escaped(text: &str) -> String {
    html_escape::encode_text(&printable(text)).into_owned()
}

/// A line of text, with its baseline at `y`.
pub fn text(baseline: (f64, f64), size: f64, attributes: &str, text: &str) -> String {
    let place = placement(baseline, size);
    format!("<text transform=\"{place}\" {attributes}>{}</text>\n", escaped(text))
}

/// The transform of text. Renderers space very small letters unevenly, even when they are then enlarged.
pub fn placement((x, y): (f64, f64), size: f64) -> String {
    format!("translate({x:.2} {y:.2}) scale({:.5})", size / 100.0)
}

pub fn element(shape: &Shape) -> String {
    let attribute = |(name, value): &(&str, String)| format!(" {name}=\"{value}\"");
    let attributes: String = shape.attributes.iter().map(attribute).collect();
    match &shape.text {
        Some(text) => format!("<text{attributes}>{}</text>\n", escaped(text)),
        None => format!("<path{attributes}/>\n"),
    }
}

/// A whole document. Its units are millimetres.
pub fn document(title: &str, (width, height): (f64, f64), body: &str) -> String {
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.1}mm\" height=\"{height:.3}mm\" \
         viewBox=\"0 0 {width:.1} {height:.3}\" font-size=\"100\" \
         font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\">\n\
         <title>{}</title>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"{WHITE}\"/>\n\
         {body}</svg>\n",
        escaped(title)
    )
}

/// Paragraphs, wrapped to a width.
pub struct Prose {
    lines: Vec<String>,
    size: f64,
    is_bold: bool,
    /// The width of a letter.
    letter: f64,
}

impl Prose {
    const LEADING: f64 = 1.4;

    /// The type is smaller than `size` if that is the only way to fit the room.
    pub fn new(paragraphs: &[&str], size: f64, is_bold: bool, room: (f64, f64)) -> Prose {
        // The reader's font is unknown, so this is a generous mean width of a letter.
        let letter = size * if is_bold { 0.6 } else { 0.52 };
        let columns = (room.0 / letter) as usize;
        let written = paragraphs.iter().map(|text| printable(text)).filter(|text| !text.is_empty());
        let wrap = |text: String| -> Vec<String> {
            textwrap::wrap(&text, columns).into_iter().map(String::from).collect()
        };
        let prose = Prose { lines: written.flat_map(wrap).collect(), size, is_bold, letter };
        if prose.height() <= room.1 {
            return prose;
        }
        Prose::new(paragraphs, size * 0.85, is_bold, room)
    }

    pub fn width(&self) -> f64 {
        self.lines.iter().map(|line| line.width()).max().unwrap_or(0) as f64 * self.letter
    }

    pub fn height(&self) -> f64 {
        self.lines.len() as f64 * self.size * Prose::LEADING
    }

    pub fn draw(&self, (x, top): (f64, f64)) -> String {
        let weight = if self.is_bold { "font-weight=\"bold\"" } else { "font-weight=\"normal\"" };
        let baseline = |index| top + self.size * (1.0 + index as f64 * Prose::LEADING);
        let lines = self.lines.iter().enumerate();
        lines.map(|(index, line)| text((x, baseline(index)), self.size, weight, line)).collect()
    }
}
