% Chess.
%
% A state is chess(Position, Kings, Quiet, Number):
%
%   Position    position(Board, Side, Rights, Passed), which is what can repeat
%     Board     64 squares from a8 to h1, each with a piece's FEN letter or '.'
%     Rights    the castlings still allowed, as a sublist of ['K','Q',k,q]
%     Passed    the square on which a pawn can be taken en passant, or none
%   Kings       Own-Other: where the king of the side to move stands, and the other
%   Quiet       the plies since the last capture or pawn move
%   Number      the number of the move
%
% A move is From-To, or promotion(From, To, Kind).
:- use_module(library(grid)).
:- use_module(library(chess_notation)).
:- use_module(library(chess_estimate)).

opponent(white, black).
opponent(black, white).

piece('K', white, king).    piece(k, black, king).
piece('Q', white, queen).   piece(q, black, queen).
piece('R', white, rook).    piece(r, black, rook).
piece('B', white, bishop).  piece(b, black, bishop).
piece('N', white, knight).  piece(n, black, knight).
piece('P', white, pawn).    piece(p, black, pawn).

% How the pieces move

leap(king, Direction) :- direction(_, Direction).
leap(knight, Right-Down) :-
    member(Right, [-2, -1, 1, 2]),
    member(Down, [-2, -1, 1, 2]),
    abs(Right) =\= abs(Down).

slides(rook, straight).
slides(bishop, diagonal).
slides(queen, straight).
slides(queen, diagonal).

% pawns(?Side, ?Forward, ?FirstRow, ?LastRow), with rows counted from the top.
pawns(white, -1, 7, 1).
pawns(black, 1, 2, 8).

:- precompute(leaps(From, Kind, Squares),
              bagof(To, Leap^( leap(Kind, Leap), step(8*8, Leap, From, To) ), Squares)).
:- precompute(rays(From, Way, Rays),
              bagof([To|Beyond],
                    Step^( direction(Way, Step), step(8*8, Step, From, To),
                           ray(8*8, Step, To, Beyond) ),
                    Rays)).
:- precompute(pawn_ray(From, Side, Ray),
              ( pawns(Side, Forward, First, _), square(8*8, From, _-Row),
                ray(8*8, 0-Forward, From, [One|Beyond]),
                ( Row =:= First -> Beyond = [Two|_], Ray = [One,Two] ; Ray = [One] ) )).
:- precompute(pawn_attacks(From, Side, Squares),
              bagof(To, Forward^First^Last^Right^( pawns(Side, Forward, First, Last),
                                                   member(Right, [-1, 1]),
                                                   step(8*8, Right-Forward, From, To) ),
                    Squares)).
:- precompute(promotes(Square, Side), ( pawns(Side, _, _, Last), square(8*8, Square, _-Last) )).

%!  piece_move(?Piece, ?From, ?To) is nondet.
%
%   On an empty board, the piece with this FEN letter can go between the squares with these names.
%
%       ?- findall(To, piece_move('N', g1, To), Squares).
%          Squares = [e2,f3,h3].
piece_move(Piece, FromName, ToName) :-
    filled(8*8, '.', Board),
    piece(Piece, Side, Kind),
    square_name(From, FromName),
    reaches(Kind, Side, Board, From, To),
    square_name(To, ToName).

% reaches(+Kind, +Side, +Board, +From, -To): the piece can go to To, whoever stands there.
reaches(pawn, Side, Board, From, To) :-
    pawn_ray(From, Side, Ray),
    along(Ray, Board, To),
    arg(To, Board, '.').
reaches(pawn, Side, Board, From, To) :-
    pawn_attacks(From, Side, Squares),
    member(To, Squares),
    \+ arg(To, Board, '.').
reaches(knight, _, _, From, To) :- leaps(From, knight, Squares), member(To, Squares).
reaches(king, _, _, From, To) :- leaps(From, king, Squares), member(To, Squares).
reaches(bishop, _, Board, From, To) :- slide(bishop, Board, From, To).
reaches(rook, _, Board, From, To) :- slide(rook, Board, From, To).
reaches(queen, _, Board, From, To) :- slide(queen, Board, From, To).

slide(Kind, Board, From, To) :-
    slides(Kind, Way),
    rays(From, Way, Rays),
    member(Ray, Rays),
    along(Ray, Board, To).

% along(+Ray, +Board, -Square): no piece stands before Square.
along([Square|_], _, Square).
along([Square|Ray], Board, To) :-
    arg(Square, Board, '.'),
    along(Ray, Board, To).

% attacked(+Board, +Square, +Side): looking outwards from Square, one sees a piece of Side that
% moves that way.
attacked(Board, Square, white) :- attacked(Board, Square, black, 'K', 'Q', 'R', 'B', 'N', 'P').
attacked(Board, Square, black) :- attacked(Board, Square, white, k, q, r, b, n, p).

