//! `knave sudoku`.

use super::Job;
use super::report::Report;
use super::source::{self, Source};
use super::sudoku_answer::{Answer, Style};
use crate::cli::options::{Threads, random_seed};
use crate::cli::output::{Outcome, Result, takes_colour};
use clap::{Args, ValueEnum, ValueHint};
use knave::Engine;
use knave_puzzles::sudoku::{self, BoxShape, Cage, Difficulty, Options, Puzzle, Reader, Symbols};
use std::io::{IsTerminal, stdout};
use std::time::{Duration, Instant};

/// How long to go on trimming a clash, beyond what the search itself took.
const PATIENCE: Duration = Duration::from_secs(10);

/// Solve, explain or make Sudoku puzzles from 4x4 to 36x36
///
/// Exits 0 when solved, 1 when there is no solution and 2 on bad input.
#[derive(Args)]
#[command(after_help = "Examples:
  knave sudoku 12....12.4..2..3
  knave sudoku puzzles.txt > solutions.txt
  knave sudoku --generate --difficulty hard | knave sudoku --explain -")]
pub struct Arguments {
    /// A puzzle, a file of them in any usual form, or `-` for standard input
    #[arg(allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    input: Option<String>,
    /// How to print a solution [default: grid on a terminal, line in a pipe]
    #[arg(long, conflicts_with = "json")]
    format: Option<Format>,
    /// Print a JSON object on one line for each puzzle
    #[arg(long)]
    json: bool,
    /// Count the solutions
    #[arg(long, group = "task")]
    count: bool,
    /// Stop counting at N
    #[arg(long, value_name = "N", requires = "count", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Give the easiest next step, with its name and reason
    #[arg(long, group = "task")]
    hint: bool,
    /// Give every step
    #[arg(long, group = "task")]
    explain: bool,
    #[command(flatten)]
    threads: Threads,

    /// The number of rows [default: as in the input, or 9]
    #[arg(long, value_name = "N", help_heading = "Rules", value_parser = clap::value_parser!(u8).range(4..=36))]
    size: Option<u8>,
    /// The rows and columns of a box, as in 2x3
    #[arg(long = "box", value_name = "RxC", help_heading = "Rules")]
    boxes: Option<BoxShape>,
    /// The values as they are written: 1-16, 1-G, 0-F, A-P or the like
    #[arg(long, value_name = "RANGE", help_heading = "Rules")]
    symbols: Option<Symbols>,
    /// Neither long diagonal repeats a value
    #[arg(long, help_heading = "Rules")]
    diagonal: bool,
    /// Regions in place of boxes: a grid with a label for each, or a file that has one
    #[arg(long, value_name = "MAP", help_heading = "Rules", conflicts_with = "boxes")]
    jigsaw: Option<String>,
    /// Cages, each like `15 r1c1 r1c2`, or a file of them; with no puzzle the grid is empty
    #[arg(long, alias = "cages", value_name = "CAGES", help_heading = "Rules")]
    killer: Option<String>,

    /// Make N puzzles that have one solution each
    #[arg(long, value_name = "N", help_heading = "Making puzzles", group = "task")]
    #[arg(num_args = 0..=1, default_missing_value = "1", conflicts_with_all = ["input", "killer"])]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    generate: Option<u32>,
    /// The hardest step needed [default: medium, or easy below 9x9]
    #[arg(long, value_name = "LEVEL", help_heading = "Making puzzles", requires = "generate")]
    difficulty: Option<Level>,
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "N", help_heading = "Making puzzles", requires = "generate")]
    seed: Option<u64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A boxed grid
    Grid,
    /// One line a puzzle
    Line,
}

#[derive(Clone, Copy, ValueEnum)]
enum Level {
    /// Singles
    Easy,
    /// Locked candidates
    Medium,
    /// Pairs, triples or an X-wing
    Hard,
    /// A contradiction
    Expert,
}

pub fn run(arguments: &Arguments) -> Outcome {
    match arguments.generate {
        Some(count) => arguments.generate(count),
        None => arguments.solve(),
    }
}

