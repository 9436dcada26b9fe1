% How chess is written: square names, FEN, and moves. chess.pl describes the terms.
:- module(chess_notation,
          [ square_name/2, parse_fen/4, fen_text/4, coordinate_text/2, standard_text/4,
            algebraic_text/3
          ]).
:- use_module(library(grid)).

%!  square_name(?Square, ?Name) is nondet.
%
%   Square 1 is a8, and square 64 is h1.
:- precompute(square_name(Square, Name),
              ( square(8*8, Square, Column-Row),
                nth1(Column, [a,b,c,d,e,f,g,h], File),
                Rank is 9 - Row,
                atom_concat(File, Rank, Name) )).

%!  parse_fen(+Text, -Position, -Quiet, -Number) is det.
%
%   Reads Forsyth-Edwards Notation, whose two counters may be left out, or throws
%   bad_position(Reason). It does not ask whether the position could arise.
parse_fen(Text, position(Board, Side, Rights, Passed), Quiet, Number) :-
    normalize_space(atom(Tidy), Text),
    atomic_list_concat(Fields, ' ', Tidy),
    (   member(Defaults, [[], ['1'], ['0', '1']]),
        append(Fields, Defaults, [Pieces, Mover, Castlings, Target, Clock, Counter])
    ->  true
    ;   length(Fields, Count),
        refuse('a FEN has 4 to 6 fields with spaces between them, and this has ~d', [Count])
    ),
    check_length([Pieces, Mover, Castlings, Target]),
    parse_board(Pieces, Board),
    field(side_letter(Side, Mover), Mover, 'the side to move must be w or b'),
    field(parse_rights(Castlings, Rights), Castlings, 'castling must be - or some of KQkq'),
    field(passed_name(Passed, Target), Target, 'en passant must be - or a square'),
    field(natural(Clock, Quiet), Clock, 'the halfmove clock must be a whole number'),
    field(natural(Counter, Number), Counter, 'the move number must be a whole number').

% The counters have no limit, since play would carry them past any.
check_length(Fields) :-
    maplist(atom_length, Fields, Lengths),
    sum_list(Lengths, Length),
    (   Length =< 200
    ->  true
    ;   refuse('a FEN has at most 200 characters before its counters, and this has ~d', [Length])
    ).

field(Goal, Text, Rule) :-
    (   call(Goal) -> true ; refuse('~w, not `~w`', [Rule, Text]) ).

refuse(Format, Arguments) :-
    format(atom(Reason), Format, Arguments),
    throw(bad_position(Reason)).

parse_board(Text, Board) :-
    atomic_list_concat(Ranks, /, Text),
    length(Ranks, Count),
    (   Count =:= 8 -> true ; refuse('a FEN has 8 ranks, and this has ~d', [Count]) ),
    maplist(parse_rank, [8,7,6,5,4,3,2,1], Ranks, Rows),
    append(Rows, Pieces),
    Board =.. [board|Pieces].

parse_rank(Rank, Text, Pieces) :-
    atom_chars(Text, Letters),
    maplist(parse_run(Rank), Letters, Runs),
    append(Runs, Pieces),
    length(Pieces, Count),
    (   Count =:= 8 -> true ; refuse('rank ~d of the FEN has ~d squares, not 8', [Rank, Count]) ).

parse_run(Rank, Letter, Pieces) :-
    (   sub_atom('KQRBNPkqrbnp', _, 1, _, Letter)
    ->  Pieces = [Letter]
    ;   natural(Letter, Gap), Gap > 0
    ->  findall('.', between(1, Gap, _), Pieces)
    ;   refuse('rank ~d of the FEN has `~w`, which is not a piece', [Rank, Letter])
    ).

side_letter(white, w).
side_letter(black, b).

parse_rights(-, []).
parse_rights(Text, Rights) :-
    atom_chars(Text, Letters),
    intersection(['K','Q',k,q], Letters, Rights),
    same_length(Letters, Rights).

passed_name(none, -).
passed_name(Square, Name) :- square_name(Square, Name).

natural(Text, Number) :-
    forall(sub_atom(Text, _, 1, _, Digit), sub_atom('0123456789', _, 1, _, Digit)),
    atom_number(Text, Number).

%!  fen_text(+Position, +Quiet, +Number, -Text) is det.
fen_text(position(Board, Side, Rights, Passed), Quiet, Number, Text) :-
    findall(Rank, ( between(1, 8, Row), rank_text(Board, Row, Rank) ), Ranks),
    atomic_list_concat(Ranks, /, Pieces),
    side_letter(Side, Mover),
    (   Rights == [] -> Castlings = (-) ; atomic_list_concat(Rights, Castlings) ),
    once(passed_name(Passed, Target)),
    atomic_list_concat([Pieces, Mover, Castlings, Target, Quiet, Number], ' ', Text).

rank_text(Board, Row, Text) :-
    findall(Piece, ( square(8*8, Square, _-Row), arg(Square, Board, Piece) ), Pieces),
    clumped(Pieces, Runs),
    findall(Letter, ( member(Run, Runs), run_letter(Run, Letter) ), Letters),
    atomic_list_concat(Letters, Text).

run_letter(Piece-Count, Letter) :-
    (   Piece == '.' -> Letter = Count ; between(1, Count, _), Letter = Piece ).

%!  coordinate_text(+Move, -Text) is det.
%
%   Text is as in e2e4 or d7d8n.
coordinate_text(Move, Text) :-
    parts(Move, From, To, Promotion),
    square_name(From, Origin),
    square_name(To, Target),
    downcase_atom(Promotion, Suffix),
    atomic_list_concat([Origin, Target, Suffix], Text).

