% Plies for counting: each is a list of one move for every role.
:- module(gdl_plies, []).

:- use_module(library(gdl/play)).
:- use_module(library(gdl/relations)).

turn(_, Player) :- gdl_game:roles([Role|_]), player(Role, Player).

move(game(State, []), Moves, game(Next, [])) :-
    gdl_game:state_context(State, Context), choices(Context, Choices), gdl_game:shared(Context, Shared),
    one_each(Choices, Moves),
    gdl_game:move_context(Context, Moves, Inner), gdl_game:successor(Inner, Shared, Next).

one_each([], []).
one_each([_-Options|Choices], [Move|Moves]) :- member(Move, Options), one_each(Choices, Moves).

move_text(Moves, Text) :- maplist(move_words, Moves, Texts), atomic_list_concat(Texts, ' ', Text).

% What src/count/lanes needs. A component is IsConstant-Rules, and a rule is Head-Body.
whole_game(Roles, Components) :-
    gdl_game:roles(Roles),
    findall(IsConstant-Rules,
            (   component([First|Others]), ( level(First, 0) -> IsConstant = true ; IsConstant = false ),
                findall(Head-Body, ( member(Relation, [First|Others]), rule_of(Relation, Head, Body, _) ), Rules) ),
            Components).
