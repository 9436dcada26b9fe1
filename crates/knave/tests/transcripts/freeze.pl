% freeze/2 and frozen/2.
?- freeze(X, Y = 1).
   freeze(X,user:(Y=1)), det.
?- freeze(X, Y = 1), X = a.
   X = a, Y = 1, det.
?- freeze(a, Y = 1).
   Y = 1, det.
?- freeze(X, fail), X = a.
   false.
?- freeze(X, member(Y, [1,2])), X = a.
   X = a, Y = 1
;  X = a, Y = 2, det.
?- freeze(X, write(a)), freeze(X, write(b)).
   freeze(X,user:write(a)), freeze(X,user:write(b)), det.
?- freeze(X, write(a)), freeze(X, write(b)), X = 1.
   outputs("ab"), X = 1, det.
?- freeze(X, write(a)), freeze(Y, write(b)), X = Y, write(-), Y = 1.
   outputs("-ab"), X = 1, Y = 1, det.
?- freeze(X, write(a)), freeze(Y, write(b)), f(Y,X) = f(1,2).
   outputs("ba"), X = 2, Y = 1, det.
?- freeze(X, write(a)), X = Y, write(b), Y = 1.
   outputs("ba"), X = 1, Y = 1, det.
?- freeze(X, !), member(X, [1,2]).
   X = 1
;  X = 2, det.
?- frozen(_, G).
   G = true, det.
?- frozen(a, G).
   G = true, det.
?- freeze(X, write(a)), frozen(X, _G), copy_term_nat(_G, G).
   G = freeze(_,user:write(a)), freeze(X,user:write(a)), det.
?- freeze(X, a), freeze(X, b), frozen(f(X), _G), copy_term_nat(_G, G).
   G = (freeze(_A,user:a),freeze(_A,user:b)), freeze(X,user:a), freeze(X,user:b), det.
?- dif(X, a), frozen(X, _G), copy_term_nat(_G, G).
   G = dif(_,a), dif(X,a), det.
?- freeze(X, a), get_attr(X, freeze, A).
   A = user:a, freeze(X,user:a), det.
?- freeze(X, a), copy_term(X, Y, Gs).
   Gs = [freeze(Y,user:a)], freeze(X,user:a), det.
?- when(nonvar(X), a), dif(X, b), copy_term(X, Y, Gs).
   Gs = [when(nonvar(Y),user:a),dif(Y,b)], when(nonvar(X),user:a), dif(X,b), det.
?- freeze(X, b), freeze(X, a), freeze(X, b), frozen(X, G).
   G = (freeze(X,user:a),freeze(X,user:b)), freeze(X,user:b), freeze(X,user:a), freeze(X,user:b), det.
