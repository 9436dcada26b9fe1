//! A game as a list of moves: as knave saves one, or as people paste one, in the manner of PGN.
//!
//! A game may spell its moves with any characters. So a word is first tried as a move, and only if
//! it does not even look like one can it be a number, a comment, a variation, a tag or a result.

use crate::error::{Error, Result};
use crate::record::{Record, Standing};
use crate::rules::{Choice, Rules, State, excerpt};

/// The tag in which PGN gives the first position. Any game's own notation will do.
const POSITION_TAG: &str = "FEN";
/// The values of the tag `Variant` that ask for no other rules.
const USUAL_VARIANTS: [&str; 5] = ["", "standard", "normal", "classical", "from position"];
const RESULTS: [&str; 6] = ["1-0", "0-1", "1/2-1/2", "½-½", "0.5-0.5", "*"];
/// Who stands better. `!` and `?` are of a move, and may be joined to it.
const VERDICTS: [&str; 15] =
    ["=", "+-", "-+", "+=", "=+", "+/-", "-/+", "+/=", "=/+", "±", "∓", "⩲", "⩱", "∞", "□"];
/// A move that had not been played before.
const NOVELTIES: [&str; 2] = ["N", "TN"];
/// These end a move without a space.
const STOPS: [char; 6] = ['{', '(', ';', '$', ',', '*'];

impl Record {
    /// The game that a list of moves leads to.
    pub fn from_move_list(
        rules: &mut Rules,
        start: State,
        seed: u64,
        text: &str,
    ) -> Result<Record> {
        let record = Record::new(rules, start.clone(), seed)?;
        let mut reader = Reader::new(rules, start, record);
        reader.read(text).map_err(|error| match error {
            Error::Refused(why) => {
                Error::Refused(format!("move {} of --moves: {why}", reader.moves + 1))
            }
            fault => fault,
        })?;
        Ok(reader.record)
    }

    /// This game, which began at `start`, after a list of more moves.
    pub fn continued(&self, rules: &mut Rules, start: State, text: &str) -> Result<Record> {
        let mut reader = Reader::new(rules, start, self.clone());
        reader.read(text).map(|()| reader.record)
    }

    /// How many moves the players have made.
    pub fn moves_made(&self) -> usize {
        self.plies().filter(|ply| ply.side.is_some()).count()
    }

    /// The players' moves, from which [`Record::from_move_list`] and the seed make this game again.
    pub fn move_list(&self) -> String {
        let tag = self.set_up.iter().map(|position| format!("[{POSITION_TAG} \"{position}\"]"));
        let moves = self.plies().filter(|ply| ply.side.is_some());
        let moves = moves.map(|ply| ply.text.split_whitespace().collect());
        tag.chain(moves).collect::<Vec<String>>().join(" ")
    }
}

struct Reader<'a> {
    rules: &'a mut Rules,
    start: State,
    record: Record,
    /// The legal moves, or once the game has ended the last that there were.
    choices: Vec<Choice>,
    /// The last move, and how it was written.
    last: Option<(Choice, String)>,
    moves: usize,
    /// Whether a move has come since the last move number.
    follows_move: bool,
    /// Whether the result has been read.
    is_closed: bool,
}

impl<'a> Reader<'a> {
    fn new(rules: &'a mut Rules, start: State, record: Record) -> Self {
        let moves = record.moves_made();
        Reader {
            rules,
            start,
            record,
            choices: Vec::new(),
            last: None,
            moves,
            follows_move: false,
            is_closed: false,
        }
    }

    fn read(&mut self, text: &str) -> Result<()> {
        let mut rest = text.trim_start_matches('\u{feff}').trim();
        if !rest.is_empty() {
            self.look_ahead()?;
        }
        while !rest.is_empty() {
            let before = text[..text.trim_end().len() - rest.len()].chars().next_back();
            rest = rest[self.item(rest, before)?..].trim_start();
        }
        Ok(())
    }

