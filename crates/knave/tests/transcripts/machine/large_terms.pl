% Deep, long, shared and cyclic terms end, and need no native stack.

nest(0, Term, Term) :- !.
nest(N, Inner, Term) :- M is N - 1, nest(M, f(Inner, N), Term).
sum(0, Sum, Sum) :- !.
sum(N, Inner, Sum) :- M is N - 1, sum(M, Inner + 1, Sum).
doubled(0, Term, Term) :- !.
doubled(N, Inner, Term) :- M is N - 1, doubled(M, Inner - Inner, Term).
count(0, 0) :- !.
count(N, Count) :- M is N - 1, count(M, Less), Count is Less + 1.
:- dynamic kept/1.

?- \+ \+ ( nest(100000, X, A), nest(100000, x, B), A \== B, A = B, X == x, ground(A) ).
   true.
?- \+ \+ ( nest(100000, _, A), copy_term(A, B), A =@= B, findall(A, true, [C]), compare(Order, A, C), Order \== (=) ).
   true.
?- \+ \+ ( nest(100000, X, A), assertz((kept(A) :- X = 1)), kept(B), term_variables(B, []) ).
   true.
?- \+ \+ ( sum(100000, 0, Sum), 100000 is Sum ).
   true.
?- count(100000, Count).
   Count = 100000.
?- \+ \+ ( doubled(200, X, A), doubled(200, Y, B), A = B, X == Y, copy_term(A, C), term_variables(C, [_]), acyclic_term(C) ).
   true.

?- \+ \+ ( X = f(X, A), Y = f(f(Y, B), B), X = Y, A == B, X == Y ).
   true.
?- \+ \+ ( X = [_|X], copy_term(X, Y), X =@= Y, findall(X, true, [Z]), cyclic_term(Z), \+ is_list(Z) ).
   true.
?- catch(( X = [a|X], length(X, _) ), error(type_error(Type, _), _), true).
   Type = list.
?- catch(( X = 1 + X, _ is X ), error(type_error(Type, _), _), true).
   Type = expression.
?- catch(( X = f(X), throw(X) ), _Ball, true), cyclic_term(_Ball).
   true.
?- unify_with_occurs_check(f(X, Y), f(g(Y), h(X))).
   false.
?- unify_with_occurs_check(f(X, Y), f(g(Y), a)).
   X = g(a), Y = a.

% A conjunction of thousands of goals keeps its order, its alternatives and its cuts.
counted(Count, From, To, Goals) :-
    (   Count =:= 0
    ->  Goals = (To = From)
    ;   Less is Count - 1, Goals = (succ(From, Next), Rest), counted(Less, Next, To, Rest)
    ).
:- dynamic long/2.
?- \+ \+ ( counted(3000, A, B, First), counted(3000, C, D, Second),
           assertz((long(A, D) :- member(A, [0, 1]), First, !, member(E, [0, 5]), C is B + E, Second)) ),
   long(From, To).
   From = 0, To = 6000
;  From = 0, To = 6005.
?- findall(To, ( counted(3000, From, To, Goals), call((member(From, [0, 7]), Goals)) ), All).
   All = [3000, 3007].

% A variable among them is still called as it would be in a short one.
?- \+ \+ ( counted(1100, 0, _, Goals),
           assertz((long(late, X) :- Goals, Cut = !, ( member(X, [1, 2]), Cut ; X = 3 ))) ),
   findall(Y, long(late, Y), All).
   All = [1, 2, 3].
?- findall(X, ( counted(1100, 0, _, Goals), call((Goals, If = (true -> X = 1), ( If ; X = 2 ))) ), All).
   All = [1, 2].