attacked(Board, Square, Defender, King, Queen, Rook, Bishop, Knight, Pawn) :-
    (   rays(Square, straight, Rays), first_on_any(Rays, Board, Rook, Queen)
    ;   rays(Square, diagonal, Rays), first_on_any(Rays, Board, Bishop, Queen)
    ;   leaps(Square, knight, Squares), on_any(Squares, Board, Knight)
    ;   pawn_attacks(Square, Defender, Squares), on_any(Squares, Board, Pawn)
    ;   leaps(Square, king, Squares), on_any(Squares, Board, King)
    ),
    !.

on_any([Square|Squares], Board, Piece) :-
    arg(Square, Board, Found),
    (   Found == Piece -> true ; on_any(Squares, Board, Piece) ).

first_on_any([Ray|Rays], Board, Piece, Queen) :-
    first_on(Ray, Board, Found, _, _),
    (   Found == Piece -> true ; Found == Queen -> true ; first_on_any(Rays, Board, Piece, Queen) ).

% first_on(+Ray, +Board, -Piece, -Square, -Beyond): Piece is the first on Ray, or '.' if none is.
first_on([], _, '.', none, []).
first_on([Next|Ray], Board, Piece, Square, Beyond) :-
    arg(Next, Board, Found),
    (   Found == '.'
    ->  first_on(Ray, Board, Piece, Square, Beyond)
    ;   Piece = Found, Square = Next, Beyond = Ray
    ).

% The game

start(State) :-
    parse_position('rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1', State).

turn(chess(position(_, Side, _, _), _, _, _), Side).

move(State0, Move, State) :-
    State0 = chess(Position, _, _, _),
    danger(State0, Danger),
    candidate(Position, Move, Changes),
    made(State0, Changes, State),
    (   is_harmless(Changes, Danger) -> true ; \+ left_in_check(State) ).

% danger(+State, -Danger): Danger is check, or the squares of the king and of the pieces that are
% pinned to it. A plain move from any other square needs no test.
danger(State, Danger) :-
    State = chess(position(Board, Side, _, _), King-_, _, _),
    (   in_check(State)
    ->  Danger = check
    ;   findall(Square, pinned(Board, Side, King, Square), Pinned),
        Danger = [King|Pinned]
    ).

pinned(Board, Side, King, Square) :-
    opponent(Side, Enemy),
    rays(King, Way, Rays),
    member(Ray, Rays),
    first_on(Ray, Board, Piece, Square, Beyond),
    piece(Piece, Side, _),
    first_on(Beyond, Board, Pinner, _, _),
    piece(Pinner, Enemy, Kind),
    slides(Kind, Way).

is_harmless([From-_, _], Squares) :-
    absent(Squares, From).

absent([], _).
absent([Square|Squares], From) :- Square \== From, absent(Squares, From).

% candidate(+Position, -Move, -Changes): Move is legal unless it leaves the king in check. Changes
% are what it puts on which squares, beginning with where the piece comes from and goes to.
candidate(position(Board, Side, _, _), Move, [From-'.', To-Arrival]) :-
    between(1, 64, From),
    arg(From, Board, Piece),
    piece(Piece, Side, Kind),
    reaches(Kind, Side, Board, From, To),
    arg(To, Board, Taken),
    \+ piece(Taken, Side, _),
    (   Kind == pawn,
        promotes(To, Side)
    ->  member(New, [queen, rook, bishop, knight]),
        piece(Arrival, Side, New),
        Move = promotion(From, To, New)
    ;   Arrival = Piece,
        Move = From-To
    ).
candidate(position(Board, Side, _, Passed), From-Passed, Changes) :-
    en_passant(Board, Side, Passed, From, Changes).
candidate(position(Board, Side, Rights, _), From-To, [From-'.', To-King, Corner-'.', Over-Rook]) :-
    member(Right, Rights),
    castling(Right, Side, From, To, Corner, Over),
    once(slide(rook, Board, Corner, From)),
    opponent(Side, Enemy),
    \+ attacked(Board, From, Enemy),
    \+ attacked(Board, Over, Enemy),
    arg(From, Board, King),
    arg(Corner, Board, Rook).

en_passant(Board, Side, Passed, From, [From-'.', Passed-Pawn, Victim-'.']) :-
    opponent(Side, Enemy),
    pawn_attacks(Passed, Enemy, Squares),
    member(From, Squares),
    arg(From, Board, Pawn),
    piece(Pawn, Side, pawn),
    pawn_ray(Passed, Enemy, [Victim]).

