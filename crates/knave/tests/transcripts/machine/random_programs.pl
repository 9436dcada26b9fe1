% Seeded random programs give the same answers compiled as under a plain interpreter.

:- dynamic stored/2.

pick(Bound, N) :-
    nb_getval(seed, Seed0),
    Seed is (Seed0 * 1103515245 + 12345) mod 2147483648,
    nb_setval(seed, Seed),
    N is (Seed >> 8) mod Bound.
one_of(List, Item) :- length(List, Length), pick(Length, N), nth0(N, List, Item).

term(Depth, Variables, Term) :-
    ( Depth > 0 -> pick(10, Kind) ; pick(7, Kind) ),
    Less is Depth - 1,
    (   Kind < 5 -> one_of(Variables, Term)
    ;   Kind < 7 -> one_of([0, 1, 2, 1, 2, a, [], 2.5, "s"], Term)
    ;   one_of([[_|_], [_|_], f(_), g(_, _), h(_, _, _), k(_, _, _, _, _)], Shape),
        Shape =.. [Name|Arguments],
        maplist(term(Less, Variables), Arguments),
        Term =.. [Name|Arguments]
    ).

goal(Depth, Callees, Variables, Goal) :-
    ( Depth > 0 -> pick(20, Kind) ; pick(11, Kind) ),
    term(0, Variables, A), term(0, Variables, B), term(2, Variables, C), one_of(Variables, V),
    (   Kind < 3 -> one_of([A = C, V = C, C = V, V = B], Goal)
    ;   Kind < 5
    ->  one_of([A == B, A \== C, A \= B, var(V), nonvar(A), atom(A), integer(V), compound(A), true, fail], Goal)
    ;   Kind < 6 -> one_of([A < B, V >= 1, V is A + 1, V is 2 * A - B, 1 =:= V], Goal)
    ;   Kind < 7 -> one_of([!, !, freeze(V, small(A)), garbage_collect, throw(ball)], Goal)
    ;   Kind < 11
    ->  one_of([small/1|Callees], Name/Arity), length(Arguments, Arity),
        maplist(term(1, Variables), Arguments), Goal =.. [Name|Arguments]
    ;   Less is Depth - 1,
        maplist(goal(Less, Callees, Variables), [P, Q, R]),
        one_of([(P, Q), (P, Q, R), (P, Q), (P, Q, R), (P ; Q), (P ; Q ; R), (P -> Q ; R), (P -> Q ; R), (P -> Q),
                (P *-> Q ; R), \+ P, call(P), once(P), findall(A, P, V), catch(P, ball, Q), forall(P, Q)], Goal)
    ).

small(1).
small(2).

predicate(Seed, Number, Callees, [Name/Arity|Callees]) :-
    atomic_list_concat([p, Seed, Number], '_', Name),
    pick(4, Extra), Arity is Extra + 1, pick(5, More),
    forall(between(0, More, _),
           ( length(Variables, 5), length(Arguments, Arity), maplist(term(1, Variables), Arguments),
             Head =.. [Name|Arguments], pick(4, Depth), goal(Depth, Callees, Variables, Body),
             assertz(stored(Head, Body)), assertz((Head :- Body)) )),
    (   pick(4, 0) -> true ; compile_predicates([Name/Arity]) ).

solve(Goal) :- prolog_current_choice(Choice), solve(Goal, Choice).

solve(!, Choice) :- !, prolog_cut_to(Choice).
solve((A, B), Choice) :- !, solve(A, Choice), solve(B, Choice).
solve((If -> Then ; Else), Choice) :- !, ( solve(If) -> solve(Then, Choice) ; solve(Else, Choice) ).
solve((If *-> Then ; Else), Choice) :- !, ( solve(If) *-> solve(Then, Choice) ; solve(Else, Choice) ).
solve((A ; B), Choice) :- !, ( solve(A, Choice) ; solve(B, Choice) ).
solve((If -> Then), Choice) :- !, solve(If), !, solve(Then, Choice).
solve(\+ A, _) :- !, \+ solve(A).
solve(call(A), _) :- !, solve(A).
solve(once(A), _) :- !, solve(A), !.
solve(findall(Template, A, List), _) :- !, findall(Template, solve(A), List).
solve(forall(A, B), _) :- !, forall(solve(A), solve(B)).
solve(catch(A, Ball, B), _) :- !, catch(solve(A), Ball, solve(B)).
solve(Goal, _) :-
    functor(Goal, Name, Arity), functor(General, Name, Arity),
    (   \+ \+ stored(General, _)
    ->  prolog_current_choice(Choice), stored(Goal, Body), solve(Body, Choice)
    ;   call(Goal)
    ).

% Which arithmetic error comes first is not fixed, so all count as one.
answers(Goal, Call, Answers) :-
    findall(Answer,
            limit(40, catch(( Call, copy_term_nat(Goal, Answer) ), Ball, ( functor(Ball, Answer, _) ))),
            Answers).

disagreement(Seed, Goal) :-
    nb_setval(seed, Seed),
    retractall(stored(_, _)),
    foldl(predicate(Seed), [1, 2, 3], [], Predicates),
    member(Name/Arity, Predicates),
    between(1, 6, _),
    length(Variables, 4), length(Arguments, Arity), maplist(term(1, Variables), Arguments),
    Goal =.. [Name|Arguments],
    answers(Goal, Goal, Compiled),
    answers(Goal, solve(Goal), Interpreted),
    Compiled \=@= Interpreted.

?- between(1, 300, Seed), disagreement(Seed, _Goal).
   false.
