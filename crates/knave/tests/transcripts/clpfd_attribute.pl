% Constraints, seen through the built-ins for attributes and for comparing and storing terms.
:- use_module(library(clpfd)).

?- X in 1..3, get_attr(X, clpfd, _Value), put_attr(Y, clpfd, _Value), fd_dom(Y, Domain).
   Domain = 1..3.
?- X #< _, get_attr(X, clpfd, _Value), put_attr(_, clpfd, _Value).
   domain_error(clpfd_attribute, _).
?- X in 1..3, freeze(X, fail), get_attrs(X, att(First, _, att(Second, _, []))).
   First = clpfd, Second = freeze.
?- X in 1..3, del_attr(X, clpfd), X = 7.
   X = 7.
?- X in 1..3, X #< Y, del_attrs(X), Y = 2, \+ attvar(X).
   Y = 2.
?- X in 1..3, ( del_attrs(X), fail ; X = 7 ).
   false.
?- X + Y #< Z, term_attvars(X, _Found), _Found == [X, Y, Z].
   true.
?- X #< Y, freeze(Y, fail), copy_term(X, _, _Goals), memberchk(freeze(_, _), _Goals).
   true.

?- X in 1..3, Y in 1..3, X =@= Y.
   true.
?- X #< _, Y #> _, X =@= Y.
   false.
?- X * _ #=< 3, copy_term(X, Y), X =@= Y.
   true.
?- freeze(X, a), freeze(Y, b), X =@= Y.
   false.
?- X in 1..3, subsumes_term(X, 2), var(X).
   true.
?- X in 1..3, Y in 3..5, subsumes_term(X, Y).
   false.
?- dif(X, Y), subsumes_term(X-Y, A-A).
   false.
?- freeze(X, true), call_residue_vars(findall(X, true, [_Copy]), _Left), _Left == [_Copy].
   true.

% What is stored keeps its constraints through backtracking, however it is next used.
stored(Copy) :- Box = box(none), ( X in 1..3, X #< Y, nb_setarg(1, Box, X-Y), fail ; arg(1, Box, Copy) ).

?- stored(X-2).
   X = 1.
?- stored(X-_), fd_dom(X, Domain).
   Domain = 1..3.
?- stored(X-Y), Y #< 4, label([X, Y]).
   X = 1, Y = 2 ; X = 1, Y = 3 ; X = 2, Y = 3.
?- stored(X-_), Z in 3..9, X = Z.
   X = 3.
?- stored(X-Y), ( X = 3, fail ; Y = 2 ).
   X = 1.
?- nb_setval(v, 0), b_setval(v, 1), ( b_setval(v, 3), nb_setval(v, 2), b_setval(v, 4), fail ; nb_getval(v, V) ).
   V = 2.

% A propagator of the program's own runs whenever a domain changes, and is copied with its variables.
:- multifile clpfd:run_propagator/2.

at_most(X, Y) :-
    clpfd:make_propagator(at_most(X, Y), Propagator),
    clpfd:init_propagator(X, Propagator), clpfd:init_propagator(Y, Propagator),
    clpfd:trigger_once(Propagator).

clpfd:run_propagator(at_most(X, Y), _) :- fd_sup(Y, Max), X in inf..Max.

?- at_most(X, Y), Y #< 5, fd_sup(X, Max).
   Max = 4.
?- at_most(X0, Y0), copy_term(X0-Y0, X-Y), Y #< 5, fd_sup(X, Max), fd_sup(X0, Old).
   Max = 4, Old = sup.
?- at_most(X, Y), Z in 0..9, Z = Y, Z #< 5, fd_sup(X, Max).
   Max = 4.

% Domains that labeling needs.
?- X #= 1 #\/ ( 5 #= X #\/ B ), B = 0, label([X]).
   X = 1 ; X = 5.
?- X #= 1 #\ X #= 5 #\ X #= 1.
   X = 5.
?- -10 // X #= 3.
   X = -3.
?- 1 << X #= 8, label([X]).
   X = 3.
?- [X, Y] ins 1..3, X #=< Y, labeling([upto_in(Count)], [X, Y]).
   X = 1, Count = 3 ; X = 2, Count = 2 ; X = 3, Count = 1.

?- [X, Y] ins 0..1000000000000, X #> Y, Y #> X.
   false.
?- length(L, 3000), L ins 1..3001, L = [First|Rest], foldl([Y, X, Y]>>(X #< Y), Rest, First, Last),
   fd_dom(First, Domain), Last = 3000, ground(L).
   Domain = 1..2.

monotonic(Goal) :-
    setup_call_cleanup(set_prolog_flag(clpfd_monotonic, true), once(Goal), set_prolog_flag(clpfd_monotonic, false)).

bare(X) :- X #= 1 + 2.

?- monotonic(bare(_)).
   instantiation_error.
?- monotonic(( #(X) #= #(Y) + 1, copy_term(X-Y, 3-Z), copy_term(X-Y, A-B, [clpfd:Goal]) )), Goal == (#(B) + 1 #= #(A)).
   Z = 2.

% What was stored before the flag was set is revived under it.
?- X in 1..3, X #< Y, abs(Y) #= Z #\/ Z #= 0, nb_setval(v, X-Y), monotonic(( nb_getval(v, A-2) )).
   A = 1.

% Only the stored variables that are linked to the one in use are revived.
?- X #< Y, Z in 0..9, nb_setval(v, [X, Y, Z]), nb_getval(v, [_A, _B, _C]), fd_dom(_A, _),
   \+ get_attr(_B, '$deferred', _), get_attr(_C, '$deferred', _), _A = 3, fd_inf(_B, Least), fd_dom(_C, Domain).
   Least = 4, Domain = 0..9.
?- X #< _Hidden, _Hidden #< Y, nb_setval(v, X-Y), nb_getval(v, 1-_B), fd_inf(_B, Least).
   Least = 3.

?- X in 1..3, Y in 1..4, X =@= Y.
   false.
?- X #< Y, f(X, Y) =@= f(X, Y), f(X, Y) \=@= f(Y, X).
   true.

% A variable can be given its own constraints back.
?- X #< Y, get_attrs(X, _A), del_attrs(X), garbage_collect, put_attrs(X, _A), X = 3, fd_inf(Y, Least).
   Least = 4.
?- X in 1..3, X #< Y, get_attr(X, clpfd, _A), del_attr(X, clpfd), put_attr(X, clpfd, _A), Y = 2.
   X = 1.
?- X in 1..3, X #< Y, get_attrs(X, _A), del_attrs(X), Y = 2, var(X), put_attrs(X, _A).
   X = 1.
?- X #< Y, get_attrs(X, _A), del_attrs(X), put_attrs(X, _A), del_attrs(X), X = 3, Y = 0.
   X = 3, Y = 0.
?- X #< _, Z in 1..3, get_attr(X, clpfd, _A), put_attr(Z, clpfd, _A).
   domain_error(clpfd_attribute, _).
