//! A FEN is refused, or is a position that can be drawn and played from. It reads back the same,
//! and so does the position after a move.

use knave_games::{Choice, Error, Game, Rules, State, Status};
use std::cell::RefCell;

thread_local! {
    static CHESS: RefCell<Rules> = RefCell::new(Rules::built_in("chess").expect("the rules load"));
}

/// Says whether the text is a position.
pub fn check(bytes: &[u8]) -> bool {
    CHESS.with_borrow_mut(|chess| match chess.parse_position(&String::from_utf8_lossy(bytes)) {
        Err(Error::Refused(reason)) => {
            assert!(!reason.ends_with("failed"), "the refusal has no cause: {reason}");
            assert!(!reason.contains(char::is_control), "{reason:?}");
            false
        }
        state => {
            let checked = state.and_then(|state| check_position(chess, &state, bytes.len()));
            checked.unwrap_or_else(|error| panic!("{error}"));
            true
        }
    })
}

fn check_position(chess: &mut Rules, state: &State, pick: usize) -> Result<(), Error> {
    check_reads_back(chess, state)?;
    assert!(chess.board(state)?.is_some());
    if let Status::Turn(side) = chess.status(state)? {
        assert!(chess.estimate(state, &side)?.is_finite());
        let choices = chess.choices(state)?;
        let choice = &choices[pick % choices.len()];
        assert!(Choice::named(&choices, &choice.text)?.step.action == choice.step.action);
        check_reads_back(chess, &choice.step.next)?;
    }
    Ok(())
}

fn check_reads_back(chess: &mut Rules, state: &State) -> Result<(), Error> {
    let text = chess.position_text(state)?;
    assert!(chess.parse_position(&text)? == *state, "{text} reads as another position");
    Ok(())
}
