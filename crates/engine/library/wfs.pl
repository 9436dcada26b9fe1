% Telling undefined answers from true ones, and the reason for them.
:- module(wfs,
          [ call_delays/2, call_residual_program/2, delays_residual_program/2, answer_residual/2,
            '$delayed_goals'/1, '$write_residual_program'/0, op(900, fy, tnot)
          ]).

:- meta_predicate call_delays(0, :), call_residual_program(0, :), delays_residual_program(:, :),
                  answer_residual(:, :).

%!  call_delays(:Goal, :Condition) is nondet.
%
%   Calls Goal. Condition is `true` for a true answer, and otherwise the undefined goals that it rests on.
%
%       ?- call_delays(undefined, Condition).
%          Condition = undefined.
call_delays(Goal, Module:Condition) :-
    delaying(Goal, Literals), condition(Module, Literals, Condition).

delaying(Goal, Literals) :-
    '$delays'(Outer), '$set_delays'([]),
    call(Goal),
    '$delays'(Newest), append(Newest, Outer, All), '$set_delays'(All),
    reverse(Newest, Oldest), list_to_set(Oldest, Literals).

condition(Module, Literals, Condition) :-
    maplist(literal_goal(Module), Literals, Goals),
    ( Goals == [] -> Condition = true ; comma_list(Condition, Goals) ).

% There is nothing to tell of a table that is still being filled, or has been abolished.
literal_goal(Module, Literal, Goal) :-
    Node is abs(Literal),
    (   '$doubt'(Node, Meaning, _)
    ->  arg(1, Meaning, Qualified), as_seen_from(Module, Qualified, Plain),
        ( Literal < 0 -> Goal = tnot(Plain) ; Goal = Plain )
    ;   Goal = undefined
    ).

as_seen_from(Module, Home:Goal, Seen) :-
    ( ( Home == Module ; predicate_property(Home:Goal, system) ) -> Seen = Goal ; Seen = Home:Goal ).

%!  call_residual_program(:Goal, :Clauses) is nondet.
%
%   Calls Goal. Clauses are those that make the answer undefined, without their goals that are true.
%
%       ?- call_residual_program(undefined, Clauses).
%          Clauses = [(undefined :- tnot(undefined))].
call_residual_program(Goal, Module:Clauses) :- delaying(Goal, Literals), program(Module, Literals, Clauses).

%!  delays_residual_program(:Condition, :Clauses) is det.
%
%   The same for a Condition that call_delays/2 has given.
delays_residual_program(Condition, Module:Clauses) :-
    ( delaying(Condition, Literals) -> program(Module, Literals, Clauses) ; Clauses = [] ).

program(Module, Literals, Clauses) :- empty_assoc(Seen), clauses(Literals, Module, Seen, Clauses).

clauses([], _, _, []).
clauses([Literal|Literals], Module, Seen0, Clauses) :-
    Node is abs(Literal),
    (   \+ get_assoc(Node, Seen0, _), '$doubt'(Node, Meaning, Proofs)
    ->  put_assoc(Node, Seen0, true, Seen),
        (   Meaning = answer(Qualified)
        ->  as_seen_from(Module, Qualified, Head), foldl(clause_of(Module, Head), Proofs, Clauses, Rest)
        ;   Clauses = Rest
        ),
        append(Proofs, Used), append(Used, Literals, Pending),
        clauses(Pending, Module, Seen, Rest)
    ;   clauses(Literals, Module, Seen0, Clauses)
    ).

clause_of(Module, Head, Literals, [(Head :- Body)|Clauses], Clauses) :- condition(Module, Literals, Body).

%!  answer_residual(:Goal, :Residual) is nondet.
%
%   Goal is an answer of its table, which holds if Residual does: `true`, or a disjunction of proofs.
answer_residual(Goal, Module:Residual) :-
    delaying(Goal, Literals),
    (   Literals = [Node], '$doubt'(Node, _, Proofs)
    ->  maplist(condition(Module), Proofs, Bodies), semicolon_list(Residual, Bodies)
    ;   condition(Module, Literals, Residual)
    ).

% For an answer that is being shown.
'$delayed_goals'(Goals) :- current_literals(Literals), maplist(literal_goal(user), Literals, Goals).

'$write_residual_program' :-
    current_literals(Literals), program(user, Literals, Clauses),
    format(user_output, "% WFS residual program~n", []),
    forall(limit(20, member(Clause, Clauses)), portray_clause(user_output, Clause, [indent(4)])),
    length(Clauses, Count), Others is Count - 20,
    ( Others > 0 -> format(user_output, "    % ... and ~D more~n", [Others]) ; true ).

current_literals(Literals) :- '$delays'(Newest), reverse(Newest, Oldest), list_to_set(Oldest, Literals).
