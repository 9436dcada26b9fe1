:- table win/1.

win(X) :- move(X, Y), tnot(win(Y)).

move(a, b). move(b, a). move(b, c). move(c, d). move(e, f). move(f, e). move(f, d).

value(Goal, Value) :-
    ( call_delays(Goal, Condition) -> ( Condition == true -> Value = true ; Value = undefined ) ; Value = false ).

?- maplist([_X, _V]>>value(win(_X), _V), [a, b, c, d, e, f], Values).
   Values = [undefined, undefined, true, false, false, true].
?- findall(_X-_C, call_delays(win(_X), _C), _All), msort(_All, Answers).
   Answers = [a-win(a), b-win(b), c-true, f-true].
?- call_residual_program(win(a), Clauses).
   Clauses = [(win(a) :- tnot(win(b))), (win(b) :- tnot(win(a)))].
?- call_delays(( tnot(win(a)), win(c), undefined ), Condition).
   Condition = (tnot(win(a)), undefined).
?- answer_residual(win(a), Residual).
   Residual = tnot(win(b)).

% Goals that only support one another are false, though a negation was delayed on the way.
:- table p/0, q/0, r/0, s/0.

s :- tnot(p), tnot(q), tnot(r).
p :- tnot(s), tnot(r), q.
q :- tnot(p), r.
r :- tnot(q), p.

?- maplist(value, [s, p, q, r], Values).
   Values = [true, false, false, false].

% A moded table cannot take back what it has merged.
:- table best(max), fine/0, poor/0.

best(1).
best(2) :- tnot(fine).
fine :- tnot(poor).
poor :- best(N), N > 5.

?- best(_).
   permission_error(merge, conditional_answer, best/1).

% Random programs agree with the alternating fixpoint.
:- dynamic law/2.
:- table holds/1.

holds(Atom) :- law(Atom, Body), maplist(literal, Body).

literal(+Atom) :- holds(Atom).
literal(-Atom) :- tnot(holds(Atom)).

% The least model, given the atoms whose negations are false.
least(Assumed, Model) :- least(Assumed, [], Model).

least(Assumed, Known, Model) :-
    findall(Atom, ( law(Atom, Body), forall(member(+A, Body), memberchk(A, Known)),
                    \+ ( member(-A, Body), memberchk(A, Assumed) ) ), Found),
    sort(Found, More),
    ( More == Known -> Model = Known ; least(Assumed, More, Model) ).

alternate(True0, True, Possible) :-
    least(True0, Possible0), least(Possible0, True1),
    ( True1 == True0 -> True = True0, Possible = Possible0 ; alternate(True1, True, Possible) ).

random_law(Atom, Body) :-
    random_between(1, 7, Atom), random_member(Length, [0, 1, 1, 1, 1, 2, 2, 2, 3]), length(Body, Length),
    maplist([Literal]>>( random_between(1, 7, A), random_member(Literal, [+A, -A]) ), Body).

disagrees(Seed) :-
    set_random(seed(Seed)), abolish_all_tables, retractall(law(_, _)),
    forall(( between(1, 11, _), random_law(Head, Body) ), assertz(law(Head, Body))),
    alternate([], True, Possible),
    (   Seed mod 2 =:= 0 -> findall(A-V, ( between(1, 7, A), value(holds(A), V), V \== false ), Found)
    ;   findall(A-V, ( call_delays(holds(A), C), ( C == true -> V = true ; V = undefined ) ), Found)
    ),
    findall(A-V, ( member(A, Possible), ( memberchk(A, True) -> V = true ; V = undefined ) ), Expected),
    \+ msort(Found, Expected).

?- between(1, 150, Seed), disagrees(Seed).
   false.
