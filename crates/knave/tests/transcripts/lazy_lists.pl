noisy(N0, N, N0) :- N0 < 3, write(N0), N is N0 + 1.

% An item is made once, however often it is looked at.
?- lazy_list(noisy, 0, _List), \+ _List = [_,9|_], \+ \+ _List = [0,1|_], _List = [First|_], del_attrs(_List).
   First = 0, outputs("01").
?- lazy_list(noisy, 0, _List), findall(X, member(X, _List), Xs).
   Xs = [0,1,2], outputs("012").
?- lazy_list(noisy, 3, List), List = [].
   List = [].
?- open_string("abc", _In), lazy_list(lazy_get_codes(_In, 2), Codes), lazy_list_materialize(Codes).
   Codes = `abc`, det.
?- open_string("a. f(X, X).", _In), lazy_list(lazy_read_terms(_In, [chunk(1)]), Terms), lazy_list_length(Terms, N).
   Terms = [a,f(Y, Y)], N = 2.
?- lazy_list_length([a|_], _).
   instantiation_error.
?- lazy_list_materialize([a|b]).
   type_error(list, [a|b]).
?- lazy_get_codes(user_input, 0, _, _).
   type_error(positive_integer, 0).

:- lazy_list_iterator(next_char(In), Char, get_char(In, Char), Char == end_of_file).

?- open_string("abc", _In), lazy_list(next_char(_In, 2), Chars), lazy_list_materialize(Chars).
   Chars = [a,b,c].
