//! `knave puzzle`.

use super::Job;
use super::genre_answer::{Answer, Style, address};
use super::print::{Printout, Shown};
use super::report::Report;
use super::source::{self, Source};
use crate::cli::options::{Native, Threads, random_seed};
use crate::cli::output::{Outcome, Output, Result, takes_colour, tell};
use clap::{Args, ValueEnum, ValueHint, value_parser};
use knave::Engine;
use knave_puzzles::GENRES;
use knave_puzzles::genre::{self, Genre, Grade, MOST_GENERATED, Puzzle};
use knave_puzzles::input::BadInput;
use knave_puzzles::picture::Plate;
use knave_puzzles::sheet::{self, Item, MOST_LINES};
use std::io::{IsTerminal, Write, stdout};
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// How long to go on trimming a clash, beyond what the search itself took.
const PATIENCE: Duration = Duration::from_secs(10);

/// A hint is the first of so many steps, which show whether ruling a value out leads anywhere.
const STEPS_FOR_A_HINT: u32 = 100;

/// Solve, explain, make or draw grid puzzles of any genre; with no GENRE, list those that come with knave
///
/// Exits 0 when solved, 1 when there is no solution and 2 on bad input.
#[derive(Args)]
#[command(after_help = "Examples:
  knave puzzle slitherlink 'https://puzz.link/p?slither/3/3/dh18c'
  knave puzzle nurikabe --generate --size 7x7 | knave puzzle nurikabe --explain -
  knave puzzle masyu --generate 12 --difficulty hard --svg masyu.svg")]
pub struct Arguments {
    /// The name of a genre, or a rule file
    #[arg(value_name = "GENRE", value_hint = ValueHint::FilePath)]
    genre: Option<String>,
    /// A file of puzzles, `-` for standard input, a puzz.link address, or a game ID of Tatham's
    #[arg(value_name = "FILE", allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    input: Option<String>,
    /// How to print a solution or a new puzzle [default: grid, or puzzlekit for a new one in a pipe]
    #[arg(long, value_name = "FORM", conflicts_with = "json", requires = "genre")]
    to: Option<Notation>,
    /// Print a JSON object on one line for each puzzle
    #[arg(long, requires = "genre")]
    json: bool,
    /// Write a picture to print, or a booklet of several with the answers at the back
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, requires = "genre")]
    svg: Option<PathBuf>,
    /// Whether a lone picture has the solution [default: yes, unless generating or hinting]
    #[arg(long, value_name = "WHAT", requires = "svg")]
    show: Option<Show>,
    /// Count the solutions
    #[arg(long, group = "task", requires = "genre")]
    count: bool,
    /// Stop counting at N
    #[arg(long, value_name = "N", requires = "count", value_parser = value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Give the easiest deduction, with the clues and rules that force it
    #[arg(long, group = "task", group = "steps", requires = "genre")]
    hint: bool,
    /// Give every deduction, and the puzzle's grade
    #[arg(long, group = "task", group = "steps", requires = "genre")]
    explain: bool,
    /// Confirm each deduction by a search that knows only what it cites
    #[arg(long, requires = "steps")]
    verify: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    native: Native,

    /// Make N puzzles that have one solution each, and no needless clue
    #[arg(
        long,
        value_name = "N",
        help_heading = "Making puzzles",
        group = "task",
        requires = "genre"
    )]
    #[arg(num_args = 0..=1, default_missing_value = "1", conflicts_with = "input")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    generate: Option<u32>,
    /// The columns and rows [default: 10x10]
    #[arg(
        long,
        value_name = "CxR",
        help_heading = "Making puzzles",
        requires = "generate",
        conflicts_with = "input"
    )]
    #[arg(value_parser = size)]
    size: Option<(usize, usize)>,
    /// The hardest deduction needed [default: medium]
    #[arg(
        long,
        value_name = "LEVEL",
        help_heading = "Making puzzles",
        requires = "generate",
        conflicts_with = "input"
    )]
    difficulty: Option<Level>,
    /// The number that follows the size in some genres, such as that of the stars in a row
    #[arg(
        long,
        value_name = "N",
        help_heading = "Making puzzles",
        requires = "generate",
        conflicts_with = "input"
    )]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    setting: Option<u32>,
    /// The same seed gives the same puzzles
    #[arg(
        long,
        value_name = "N",
        help_heading = "Making puzzles",
        requires = "generate",
        conflicts_with = "input"
    )]
    seed: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Notation {
    /// A drawing
    Grid,
    /// The grid text of the puzzlekit collection, with a blank line between puzzles
    Puzzlekit,
    /// The puzzle's address at puzz.link
    #[value(alias = "puzz.link", alias = "url")]
    Puzzlink,
}

