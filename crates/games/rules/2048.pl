% 2048, by the rules of Gabriele Cirulli's original.
%
% A state is game(Rows, Score, Due). Rows are four lists of four tiles, with 0 for none, and Due
% is how many new tiles must appear before the player moves again.
:- use_module(library(grid)).

start(game([[0,0,0,0], [0,0,0,0], [0,0,0,0], [0,0,0,0]], 0, 2)).

turn(game(_, _, Due), Player) :-
    (   Due =:= 0 -> Player = you ; Player = chance ).

move(game(Rows0, Score0, 0), Direction, game(Rows, Score, 1)) :-
    facing(Direction, Rows0, Lines0),
    slide_all(Lines0, Lines, Score0, Score),
    Lines \== Lines0,
    facing(Direction, Rows, Lines).
move(game(Rows0, Score, Due0), tile(Tile, Column-Row), game(Rows, Score, Due)) :-
    Due0 > 0,
    Due is Due0 - 1,
    replaced(Rows0, 1, Row, Tiles0, Tiles, Rows),
    replaced(Tiles0, 1, Column, 0, Tile, Tiles),
    odds(Tile, _).

weight(_, tile(Tile, _), Odds) :-
    odds(Tile, Odds).

odds(2, 9).
odds(4, 1).

over(game(Rows, Score, 0), [you-Score]) :-
    \+ ( member(Tiles, Rows), memberchk(0, Tiles) ),
    \+ move(game(Rows, Score, 0), _, _).

% Making 2048 wins, and play goes on.
goal_reached(game(Rows, _, _)) :-
    member(Tiles, Rows),
    member(Tile, Tiles),
    Tile >= 2048.

%!  slide(+Line0, -Line, -Points) is det.
%
%   Line is Line0 pushed towards its head. Equal neighbours merge, nearest the head first, and
%   score the tile that they make, which does not merge again.
%
%       ?- slide([4,0,2,2], Line, Points).
%          Line = [4,4,0,0], Points = 4.
slide(Line0, Line, Points) :-
    tiles(Line0, Tiles),
    merged(Tiles, Merged, 0, Points),
    padded(Line0, Merged, Line).

tiles([], []).
tiles([Tile|Line], Tiles) :-
    (   Tile =:= 0 -> Tiles = Rest ; Tiles = [Tile|Rest] ),
    tiles(Line, Rest).

merged([], [], Points, Points).
merged([Tile|Tiles0], [Made|Tiles], Points0, Points) :-
    (   Tiles0 = [Tile|Rest]
    ->  Made is 2 * Tile,
        Points1 is Points0 + Made,
        merged(Rest, Tiles, Points1, Points)
    ;   Made = Tile,
        merged(Tiles0, Tiles, Points0, Points)
    ).

% padded(+Model, +Tiles, -Line): Line is Tiles, and then gaps up to the length of Model.
padded([], [], []).
padded([_|Model], Tiles, [Tile|Line]) :-
    (   Tiles = [Tile0|Rest] -> Tile = Tile0 ; Tile = 0, Rest = [] ),
    padded(Model, Rest, Line).

slide_all([], [], Score, Score).
slide_all([Line0|Lines0], [Line|Lines], Score0, Score) :-
    slide(Line0, Line, Points),
    Score1 is Score0 + Points,
    slide_all(Lines0, Lines, Score1, Score).

% facing(?Direction, ?Rows, ?Lines): Lines are the board's, each with its head towards Direction.
facing(left, Rows, Rows).
facing(up,    [[A,B,C,D], [E,F,G,H], [I,J,K,L], [M,N,O,P]],
              [[A,E,I,M], [B,F,J,N], [C,G,K,O], [D,H,L,P]]).
facing(right, [[A,B,C,D], [E,F,G,H], [I,J,K,L], [M,N,O,P]],
              [[D,C,B,A], [H,G,F,E], [L,K,J,I], [P,O,N,M]]).
facing(down,  [[A,B,C,D], [E,F,G,H], [I,J,K,L], [M,N,O,P]],
              [[M,I,E,A], [N,J,F,B], [O,K,G,C], [P,L,H,D]]).

% replaced(+List0, +First, ?Index, ?Old, ?New, -List): counting from First, New takes Old's place.
replaced([Old|Rest], Index, Index, Old, New, [New|Rest]).
replaced([Item|Rest0], First, Index, Old, New, [Item|Rest]) :-
    Second is First + 1,
    replaced(Rest0, Second, Index, Old, New, Rest).

% Judging a board: a game that goes on will score more, the more so the tidier its lines are.

estimate(game(Rows, Score, _), you, Value) :-
    facing(up, Rows, Columns),
    clutter(Rows, 0, Clutter0),
    clutter(Columns, Clutter0, Clutter),
    Value is Score + max(1, 200000 - Clutter).

% A line is cluttered by each tile, and by rising and falling both, and relieved by a pair.
clutter([], Clutter, Clutter).
clutter([[TileA,TileB,TileC,TileD]|Lines], Clutter0, Clutter) :-
    bulk(TileA, A, LoadA), bulk(TileB, B, LoadB), bulk(TileC, C, LoadC), bulk(TileD, D, LoadD),
    Climb is max(A, B) + max(B, C) + max(C, D) - A - B - C,
    Detour is min(Climb, Climb + A - D),
    tiles([TileA,TileB,TileC,TileD], Tiles),
    pairs(Tiles, 0, Pairs),
    Clutter1 is Clutter0 + LoadA + LoadB + LoadC + LoadD + 4 * Detour - 100 * Pairs,
    clutter(Lines, Clutter1, Clutter).

