//! The kinds of argument that input and output take: streams, text, characters and options.

use crate::builtins::text::Text;
use crate::machine::prelude::*;
use crate::stream::{Channel, Role, StreamId};
use crate::term::{Dict, ListEnd, skip_list};
use smol_str::SmolStr;

/// An input stream.
#[derive(Clone, Copy)]
pub struct In(pub StreamId);

/// An output stream.
#[derive(Clone, Copy)]
pub struct Out(pub StreamId);

impl In {
    pub fn current(m: &Machine) -> In {
        In(m.stream_playing(Role::CurrentInput))
    }
}

impl Out {
    pub fn current(m: &Machine) -> Out {
        Out(m.stream_playing(Role::CurrentOutput))
    }
}

impl Argument for In {
    fn decode(m: &mut Machine, term: Cell) -> Result<Self> {
        let id = stream_or_user(m, term, Role::UserInput)?;
        match m.stream(id)?.channel {
            Channel::Input(_) => Ok(In(id)),
            Channel::Output(_) => Err(Error::permission("input", "stream", term)),
        }
    }
}

impl Argument for Out {
    fn decode(m: &mut Machine, term: Cell) -> Result<Self> {
        let id = stream_or_user(m, term, Role::UserOutput)?;
        match m.stream(id)?.channel {
            Channel::Output(_) => Ok(Out(id)),
            Channel::Input(_) => Err(Error::permission("output", "stream", term)),
        }
    }
}

fn stream_or_user(m: &mut Machine, term: Cell, user: Role) -> Result<StreamId> {
    if term == atoms::USER.into() {
        return Ok(m.stream_playing(user));
    }
    match m.streams.pair(term).map(|pair| pair[usize::from(user != Role::UserInput)]) {
        None => StreamId::decode(m, term),
        Some(Some(half)) => StreamId::decode(m, half.into()),
        Some(None) => {
            Err(Error::existence("stream", term).because("that side of the pair is closed"))
        }
    }
}

/// An atom, a string, or a list of codes or characters.
pub struct Words(pub String);

impl Argument for Words {
    fn decode(m: &mut Machine, term: Cell) -> Result<Self> {
        Text::of_words(m, term).map(|text| Words(text.to_string()))
    }
}

/// A character, or its code.
pub struct Character(pub char);

impl Argument for Character {
    fn decode(m: &mut Machine, term: Cell) -> Result<Self> {
        character_of(m, term).map(Character).ok_or_else(|| Error::expected("character", term))
    }
}

fn character_of(m: &Machine, term: Cell) -> Option<char> {
    match term.view() {
        View::Int(code) => char::from_u32(code.try_into().ok()?),
        View::Atom(atom) => m.text(atom).parse().ok(),
        View::String(text) => text.parse().ok(),
        _ => None,
    }
}

/// One of a list of options: `name(Value)`, `name = Value`, or `name` for `name(true)`.
pub struct Setting {
    pub name: SmolStr,
    pub value: Cell,
    pub term: Cell,
}

impl Argument for Setting {
    fn decode(m: &mut Machine, term: Cell) -> Result<Self> {
        let (name, value) = match (term.as_callable(), term.unpack(atoms::EQUAL)) {
            (_, Some([name, value])) => (Atom::decode(m, name)?, value),
            (Some((functor, [value, ..])), _) => (functor.name(), value.deref()),
            (Some((functor, [])), _) => (functor.name(), Cell::TRUE),
            (None, _) => return Err(Error::expected("option", term)),
        };
        Ok(Setting { name: m.atoms.shared_text(name), value, term })
    }
}

/// Options, as a list or a dict.
pub struct Settings(pub Vec<Setting>);

impl Argument for Settings {
    fn decode(m: &mut Machine, term: Cell) -> Result<Self> {
        let Some(dict) = Dict::of(term) else {
            return Settings::listed(m, term);
        };
        let setting = |[name, value]: [Cell; 2]| {
            let name = Atom::decode(m, name)?;
            let term = m.heap.compound(name, &[value]);
            Ok(Setting { name: m.atoms.shared_text(name), value, term })
        };
        dict.pairs().map(setting).collect::<Result<_>>().map(Settings)
    }
}

impl Settings {
    fn listed(m: &mut Machine, list: Cell) -> Result<Settings> {
        if let (_, ListEnd::Other(end)) = skip_list(list) {
            return Err(Error::wrong_type("list", end));
        }
        let Items(settings) = Items::<Setting>::decode(m, list)?;
        let has_more = |setting: &&Setting| {
            setting.term.as_compound().is_some_and(|it| it.arity() > 1 && it.name() != atoms::EQUAL)
        };
        match settings.iter().find(has_more) {
            Some(setting) => Err(Error::wrong_type("option", setting.term)),
            None => Ok(Settings(settings)),
        }
    }
}

impl Setting {
    pub fn get<T: Argument>(&self, m: &mut Machine) -> Result<T> {
        T::decode(m, self.value)
    }

    /// What the value, an atom, stands for.
    pub fn choose<T: Copy>(
        &self,
        m: &mut Machine,
        domain: &'static str,
        choices: &[(&str, T)],
    ) -> Result<T> {
        choose(m, self.value, domain, choices)
    }

    /// As [`Setting::ignore`], but ISO has the option be outside `domain`.
    pub fn ignore_unless_iso(&self, m: &Machine, domain: &'static str) -> Result<()> {
        if m.is_iso() { Err(Error::domain(domain, self.term)) } else { self.ignore() }
    }

    /// What to do with an option that the predicate does not know. Most are meant for another.
    pub fn ignore(&self) -> Result<()> {
        if self.term.as_atom().is_some() {
            Err(Error::wrong_type("option", self.term))
        } else {
            Ok(())
        }
    }
}

/// What an atom stands for, among the names of `domain`.
pub fn choose<T: Copy>(
    m: &mut Machine,
    term: Cell,
    domain: &'static str,
    choices: &[(&str, T)],
) -> Result<T> {
    let name = Atom::decode(m, term)?;
    let chosen = choices.iter().find(|choice| choice.0 == m.text(name));
    chosen.map(|choice| choice.1).ok_or_else(|| Error::domain(domain, term))
}
