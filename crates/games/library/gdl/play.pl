% What every kind of ply has in common, for a game that has been compiled to the module gdl_game.
% A state is game(Fluents, Chosen), where Chosen has the moves so far of the present joint move.
:- module(gdl_play, [player/2, choices/2, move_words/2, kif_text/2, fluent/2, fact/2, facts_text/2]).

:- use_module(library(gdl/compile)).

start(game(State, [])) :- gdl_game:first_fluents(Fluents), in_slots(Fluents, State).

in_slots(Fluents, State) :-
    gdl_game:templates(Templates),
    by_template(Templates, Fluents, Lists), State =.. [state|Lists].

over(game(State, []), Scores) :-
    gdl_game:state_context(State, Context), gdl_game:terminal(Context), !,
    gdl_game:scored_roles(Roles), maplist(score(Context), Roles, Scores).

% To the protocol `chance` moves at random, but in GDL it is a role like any other.
player(Role, Player) :- ( Role == chance -> Player = "chance" ; Player = Role ).

score(Context, Role, Player-Score) :-
    player(Role, Player),
    findall(Goal, gdl_game:goal(Context, Role, Goal), Found), sort(Found, Goals),
    (   Goals = [Goal], ( number(Goal) -> Score = Goal ; atom(Goal), atom_number(Goal, Score) ) -> true
    ;   Goals == [] -> broken("the game has ended, but `goal` gives ~w no value", [Role])
    ;   maplist(kif_text, Goals, Texts), atomic_list_concat(Texts, ' and ', Text),
        broken("`goal` must give ~w one number, but gives ~w", [Role, Text])
    ).

broken(Format, Arguments) :- format(string(Words), Format, Arguments), throw(bad_rules(Words)).

% A puzzle is solved by the highest goal that GDL has.
goal_reached(State) :- over(State, [_-Score]), Score >= 100.

% Choices has Role-Moves for each role.
choices(Context, Choices) :- gdl_game:roles(Roles), choices(Roles, Context, Choices).

choices([], _, []).
choices([Role|Roles], Context, [Role-Moves|Choices]) :-
    findall(Move, gdl_game:legal(Context, Role, Move), Found), sort(Found, Moves),
    ( Moves == [] -> broken("the game has not ended, but ~w has no `legal` move", [Role]) ; true ),
    choices(Roles, Context, Choices).

% No term of GDL is a string, so "?" is no move.
player_view(game(State, Chosen), Player, game(State, Seen)) :- maplist(seen(Player), Chosen, Seen).

seen(Player, Role-Move, Role-Seen) :- ( player(Role, Player) -> Seen = Move ; Seen = "?" ).

% A move is printed with no spaces, since those part the moves of a list.
move_words(Move, Text) :- format(atom(Text), "~W", [Move, [ignore_ops(true)]]).

kif_text(Term, Text) :-
    (   compound(Term)
    ->  Term =.. Parts, maplist(kif_text, Parts, Texts), atomic_list_concat(Texts, ' ', Inside),
        atomic_list_concat(['(', Inside, ')'], Text)
    ;   Text = Term
    ).

fluent(game(State, _), Fluent) :- State =.. [_|Lists], member(List, Lists), member(Fluent, List).

fact(State, Fluent) :- fluent(State, Fluent).
fact(game(_, Chosen), does(Role, Move)) :- member(Role-Move, Chosen).

facts_text(Facts, Text) :- maplist(kif_text, Facts, Texts), atomic_list_concat(Texts, ' ', Text).

position_text(State, Text) :- findall(Fact, fact(State, Fact), Facts), facts_text(Facts, Text).

parse_position(Text, game(State, [])) :-
    user:'$kif_facts'(Text, Read), ( is_list(Read) -> true ; throw(bad_position(Read)) ),
    maplist(stated_fluent, Read, Found), sort(Found, Fluents), in_slots(Fluents, State).

stated_fluent(Fact, Fluent) :-
    ( ( subsumes_term(true(_), Fact) ; subsumes_term(init(_), Fact) ) -> arg(1, Fact, Fluent) ; Fluent = Fact ),
    gdl_game:templates(Templates),
    (   \+ ground(Fluent) -> throw(bad_position('it has a variable'))
    ;   \+ Fluent = does(_, _), memberchk(Fluent, Templates) -> true
    ;   kif_text(Fluent, Words), format(atom(Reason), "no state of this game has a fact like ~w", [Words]),
        throw(bad_position(Reason))
    ).
