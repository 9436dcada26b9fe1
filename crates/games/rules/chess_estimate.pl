% Who stands better on a chess board, by material and by where the pieces are.
:- module(chess_estimate, [worth/2, white_lead/4]).
:- use_module(library(grid)).

%!  worth(?Kind, ?Centipawns) is nondet.
worth(pawn, 100).
worth(knight, 320).
worth(bishop, 320).
worth(rook, 500).
worth(queen, 920).
worth(king, 0).

letters(pawn, 'P', p).
letters(knight, 'N', n).
letters(bishop, 'B', b).
letters(rook, 'R', r).
letters(queen, 'Q', q).
letters(king, 'K', k).

% placing(+Kind, +Advance, +Centre, -Centipawns): for a piece that is Advance ranks from its own
% edge, and from 0 in a corner to 6 in the middle.
placing(pawn, Advance, Centre, Bonus) :- Bonus is Advance * Advance * 2 + Centre * Advance.
placing(knight, _, Centre, Bonus) :- Bonus is 9 * Centre - 30.
placing(bishop, Advance, Centre, Bonus) :- Bonus is 4 * Centre + 12 * sign(Advance) - 20.
placing(rook, Advance, Centre, Bonus) :- ( Advance =:= 6 -> Bonus = 20 ; Bonus = Centre ).
placing(queen, _, Centre, Centre).
placing(king, _, _, 0).

:- precompute(centre(Square, Centre),
              ( square(8*8, Square, Column-Row),
                Centre is min(Column, 9 - Column) + min(Row, 9 - Row) - 2 )).

% value(+Kind, +Home, ?Square, -Centipawns): for the side whose pieces start on the row Home.
value(Kind, Home, Square, Value) :-
    square(8*8, Square, _-Row),
    Advance is abs(Row - Home),
    centre(Square, Centre),
    worth(Kind, Worth),
    placing(Kind, Advance, Centre, Bonus),
    Value is Worth + Bonus.

:- precompute(white_value(Piece, Square, Value),
              ( letters(Kind, Piece, _), value(Kind, 8, Square, Value) )).
:- precompute(black_value(Piece, Square, Value),
              ( letters(Kind, _, Piece), value(Kind, 1, Square, Value) )).

%!  white_lead(+Board, +WhiteKing, +BlackKing, -Centipawns) is det.
white_lead(Board, WhiteKing, BlackKing, Lead) :-
    totals(64, Board, 0, WhiteTotal, 0, BlackTotal),
    Balance is WhiteTotal - BlackTotal,
    centre(WhiteKing, White),
    centre(BlackKing, Black),
    (   WhiteTotal + BlackTotal > 3000
    ->  % With many pieces about, a king is safer near a corner.
        Lead is Balance + 12 * (Black - White)
    ;   % With few it must come out, and to give mate it must come close.
        square(8*8, WhiteKing, Column0-Row0),
        square(8*8, BlackKing, Column-Row),
        Closeness is 14 - abs(Column - Column0) - abs(Row - Row0),
        Lead is Balance + 12 * (White - Black) + 6 * Closeness * sign(Balance // 300)
    ).

totals(Square, Board, White0, White, Black0, Black) :-
    (   Square =:= 0
    ->  White = White0, Black = Black0
    ;   arg(Square, Board, Piece),
        Next is Square - 1,
        (   Piece == '.'
        ->  totals(Next, Board, White0, White, Black0, Black)
        ;   white_value(Piece, Square, Value)
        ->  White1 is White0 + Value,
            totals(Next, Board, White1, White, Black0, Black)
        ;   black_value(Piece, Square, Value),
            Black1 is Black0 + Value,
            totals(Next, Board, White0, White, Black1, Black)
        )
    ).