    /// Takes what `text` starts with, and gives its length.
    fn item(&mut self, text: &str, before: Option<char>) -> Result<usize> {
        let word = self.first_word(text);
        let unpunctuated = word.strip_suffix(',').unwrap_or(word);
        if let Some(word) = [word, unpunctuated].into_iter().find(|it| self.looks_like_move(it)) {
            return self.play(word);
        }
        let line = || text.find(['\n', '\r']).unwrap_or(text.len());
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let word = word.split(STOPS).next().filter(|it| !it.is_empty()).unwrap_or(word);
        let undashed = word.replace(['–', '−', '‑'], "-");
        let undotted = text[digits(text)..].trim_start_matches(['.', '…']);
        let undotted = undotted.strip_prefix(')').filter(|_| digits(text) > 0).unwrap_or(undotted);
        match text.as_bytes()[0] {
            // Where moves are spelt in brackets, as in GDL, one must not be taken for a variation.
            b'(' if self.choices.iter().flat_map(Choice::names).any(|it| it.starts_with('(')) => {
                self.play(&text[..aside(text)?])
            }
            b'{' | b'(' => aside(text),
            b';' => self.check_comment(&text[1..line()], before).map(|()| line()),
            b'%' if matches!(before, None | Some('\n' | '\r')) => Ok(line()),
            b'$' if digits(&text[1..]) > 0 => Ok(1 + digits(&text[1..])),
            b',' => Ok(1),
            b'[' if let Some((name, value, length)) = tag(text) => {
                self.obey_tag(name, value).map(|()| length)
            }
            _ if self.looks_like_move(word) => self.play(word),
            _ if RESULTS.contains(&undashed.as_str()) => {
                self.is_closed = true;
                Ok(word.len())
            }
            _ if undotted.len() < text.len() - digits(text) => {
                self.follows_move = false;
                Ok(text.len() - undotted.len())
            }
            _ if self.follows_move && NOVELTIES.contains(&word) => {
                self.check_novelty(word, &text[word.len()..]).map(|()| word.len())
            }
            _ if self.is_bare_number(word) => {
                self.follows_move = false;
                Ok(word.len())
            }
            _ if self.completes_last(word)
                || self.moves > 0 && VERDICTS.contains(&undashed.as_str()) =>
            {
                Ok(word.len())
            }
            _ => self.play(word),
        }
    }

