% when/2.
?- when(nonvar(X), Y = 1).
   when(nonvar(X),user:(Y=1)), det.
?- when(nonvar(X), Y = 1), X = f(_).
   X = f(_), Y = 1, det.
?- when(ground(f(X,Y)), Z = 1), X = g(W).
   X = g(W), when(ground(f(g(W),Y)),user:(Z=1)), det.
?- when(ground(f(X,Y)), Z = 1), X = g(W), Y = 1, W = 2.
   X = g(2), Y = 1, Z = 1, W = 2, det.
?- when(?=(X, Y), Z = 1).
   when(?=(X,Y),user:(Z=1)), det.
?- when(?=(X, Y), Z = 1), X = Y.
   Y = X, Z = 1, det.
?- when(?=(X, Y), Z = 1), X = a, Y = b.
   X = a, Y = b, Z = 1, det.
?- when(?=(f(X,Y), f(1,2)), Z = 1), Y = 3.
   Y = 3, Z = 1, det.
?- when(?=(f(X,Y), f(1,2)), Z = 1), Y = 2.
   Y = 2, when(?=(f(X,2),f(1,2)),user:(Z=1)), det.
?- when((nonvar(X), nonvar(Y)), Z = 1).
   when((nonvar(X),nonvar(Y)),user:(Z=1)), det.
?- when((nonvar(X), nonvar(Y)), Z = 1), X = 1.
   X = 1, when(nonvar(Y),user:(Z=1)), det.
?- when((nonvar(X), nonvar(Y)), Z = 1), Y = 1, X = 2.
   X = 2, Y = 1, Z = 1, det.
?- when((nonvar(X) ; nonvar(Y)), write(once)).
   when((nonvar(X);nonvar(Y)),user:write(once)), det.
?- when((nonvar(X) ; nonvar(Y)), write(once)), Y = 1, X = 1.
   outputs("once"), X = 1, Y = 1, det.
?- when((nonvar(X) ; nonvar(Y)), write(once)), X = Y, X = 1.
   outputs("once"), X = 1, Y = 1, det.
?- when(nonvar(X), write(a)), when(nonvar(X), write(b)), X = 1.
   outputs("ab"), X = 1, det.
?- when(nonvar(X), member(Y, [a,b])), X = 1.
   X = 1, Y = a
;  X = 1, Y = b, det.
?- when(nonvar(X), fail), X = 1.
   false.
?- when(ground(a), X = 1).
   X = 1, det.
?- when(_, true).
   instantiation_error.
?- when(foo, true).
   domain_error(when_condition,foo).
?- when(true, true).
   domain_error(when_condition,true).
?- when((nonvar(_), foo), true).
   domain_error(when_condition,(nonvar(_),foo)).
?- when((nonvar(_) ; _), true).
   instantiation_error.
?- _C = (_C,_C), catch(when(_C, true), error(type_error(Type, _), _), true).
   Type = acyclic_term, det.
?- _T = f(_T,X), when((ground(_T), nonvar(X)), Y = 1), X = a.
   X = a, Y = 1, det.

% Large terms are compared a binding at a time.
compared(Count, As, Bs, Goal) :- length(As, Count), length(Bs, Count), when(?=(As, Bs), Goal).

?- compared(3000, _As, _Bs, Z = 1), _As = [_A|_As1], _Bs = [_B|_Bs1], maplist(=, _As1, _Bs1), var(Z), _A = _B.
   Z = 1, det.
?- compared(99, _As, _Bs, Z = 1), nth1(50, _As, f(_X, a)), nth1(50, _Bs, f(b, _Y)), var(Z), _X = _Y.
   Z = 1.
?- compared(99, [_|_As], [_|_Bs], Z = 1), _As = [_X, _X|_], _Bs = [_A, _B|_], _A = 1, var(Z), _B = 2.
   Z = 1, det.
?- compared(99, _As, _Bs, write(once)), numlist(1, 99, _Ns), _As = _Ns, _Bs = _Ns.
   outputs("once"), det.
?- compared(99, _As, _Bs, _Z = 1), findall(_As-_Bs-_Z, true, [_Cs-_Ds-Y]), _Cs = _Ds, var(_Z), _As = _Bs.
   Y = 1.
?- compared(99, _As, _Bs, true), _As = [1|_], copy_term(_As-_Bs, _Cs-_Ds, _Goals), _Goals == [when(?=(_Cs, _Ds), user:true)].
   true.
?- numlist(1, 3000, _Ns), when(?=(_L, _Ns), Z = 1), foldl([N, [N|T], T]>>true, _Ns, _L, _End), var(Z), _End = [].
   Z = 1.
