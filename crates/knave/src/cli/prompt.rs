//! The prompt's line editor: history, queries of several lines, and completion.

use super::output::{is_screen, takes_colour, tell};
use super::{history, terminal};
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use knave_api::shell::{Console, Shell, process};
use reedline::{
    ColumnarMenu, Completer, CompletionResult, Emacs, MenuBuilder, Prompt, PromptEditMode,
    PromptHistorySearch, Reedline, ReedlineEvent, ReedlineMenu, Signal, SimpleMatchHighlighter,
    Span, Suggestion, ValidationResult, Validator, default_emacs_keybindings,
};
use std::borrow::Cow;
use std::io::{IsTerminal, stderr, stdin, stdout};

const MENU: &str = "predicates";

/// What differs between the prompts.
#[derive(Clone, Copy)]
pub struct Language {
    greeting: &'static str,
    /// What is shown before a query's first line, and before the others.
    prompts: [&'static str; 2],
    history: &'static str,
    /// Whether a full stop may be part of a name to complete.
    has_dotted_names: bool,
}

impl Language {
    pub const PROLOG: Language = Language {
        greeting: "Type `help.` for help and `halt.` to leave.",
        prompts: ["?- ", "|  "],
        history: "history",
        has_dotted_names: false,
    };
    pub const COSMOS: Language = Language {
        greeting: "Type a Cosmos goal. An empty line ends a block, and Ctrl-D leaves.",
        prompts: ["> ", ". "],
        history: "cosmos-history",
        has_dotted_names: true,
    };
}

/// Readies a prompt, and gives its line editor if there is a terminal for one.
pub fn open(
    shell: &Shell,
    language: Language,
    quiet: bool,
    may_edit: bool,
) -> Option<Box<dyn Console>> {
    if let Err(error) = super::signals::spare_process(shell) {
        tell(format_args!("warning: Ctrl-C will end knave, and not only the query: {error}"));
    }
    if stdin().is_terminal() && !quiet {
        tell(format_args!("knave {}. {}\n", env!("CARGO_PKG_VERSION"), language.greeting));
    }
    let is_editable = may_edit && stdin().is_terminal() && is_screen(&stdout());
    is_editable.then(|| Box::new(Terminal::new(language)) as Box<dyn Console>)
}

struct Terminal {
    language: Language,
    /// Taken out while it is given each query's completions.
    editor: Option<Reedline>,
}

impl Terminal {
    fn new(language: Language) -> Terminal {
        let mut keys = default_emacs_keybindings();
        let complete = vec![ReedlineEvent::Menu(MENU.to_owned()), ReedlineEvent::MenuNext];
        keys.add_binding(KeyModifiers::NONE, KeyCode::Tab, ReedlineEvent::UntilFound(complete));
        let menu = ColumnarMenu::default().with_name(MENU).with_marker(language.prompts[0]);
        let mut editor = Reedline::create()
            .with_edit_mode(Box::new(Emacs::new(keys)))
            .with_menu(ReedlineMenu::EngineCompleter(Box::new(menu)))
            // The default would paint all text white, whatever the background.
            .with_highlighter(Box::new(SimpleMatchHighlighter::default()))
            .with_quick_completions(true)
            .with_partial_completions(true)
            .with_ansi_colors(takes_colour(&stderr()))
            .use_bracketed_paste(true);
        match history::open(language.history) {
            Ok(history) => editor = editor.with_history(Box::new(history)),
            Err(error) => tell(format_args!("warning: the history will not be kept: {error}")),
        }
        Terminal { language, editor: Some(editor) }
    }
}

impl Console for Terminal {
    fn read_query(
        &mut self,
        predicates: Vec<String>,
        is_complete: fn(&str) -> bool,
    ) -> Option<String> {
        let editor =
            self.editor.take()?.with_completer(Box::new(Predicates(predicates, self.language)));
        let (mut editor, language) =
            (editor.with_validator(Box::new(FullStop(is_complete))), self.language);
        let edited = terminal::wait_for_editor(move || (editor.read_line(&language), editor));
        let signal = edited.and_then(|(signal, editor)| {
            // Now, since the query may never end. Losing history is no reason not to run it.
            let _ = self.editor.insert(editor).sync_history();
            signal
        });
        match signal {
            Ok(Signal::Success(text)) => Some(text),
            Err(_) if process::is_ending() => None,
            Ok(Signal::CtrlD) => None,
            Ok(_) => Some(String::new()),
            Err(error) => {
                tell(format_args!("error: cannot read from the terminal: {error}"));
                None
            }
        }
    }

    fn read_key(&mut self) -> Option<char> {
        enable_raw_mode().ok()?;
        let key = terminal::wait_for_keys(next_key).ok().flatten();
        disable_raw_mode().ok().and(key)
    }
}

fn next_key() -> Option<char> {
    loop {
        let Event::Key(key) = event::read().ok()? else { continue };
        match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            _ if key.kind == KeyEventKind::Release => {}
            (KeyCode::Char('c' | 'd'), true) => return None,
            (KeyCode::Enter | KeyCode::Esc, _) | (KeyCode::Char('j'), true) => return Some('\n'),
            (KeyCode::Tab, _) => return Some('\t'),
            (KeyCode::Char(character), _) => return Some(character),
            _ => {}
        }
    }
}

struct Predicates(Vec<String>, Language);

impl Completer for Predicates {
    fn complete(&mut self, line: &str, end: usize) -> CompletionResult {
        let before = &line[..end];
        let is_dot = |it| it == '.' && self.1.has_dotted_names;
        let start = before
            .trim_end_matches(|it: char| it.is_alphanumeric() || it == '_' || is_dot(it))
            .len();
        let names = self.0.iter().filter(|name| start < end && name.starts_with(&before[start..]));
        let suggest = |name: &String| Suggestion {
            value: name.clone(),
            span: Span::new(start, end),
            ..Suggestion::default()
        };
        CompletionResult::fresh(names.map(suggest).collect::<Vec<_>>())
    }
}

struct FullStop(fn(&str) -> bool);

impl Validator for FullStop {
    fn validate(&self, text: &str) -> ValidationResult {
        if self.0(text) { ValidationResult::Complete } else { ValidationResult::Incomplete }
    }
}

impl Prompt for Language {
    fn render_prompt_left(&self) -> Cow<'_, str> {
        "".into()
    }

    fn render_prompt_right(&self) -> Cow<'_, str> {
        "".into()
    }

    fn render_prompt_indicator(&self, _: PromptEditMode) -> Cow<'_, str> {
        self.prompts[0].into()
    }

    fn render_prompt_multiline_indicator(&self) -> Cow<'_, str> {
        self.prompts[1].into()
    }

    fn render_prompt_history_search_indicator(&self, search: PromptHistorySearch) -> Cow<'_, str> {
        format!("(search: {}) ", search.term).into()
    }
}
