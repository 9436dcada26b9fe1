% Plies for playing: the roles that have a choice take turns, and the state moves on when all have.
:- module(gdl_plies, []).

:- use_module(library(gdl/play)).

% Waiting has Role-Moves for each role that has yet to choose. If none has a choice, one that does
% something makes its only move.
waiting(game(State, Chosen), Context, Choices, Waiting) :-
    examined(State, Context, Choices),
    include(subsumes_term(_-[_, _|_]), Choices, Choosers),
    (   Choosers \== [] -> same_length(Chosen, Done), append(Done, Waiting, Choosers)
    ;   ( member(Choice, Choices), Choice \= _-[noop] ; Choices = [Choice|_] ) -> Waiting = [Choice]
    ).

% A state is asked about several times running: who moves, and then how.
examined(State, Context, Choices) :-
    (   nb_current('$gdl_examined', examined(Last, Context, Choices)), Last == State -> true
    ;   gdl_game:state_context(State, Context), choices(Context, Choices),
        nb_setval('$gdl_examined', examined(State, Context, Choices))
    ).

move_count(State, Count) :- waiting(State, _, _, [_-Options|_]), length(Options, Count).

nth_move(State, Index, Move, Next) :-
    waiting(State, _, _, [_-Options|_]), nth0(Index, Options, Move), move(State, Move, Next), !.

turn(State, Player) :- waiting(State, _, _, [Role-_|_]), player(Role, Player).

move(game(State, Chosen0), Move, Next) :-
    waiting(game(State, Chosen0), Context, Choices, [Role-Options|Later]),
    append(Chosen0, [Role-Move], Chosen),
    (   Later == []
    ->  gdl_game:shared(Context, Shared),
        member(Move, Options), maplist(made(Chosen), Choices, Moves),
        gdl_game:move_context(Context, Moves, Inner), gdl_game:successor(Inner, Shared, After),
        Next = game(After, [])
    ;   member(Move, Options), Next = game(State, Chosen)
    ).

made(Chosen, Role-[Only|_], Move) :- ( memberchk(Role-Choice, Chosen) -> Move = Choice ; Move = Only ).

% Every move has a spelling in brackets, so a list of moves never takes one for a variation.
move_text(Move, Text) :-
    (   move_words(Move, Text)
    ;   compound(Move), kif_text(Move, Bracketed), ( Text = Bracketed ; sub_atom(Bracketed, 1, _, 1, Text) )
    ;   atomic(Move), atomic_list_concat(['(', Move, ')'], Text)
    ).