impl Arguments {
    fn options(&self) -> Result<Options> {
        let source = |argument: &String| Source::open(Some(argument));
        let regions = self.jigsaw.as_ref().map(|map| source(map)?.parsed(str::parse));
        let cages = self.killer.as_ref().map(|cages| source(cages)?.parsed(Cage::parse_all));
        Ok(Options {
            size: self.size.map(usize::from),
            boxes: self.boxes,
            symbols: self.symbols,
            diagonals: self.diagonal,
            regions: regions.transpose()?,
            cages: cages.transpose()?.unwrap_or_default(),
        })
    }

    fn style(&self) -> Style {
        let usual = if stdout().is_terminal() { Format::Grid } else { Format::Line };
        match self.format.unwrap_or(usual) {
            _ if self.json => Style::Json,
            Format::Line => Style::Line,
            Format::Grid => Style::Grid { has_colour: takes_colour(&stdout()) },
        }
    }

    fn job(&self, file: Option<String>, progress: indicatif::ProgressBar) -> Job<'_> {
        Job { threads: &self.threads, load: sudoku::load, json: self.json, file, progress }
    }

    fn solve(&self) -> Outcome {
        let (options, style) = (self.options()?, self.style());
        let caged = options.cages.iter().flat_map(|cage| &cage.places);
        let extent = caged.map(|place| place.row.max(place.column).min(36)).max();
        let source = match extent.filter(|_| self.input.is_none() && !source::is_piped()) {
            Some(extent) => {
                Source::text(&".".repeat(options.implied_size().unwrap_or(extent.max(4)).pow(2)))
            }
            None => Source::open(self.input.as_deref())?,
        };
        let puzzles = Reader::new(source.reader, options);
        self.job(source.file, source.progress).run(puzzles, |engine, puzzle, is_alone| {
            Ok(self.answer(engine, &puzzle, is_alone)?.report(style))
        })
    }

    /// A batch is spared the cost of uniqueness and clashes.
    fn answer<'a>(
        &self,
        engine: &mut Engine,
        puzzle: &'a Puzzle,
        is_alone: bool,
    ) -> knave::Result<Answer<'a>> {
        let started = Instant::now();
        let is_thorough = is_alone || self.hint || self.explain;
        let mut solutions = puzzle.solutions(engine, if is_thorough { 2 } else { 1 })?.into_iter();
        let mut answer = Answer::new(puzzle, solutions.next());
        answer.count = self.count.then(|| puzzle.count(engine, self.limit)).transpose()?;
        answer.is_cut_short = self.limit.is_some() && answer.count == self.limit;
        if answer.solution.is_some() {
            answer.is_unique = is_thorough.then(|| solutions.next().is_none());
            answer.is_hint = self.hint;
            let steps = if self.hint { 1 } else { usize::MAX };
            answer.steps =
                (self.hint || self.explain).then(|| puzzle.steps(engine, steps)).transpose()?;
        } else if is_alone {
            answer.clash = puzzle.clash(engine, PATIENCE + 4 * started.elapsed())?;
        }
        Ok(answer)
    }

    fn generate(&self, count: u32) -> Outcome {
        let (options, style) = (self.options()?, self.style());
        let size = options.implied_size().unwrap_or(9);
        let rules = options.rules(size, &Options::default())?;
        let difficulty = match self.difficulty {
            Some(Level::Easy) => Difficulty::Easy,
            None if size < 9 => Difficulty::Easy,
            Some(Level::Medium) | None => Difficulty::Medium,
            Some(Level::Hard) => Difficulty::Hard,
            Some(Level::Expert) => Difficulty::Expert,
        };
        let seed = self.seed.unwrap_or_else(random_seed);
        let progress = source::progress(Some(count.into()));
        // Each puzzle has its own seed, so that the threads do not matter.
        let seeds = (0..count).map(|number| Ok(seed ^ u64::from(number) << 32));
        self.job(None, progress.clone()).run(seeds, |engine, seed, _| -> Result<Report> {
            let made = Puzzle::generate(engine, rules.clone(), size, difficulty, seed)?;
            let mut puzzle = made.ok_or_else(|| {
                format!("hundreds of tries made no {size}x{size} puzzle of this difficulty")
            })?;
            progress.inc(1);
            puzzle.symbols = self.symbols.unwrap_or_default();
            Ok(Answer::new(&puzzle, puzzle.solutions(engine, 1)?.pop()).as_new_puzzle(style))
        })
    }
}