% castling(?Right, ?Side, ?KingFrom, ?KingTo, ?RookFrom, ?RookTo)
:- precompute(castling(Right, Side, KingFrom, KingTo, RookFrom, RookTo),
              ( member(Right-Names, ['K'-[e1,g1,h1,f1], 'Q'-[e1,c1,a1,d1],
                                     k-[e8,g8,h8,f8], q-[e8,c8,a8,d8]]),
                piece(Right, Side, _),
                maplist(square_name, [KingFrom, KingTo, RookFrom, RookTo], Names) )).

made(chess(position(Board0, Side, Rights0, _), King0-Other, Quiet0, Number0), Changes,
     chess(position(Board, Enemy, Rights, Passed), Other-King, Quiet, Number)) :-
    Changes = [From-_, To-_|_],
    opponent(Side, Enemy),
    put(Board0, Changes, Board),
    (   From == King0 -> King = To ; King = King0 ),
    rights_kept(Rights0, From, To, Rights),
    arg(From, Board0, Piece),
    piece(Piece, _, Kind),
    (   Kind == pawn,
        pawn_ray(From, Side, [Over, To]),
        can_take_en_passant(Board, Enemy, Other, Over)
    ->  Passed = Over
    ;   Passed = none
    ),
    (   Kind \== pawn, arg(To, Board0, '.') -> Quiet is Quiet0 + 1 ; Quiet = 0 ),
    (   Side == black -> Number is Number0 + 1 ; Number = Number0 ).

% A passed square that cannot be used does not make a position different.
can_take_en_passant(Board0, Side, King, Passed) :-
    en_passant(Board0, Side, Passed, _, Changes),
    put(Board0, Changes, Board),
    opponent(Side, Enemy),
    \+ attacked(Board, King, Enemy).

rights_kept([], _, _, []).
rights_kept([Right|Rights0], From, To, Rights) :-
    castling(Right, _, King, _, Rook, _),
    (   From \== King, From \== Rook, To \== Rook -> Rights = [Right|Rest] ; Rights = Rest ),
    rights_kept(Rights0, From, To, Rest).

in_check(chess(position(Board, Side, _, _), King-_, _, _)) :-
    opponent(Side, Enemy),
    attacked(Board, King, Enemy).

left_in_check(chess(position(Board, Side, _, _), _-King, _, _)) :-
    attacked(Board, King, Side).

% The search for a move stops at the first, so this does not generate them all again.
over(State, Scores) :-
    \+ move(State, _, _),
    (   in_check(State)
    ->  turn(State, Loser),
        opponent(Loser, Winner),
        Scores = [Winner-1, Loser-(-1)]
    ;   Scores = [white-0, black-0]
    ).

% Draws

position_key(chess(Position, _, _, _), Position).

repetition_limit(3).

draw_rule(chess(_, _, Quiet, _), 'the fifty-move rule') :-
    Quiet >= 100.
draw_rule(chess(position(Board, _, _, _), _, _, _), 'insufficient material') :-
    \+ ( member(Piece, [p, 'P', r, 'R', q, 'Q']), arg(_, Board, Piece) ),
    findall(Minor, minor_piece(Board, Minor), Minors),
    (   Minors = [knight] -> true ; maplist(=(bishop(_)), Minors) ).

minor_piece(Board, Minor) :-
    arg(Square, Board, Piece),
    (   piece(Piece, _, knight)
    ->  Minor = knight
    ;   piece(Piece, _, bishop),
        square(8*8, Square, Column-Row),
        Shade is (Column + Row) mod 2,
        Minor = bishop(Shade)
    ).

% Advice for the players

estimate(chess(position(Board, Side, _, _), Own-Other, _, _), Player, Value) :-
    (   Side == white
    ->  white_lead(Board, Own, Other, Lead)
    ;   white_lead(Board, Other, Own, Lead)
    ),
    (   Player == white -> Value is tanh(Lead / 800) ; Value is tanh(-Lead / 800) ).

% A capture that cannot lose material is worth following.
forcing_move(State0, Move, State) :-
    State0 = chess(Position, _, _, _),
    Position = position(Board, Side, _, _),
    candidate(Position, Move, Changes),
    Changes = [From-_, To-_],
    arg(To, Board, Taken),
    Taken \== '.',
    piece(Taken, Enemy, Victim),
    arg(From, Board, Piece),
    piece(Piece, Side, Attacker),
    (   worth(Victim, Gain), worth(Attacker, Risk), Gain >= Risk
    ->  true
    ;   \+ attacked(Board, To, Enemy)
    ),
    made(State0, Changes, State),
    \+ left_in_check(State).

% Notation

position_text(chess(Position, _, Quiet, Number), Text) :-
    fen_text(Position, Quiet, Number, Text).

