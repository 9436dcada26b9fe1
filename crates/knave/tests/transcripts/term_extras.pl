% Relatives of findall/3, functor/3 and copy_term/2, and ISO's corner cases of term inspection.

?- findnsols(2, _X, between(1, 5, _X), Xs).
   Xs = [1,2]
;  Xs = [3,4]
;  Xs = [5].
?- findnsols(2, _X, between(1, 4, _X), Xs).
   Xs = [1,2]
;  Xs = [3,4], det.
?- findnsols(2, _, fail, Xs).
   Xs = [].
?- findnsols(0, _X, between(1, 2, _X), Xs).
   Xs = [].
?- findnsols(1, _X, (member(_X, [a]) ; fail), Xs, [end]).
   Xs = [a,end]
;  Xs = [end].
?- once(findnsols(3, _X, between(1, inf, _X), Xs)).
   Xs = [1,2,3].
?- _Count = count(1), findnsols(_Count, _X, between(1, 4, _X), Xs), nb_setarg(1, _Count, 2).
   Xs = [1]
;  Xs = [2,3]
;  Xs = [4].
?- functor(f(), Name, Arity, Type).
   Name = f, Arity = 0, Type = compound.
?- functor(f, _, _, Type).
   Type = atom.
?- functor(1, _, _, Type).
   Type = atomic.
?- functor(T, f, 0, atom).
   T = f.
?- functor(T, f, 1, Type).
   T = f(_), Type = compound.
?- functor(_, f, 0, _).
   instantiation_error.
?- copy_term([_X], f(_X, _Y), [_Z], f(_A, _B)), _A == _Z, _A \== _X, _B == _Y.
   true.
?- is_most_general_term(f(_, _)).
   true.
?- is_most_general_term([_X,_X]).
   false.
?- is_most_general_term(f(a)).
   false.
?- arg(-3, f(a), _).
   domain_error(not_less_than_zero,-3).
?- functor(_, 1.5, 1).
   type_error(atom,1.5).
?- a =.. [].
   false.
?- current_predicate(0/dog).
   type_error(predicate_indicator,0/dog).
?- current_predicate(dog/a).
   type_error(predicate_indicator,dog/a).

% A hash does not depend on what a term shares, and takes no longer for it.
?- foldl([_, T, f(T, T)]>>true, [1,2], a, _Shared), term_hash(_Shared, _Hash), term_hash(f(f(a, a), f(a, a)), _Hash),
   length(_Levels, 200), foldl([_, T, f(T, T)]>>true, _Levels, a, _Vast), term_hash(_Vast, _Other), _Other \== _Hash.
   true.