#[derive(Clone, Copy, ValueEnum)]
enum Show {
    Puzzle,
    Solution,
}

#[derive(Clone, Copy, ValueEnum)]
enum Level {
    /// What the rules force at once, or a trial that fails in a move or two
    Easy,
    /// A short trial
    Medium,
    /// A trial of any length
    Hard,
    /// Trials within trials
    Expert,
}

/// The rows and the columns.
fn size(text: &str) -> Result<(usize, usize), String> {
    let (columns, rows) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|it| (1..=MOST_LINES).contains(it));
    match side(rows).zip(side(columns)) {
        Some((rows, columns)) if rows * columns <= MOST_GENERATED => Ok((rows, columns)),
        Some(_) => Err(format!("a generated puzzle has at most {MOST_GENERATED} cells")),
        None => Err(format!("expected columns and rows from 1 to {MOST_LINES}, as in 12x8")),
    }
}

pub fn run(arguments: &Arguments) -> Outcome {
    let Some(name) = &arguments.genre else {
        for (name, text) in GENRES {
            let summary = genre::heading(text).unwrap_or_default().1;
            writeln!(
                Output,
                "{name:<12} {}",
                summary.split_inclusive('.').next().unwrap_or_default()
            )?;
        }
        return Ok(0);
    };
    let mut engine = crate::cli::rules::engine(
        arguments.native.settings().threads(arguments.threads.count().get()),
    )?;
    let (genre, warnings) = Genre::load(&mut engine, name)?;
    warnings.iter().for_each(|warning| tell(format_args!("{warning}\n")));
    let printout = arguments.svg.as_deref().map(Printout::new).transpose()?;
    let task = Task { arguments, genre: &genre, printout: printout.as_ref() };
    let status = match arguments.generate {
        Some(count) => task.generate(engine, count),
        None => task.solve(engine),
    }?;
    let shown = match arguments.show {
        Some(Show::Puzzle) => Shown::Puzzle,
        None if arguments.generate.is_some() || arguments.hint => Shown::Puzzle,
        Some(Show::Solution) | None => Shown::Solution,
    };
    printout.map(|printout| printout.finish(&genre.title, shown)).transpose()?;
    Ok(status)
}

struct Task<'a> {
    arguments: &'a Arguments,
    genre: &'a Genre,
    printout: Option<&'a Printout>,
}

