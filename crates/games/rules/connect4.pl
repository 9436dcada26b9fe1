% Connect Four. A state is game(Player, Board), and a move is a column from 1 to 7.
:- use_module(library(grid)).

opponent(red, yellow).  opponent(yellow, red).

start(game(red, Board)) :- filled(7*6, '.', Board).

turn(game(Player, _), Player).

move(game(Player, Board0), Column, game(Opponent, Board)) :-
    opponent(Player, Opponent),
    between(1, 7, Column),
    once(( upwards(Column, Square), arg(Square, Board0, '.') )),
    put(Board0, Square, Player, Board).

:- precompute(upwards(Column, Square),
              ( member(Row, [6,5,4,3,2,1]), square(7*6, Square, Column-Row) )).

over(game(Player, Board), Scores) :-
    opponent(Player, Last),
    (   four(Board, Last)
    ->  Scores = [Last-1, Player-(-1)]
    ;   \+ arg(_, Board, '.'),
        Scores = [red-0, yellow-0]
    ).

:- precompute(four(Board, Disc), in_line(7*6, 4, Disc, Board)).

% A disc is worth as much as the number of lines that pass through it.
estimate(game(_, Board), Player, Value) :-
    opponent(Player, Opponent),
    worth(Board, Player, Own),
    worth(Board, Opponent, Other),
    Value is (Own - Other) / 200.

worth(Board, Player, Worth) :-
    findall(Lines, ( arg(Square, Board, Player), lines(Square, Lines) ), Counts),
    sum_list(Counts, Worth).

:- precompute(lines(Square, Lines),
              aggregate(count, Line^( line(7*6, 4, Line), member(Square, Line) ), Lines)).

board(7, 6, holes).
cell(game(_, Board), Place, Disc) :- piece_at(7*6, Board, Place, Disc).

piece_look(red, '●', red).  piece_look(yellow, '◆', yellow).

input(_, Column, column(Column)).
board_highlight(game(_, Board), Square, green) :-
    opponent(Disc, _), once(four(Board, Disc)), line(7*6, 4, Line),
    forall(member(Each, Line), arg(Each, Board, Disc)), member(Square, Line).

% A position is written as the columns played so far, as in 4453.
parse_position(Text, State) :-
    atom_chars(Text, Digits), start(Start), foldl(drop, Digits, Start, State).

drop(Digit, State0, State) :-
    \+ over(State0, _), atom_number(Digit, Column), move(State0, Column, State).
law(a_board_has_69_fours, member(Disc, [red, yellow]), aggregate_all(count, four(_, Disc), 69)).
