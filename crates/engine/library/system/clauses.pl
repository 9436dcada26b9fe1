% Clauses by their place in a predicate, and as they were written.
:- module('$clauses', [copy_predicate_clauses/2, nth_clause/3, rule/2, rule/3]).

:- meta_predicate copy_predicate_clauses(:, :), nth_clause(:, ?, ?), rule(:, -), rule(:, -, ?).

%!  nth_clause(:Head, ?Position, ?Reference) is nondet.
%
%   Reference names the clause at Position, from 1, of Head's predicate. Given that, Head may be
%   unbound.
%
%       ?- assertz(suit(hearts)), assertz(suit(clubs), _Reference), nth_clause(Head, N, _Reference).
%          Head = suit(_), N = 2.
nth_clause(Qualified, Position, Reference) :-
    (   var(Reference)
    ->  general(Qualified, General),
        call_nth(clause(General, _, Reference), Position)
    ;   clause(Home:Head, _, Reference),
        general(Home:Head, General),
        once(( call_nth(clause(General, _, Other), Found), Other == Reference )),
        Position = Found,
        general(Home:Head, _:Fresh),
        strip_module(Qualified, Module, Plain),
        (   Module == Home, \+ subsumes_term(_:_, Plain) -> Plain = Fresh ; Plain = Home:Fresh )
    ).

general(Qualified, Module:General) :-
    strip_module(Qualified, Module, Head),
    must_be(callable, Head),
    functor(Head, Name, Arity),
    functor(General, Name, Arity).

%!  rule(:Head, -Rule) is nondet.
%!  rule(:Head, -Rule, ?Reference) is nondet.
%
%   Rule is a fact, a `:-` clause or a `=>` rule of Head's predicate. Head's arguments do not count.
%
%       ?- assertz((wrapped(_X, _Y) => _Y = [_X])), rule(wrapped(_, _), Rule).
%          Rule = (wrapped(A, B) => B = [A]).
rule(Head, Rule) :- rule(Head, Rule, _).

rule(Head, Rule, Reference) :-
    (   var(Reference) -> general(Head, General), clause(General, _, Reference) ; true ),
    '$written_clause'(Reference, _, Rule).

%!  copy_predicate_clauses(:Source, :Target) is det.
%
%   Adds the clauses of Source to the dynamic predicate Target. Both are `Name/Arity`.
copy_predicate_clauses(Source, Target) :-
    strip_module(Source, From, Name/Arity),
    strip_module(Target, To, NewName/NewArity),
    functor(Head, Name, Arity),
    (   NewArity == Arity -> true ; domain_error(predicate_of_arity(Arity), NewName/NewArity) ),
    (   predicate_property(From:Head, defined) -> true ; existence_error(procedure, Name/Arity) ),
    Head =.. [_|Arguments],
    New =.. [NewName|Arguments],
    dynamic(To:NewName/Arity),
    forall(clause(From:Head, Body), assertz(From:(To:New :- Body))).