    /// Up to a space, or to where it is too long for a move, since a list may have no spaces at all.
    fn first_word<'t>(&self, text: &'t str) -> &'t str {
        let longest = self.choices.iter().map(|choice| choice.text.len()).max().unwrap_or(0) + 200;
        let end = text.char_indices().find(|&(at, it)| it.is_whitespace() || at > longest);
        &text[..end.map_or(text.len(), |(at, _)| at)]
    }

    /// Whether a word is a legal move, or is built as one is printed: where `1-2` is a move, `1-0`
    /// is an illegal one and no result.
    fn looks_like_move(&self, word: &str) -> bool {
        let pattern = shape(word);
        self.choices.iter().any(|choice| shape(&choice.text) == pattern)
            || !Choice::meant(&self.choices, word).is_empty()
    }

    /// Whether a word is the end of the last move, as in `exd6 e.p.` or `e4 !?`.
    fn completes_last(&self, word: &str) -> bool {
        self.last.as_ref().is_some_and(|(choice, written)| {
            let written = written.trim_end_matches(['!', '?']);
            !Choice::meant(std::slice::from_ref(choice), &format!("{written}{word}")).is_empty()
        })
    }

    /// Books leave out the full stop after a move's number.
    fn is_bare_number(&self, word: &str) -> bool {
        self.moves.is_multiple_of(2) && word == (self.moves / 2 + 1).to_string()
    }

    /// Someone who types `N f3` for a knight's move must not get a pawn's.
    fn check_novelty(&self, mark: &str, rest: &str) -> Result<()> {
        let next = self.first_word(rest.trim_start()).split(STOPS).next().unwrap_or_default();
        if Choice::meant(&self.choices, &format!("{mark}{next}")).is_empty() {
            return Ok(());
        }
        Err(Error::Refused(format!(
            "`{mark} {next}` could be one move, or a novelty and the reply; take out the space or \
             the `{mark}`"
        )))
    }

    /// Someone who parts moves with semicolons must not lose all but the first.
    fn check_comment(&self, comment: &str, before: Option<char>) -> Result<()> {
        let is_listed = before.is_some_and(|it| !it.is_whitespace()) || comment.contains(';');
        let mut words = comment.split([' ', ';']).filter(|word| !word.is_empty());
        match words.find(|word| !word.ends_with('.')) {
            Some(word) if is_listed && !Choice::meant(&self.choices, word).is_empty() => {
                Err(Error::Refused(format!(
                    "`;{}` could be a comment or more moves; put spaces between moves, and a \
                     comment in braces",
                    excerpt(comment)
                )))
            }
            _ => Ok(()),
        }
    }

    fn obey_tag(&mut self, name: &str, value: &str) -> Result<()> {
        let refuse = |why: &str| Err(Error::Refused(format!("the tag `{name}` {why}")));
        if self.moves > 0 {
            return refuse("comes after moves, so it starts another game; give only one");
        } else if name.eq_ignore_ascii_case(POSITION_TAG) {
            let state = self.rules.parse_position(value)?;
            if state != self.start && self.start != self.rules.start()? {
                return refuse("gives another position than --position; leave out one of them");
            }
            self.record = Record::new(self.rules, state, self.record.seed())?;
            self.record.set_up = Some(value.to_owned());
            self.look_ahead()?;
        } else if name.eq_ignore_ascii_case("Variant")
            && !USUAL_VARIANTS.contains(&value.to_lowercase().as_str())
        {
            return refuse(&format!("asks for the rules of `{}`", excerpt(value)));
        }
        Ok(())
    }

    fn play(&mut self, word: &str) -> Result<usize> {
        if self.is_closed {
            return Err(Error::Refused(format!("`{}` comes after the result", excerpt(word))));
        }
        self.record.side_to_move()?;
        let choice = Choice::named(&self.choices, word)?.clone();
        self.record.play(self.rules, choice.step.clone())?;
        (self.last, self.moves) = (Some((choice, word.to_owned())), self.moves + 1);
        self.follows_move = true;
        self.look_ahead().map(|()| word.len())
    }

    fn look_ahead(&mut self) -> Result<()> {
        if let Standing::Turn(_) = self.record.standing() {
            self.choices = self.record.choices(self.rules)?;
        }
        Ok(())
    }
}

/// A word with each run of digits as `0`, and each run of letters as `a`.
fn shape(word: &str) -> Vec<char> {
    let kinds = word.chars().filter(|it| !it.is_whitespace()).map(|character| match character {
        '0'..='9' => '0',
        _ if character.is_alphabetic() => 'a',
        _ => character,
    });
    let mut kinds: Vec<char> = kinds.collect();
    kinds.dedup_by(|next, kind| next == kind && kind.is_alphanumeric());
    kinds
}

/// The length of the comment or variation that `text` starts with. Variations nest, and a bracket
/// in a comment does not count.
fn aside(text: &str) -> Result<usize> {
    let (mut depth, mut comment_end) = (0, None);
    for (at, character) in text.char_indices() {
        match (comment_end, character) {
            (Some(end), _) => comment_end = (character != end).then_some(end),
            (None, '{') => comment_end = Some('}'),
            (None, ';') => comment_end = Some('\n'),
            (None, '(') => depth += 1,
            (None, ')') => depth -= 1,
            _ => {}
        }
        if depth == 0 && comment_end.is_none() {
            return Ok(at + 1);
        }
    }
    Err(Error::Refused(format!("`{}` is never closed", excerpt(text))))
}

/// The name, value and length of the `[Name "value"]` that `text` starts with.
fn tag(text: &str) -> Option<(&str, &str, usize)> {
    let (name, rest) = text[1..].split_once('"')?;
    let ends_tag = |&(at, _): &(usize, &str)| {
        rest[at + 1..].trim_start().starts_with(']') && !rest[..at].ends_with('\\')
    };
    let (end, _) = rest.match_indices('"').find(ends_tag)?;
    let length = text.len() - rest[end + 1..].trim_start().len() + 1;
    let (name, value) = (name.trim(), &rest[..end]);
    let is_name = !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || it == '_');
    (is_name && !value.contains('\n')).then_some((name, value, length))
}
