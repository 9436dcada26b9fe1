% Checked evaluation of many small expressions, and searches that leave by a throw.
% Stresses: catch/3 that is not thrown to, throw/1 through frames, errors from built-ins.

rounds(300000).

main :-
    rounds(N),
    loop(1, N, 0, Sum),
    write(exceptions(N, Sum)), nl.

loop(I, N, Sum, Sum) :- I > N, !.
loop(I, N, Sum0, Sum) :-
    Divisor is I mod 4,
    catch(quotient(I, Divisor, A), error(evaluation_error(_), _), A = 7),
    Wanted is I mod 13,
    catch(search([3,1,4,11,5,9,2,6,8,7], Wanted, 0, B), found(_, B), true),
    catch(guarded(I, C), outer(C), true),
    Sum1 is (Sum0 * 31 + A + B + C) mod 1000000007,
    Next is I + 1,
    loop(Next, N, Sum1, Sum).

quotient(X, Y, Q) :- Q is X // Y.

search([], _, _, 0).
search([X|Xs], Wanted, Place, Total) :-
    (   X =:= Wanted
    ->  throw(found(X, Place))
    ;   Next is Place + 1,
        search(Xs, Wanted, Next, Rest),
        Total is Rest + X
    ).

% An `outer` ball passes the inner catch/3 by.
guarded(I, C) :- Kind is I mod 3, catch(raise(Kind, C), inner(C), true).

raise(0, 1).
raise(1, _) :- throw(inner(2)).
raise(2, _) :- throw(outer(3)).
