% The answers to a typed goal, and the reason for them, in the pieces that `knave web` lays out.
:- module('$typed_goals', ['$typed_answer'/5, '$cosmos_why'/3]).

% Manner is `prolog`, `traced` or `cosmos`, and each of Bindings is Name-Text-Grid.
'$typed_answer'(Manner, Text, Bindings, Residuals, IsLast) :-
    goal(Manner, Text, Goal, Names),
    ( Manner == traced -> Language = prolog ; Language = Manner ),
    call_cleanup('$settled'(Goal, Doubts), Finished = true),
    ( Finished == true -> IsLast = true ; IsLast = false ),
    parts(Language, Names, Equations, Goals),
    maplist(binding(Language), Equations, Bindings),
    maplist(goal_text(Language), Goals, Pending),
    (   Doubts == [] -> Residuals = Pending
    ;   append(Pending, ["(if the pending constraints can hold, which knave cannot tell)"], Residuals)
    ).

% What why/2 says of a goal in Cosmos, which it sees as the Prolog that it is compiled to.
'$cosmos_why'(Text, Options, Report) :-
    goal(cosmos, Text, Module:Run, Names),
    clause(Module:Run, Body),
    linked(Body, Goal),
    maplist(as_in_prolog, Names, Renamed),
    use_module(library(why), []),
    with_output_to(string(Report), why:why(Module:Goal, [variable_names(Renamed)|Options])).

% The goals that only look up the program's names are run now, to keep them out of the proof.
linked(Body, Goal) :-
    (   Body = (First, Rest)
    ->  linked(First, Left), linked(Rest, Right),
        ( Left == true -> Goal = Right ; Right == true -> Goal = Left ; Goal = (Left, Right) )
    ;   is_lookup(Body) -> once(Body), Goal = true
    ;   Goal = Body
    ).

is_lookup(cosmos:recall(_, _)).
is_lookup(cosmos:callee(Relation, _, _)) :- nonvar(Relation).
is_lookup(cosmos:done).

as_in_prolog(Name=Value, Capitalised=Value) :-
    sub_atom(Name, 0, 1, _, Initial), sub_atom(Name, 1, _, 0, Rest),
    upcase_atom(Initial, Capital), atom_concat(Capital, Rest, Capitalised).

goal(prolog, Text, user:Goal, Names) :-
    term_string(Goal, Text, [variable_names(Names), module(user)]).
goal(traced, Text, user:(trace, Goal), Names) :- goal(prolog, Text, user:Goal, Names).
goal(cosmos, Text, Module:'$run'(_, Names), Names) :-
    (   '$cosmos_goal'(Text, Module) -> true
    ;   throw(error(cosmos("the goal has an error"), _))
    ).

parts(prolog, Names, Equations, Goals) :-
    '$answer_parts'(Names, Copies, Goals),
    partition(is_hidden, Copies, Hidden, Shown),
    exclude(names_variable, Shown, Equations),
    exclude(names_variable, Hidden, _),
    term_variables(Equations-Goals, Unnamed),
    foldl(numbered, Unnamed, 1, _).
parts(cosmos, Names, Equations, Goals) :-
    cosmos:answer_parts(Names, Parts, Goals),
    maplist(equation, Parts, Equations).

equation(cosmos:equal('$name'(Name), Value), Name=Value).

is_hidden(Name=_) :- sub_atom(Name, 0, 1, _, '_').

% A variable goes by its first name, which then needs no equation.
names_variable(Name=Value) :- var(Value), Value = '$VAR'(Name).

numbered('$VAR'(Name), Number, Next) :- atom_concat('_', Number, Name), Next is Number + 1.

binding(Language, Name=Value, Name-Text-Grid) :-
    value_text(Language, Value, Text),
    (   is_grid(Value)
    ->  maplist(maplist(cell_text(Language)), Value, Rows), Grid = some(Rows)
    ;   Grid = none
    ).

is_grid(Rows) :-
    is_list(Rows), Rows = [First, _|_], maplist(is_list, Rows),
    length(First, Width), between(2, 60, Width),
    length(Rows, Height), Height =< 60,
    maplist(same_length(First), Rows),
    maplist(maplist(is_cell), Rows).

is_cell(Cell) :- ( atomic(Cell) ; Cell = '$VAR'(_) ; Cell = '$name'(_) ), !.

cell_text(Language, Cell, Text) :-
    ( atomic(Cell) -> format(string(Text), "~w", [Cell]) ; value_text(Language, Cell, Text) ).

value_text(prolog, Value, Text) :- written(Value, 699, Text).
value_text(cosmos, Value, Text) :- cosmos:joined_text(cosmos:side(Value), Text).

goal_text(prolog, Goal, Text) :- written(Goal, 999, Text).
goal_text(cosmos, Goal, Text) :- cosmos:joined_text(cosmos:constraint(Goal), Text).

written(Term, Priority, Text) :-
    Options = [quoted(true), numbervars(true), spacing(next_argument), cycles(true), module(user)],
    format(string(Text), "~W", [Term, [priority(Priority)|Options]]).