parts(From-To, From, To, '').
parts(promotion(From, To, Kind), From, To, Letter) :-
    memberchk(Kind-Letter, [queen-'Q', rook-'R', bishop-'B', knight-'N']).

%!  standard_text(+Board, +Move, +Origins, -Text) is det.
%
%   Text is Move in standard algebraic notation, with no sign of check. Origins are the squares from
%   which a piece may move to the same square.
standard_text(Board, Move, Origins, Text) :-
    parts(Move, From, To, Promotion),
    arg(From, Board, Piece),
    upcase_atom(Piece, Letter),
    findall(Rival, ( member(Rival, Origins), Rival \== From, arg(Rival, Board, Piece) ), Rivals),
    once(phrase(standard(Letter, Board, From, To, Rivals), Words)),
    (   Promotion == '' -> Ending = [] ; Ending = [=, Promotion] ),
    append(Words, Ending, Parts),
    atomic_list_concat(Parts, Text).

standard('K', _, From, To, _) --> { To =:= From + 2 }, ['O-O'].
standard('K', _, From, To, _) --> { To =:= From - 2 }, ['O-O-O'].
standard('P', _, From, To, _) -->
    { coordinates(From, File, _), coordinates(To, ToFile, ToRank) },
    (   { File == ToFile } -> [] ; [File, x] ),
    [ToFile, ToRank].
standard(Letter, Board, From, To, Rivals) -->
    { coordinates(From, File, Rank), square_name(To, Target) },
    [Letter],
    (   { Rivals == [] }
    ;   { \+ ( member(Rival, Rivals), coordinates(Rival, File, _) ) }, [File]
    ;   { \+ ( member(Rival, Rivals), coordinates(Rival, _, Rank) ) }, [Rank]
    ;   [File, Rank]
    ),
    (   { arg(To, Board, '.') } -> [] ; [x] ),
    [Target].

%!  algebraic_text(+Board, +Move, -Text) is multi.
%
%   Text is a way to type Move, other than coordinate_text/2. It may say more than it must about
%   where the piece comes from, or too little: then it fits several moves, and the typist is asked
%   which. Letters may be in the wrong case, except where the b-file could be taken for a bishop.
algebraic_text(Board, Move, Text) :-
    parts(Move, From, To, Promotion),
    arg(From, Board, Piece),
    upcase_atom(Piece, Letter),
    phrase(algebraic(Letter, Board, From, To, Promotion), Words),
    atomic_list_concat(Words, Plain),
    (   member(Mark, ['', +, #, ++]), atom_concat(Plain, Mark, Text)
    ;   reads_in_capitals(Words), upcase_atom(Plain, Text)
    ).
algebraic_text(_, Move, Text) :-
    coordinate_text(Move, Small),
    upcase_atom(Small, Text).

reads_in_capitals([b, _]).
reads_in_capitals([First|_]) :- sub_atom('acdefghKQRN', _, _, _, First).

algebraic('K', _, From, To, _) -->
    { abs(To - From) =:= 2 },
    !,
    { member(O, ['O', '0', o]), member(Dash, [-, '', '–']) },
    (   { To > From } -> [O, Dash, O] ; [O, Dash, O, Dash, O] ).
algebraic('P', Board, From, To, Promotion) -->
    !,
    { coordinates(From, File, Rank), coordinates(To, ToFile, ToRank) },
    (   { File == ToFile }
    ->  ( [] ; [File, Rank], optional(-) ), [ToFile, ToRank]
    ;   [File], ( [] ; takes ; [Rank], ( [] ; [-] ; takes ) ), [ToFile, ToRank],
        (   { arg(To, Board, '.') } -> en_passant ; [] )
    ),
    (   { Promotion == '' } -> [] ; [] ; promotion(Promotion) ).
algebraic(Letter, Board, From, To, _) -->
    { coordinates(From, File, Rank), coordinates(To, ToFile, ToRank) },
    (   { symbol(Letter, Symbol) }, [Symbol], optional(File), optional(Rank)
    ;   { Letter == 'B', \+ memberchk(ToFile, [a, c]) }, [b]    % No b-pawn captures there.
    ;   [File, Rank]
    ),
    (   [] ; { \+ arg(To, Board, '.') }, takes ),
    [ToFile, ToRank].
algebraic(Letter, _, From, To, _) -->
    { square_name(From, Origin), square_name(To, Target) },
    (   [] ; { symbol(Letter, Symbol) }, [Symbol] ),
    [Origin, -, Target].

takes --> [x] ; ['×'].

en_passant --> [] ; ( [] ; [+] ; [#] ), ( ['e.p.'] ; [ep] ).

promotion(Letter) -->
    { symbol(Letter, Symbol) ; Letter == 'B', Symbol = b },
    (   optional(=), [Symbol] ; { Symbol == Letter }, ( [/, Letter] ; ['(', Letter, ')'] ) ).

% symbol(+Letter, -Symbol): print uses the figurines of either colour for both sides.
symbol(Letter, Symbol) :-
    memberchk(Letter-Symbols, ['K'-[k, '♔', '♚'], 'Q'-[q, '♕', '♛'], 'R'-[r, '♖', '♜'],
                               'B'-['♗', '♝'], 'N'-[n, '♘', '♞']]),
    member(Symbol, [Letter|Symbols]).

optional(_) --> [].
optional(Word) --> [Word].

coordinates(Square, File, Rank) :-
    square_name(Square, Name),
    atom_chars(Name, [File, Rank]).