parse_position(Text, chess(position(Board, Side, Rights, Passed), King-Other, Quiet, Number)) :-
    parse_fen(Text, position(Board, Side, Rights, Claimed), Quiet, Number),
    (   flaw(Board, Side, Rights, Claimed, Format, Arguments)
    ->  format(atom(Reason), Format, Arguments),
        throw(bad_position(Reason))
    ;   opponent(Side, Enemy),
        kings(Board, Side, [King]),
        kings(Board, Enemy, [Other]),
        (   can_take_en_passant(Board, Side, King, Claimed) -> Passed = Claimed ; Passed = none )
    ).

kings(Board, Side, Squares) :-
    findall(Square, ( piece(King, Side, king), arg(Square, Board, King) ), Squares).

% flaw(+Board, +Side, +Rights, +Passed, -Format, -Arguments): why play cannot start from here.
flaw(Board, _, _, _, '~w has ~d kings, not one', [Side, Count]) :-
    opponent(Side, _),
    kings(Board, Side, Squares),
    length(Squares, Count),
    Count =\= 1.
flaw(Board, _, _, _, 'a pawn stands on ~w', [Name]) :-
    promotes(Square, _),
    arg(Square, Board, Piece),
    piece(Piece, _, pawn),
    square_name(Square, Name).
flaw(Board, Side, _, _, '~w is in check, but ~w is to move', [Enemy, Side]) :-
    opponent(Side, Enemy),
    kings(Board, Enemy, [King]),
    attacked(Board, King, Side).
flaw(Board, _, Rights, _, 'the castling right ~w needs its king and rook at home', [Right]) :-
    member(Right, Rights),
    castling(Right, Side, Home, _, Corner, _),
    \+ ( arg(Home, Board, King), piece(King, Side, king),
         arg(Corner, Board, Rook), piece(Rook, Side, rook) ).
flaw(Board, Side, _, Passed, 'no ~w pawn has just passed ~w', [Enemy, Name]) :-
    square_name(Passed, Name),
    opponent(Side, Enemy),
    \+ ( pawn_ray(From, Enemy, [Passed, To]), arg(From, Board, '.'), arg(Passed, Board, '.'),
         arg(To, Board, Pawn), piece(Pawn, Enemy, pawn) ).

move_text(_, Move, Text) :-
    coordinate_text(Move, Text).
move_text(State, Move, Text) :-
    State = chess(position(Board, _, _, _), _, _, _),
    algebraic_text(Board, Move, Text).

move_display_name(State, Move, Name) :-
    State = chess(position(Board, _, _, _), _, _, _),
    findall(From, ( Move = _-To, move(State, From-To, _) ), Origins),
    standard_text(Board, Move, Origins, Text),
    once(move(State, Move, Next)),
    (   \+ in_check(Next) -> Sign = '' ; move(Next, _, _) -> Sign = (+) ; Sign = (#) ),
    atom_concat(Text, Sign, Name).

% The view

board(8, 8, checkered).

cell(chess(position(Board, _, _, _), _, _, _), Place, Piece) :-
    piece_at(8*8, Board, Place, Piece).

piece_look(Piece, Glyph, Side) :-
    piece(Piece, Side, _),
    sub_atom('KQRBNPkqrbnp', Index, 1, _, Piece),
    sub_atom('♔♕♖♗♘♙♚♛♜♝♞♟', Index, 1, _, Glyph).

state_caption(State, Caption) :-
    (   move(State, _, _)
    ->  in_check(State), Caption = 'Check'
    ;   in_check(State)
    ->  Caption = 'Checkmate'
    ;   Caption = 'Stalemate'
    ).

board_highlight(State, King, red) :-
    State = chess(_, King-_, _, _),
    in_check(State).

input(_, From-To, drag(From, To)).
input(_, promotion(From, To, _), drag(From, To)).
input(chess(_, King-_, _, _), King-To, drag(King, Rook)) :- castling(_, _, King, To, Rook, _).

move_picker_label(State, promotion(_, _, Kind), Piece) :-
    turn(State, Side),
    piece(Piece, Side, Kind).

% Laws, for `knave check chess`

law(moves_of_pieces_are_reversible,
    ( member(Piece, ['K', 'Q', 'R', 'B', 'N']), piece_move(Piece, From, To) ),
    piece_move(Piece, To, From)).
law(a_queen_is_a_rook_and_a_bishop, square_name(_, From),
    same_answers(To, piece_move('Q', From, To),
                 ( piece_move('R', From, To) ; piece_move('B', From, To) ))).
law(no_move_in_a_sample_leaves_its_king_in_check,
    ( limit(2000, reachable_state(State)), move(State, _, Next) ),
    \+ left_in_check(Next)).
law(a_sample_of_positions_read_back,
    ( limit(2000, reachable_state(State)), position_text(State, Text) ),
    parse_position(Text, State)).
