% The laws that every game must keep.
:- module(law_protocol, [is_game/1, protocol_law/4]).

:- use_module(cases).

% Three of the four are enough, so that a misspelt one is found.
is_game(Game) :-
    include(defines(Game), [start(_), turn(_, _), move(_, _, _), over(_, _)], [_, _, _|_]).

defines(Game, Head) :- '$is_own'(Game:Head, _).

% protocol_law(+Game, -Name, ?State, -Claim): Claim is called in the game's module.
protocol_law(Game, no_move_comes_twice, State,
             ( Game:over(State, _) -> true ; distinct_answers(Move, Game:move(State, Move, _)) )).
protocol_law(Game, states_are_ground, State,
             (   ground(State),
                 \+ Game:over(State, _), Game:move(State, Move, _), \+ ground(Move)
             ->  law_cases:refuted("the move ~s has a variable", [Move])
             ;   ground(State)
             )).
protocol_law(Game, a_finished_game_has_scores, State,
             ( Game:over(State, Scores) -> law_protocol:are_scores(Scores) ; true )).
protocol_law(Game, an_unfinished_game_has_a_move, State,
             (   Game:over(State, _) -> true
             ;   \+ Game:move(State, _, _) -> law_cases:refuted("over/2 fails, and so does move/3", [])
             ;   Game:turn(State, Player), ground(Player) -> true
             ;   law_cases:refuted("turn/2 names no player", [])
             )).
protocol_law(Game, the_view_covers_the_board, State, law_protocol:is_shown(Game, State)) :-
    defines(Game, board(_, _, _)).

are_scores(Scores) :-
    (   ground(Scores), is_list(Scores), forall(member(Pair, Scores), ( Pair = _-N, number(N) ))
    ->  true
    ;   refuted("over/2 gives ~s, which is not a list of Player-Number", [Scores])
    ).

is_shown(Game, State) :-
    once(Game:board(Columns, Rows, _)),
    forall(( between(1, Columns, Column), between(1, Rows, Row),
             once(Game:cell(State, Column-Row, Piece)) ),
           ( ground(Piece) -> true ; refuted("the piece at ~s is ~s", [Column-Row, Piece]) )),
    % cell/3 need not find its own places. If it can, none may lie where the view does not look.
    forall(catch(Game:cell(State, Place, _), error(instantiation_error, _), fail),
           ( ground(Place) -> on_board(Columns-Rows, Place) ; true )),
    (   defines(Game, input(_, _, _)), \+ Game:over(State, _), \+ Game:turn(State, chance)
    ->  forall(Game:move(State, Move, _), can_be_entered(Game, Columns-Rows, State, Move))
    ;   true
    ).

can_be_entered(Game, Size, State, Move) :-
    findall(Gesture, Game:input(State, Move, Gesture), Gestures),
    ( Gestures == [] -> refuted("input/3 has no gesture for the move ~s", [Move]) ; true ),
    forall(( member(Gesture, Gestures), touches(Gesture, Place) ), on_board(Size, Place)).

touches(click(Place), Place).
touches(drag(From, To), Place) :- member(Place, [From, To]).
touches(column(Column), Column-1).

on_board(Columns-Rows, Place) :-
    (   integer(Place), Last is Columns * Rows, between(1, Last, Place) -> true
    ;   Place = Column-Row, integer(Column), integer(Row),
        between(1, Columns, Column), between(1, Rows, Row)
    ->  true
    ;   refuted("~s is not on a board of ~s columns and ~s rows", [Place, Columns, Rows])
    ).
