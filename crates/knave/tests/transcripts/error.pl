% library(error).
:- multifile error:has_type/2.
error:has_type(even, X) :- integer(X), X mod 2 =:= 0.
?- type_error(integer, a).
   type_error(integer,a).
?- domain_error(positive, 0).
   domain_error(positive,0).
?- existence_error(file, f).
   existence_error(file,f).
?- existence_error(key, k, s).
   existence_error(key,k,s).
?- permission_error(open, file, f).
   permission_error(open,file,f).
?- instantiation_error(_).
   instantiation_error.
?- uninstantiation_error(a).
   uninstantiation_error(a).
?- representation_error(max_arity).
   representation_error(max_arity).
?- resource_error(memory).
   resource_error(memory).
?- syntax_error(oops).
   syntax_error(oops).
?- is_of_type(nonneg, 1).
   det.
?- is_of_type(nonneg, _).
   false.
?- is_of_type(no_such_type, 1).
   false.
?- is_of_type(_, 1).
   instantiation_error.
?- must_be(even, 2).
   det.
?- must_be(even, 3).
   type_error(even,3).
?- must_be(even, _).
   instantiation_error.
?- must_be(no_such_type, 1).
   existence_error(type,no_such_type).
?- must_be(no_such_type, _).
   existence_error(type,no_such_type).
?- must_be(any, _).
   det.
?- must_be(atom, a).
   det.
?- must_be(atom, 1).
   type_error(atom,1).
?- must_be(atom, _).
   instantiation_error.
?- must_be(atom, []).
   type_error(atom,[]).
?- must_be(atomic, "s").
   det.
?- must_be(atomic, f(x)).
   type_error(atomic,f(x)).
?- must_be(boolean, true).
   det.
?- must_be(boolean, 1).
   type_error(boolean,1).
?- must_be(boolean, _).
   instantiation_error.
?- must_be(bool, false).
   existence_error(type,bool).
?- must_be(bool, no).
   existence_error(type,bool).
?- must_be(callable, f(x)).
   det.
?- must_be(callable, 1).
   type_error(callable,1).
?- must_be(callable, a:1).
   det.
?- must_be(callable, _).
   instantiation_error.
?- must_be(var, _).
   det.
?- must_be(var, a).
   uninstantiation_error(a).
?- must_be(nonvar, _).
   instantiation_error.
?- must_be(compound, f(_)).
   det.
?- must_be(compound, a).
   type_error(compound,a).
?- must_be(constant, 1).
   det.
?- must_be(constant, f(x)).
   type_error(constant,f(x)).
?- must_be(symbol, a).
   det.
?- must_be(symbol, 1).
   type_error(symbol,1).
?- must_be(integer, 1.0).
   type_error(integer,1.0).
?- must_be(integer, f(_)).
   type_error(integer,f(_)).
?- must_be(nonneg, 0).
   det.
?- must_be(nonneg, -1).
   type_error(nonneg,-1).
?- must_be(nonneg, a).
   type_error(nonneg,a).
?- must_be(nonneg, 1.0).
   type_error(nonneg,1.0).
?- must_be(positive_integer, 0).
   type_error(positive_integer,0).
?- must_be(positive_integer, a).
   type_error(positive_integer,a).
?- must_be(negative_integer, -1).
   det.
?- must_be(negative_integer, 0).
   type_error(negative_integer,0).
?- must_be(float, 1).
   type_error(float,1).
?- must_be(number, a).
   type_error(number,a).
?- must_be(rational, 1r2).
   det.
?- must_be(rational, 0.5).
   type_error(rational,0.5).
?- must_be(string, a).
   type_error(string,a).
?- must_be(ground, f(_)).
   instantiation_error.
?- must_be(ground, a).
   det.
?- must_be(between(1,3), 2).
   det.
?- must_be(between(1,3), 4).
   type_error(between(1,3),4).
?- must_be(between(1,3), 2.0).
   type_error(between(1,3),2.0).
?- must_be(between(1,3), a).
   type_error(between(1,3),a).
?- must_be(between(1,3), _).
   instantiation_error.
?- must_be(between(1,inf), 7).
   det.
?- must_be(between(1,inf), 0).
   type_error(between(1,inf),0).
?- must_be(between(0.0,1.0), 1).
   det.
?- must_be(between(0.0,1.0), 2).
   type_error(between(0.0,1.0),2).
?- must_be(between(0.0,1.0), a).
   type_error(between(0.0,1.0),a).
?- must_be(oneof([a,b]), a).
   det.
?- must_be(oneof([a,b]), c).
   type_error(oneof([a,b]),c).
?- must_be(oneof([a,b]), _).
   instantiation_error.
?- must_be(oneof([a,b]), f(_)).
   instantiation_error.
?- must_be(list, [a]).
   det.
?- must_be(list, [a|_]).
   instantiation_error.
?- must_be(list, [a|b]).
   type_error(list,[a|b]).
?- must_be(list, _).
   instantiation_error.
?- must_be(proper_list, a).
   type_error(proper_list,a).
?- must_be(list_or_partial_list, [a|_]).
   det.
?- must_be(list_or_partial_list, [a|b]).
   type_error(list,[a|b]).
?- must_be(list(integer), [1]).
   det.
?- must_be(list(integer), [1,a]).
   type_error(integer,a).
?- must_be(list(integer), [1,_]).
   instantiation_error.
?- must_be(list(integer), [1|_]).
   instantiation_error.
?- must_be(list(integer), a).
   type_error(list(integer),a).
?- must_be(list(list(nonneg)), [[1],[-1]]).
   type_error(nonneg,-1).
?- must_be(chars, [a]).
   det.
?- must_be(chars, [ab]).
   type_error(char,ab).
?- must_be(chars, [a,_]).
   instantiation_error.
?- must_be(chars, [a|_]).
   instantiation_error.
?- must_be(chars, a).
   type_error(list(char),a).
?- must_be(chars, [1]).
   type_error(char,1).
?- must_be(codes, [97]).
   det.
?- must_be(codes, [a]).
   type_error(code,a).
?- must_be(codes, [-1]).
   type_error(code,-1).
?- must_be(codes, [0]).
   det.
?- must_be(codes, [_]).
   instantiation_error.
?- must_be(char, a).
   det.
?- must_be(char, ab).
   type_error(char,ab).
?- must_be(char, 1).
   type_error(char,1).
?- must_be(code, 97).
   det.
?- must_be(code, -1).
   type_error(code,-1).
?- must_be(code, a).
   type_error(code,a).
?- must_be(code, 0).
   det.
?- must_be(text, a).
   det.
?- must_be(text, "s").
   det.
?- must_be(text, [a]).
   det.
?- must_be(text, [97]).
   det.
?- must_be(text, 1).
   type_error(text,1).
?- must_be(text, f(x)).
   type_error(text,f(x)).
?- must_be(text, _).
   instantiation_error.
?- must_be(text, [a,97]).
   type_error(text,[a,97]).
?- must_be(pair, a-_).
   det.
?- must_be(pair, a).
   type_error(pair,a).
?- must_be(pair, _).
   instantiation_error.
?- must_be(encoding, utf8).
   det.
?- must_be(encoding, foo).
   type_error(encoding,foo).
?- must_be(stream, user_output).
   det.
?- must_be(stream, foo).
   type_error(stream,foo).
?- must_be(type, integer).
   det.
?- must_be(type, foo).
   type_error(type,foo).
?- must_be(acyclic, f(_)).
   det.
?- must_be(cyclic, f(x)).
   domain_error(cyclic_term,f(x)).
?- must_be(rational, f(_)).
   instantiation_error.
