//! A board, hands and moves as the page reads them. `assets/protocol.js` has their types.

use knave_games::{Board, BoardPlace, Choice, Gesture, Hand, Piece, Spot};
use serde_json::{Map, Value, json};

pub fn board(board: &Board, before: Option<&Board>) -> Value {
    let cell = |&place: &BoardPlace| {
        let standing = board.piece(place);
        json!({
            "column": place.column,
            "row": place.row,
            "piece": standing.map(piece),
            "changed": before.is_some_and(|before| before.piece(place) != standing),
            "mark": board.marks.get(&place).map(|colour| &colour.text),
        })
    };
    let line = |(from, to): &(BoardPlace, BoardPlace)| [from.column, from.row, to.column, to.row];
    let borders = board.borders.iter().map(|(edge, owner)| (edge.name().to_owned(), piece(owner)));
    json!({
        "style": board.style.name(),
        "columns": (1..=board.columns).map(|it| board.column_label(it)).collect::<Vec<_>>(),
        "rows": (1..=board.rows).map(|it| board.row_label(it)).collect::<Vec<_>>(),
        "cells": board.places.iter().map(cell).collect::<Vec<_>>(),
        "lines": board.lines.iter().map(line).collect::<Vec<_>>(),
        "borders": borders.collect::<Map<_, _>>(),
    })
}

pub fn hand(hand: &Hand) -> Value {
    let cards: Vec<_> = hand.cards.iter().map(|card| card.as_ref().map(piece)).collect();
    json!({ "name": hand.name, "cards": cards })
}

pub fn offered(choice: &Choice) -> Value {
    let at = |spot: &Spot| match spot {
        Spot::Place(place) => format!("{}-{}", place.column, place.row),
        Spot::Card { hand, index } => format!("card-{hand}-{index}"),
    };
    let gesture = |gesture: &Gesture| match gesture {
        Gesture::Click(spot) => json!({ "to": at(spot) }),
        Gesture::Drag(from, to) => json!({ "from": at(from), "to": at(to) }),
        Gesture::Column(column) => json!({ "column": column }),
        Gesture::Key(key) => json!({ "key": key }),
    };
    json!({
        "move": choice.step.action.to_string(),
        "text": choice.name,
        "label": choice.label.as_ref().map(piece),
        "gestures": choice.gestures.iter().map(gesture).collect::<Vec<_>>(),
    })
}

fn piece(piece: &Piece) -> Value {
    let colour = piece.colour.as_ref().map(|colour| &colour.text);
    json!({ "name": piece.name, "glyph": piece.glyph, "colour": colour })
}