impl Task<'_> {
    fn style(&self) -> Style {
        let is_for_a_program = self.arguments.generate.is_some() && !stdout().is_terminal();
        match self.arguments.to {
            _ if self.arguments.json => Style::Json,
            Some(Notation::Puzzlink) => Style::Address,
            Some(Notation::Puzzlekit) => Style::Text,
            None if is_for_a_program => Style::Text,
            Some(Notation::Grid) | None => Style::Grid { has_colour: takes_colour(&stdout()) },
        }
    }

    fn job(&self, file: Option<String>, progress: indicatif::ProgressBar) -> Job<'_> {
        let Arguments { threads, json, .. } = self.arguments;
        let is_spaced =
            matches!(self.style(), Style::Grid { .. } | Style::Text) && !self.arguments.count;
        Job { threads, json: *json, file, progress, is_spaced }
    }

    fn solve(&self, engine: Engine) -> Outcome {
        let source = Source::open_address(self.arguments.input.as_deref())?;
        let mut items: Box<dyn Iterator<Item = Result<Item, BadInput>> + Send> =
            Box::new(sheet::read(source.reader, self.genre.layout.clone()));
        if self.printout.is_some() {
            items = Box::new(Printout::gathered(items)?.into_iter());
        }
        let items = items.enumerate().map(|(number, item)| item.map(|item| (number, item)));
        let work = |engine: &mut Engine, (number, item): (usize, Item), is_alone| {
            let report = self.genre.puzzle(engine, &item.form).and_then(|puzzle| {
                if matches!(self.style(), Style::Address) && self.printout.is_none() {
                    let mut report = Report::new(true);
                    report.say(address(engine, &puzzle)?);
                    return Ok(report);
                }
                let mut answer = self.answer(engine, &puzzle, is_alone)?;
                answer.title = item.title;
                self.finish(engine, number, &answer)
            });
            Ok(report.map_err(|bad| bad.or_at(item.line))?)
        };
        self.job(source.file, source.progress).run(|_| Ok(engine), items, work)
    }

    fn answer<'a>(
        &'a self,
        engine: &mut Engine,
        puzzle: &'a Puzzle,
        is_alone: bool,
    ) -> Result<Answer<'a>, BadInput> {
        let &Arguments { count, limit, hint, explain, verify, .. } = self.arguments;
        let (started, style) = (Instant::now(), self.style());
        let mut answer = Answer::new(self.genre, puzzle, puzzle.solutions(engine, 2)?);
        answer.count = match answer.solutions.len() {
            _ if !count => None,
            found @ ..2 => Some(found as u64),
            _ => Some(puzzle.count(engine, limit)?),
        };
        answer.is_cut_short =
            answer.solutions.len() > 1 && limit.is_some() && answer.count == limit;
        answer.is_hint = hint;
        if answer.solutions.is_empty() {
            // A batch of bare solutions has no place to say it.
            if is_alone || matches!(style, Style::Grid { .. } | Style::Json) && !count {
                answer.clash = puzzle.clash(engine, PATIENCE + 4 * started.elapsed())?;
            }
        } else if hint || explain {
            let mut steps =
                puzzle.steps(engine, if hint { STEPS_FOR_A_HINT } else { u32::MAX }, verify)?;
            steps.truncate(if hint { 1 } else { usize::MAX });
            let hardest = steps.iter().map(|step| step.grade).max().unwrap_or(Grade::Easy);
            answer.grade = (explain && answer.solutions.len() == 1).then_some(hardest);
            answer.steps = Some(steps);
        }
        Ok(answer)
    }

    fn finish(
        &self,
        engine: &mut Engine,
        number: usize,
        answer: &Answer,
    ) -> Result<Report, BadInput> {
        if let Some(printout) = self.printout {
            let Genre { title, summary, layout } = self.genre;
            let title = match (&answer.title, answer.grade) {
                (Some(own), _) => own.clone(),
                (None, Some(grade)) => format!("{title} ({})", grade.name()),
                (None, None) => title.clone(),
            };
            let setting = layout.parameter.as_ref().zip(answer.puzzle.setting(engine)?);
            let setting = setting.map(|(name, number)| format!("Number of {name}: {number}."));
            let notes = [summary.clone()].into_iter().chain(setting).filter(|it| !it.is_empty());
            let picture = answer.puzzle.picture(engine, answer.solutions.first())?;
            printout.add(number, Plate { title, notes: notes.collect(), picture });
        }
        answer.report(engine, self.style())
    }

    fn generate(&self, engine: Engine, count: u32) -> Outcome {
        let Arguments { size, setting, difficulty, seed, .. } = *self.arguments;
        if setting.is_some() && self.genre.layout.parameter.is_none() {
            return Err(format!("{} has no --setting", self.genre.title).into());
        }
        self.printout.map(|_| Printout::check_room(count as usize)).transpose()?;
        let size @ (rows, columns) = size.unwrap_or((10, 10));
        let grades: &[Grade] = match difficulty {
            Some(Level::Easy) => &[Grade::Easy],
            Some(Level::Medium) => &[Grade::Medium],
            Some(Level::Hard) => &[Grade::Hard],
            Some(Level::Expert) => &[Grade::Expert],
            // A small grid may have no medium puzzle.
            None => &[Grade::Medium, Grade::Easy],
        };
        let (seed, progress) =
            (seed.unwrap_or_else(random_seed), source::progress(Some(count.into())));
        let work = |engine: &mut Engine, number: u32, _| -> Result<Report> {
            // Each puzzle has its own seed, so that the threads do not matter.
            let seed = seed ^ u64::from(number) << 32;
            for &grade in grades {
                if let Some(puzzle) = self.genre.generate(engine, size, setting, grade, seed)? {
                    progress.inc(1);
                    let mut answer = Answer::new(self.genre, &puzzle, puzzle.solutions(engine, 2)?);
                    (answer.is_new, answer.grade) = (true, Some(grade));
                    return Ok(self.finish(engine, number as usize, &answer)?);
                }
            }
            let grade = grades.iter().map(|it| it.name()).collect::<Vec<_>>().join(" or ");
            Err(format!("many tries made no {grade} puzzle of {columns}x{rows}, so the genre may have none; try another size, difficulty or setting").into())
        };
        self.job(None, progress.clone()).run(|_| Ok(engine), (0..count).map(Ok), work)
    }
}
