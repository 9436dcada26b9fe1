% The constraints on lists, and FD sets.
:- use_module(library(clpfd)).

solutions(Vars, Goal, Solutions) :- findall(Vars, ( Goal, label(Vars) ), Solutions).

?- [X,Y,Z] ins 1..2, all_different([X,Y,Z]).
   true.
?- [X,Y,Z] ins 1..2, all_distinct([X,Y,Z]).
   false.
?- all_different([X,1]), fd_dom(X, D).
   D = inf..0 \/ 2..sup.
?- Vs = [S,E,N,D,M,O,R,Y], Vs ins 0..9, all_different(Vs), S #\= 0, M #\= 0,
   S*1000 + E*100 + N*10 + D + M*1000 + O*100 + R*10 + E #= M*10000 + O*1000 + N*100 + E*10 + Y,
   label(Vs).
   Vs = [9,5,6,7,1,0,8,2].
?- [X,Y] ins 0..5, sum([X,Y,1], #>, 2 * 5).
   X = 5, Y = 5.
?- solutions([X,Y], ( [X,Y] ins 0..9, scalar_product([2,3], [X,Y], #=, 12) ), L).
   L = [[0,4],[3,2],[6,0]].
?- X in 1 \/ 3, Y in 7..8, element(_, [X,Y], V), fd_dom(V, D).
   D = 1 \/ 3 \/ 7..8.
?- element(I, [4,X], 5).
   I = 2, X = 5.
?- solutions([X,Y,Z], tuples_in([[X,Y],[Y,Z]], [[1,2],[2,3],[3,1],[4,5]]), L).
   L = [[1,2,3],[2,3,1],[3,1,2]].
?- solutions([A,B,C], circuit([A,B,C]), L).
   L = [[2,3,1],[3,1,2]].
?- solutions([A,B,C], global_cardinality([A,B,C], [1-2,3-_]), L).
   L = [[1,1,3],[1,3,1],[3,1,1]].
?- global_cardinality([X,Y], [1-1,2-1], [cost(C, [[1,2],[3,7]])]), label([X,Y]).
   X = 1, Y = 2, C = 8
;  X = 2, Y = 1, C = 5.
?- solutions([A,B], ( [A,B] ins 0..2, serialized([A,B], [2,1]) ), L).
   L = [[0,2],[1,0],[2,0],[2,1]].
?- solutions([A,B], ( [A,B] ins 0..2, cumulative([task(A,2,_,1,_),task(B,2,_,1,_)]) ), L).
   L = [[0,2],[2,0]].
?- solutions([X,Y], ( [X,Y] ins 0..2, disjoint2([r(0,2,0,2),r(X,1,Y,1)]) ), L).
   L = [[0,2],[1,2],[2,0],[2,1],[2,2]].
?- solutions([Y], ( Y in -1..2, disjoint2([r(0,2,0,2),r(1,1,Y,0)]) ), L).
   L = [[-1],[2]].
?- solutions([A,B,C], automaton([A,B,C], [source(s(0)),sink(s(1))],
                                [arc(s(0),0,s(0)),arc(s(0),1,s(1)),arc(s(1),0,s(1))]), L).
   L = [[0,0,1],[0,1,0],[1,0,0]].
?- automaton([1-2,3-4], T-U, [1,1], [source(a),sink(a)], [arc(a,1,a,[C+T*U])], [C], [0], F).
   F = [14].
?- solutions([A,B], automaton(_, _, [A,B], [source(a),sink(a)], [arc(a,0,a),arc(a,1,a,[C+1])],
                              [C], [0], [1]), L).
   L = [[0,1],[1,0]].
?- solutions([A,B], ( [A,B] ins 0..1, lex_chain([[0,1],[A,B],[1,0]]) ), L).
   L = [[0,1],[1,0]].
?- [X,Y,Z] ins 1..3, chain([X,Y,Z], #>).
   X = 3, Y = 2, Z = 1.
?- zcompare(Order, X, 2), X = 3.
   Order = (>).
?- zcompare(Order, X, 2), Order = (=).
   X = 2.
?- zcompare(Order, _, 2), Order = other.
   false.
?- transpose([[1],[2,3]], _).
   false.

?- all_different([_|_]).
   instantiation_error.
?- all_distinct([a]).
   type_error(integer, a).
?- circuit(loop).
   type_error(list, loop).
?- sum([_], is, 3).
   domain_error(scalar_product_relation, is).
?- sum([_ + 1], #=, 3).
   type_error(integer, _ + 1).
?- chain([_,_], #\=).
   domain_error(chain_relation, #\=).
?- global_cardinality([_], [1-_,1-_]).
   domain_error(gcc_unique_key_pairs, _).
?- global_cardinality([_], [one]).
   domain_error(gcc_pair, one).
?- cumulative([task(1,1,_,1,_)], [fast]).
   domain_error(cumulative_options_empty_or_limit, [fast]).
?- transpose([row], _).
   type_error(list, row).

?- fd_inf(_, Min), fd_size(3, Size), fd_dom(3, D).
   Min = inf, Size = 1, D = 3..3.
?- X #\= _, X #< _, fd_degree(X, Count).
   Count = 2.
?- X #\= Y, all_distinct([X,_,_]), element(1, [X,_], _), Y = 1, fd_degree(X, Count).
   Count = 7.
?- X in 1 \/ 3..5, fd_set(X, Set), Y in_set Set, fd_dom(Y, D).
   D = 1 \/ 3..5.
?- range_to_fdset(1..5, A), list_to_fdset([4,9], B),
   fdset_union(A, B, U), fdset_intersection(A, B, I), fdset_complement(B, C),
   maplist(fdset_to_range, [U,I,C], Ranges).
   Ranges = [1..5 \/ 9, 4, inf..3 \/ 5..8 \/ 10..sup].
?- fdset_interval(A, 1, 3), fdset_del_element(A, 2, B), fdset_add_element(B, 7, C), fdset_member(X, C).
   X = 1
;  X = 3
;  X = 7.
?- fdset_singleton(Rest, 4), fdset_parts(Set, 1, 2, Rest), fdset_max(Set, Max), fdset_size(Set, Size).
   Max = 4, Size = 3.
?- fdset_singleton(Rest, 3), fdset_parts(_, 1, 2, Rest).
   false.
?- fdset_singleton(A, 1), fdset_singleton(B, 2), fdset_disjoint(A, B), \+ fdset_intersect(A, B),
   fdset_eq(A, A), is_fdset(A), \+ is_fdset(1..2), empty_interval(2, 1), \+ empty_interval(1, 1).
   true.
