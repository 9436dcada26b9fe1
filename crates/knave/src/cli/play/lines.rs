//! Play by plain lines: a move or a command on each line in, and the board as text out.

use super::table::{Command, Table};
use super::typed::Typed;
use crate::cli::game::setup::warn_of_caveats;
use crate::cli::output::Result;
use knave_games::{Board, BoardPlace, BoardStyle, Choice, Error};
use std::io::Write;

pub fn play(
    table: &mut Table,
    most_moves: u64,
    input: &mut Typed,
    output: &mut impl Write,
) -> Result {
    let (mut told, mut unattended) = (0, 0);
    'game: loop {
        for ply in table.record.plies().skip(told) {
            let side = ply.side.as_ref().map_or("chance".to_owned(), ToString::to_string);
            writeln!(output, "{side}: {}", ply.text)?;
        }
        told = table.record.plies().len();
        if table.awaits_computer() && unattended < most_moves {
            let step = table.advice()?.step;
            warn_of_caveats(&table.rules);
            table.play(step)?;
            unattended += 1;
            continue;
        }
        show(table, output)?;
        if table.is_over() {
            return Ok(());
        } else if table.awaits_computer() {
            return Ok(writeln!(
                output,
                "Left unfinished after {most_moves} moves (--max-moves)."
            )?);
        }
        unattended = 0;
        let choices = table.record.choices(&mut table.rules)?;
        let texts: Vec<_> = choices.iter().map(|choice| choice.text.as_str()).collect();
        writeln!(output, "Moves: {}", texts.join(" "))?;

        while let Some(line) = input.next_line()? {
            if let Some(fault) = input.fault_in(&line) {
                writeln!(output, "{fault}")?;
                continue;
            }
            let typed = line.trim();
            // A move of the game outranks a command of the same name.
            let command =
                Command::named(typed).filter(|_| Choice::meant(&choices, typed).is_empty());
            match command {
                None if typed.is_empty() => {}
                None if typed == "help" => {
                    writeln!(output, "Type a move, or undo, hint, restart or quit.")?;
                }
                None => match Choice::named(&choices, typed) {
                    Ok(choice) => {
                        table.play(choice.step.clone())?;
                        continue 'game;
                    }
                    Err(_) => match table.play_list(typed) {
                        Ok(()) => continue 'game,
                        Err(Error::Refused(refusal)) => writeln!(output, "{refusal}")?,
                        Err(fault) => return Err(fault.into()),
                    },
                },
                Some(Command::Hint) => {
                    let advice = table.advice()?;
                    writeln!(output, "{}", table.hint_text(&advice)?)?;
                }
                Some(Command::Undo) => {
                    writeln!(output, "{}", table.undo())?;
                    told = table.record.plies().len();
                    continue 'game;
                }
                Some(Command::Restart) => {
                    writeln!(output, "{}", table.restart()?)?;
                    told = 0;
                    continue 'game;
                }
                Some(Command::Quit) => break,
            }
        }
        return Ok(());
    }
}

pub fn show(table: &mut Table, output: &mut impl Write) -> Result {
    let state = table.record.state();
    match table.rules.board(state)? {
        Some(board) => writeln!(output, "{}", diagram(&board))?,
        None => writeln!(output, "{}", table.rules.position_text(state)?)?,
    }
    if let Some(caption) = table.rules.caption(state)? {
        writeln!(output, "{caption}")?;
    }
    Ok(writeln!(output, "{}", table.headline())?)
}

fn diagram(board: &Board) -> String {
    let text = |place| {
        let Some(piece) = board.piece(place) else { return "." };
        // A letter is plainer than a symbol, but a symbol is better than a word.
        if piece.name.chars().count() > piece.glyph.chars().count() {
            &piece.glyph
        } else {
            &piece.name
        }
    };
    let width = board.places().map(|place| text(place).chars().count()).max().unwrap_or(1);
    let line = |label: String, cell: &dyn Fn(u16) -> String| {
        let cells = (1..=board.columns).map(|column| format!("{:>width$}", cell(column)));
        let margin =
            if board.style == BoardStyle::Checkered { format!("{label:>2} ") } else { label };
        margin + &cells.collect::<Vec<_>>().join(" ")
    };
    let rows = (1..=board.rows).map(|row| {
        let label = board.row_label(row).unwrap_or_default();
        line(label, &|column| text(BoardPlace { column, row }).to_owned())
    });
    let labels = board
        .column_label(1)
        .map(|_| line(String::new(), &|column| board.column_label(column).unwrap_or_default()));
    rows.chain(labels).collect::<Vec<_>>().join("\n")
}
