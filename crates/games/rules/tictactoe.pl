% Tic-tac-toe. A state is game(Player, Board), and a move is a square:
%
%       1 2 3
%       4 5 6
%       7 8 9
:- use_module(library(grid)).

opponent(x, o).
opponent(o, x).

start(game(x, Board)) :-
    filled(3*3, '.', Board).

turn(game(Player, _), Player).

move(game(Player, Board0), Square, game(Opponent, Board)) :-
    opponent(Player, Opponent),
    mark(Square, Board0, Player, Board).

mark(1, board('.',B,C, D,E,F, G,H,I), M, board(M,B,C, D,E,F, G,H,I)).
mark(2, board(A,'.',C, D,E,F, G,H,I), M, board(A,M,C, D,E,F, G,H,I)).
mark(3, board(A,B,'.', D,E,F, G,H,I), M, board(A,B,M, D,E,F, G,H,I)).
mark(4, board(A,B,C, '.',E,F, G,H,I), M, board(A,B,C, M,E,F, G,H,I)).
mark(5, board(A,B,C, D,'.',F, G,H,I), M, board(A,B,C, D,M,F, G,H,I)).
mark(6, board(A,B,C, D,E,'.', G,H,I), M, board(A,B,C, D,E,M, G,H,I)).
mark(7, board(A,B,C, D,E,F, '.',H,I), M, board(A,B,C, D,E,F, M,H,I)).
mark(8, board(A,B,C, D,E,F, G,'.',I), M, board(A,B,C, D,E,F, G,M,I)).
mark(9, board(A,B,C, D,E,F, G,H,'.'), M, board(A,B,C, D,E,F, G,H,M)).

over(game(Player, Board), Scores) :-
    opponent(Player, Last),
    (   three_in_line(Board, Last)
    ->  Scores = [Last-1, Player-(-1)]
    ;   \+ mark(_, Board, Player, _),
        Scores = [x-0, o-0]
    ).

three_in_line(board(M,M,M, _,_,_, _,_,_), M).
three_in_line(board(_,_,_, M,M,M, _,_,_), M).
three_in_line(board(_,_,_, _,_,_, M,M,M), M).
three_in_line(board(M,_,_, M,_,_, M,_,_), M).
three_in_line(board(_,M,_, _,M,_, _,M,_), M).
three_in_line(board(_,_,M, _,_,M, _,_,M), M).
three_in_line(board(M,_,_, _,M,_, _,_,M), M).
three_in_line(board(_,_,M, _,M,_, M,_,_), M).

% The view

board(3, 3, lines).

cell(game(_, Board), Place, Mark) :-
    piece_at(3*3, Board, Place, Mark).

piece_look(x, 'X', red).
piece_look(o, 'O', blue).

board_highlight(game(_, Board), Square, green) :-
    opponent(Mark, _),
    once(three_in_line(Board, Mark)),
    line(3*3, 3, Line),
    forall(member(Each, Line), arg(Each, Board, Mark)),
    member(Square, Line).

input(_, Square, click(Square)).
input(_, Square, key(Square)).

% A position is written by rows, as in xo./.x./..o

position_text(game(_, Board), Text) :-
    Board =.. [board|Marks],
    format(atom(Text), '~w~w~w/~w~w~w/~w~w~w', Marks).

parse_position(Text, game(Player, Board)) :-
    downcase_atom(Text, Lower),
    atom_chars(Lower, Characters),
    subtract(Characters, [/, ' '], Marks),
    (   length(Marks, 9),
        subtract(Marks, [x, o, '.'], [])
    ->  Board =.. [board|Marks]
    ;   throw(bad_position('expected nine of x, o and ., as in xo./.x./..o'))
    ),
    aggregate_all(count, member(x, Marks), Crosses),
    aggregate_all(count, member(o, Marks), Noughts),
    Lead is Crosses - Noughts,
    (   memberchk(Lead-Player, [0-x, 1-o]),
        \+ three_in_line(Board, Player)
    ->  true
    ;   throw(bad_position('it cannot arise when x starts and the players take turns'))
    ).

% Laws, for `knave check tictactoe`

law(only_the_last_to_move_has_won, reachable_state(game(Player, Board)),
    \+ three_in_line(Board, Player)).
law(positions_read_back, ( reachable_state(State), position_text(State, Text) ),
    parse_position(Text, State)).
