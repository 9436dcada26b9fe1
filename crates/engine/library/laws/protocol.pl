% The laws that every game must keep.
:- module(law_protocol, [is_game/1, protocol_law/4]).

:- use_module(cases).
:- use_module(drawing, []).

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
protocol_law(Game, the_view_covers_the_board, State, law_drawing:is_shown(Game, State)) :-
    once(( defines(Game, board(_, _, _)) ; defines(Game, displayed_hand(_, _, _)) )).

are_scores(Scores) :-
    (   ground(Scores), is_list(Scores), forall(member(Pair, Scores), ( Pair = _-N, number(N) ))
    ->  true
    ;   refuted("over/2 gives ~s, which is not a list of Player-Number", [Scores])
    ).
