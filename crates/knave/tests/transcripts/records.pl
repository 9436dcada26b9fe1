% flag/3, the recorded database, and hashes of terms.

?- flag(count, Old, Old+1), flag(count, New, New*10), get_flag(count, Last).
   Old = 0, New = 1, Last = 10.
?- flag(name, _, knave), flag(name, X, X).
   X = knave.
?- set_flag(f(x), 1.5), get_flag(f(y), X).
   X = 1.5.
?- ( flag(kept, _, 1), fail ; get_flag(kept, X) ).
   X = 1.
?- once(current_flag(count)).
   true.
?- flag(_, _, 1).
   instantiation_error.
?- flag("s", _, 1).
   type_error(key,"s").
?- flag(count, _, _).
   instantiation_error.
?- set_flag(count, f(x)).
   type_error(flag_value,f(x)).

?- recordz(k, b), recordz(k, c), recorda(k, a), recorded(k, X).
   X = a
;  X = b
;  X = c.
?- recordz(f(x), g(Y, Y)), recorded(f(y), g(1, X)).
   X = 1.
?- recorded(Key, c).
   Key = k.
?- recorded(k, b, _Ref), instance(_Ref, X), recorded(Key, Y, _Ref).
   X = b, Key = k, Y = b.
?- once(recorded(k, b, _Ref)), erase(_Ref), findall(_X, recorded(k, _X), Xs).
   Xs = [a,c].
?- recorded(k, X, _Ref), erase(_Ref).
   X = a
;  X = c.
?- recorded(k, _).
   false.
?- current_key(k).
   false.
?- recordz(3, x), current_key(3).
   true.
?- recorda(_, a).
   instantiation_error.
?- recorda(1.0, a).
   type_error(key,1.0).
?- erase(a).
   type_error(db_reference,a).

% Hashes depend on the term alone; their values are not those of SWI-Prolog.
?- term_hash(f(a, "s", 1.5), _H), term_hash(f(a, "s", 1.5), _H), integer(_H).
   true.
?- term_hash(f(a, b), _H), term_hash(f(b, a), _H).
   false.
?- term_hash(f(_), _H), var(_H).
   true.
?- term_hash(f(_), 1, 100, _H), term_hash(f(a), 1, 100, _H), _H < 100.
   true.
?- term_hash(f(_), 2, 100, _H), var(_H).
   true.
?- _T = f(_T), term_hash(_T, _H), integer(_H).
   true.
?- variant_sha1(f(_X, _Y, _X), _H), variant_sha1(f(_Y, _X, _Y), _H), atom_length(_H, Length).
   Length = 40.
?- variant_sha1(f(_X, _Y), _H), variant_sha1(f(_X, _X), _H).
   false.
?- variant_sha1(f(a), _H), variant_sha1(f("a"), _H).
   false.
?- variant_hash([_|_], _H), variant_hash([_|_], _H), integer(_H).
   true.