pairs([], Pairs, Pairs).
pairs([Tile|Tiles], Pairs0, Pairs) :-
    (   Tiles = [Tile|_] -> Pairs1 is Pairs0 + 1 ; Pairs1 = Pairs0 ),
    pairs(Tiles, Pairs1, Pairs).

% bulk(+Tile, -Height, -Load): both grow more slowly than the tile, so that small tiles matter.
bulk(0, 0, 0).
:- precompute(bulk(Tile, Height, Load),
              ( between(1, 21, Rank),
                Tile is 2 ^ Rank, Height is Rank ^ 4, Load is 25 + 5 * Rank ^ 3 // 2 )).

% The view

board(4, 4, tiles).

cell(game(Rows, _, _), Column-Row, Tile) :-
    nth1(Row, Rows, Tiles),
    nth1(Column, Tiles, Tile),
    Tile > 0.

piece_look(Tile, Tile, Colour) :-
    Rank is min(msb(Tile), 11),
    nth1(Rank, ['#eeeeee', '#ffffd7', '#ffd7af', '#ffaf87', '#ff8787', '#ff5f5f',
                '#ffff87', '#ffd75f', '#d7ff87', '#87d7af', '#87d7ff'], Colour).

state_caption(State, Caption) :-
    State = game(_, Score, _),
    (   goal_reached(State)
    ->  format(atom(Caption), 'Score ~d. You made 2048 and won!', [Score])
    ;   format(atom(Caption), 'Score ~d', [Score])
    ).

input(_, Direction, key(Key)) :-
    member(Direction-Letter, [up-w, left-a, down-s, right-d]),
    member(Key, [Letter, Direction]).

move_text(_, tile(Tile, Column-Row), Text) :-
    format(atom(Text), '~d@~d:~d', [Tile, Column, Row]).

% A position is written by rows, as in 2 2 4 4 / 2 . 4 . / 2 8 . 4 / 2 8 8 4

position_text(game(Rows, _, _), Text) :-
    maplist(row_text, Rows, Texts),
    atomic_list_concat(Texts, ' / ', Text).

row_text(Tiles, Text) :-
    maplist([Tile, Word]>>( Tile =:= 0 -> Word = '.' ; Word = Tile ), Tiles, Words),
    atomic_list_concat(Words, ' ', Text).

parse_position(Text, game(Rows, 0, Due)) :-
    split_string(Text, "/", "", Parts),
    maplist(parse_row, Parts, Rows),
    (   facing(up, Rows, _)
    ->  true
    ;   throw(bad_position('expected four rows of four tiles, with / between the rows'))
    ),
    (   start(game(Rows, _, Due)) -> true ; Due = 0 ).

parse_row(Text, Tiles) :-
    split_string(Text, " ,", "", Words0),
    delete(Words0, "", Words),
    maplist(parse_tile, Words, Tiles).

parse_tile(Word, Tile) :-
    (   memberchk(Word, [".", "0"])
    ->  Tile = 0
    ;   number_string(Tile, Word), integer(Tile), between(2, 131072, Tile), popcount(Tile) =:= 1
    ->  true
    ;   format(atom(Reason), '~w is not a power of two from 2 to 131072, or . for no tile', [Word]),
        throw(bad_position(Reason))
    ).

% Laws, for `knave check 2048`

law(sliding_has_exactly_one_result, any_line(Line), exactly_one(slide(Line, _, _))).
law(sliding_keeps_the_length, ( any_line(Line), slide(Line, Slid, _) ), same_length(Line, Slid)).
law(sliding_keeps_the_sum, ( any_line(Line), slide(Line, Slid, _) ),
    ( sum_list(Line, Sum), sum_list(Slid, Sum) )).
law(sliding_leaves_no_gap, ( any_line(Line), slide(Line, Slid, _) ),
    forall(nextto(0, Next, Slid), Next =:= 0)).
law(a_tile_merges_at_most_once, ( any_line(Line), slide(Line, Slid, _) ),
    ( delete(Line, 0, Before), delete(Slid, 0, After), singles_and_pairs(Before, After) )).
law(equal_neighbours_score, ( any_line(Line), slide(Line, _, Points), delete(Line, 0, Tiles) ),
    ( nextto(Tile, Tile, Tiles) -> Points >= 2 * Tile ; Points =:= 0 )).

% Each of the 65,536 lines of gaps and tiles up to 32,768.
any_line(Line) :-
    findall(Tile, ( between(1, 15, Power), Tile is 2 ^ Power ), Tiles),
    list_of(4, [0|Tiles], Line).

singles_and_pairs([], []).
singles_and_pairs([Tile|Before], [Tile|After]) :- singles_and_pairs(Before, After).
singles_and_pairs([Tile, Tile|Before], [Made|After]) :-
    Made =:= 2 * Tile,
    singles_and_pairs(Before, After).
