//! The flags that change how text is read.

/// What text in double quotes or back quotes stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quotes {
    Codes,
    Chars,
    Atom,
    String,
}

#[derive(Clone, Copy, Debug)]
pub struct ReadOptions {
    pub double_quotes: Quotes,
    pub back_quotes: Quotes,
    /// Whether `\` starts an escape between quotes.
    pub character_escapes: bool,
    /// Whether the end of the text may stand for the full stop, as in `term_to_atom/2`.
    pub full_stop_optional: bool,
    /// Whether only a name that starts with `_` is a variable.
    pub var_prefix: bool,
    /// Whether `'.'(Head, Tail)` is a list.
    pub dotlists: bool,
    /// Whether to keep to ISO: an argument has a priority below 1000, comments do not nest, and
    /// the blanks after an escaped newline stay.
    pub iso: bool,
}

impl Default for ReadOptions {
    fn default() -> Self {
        ReadOptions {
            double_quotes: Quotes::String,
            back_quotes: Quotes::Codes,
            character_escapes: true,
            full_stop_optional: false,
            var_prefix: false,
            dotlists: false,
            iso: false,
        }
    }
}
