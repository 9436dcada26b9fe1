% why/1,2. The command's wording is tested with the command.
:- use_module(library(clpfd)).
:- use_module(library(why)).

finding(Goal, Names, Finding) :- why:explanation(user:Goal, [variable_names(Names)], Finding).

blamed(Goal, Names, Texts) :-
    finding(Goal, Names, Finding),
    (   Finding = conflict(Posted, _, true, _) -> findall(Text, member(posted(Text-_, _, _, _), Posted), Texts)
    ;   Finding = failed(Failures), findall(Text, member(failure(Text-_, _, _), Failures), Texts)
    ).

% Random models, held against trying every assignment.

pick(Items, Item) :- random_member(Item, Items).

constraint(Vars, Constraint) :-
    random_permutation(Vars, [A, B, C|_]),
    random_between(0, 4, N),
    pick([#=, #\=, #\=, #<, #=<, #>, #>=], Relation),
    pick([A + B, A - B, A * B, abs(A - B), A, max(A, B), A mod 2], Left),
    pick([N, C, C + N], Right),
    Comparison =.. [Relation, Left, Right],
    pick([ Comparison, Comparison, Comparison, all_different([A, B, C]), all_different(Vars),
           sum([A, B, C], Relation, N), Comparison #\/ C #= N, element(A, [N, 1, C], B), A #= B,
           A = B, A = N, dif(A, C) ],
         Constraint).

has_assignment(Vars, Constraints) :- \+ \+ ( maplist(between(0, 3), Vars), maplist(call, Constraints) ).

unsatisfiable(Vars, Constraints0, Constraints) :-
    (   has_assignment(Vars, Constraints0)
    ->  constraint(Vars, New), unsatisfiable(Vars, [New|Constraints0], Constraints)
    ;   random_permutation(Constraints0, Constraints)
    ).

is_explained(Seed) :-
    set_random(seed(Seed)),
    Vars = [A, B, C, D], Names = ['A' = A, 'B' = B, 'C' = C, 'D' = D],
    unsatisfiable(Vars, [], Constraints),
    findall(Texts, blamed((Vars ins 0..3, maplist(call, Constraints), label(Vars)), Names, Texts), [Texts]),
    maplist(read_with(Names), Texts, Conflict),
    Conflict \== [],
    \+ has_assignment(Vars, Conflict),
    forall(select(_, Conflict, Rest), has_assignment(Vars, Rest)),
    forall(member(Blamed, Conflict), was_posted(Blamed, Constraints)).

read_with(Names, Text, Term) :-
    term_string(Term, Text, [variable_names(Own)]),
    subset(Own, Names).

was_posted(Blamed, Constraints) :-
    member(Posted, Constraints),
    ( Posted == Blamed ; Blamed = (Left = Right), Posted == (Right = Left) ), !.

?- findall(Seed, ( between(1, 200, Seed), \+ is_explained(Seed) ), Unexplained).
   Unexplained = [].

% What propagation binds is still a variable in the conflict, and the program still sees its value.
sized(N, List) :- N #= 3, length(List, N), List ins 1..2, nth1(N, List, Last), Last #> N - 1.

?- blamed(sized(N, _), ['N' = N], Texts).
   Texts = ["N #= 3", "Last #> N-1"].

count_down(0, _).
count_down(N, X) :- N #> 0, X #\= N, M #= N - 1, count_down(M, X).

% A counter is arithmetic, and no part of the model.
?- blamed((X in 1..2, count_down(3, X)), ['X' = X], Texts).
   Texts = ["X #\\= 2", "X #\\= 1"].

pigeons(N) :- length(Ps, N), Holes is N - 1, Ps ins 1..Holes, apart(Ps), sum(Ps, #>, 0), label(Ps).
apart([]).
apart([P|Ps]) :- maplist(#\=(P), Ps), apart(Ps).

% Only labeling finds this one.
?- blamed(pigeons(4), [], _Texts), length(_Texts, Count).
   Count = 6.
?- findall(line(apart, none, 190)-item(constraint, '$VAR'(I) #\= '$VAR'(J), none, none),
           ( between(1, 20, I), between(1, 20, J), I < J ), _Items),
   findall(line(holes, none, 20)-item(domain, '$VAR'(I) in 1..19, none, none), between(1, 20, I), _Domains),
   append(_Domains, _Items, _All), why_conflict:conflict(_All, 0, conflict(_Kept, _, IsMinimal)),
   length(_Kept, Count).
   IsMinimal = false, Count = 190.

% A variable is named by its place in the program's terms.
row(Row) :- length(Row, 2), Row ins 0..1.
corners_of_cells(Cells) :- length(Rows, 2), maplist(row, Rows), append(Rows, Cells), too_much(Cells).
too_much(Cells) :- sum(Cells, #>, 4).
too_much_in(Term) :- term_variables(Term, Vars), Vars ins 0..1, too_much(Vars).
given([[1, _], [_, 1]]).
at_most_one(Rows) :- length(Rows, 2), maplist(row, Rows), append(Rows, Cells), sum(Cells, #=<, 1).
step(From, To) :- Step in 0..1, To #= From + Step.
above(X) :- Y in 5..6, X #> Y.

% The rows say more than the list of all the cells, although that is the query's.
?- blamed(corners_of_cells(Cells), ['Cells' = Cells], Texts).
   Texts = ["sum([Rows[1][1], Rows[1][2], Rows[2][1], Rows[2][2]], #>, 4)"].
?- member(_Term, [ [wa-_, nt-_], [1-2-_, 2-1-_], [mon-_, mon-_], [job(cut, _), job(weld, _)],
                   grid(row(_), row(_)), [f(1, _), f(2, _)] ]),
   blamed(too_much_in(_Term), ['T' = _Term], [Text]).
   Text = "sum([T[wa], T[nt]], #>, 4)"
;  Text = "sum([T[1-2], T[2-1]], #>, 4)"
;  Text = "sum([T[1].2, T[2].2], #>, 4)"
;  Text = "sum([T[cut].2, T[weld].2], #>, 4)"
;  Text = "sum([T.1.1, T.2.1], #>, 4)"
;  Text = "sum([T[1].2, T[2].2], #>, 4)".
?- list_to_assoc([a-_, b-_], _T), blamed(too_much_in(_T), ['T' = _T], [Text]).
   Text = "sum([T[b], T[a]], #>, 4)".
?- _T = [_A, f(_B)|_T], blamed(([_A, _B] ins 0..1, _A + _B #> 2), ['T' = _T], Texts).
   Texts = ["T[1]+T[2].1 #> 2"].

% A head has bound these by the time that the conflict is found.
?- blamed((at_most_one(Rows), given(Rows)), ['Rows' = Rows], Texts).
   Texts = ["sum([Rows[1][1], Rows[1][2], Rows[2][1], Rows[2][2]], #=<, 1)", "Rows[1][1] = 1", "Rows[2][2] = 1"].
?- finding((at_most_one(Rows), given(Rows)), [], conflict(_, _, _, IsOnlyAttempt)).
   IsOnlyAttempt = true.

% A call's own variable is told from that of another call, and from one of the same name.
?- blamed((A in 0..0, step(A, B), step(B, C), C #> 2), ['A' = A, 'B' = B, 'C' = C], Texts).
   Texts = ["B #= A+step[1].Step", "C #= B+step[2].Step", "C #> 2"].
?- blamed((Y in 1..2, above(Y)), ['Y' = Y], Texts).
   Texts = ["Y #> above.Y"].
?- blamed(([X, Y] ins 0..1, X + Y #> 2), [], Texts).
   Texts = ["_1+_2 #> 2"].

% Learning holds a model whose sums and truth values have no domains of their own, also through dif/2.
learned(Background, Goals, Verdict) :-
    findall(line(N, none, 1)-item, nth1(N, Goals, _), Items), pairs_keys_values(Suspects, Items, Goals),
    call(Background), get_time(Now), Deadline is Now + 600,
    why_learning:learned_conflict(Suspects, Deadline, Found),
    (   Found =.. [Kind, Culprits, true]
    ->  findall(N, member((line(N, _, _)-_)-_, Culprits), Numbers), Verdict = Kind-Numbers
    ;   Verdict = Found
    ).

?- learned([X, Y] ins 1..2, [dif(X, Y), X #< 5, B #<==> X #= Y, Sum #= X + Y + B, Sum #> 3], Verdict).
   Verdict = proved-[1, 3, 4, 5].
?- learned([X, Y] ins 1..2, [dif(X, Y), X = 1], Verdict).
   Verdict = satisfiable.

% That a truth value is 0 or 1 is its domain, and no reason to blame its formula.
?- blamed(([X, Y] ins 1..9, P #<==> X #> 5, Q #<==> Y #> 5, X #> 7, 3 * P + Q #< 3),
          ['X' = X, 'Y' = Y, 'P' = P, 'Q' = Q], Texts).
   Texts = ["P #<==> X #> 5", "X #> 7", "3*P+Q #< 3"].

% The bounds that learning needs for a sum are no part of a conflict.
?- blamed((X in 0..1, Y #= X + 1, Z #> 1000000 * Y #\/ X #= 7, U #> V, V #> U), ['U' = U, 'V' = V], Texts).
   Texts = ["U #> V", "V #> U"].
?- blamed(([A, B, C] ins 0..1, Far #> 1000000 #\/ Far #< -1000000, all_different([A, B, C]), label([A, B, C])),
          ['A' = A, 'B' = B, 'C' = C], Texts).
   Texts = ["all_different([A, B, C])"].

% The verdict is always the program's own.
verdict(Goal, Verdict) :- finding(Goal, [], Finding), functor(Finding, Verdict, _).

?- blamed((dif(X, Y), [X, Y] ins 1..2, X + Y #= 4), ['X' = X, 'Y' = Y], Texts).
   Texts = ["dif(X, Y)", "X+Y #= 4"].
?- verdict((freeze(X, X > 1), X in 1..2, X #< 2), Verdict).
   Verdict = failed.
?- verdict((X in 1..2, X #< 2, list_to_assoc([1-a], T), get_assoc(X, T, a), keysort([2-b, X-a], [1-a|_]),
            term_variables(f(X), [])), Verdict).
   Verdict = proved.
?- verdict((X in 1..3, X #> 2, maplist([V]>>(V #< X), [3])), Verdict).
   Verdict = conflict.
?- blamed((X = 5, Y #= X + 1, Y in 1..3), ['Y' = Y], Texts).
   Texts = ["Y #= 5+1"].
?- finding(((X #= 1 ; X #= 9), X #> 2, X #< 8), [], conflict(_, _, _, IsOnlyAttempt)).
   IsOnlyAttempt = false.
?- member(_Goal, [catch((repeat, fail), _, true), \+ catch((repeat, fail), _, fail)]),
   why:explanation(user:_Goal, [time_limit(0.02)], Finding).
   Finding = unfinished(0.02) ; Finding = unfinished(0.02).
?- verdict(throw(time_limit_exceeded), Verdict).
   Verdict = raised.

% A failure that another clause or branch made good is no reason.
sign(N, minus) :- N < 0.
sign(N, plus) :- ( N =:= 0 -> fail ; true ).
first(X) :- member(X, [1, 2, 3]), !.
parity(0, Parity) => Parity = even.
parity(1, Parity) => Parity = odd.
parity(N, Parity), integer(N) => M is N - 2, parity(M, Parity).

?- blamed((sign(5, S), S == minus), ['S' = S], Texts).
   Texts = ["plus == minus"].
?- blamed(parity(3, even), [], [Text|_]).
   Text = "even = odd".
?- finding(parity(a, _), [], raised(_)).
   true.
?- blamed((first(X), X > 1), ['X' = X], Texts).
   Texts = ["1 > 1"].
?- blamed(catch((throw(out), true), out, maplist([N]>>(N < 2), [1, 2])), [], [Text|_]).
   Text = "2 < 2".
?- blamed((X in 1..2, label([X]), X > 2), ['X' = X], Texts).
   Texts = ["1 > 2", "2 > 2"].
?- why:explanation(user:(repeat, fail), [time_limit(0.05)], Finding).
   Finding = unfinished(0.05).
?- why((write(noise), X = 1)), var(X).
   outputs("Yes: the goal succeeds, by this proof:\n\n  write(noise)\n  1 = 1\n").

% A domain is background even if a helper would have declared it later.
digit(X) :- X in 0..9.
digits([]).
digits([X|Xs]) :- digit(X), digits(Xs).
either_size(X) :- X in 0..9.
either_size(X) :- X in 0..99.
endless(X) :- endless(X).
too_large(X, Y) :- X #> 20, Y #> X, Y #< 5.

?- member(_Late, [ digit(X), digits([Y, X]), maplist(digit, [X, Y]), maplist([V]>>(V in 0..9), [X]) ]),
   blamed((too_large(X, Y), _Late), ['X' = X, 'Y' = Y], Texts).
   Texts = ["X #> 20"] ; Texts = ["X #> 20"] ; Texts = ["X #> 20"] ; Texts = ["X #> 20"].
?- member(_Late, [either_size(X), endless(X), ( X in 0..9 ; true ), X in 0..Y]),
   blamed((too_large(X, Y), _Late), ['X' = X, 'Y' = Y], _Texts), length(_Texts, Count).
   Count = 3 ; Count = 3 ; Count = 3 ; Count = 3.

?- blamed((X in 1..2, foreach(between(0, 2, N), X #\= N)), ['X' = X], Texts).
   Texts = ["X #\\= 1", "X #\\= 2"].
?- verdict((X in 1..2, foreach(member(Y, [X]), Y #= 1), X = 2), Verdict).
   Verdict = proved.

in_order(<).
in_order(=).

?- blamed(([X, Y] ins 1..3, X #\= 2, zcompare(O, X, Y), O = (<), X #> Y), ['X' = X, 'Y' = Y, 'O' = O], Texts).
   Texts = ["zcompare(O, X, Y)", "O = <", "X #> Y"].
?- blamed(([X, Y] ins 1..3, X #> 2, zcompare(<, X, Y)), ['X' = X, 'Y' = Y], Texts).
   Texts = ["X #> 2", "zcompare(<, X, Y)"].
?- member(_Y, [1, 3]), verdict((X in 1..3, X #> 2, zcompare(O, X, _Y), in_order(O)), Verdict).
   Verdict = conflict ; Verdict = proved.

% A left recursion, and a negation that fails.
above(X, Y) :- above(X, Z), on(Z, Y).
above(X, Y) :- on(X, Y).

under(X, Y) :- on(Y, X).
under(X, Y) :- under(X, Z), on(Y, Z).

on(cup, book).

bare(X) :- \+ under(X, _).

ticks(N) :- flag(ticks, T, T + 1), ( T < 40 -> ticks(N) ; true ).

tells(Goal, Options, Words) :-
    with_output_to(string(Text), why(Goal, Options)), forall(member(Word, Words), sub_string(Text, _, _, _, Word)).

?- tells(above(cup, _), [], ["never ends", "above(cup, Z)", "table/1"]).
   true.
?- tells(under(book, lamp), [time_limit(1)], ["did not end", "under(book, Z)"]).
   true.
?- tells(ticks(_), [], ["Yes"]).
   true.
?- tells(bare(book), [], ["since this holds", "under(book, cup)", "on(cup, book)"]).
   true.

:- table drawn/0.

drawn :- tnot(drawn).

wins :- \+ wins.

rolls :- X is random(50), ( X =:= 0 -> true ; rolls ).

?- tells(drawn, [], ["Perhaps", "undefined"]).
   true.
?- set_random(seed(3)), forall(between(1, 5, _), tells(rolls, [], ["Yes"])).
   true.
?- current_prolog_flag(stack_limit, _Limit),
   setup_call_cleanup(set_prolog_flag(stack_limit, 8_000_000), tells(wins, [], ["never ends", "tnot/1"]),
                      set_prolog_flag(stack_limit, _Limit)).
   true.
