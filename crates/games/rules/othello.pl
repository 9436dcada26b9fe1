% Othello. A state is game(Player, Board), and a move is a square, or pass when there is no other.
:- use_module(library(grid)).

opponent(black, white).
opponent(white, black).

start(game(black, Board)) :-
    filled(8*8, '.', Empty),
    put(Empty, [28-white, 29-black, 36-black, 37-white], Board).

turn(game(Player, _), Player).

move(game(Player, Board0), Square, game(Opponent, Board)) :-
    opponent(Player, Opponent),
    between(1, 64, Square),
    arg(Square, Board0, '.'),
    findall(Disc-Player, turns_over(Board0, Player, Square, Disc), [Turned|More]),
    put(Board0, [Square-Player, Turned|More], Board).
move(game(Player, Board), pass, game(Opponent, Board)) :-
    opponent(Player, Opponent),
    \+ can_place(Board, Player),
    can_place(Board, Opponent).

% turns_over(+Board, +Player, +Square, -Disc): a disc of Player on Square would turn over Disc.
turns_over(Board, Player, Square, Disc) :-
    opponent(Player, Opponent),
    beyond(Square, Next, Ray),
    arg(Next, Board, Opponent),
    flanked(Ray, Board, Player, Run),
    member(Disc, [Next|Run]).

% flanked(+Ray, +Board, +Player, -Run): Ray has a Run of the other's discs, and then one of Player's.
flanked([Square|Ray], Board, Player, Run) :-
    arg(Square, Board, Disc),
    (   Disc == Player
    ->  Run = []
    ;   Disc \== '.',
        Run = [Square|Rest],
        flanked(Ray, Board, Player, Rest)
    ).

:- precompute(beyond(Square, Next, [Far|Ray]),
              ( square(8*8, Square, _), direction(_, Way), ray(8*8, Way, Square, [Next,Far|Ray]) )).

can_place(Board, Player) :-
    arg(Square, Board, '.'),
    turns_over(Board, Player, Square, _),
    !.

over(game(_, Board), [black-Black, white-White]) :-
    \+ can_place(Board, _),
    discs(Board, black, Blacks),
    discs(Board, white, Whites),
    Black is sign(Blacks - Whites),
    White is -Black.

discs(Board, Player, Count) :-
    aggregate_all(count, arg(_, Board, Player), Count).

% A corner is never lost, and a disc beside an empty corner gives it away. A disc in the middle mostly
% gives the other player moves.
estimate(game(_, Board), Player, Value) :-
    opponent(Player, Opponent),
    aggregate_all(sum(Worth), worth(Board, Player, Worth), Own),
    aggregate_all(sum(Worth), worth(Board, Opponent, Worth), Other),
    Value is tanh((Own - Other) / 100).

worth(Board, Player, 30) :-
    corner(Corner),
    arg(Corner, Board, Player).
worth(Board, Player, -10) :-
    corner(Corner),
    arg(Corner, Board, '.'),
    beyond(Corner, Next, _),
    arg(Next, Board, Player).
worth(Board, Player, Worth) :-
    arg(Square, Board, Player),
    (   inner(Square) -> Worth = -1 ; Worth = 3 ).

:- precompute(inner(Square), ( between(2, 7, Row), between(2, 7, Column), square(8*8, Square, Column-Row) )).

corner(1).  corner(8).  corner(57).  corner(64).

% The view

board(8, 8, felt).

cell(game(_, Board), Place, Disc) :- piece_at(8*8, Board, Place, Disc).

piece_look(black, '●', black).
piece_look(white, '○', white).

state_caption(game(_, Board), Caption) :-
    discs(Board, black, Blacks),
    discs(Board, white, Whites),
    format(atom(Caption), 'Black ~d, white ~d', [Blacks, Whites]).

input(_, Square, click(Square)) :- Square \== pass.
input(_, pass, key(p)).

move_text(_, Square, Text) :-
    Square \== pass,
    square(8*8, Square, Column-Row),
    Letter is 0'a + Column - 1,
    format(atom(Text), '~c~d', [Letter, Row]).

% A position is written as its 64 squares by rows, each X for black, O for white or -, and then X or
% O for the player to move. Spaces and / may stand anywhere.

letter(black, 'X').
letter(white, 'O').
letter('.', -).

position_text(game(Player, Board), Text) :-
    Board =.. [board|Discs],
    maplist(letter, [Player|Discs], [Mover|Letters]),
    format(atom(Text), '~s ~w', [Letters, Mover]).

parse_position(Text, game(Player, Board)) :-
    upcase_atom(Text, Upper),
    atom_chars(Upper, Characters),
    exclude([Character]>>( Character == (/) ; char_type(Character, space) ), Characters, Letters),
    length(Discs, 64),
    append(Discs, [Player], Contents),
    (   maplist([Disc, Letter]>>( letter(Disc, Letter) ; Disc-Letter = '.'-'.' ), Contents, Letters),
        opponent(Player, _)
    ->  Board =.. [board|Discs]
    ;   throw(bad_position('expected 64 of X, O and -, and then X or O for the player to move'))
    ).

% Laws, for `knave check othello`

law(a_move_adds_one_disc_and_turns_some,
    ( limit(500, reachable_state(game(Player, Board0))),
      move(game(Player, Board0), Square, game(_, Board)), Square \== pass ),
    ( discs(Board0, '.', Empty0), discs(Board, '.', Empty), Empty =:= Empty0 - 1,
      discs(Board0, Player, Own0), discs(Board, Player, Own), Own >= Own0 + 2 )).
law(a_sample_of_positions_read_back,
    ( limit(500, reachable_state(State)), position_text(State, Text) ),
    parse_position(Text, State)).
