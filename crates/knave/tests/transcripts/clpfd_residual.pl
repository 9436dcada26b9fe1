% Pending constraints: how they are written, and that copies keep them.
:- use_module(library(clpfd)).

% Whether a copy of Vars has the same solutions, however it is made.
copies_agree(Vars, Goal) :-
    Vars ins -1..3,
    call(Goal),
    findall(Vars, label(Vars), Solutions),
    Solutions = [_,_|_],
    copy_term(Vars, Copy),
    findall(Vars, true, [Found]),
    copy_term(Vars, Plain, Goals),
    maplist(call, Goals),
    forall(member(Other, [Copy, Found, Plain]), findall(Other, label(Other), Solutions)).

?- X #> 3.
   X in 4..sup.
?- X in 1..3, Y #= X + 2.
   X in 1..3, X + 2 #= Y, Y in 3..5.
?- X #< Y.
   X #=< Y + -1.
?- X #=< Y.
   Y #>= X.
?- X #\= Y - 2.
   Y #\= X + 2.
?- Z #= X + Y.
   X + Y #= Z.
?- 2 * X + 3 * Y #= Z + 7.
   2 * X + 3 * Y #= Z + 7.
?- sum([X,Y,Z], #>, W).
   W + 1 #=< X + Y + Z.
?- Z #= X * Y.
   X * Y #= Z.
?- Y #= abs(X).
   Y #= abs(X), Y in 0..sup.
?- X #= 3 #<==> B.
   X #= 3 #<==> B, B in 0..1.
?- X #=< 3 #<==> B.
   3 #>= X #<==> B, B in 0..1.
?- P #==> Q.
   P #==> Q, P in 0..1, Q in 0..1.
?- [X,Y] ins 1..3, all_distinct([X,Y,3]).
   all_distinct([X,Y,3]), X in 1..2, Y in 1..2.
?- X #\= Y, X = 1.
   Y in inf..0 \/ 2..sup.

% A copy is independent, and outlives the branch that made it.
?- X in 1..3, Y #= X + 1, copy_term(X-Y, A-B), A = 1, fd_dom(Y, D).
   B = 2, D = 2..4.
?- findall(X-Y, ( member(N, [1,2]), Y #= X * N + 1 ), [5-A,5-B]).
   A = 6, B = 11.
?- X in 1..3, X #< Y, Y #< 3, copy_term(X, A), A = 2.
   false.
?- [X,Y] ins 1..3, all_different([X,Y]), X = Y, copy_term(X, A), \+ label([A]).
   true.
?- X in 1..3, copy_term_nat(X, A), \+ fd_var(A).
   true.
?- forall(member(Goal,
                 [ X + 2 * Y #\= Z, X * Y #> Z, abs(X - Y) #> 1, X mod Y #= Z #\/ Z #= 3,
                   #\ X // Y #= Z, ( X #< Z, X = Y ), X in 0..1 #<==> (Y #< Z #\ X #= Y),
                   all_different([X,Y,Z]), element(X, [Y,2], Z), circuit([X,Y,Z]),
                   tuples_in([[X,Y]], [[1,2],[2,3]]), global_cardinality([X,Y], [1-Z,2-_]),
                   serialized([X,Y], [2,1]), cumulative([task(X,2,_,1,_),task(Y,Z,_,1,_)]),
                   disjoint2([r(X,2,Y,2),r(Z,1,0,1)]), lex_chain([[X,Y],[Y,Z]]),
                   automaton([X,Y], [source(a),sink(b)], [arc(a,1,b),arc(a,2,a),arc(b,0,b)])
                 ]),
          copies_agree([X,Y,Z], Goal)).
   true.
