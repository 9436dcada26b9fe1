% Grammar rules. A non-terminal becomes a predicate with two more arguments: the list before
% it and the list after it. The list after is never unified before a cut or a `{}` goal, so a
% rule behaves the same whether or not the caller has bound it.
:- module('$dcg', [call_dcg/3, dcg_translate_rule/2, dcg_translate_rule/4, phrase/2, phrase/3]).

:- meta_predicate phrase(//, ?), phrase(//, ?, ?), call_dcg(//, ?, ?).

%!  dcg_translate_rule(+Rule, -Clause) is semidet.
%
%   Clause is what the grammar rule `Head --> Body` stands for. Fails for any other term.
%
%       ?- dcg_translate_rule((greeting --> [hello], name), Clause).
%          Clause = (greeting(S0, S) :- S0 = [hello|S1], name(S1, S)).
dcg_translate_rule((Left --> Body), Clause) :-
    (   nonvar(Left), Left = (NonTerminal, Pushback)
    ->  head(NonTerminal, S0, S, Head),
        body(Body, S0, S1, Consume),
        body(Pushback, S, S1, Restore),
        Clause = (Head :- Consume, Restore)
    ;   head(Left, S0, S, Head),
        body(Body, S0, S, Goal),
        Clause = (Head :- Goal)
    ).

%!  dcg_translate_rule(+Rule, ?Positions, -Clause, -NewPositions) is semidet.
%
%   As dcg_translate_rule/2. NewPositions is left unbound, which means that the `subterm_positions`
%   of Clause are unknown.
dcg_translate_rule(Rule, _, Clause, _) :- dcg_translate_rule(Rule, Clause).

head(NonTerminal, S0, S, Head) :-
    (   var(NonTerminal) -> throw(error(instantiation_error, _))
    ;   NonTerminal = Module:Plain -> Head = Module:Inner, head(Plain, S0, S, Inner)
    ;   construct(NonTerminal)
    ->  throw(error(permission_error(define, dcg_nonterminal, NonTerminal), _))
    ;   extended(NonTerminal, S0, S, Head)
    ).

construct([]).
construct([_|_]).
construct((_, _)).
construct((_ ; _)).
construct('|'(_, _)).
construct((_ -> _)).
construct((_ *-> _)).
construct(\+ _).
construct({}).
construct({_}).
construct(!).

body(Body, S0, S, Goal) :-
    (   var(Body) -> Goal = phrase(Body, S0, S)
    ;   construct(Body) -> construct_goal(Body, S0, S, Goal)
    ;   string(Body) -> string_codes(Body, Codes), construct_goal(Codes, S0, S, Goal)
    ;   Body = Module:Plain -> Goal = Module:Inner, body(Plain, S0, S, Inner)
    ;   extended(Body, S0, S, Goal)
    ).

construct_goal([], S0, S, S0 = S).
construct_goal([X|Xs], S0, S, Goal) :-
    (   is_list(Xs) -> followed_by(Xs, S, Rest), Goal = (S0 = [X|Rest])
    ;   is_of_type(list_or_partial_list, Xs) -> Goal = lists:append([X|Xs], S, S0)
    ;   throw(error(type_error(list_or_partial_list, [X|Xs]), _))
    ).
construct_goal((A, B), S0, S, (GoalA, GoalB)) :- body(A, S0, S1, GoalA), body(B, S1, S, GoalB).
construct_goal((A ; B), S0, S, (GoalA ; GoalB)) :- body(A, S0, S, GoalA), body(B, S0, S, GoalB).
construct_goal('|'(A, B), S0, S, Goal) :- construct_goal((A ; B), S0, S, Goal).
construct_goal((A -> B), S0, S, (If -> Then)) :- body(A, S0, S1, If), body(B, S1, S, Then).
construct_goal((A *-> B), S0, S, (If *-> Then)) :- body(A, S0, S1, If), body(B, S1, S, Then).
construct_goal(\+ A, S0, S, (\+ Goal, S = S0)) :- body(A, S0, _, Goal).
construct_goal({}, S0, S, S = S0).
construct_goal({Goal}, S0, S, (Goal, S = S0)).
construct_goal(!, S0, S, (!, S = S0)).

followed_by([], Tail, Tail).
followed_by([X|Xs], Tail, [X|List]) :- followed_by(Xs, Tail, List).

extended(NonTerminal, S0, S, Goal) :-
    (   atom(NonTerminal) -> Name = NonTerminal, Arguments = []
    ;   compound(NonTerminal) -> compound_name_arguments(NonTerminal, Name, Arguments)
    ;   throw(error(type_error(callable, NonTerminal), _))
    ),
    followed_by(Arguments, [S0,S], All),
    compound_name_arguments(Goal, Name, All).

%!  phrase(:Body, ?List) is nondet.
%!  phrase(:Body, ?List, ?Rest) is nondet.
%
%   The grammar Body describes List, or the part of List that comes before Rest.
%
%       ?- phrase(([a], ([b] ; [c])), List).
%          List = [a,b]
%       ;  List = [a,c].
phrase(Body, List) :- starts_as_list(List), call_dcg(Body, List, []).

phrase(Body, List, Rest) :- starts_as_list(List), starts_as_list(Rest), call_dcg(Body, List, Rest).

% Only the first cell is checked, so that the cost does not grow with the input.
starts_as_list(List) :-
    (   var(List) -> true
    ;   List = [_|_] -> true
    ;   List == [] -> true
    ;   throw(error(type_error(list, List), _))
    ).

%!  call_dcg(:Body, ?State0, ?State) is nondet.
%
%   Like phrase/3, for states that need not be lists.
%
%       ?- call_dcg((succ, succ), 1, N).
%          N = 3.
call_dcg(Body, State0, State) :-
    strip_module(Body, Module, Plain),
    (   var(Plain) -> throw(error(instantiation_error, _))
    ;   callable(Plain), \+ construct(Plain) -> call(Body, State0, State)
    ;   body(Plain, S0, S, Goal), S0 = State0, S = State, call(Module:Goal)
    ).
