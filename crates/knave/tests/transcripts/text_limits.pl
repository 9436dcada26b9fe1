% Whatever builds text, or unfolds a shared term, stops at a limit. Text may take 1 MB here.

:- set_prolog_flag(stack_limit, 4 000 000).

doubling(Join, Text) :- call(Join, Text, Text, Longer), doubling(Join, Longer).

list_join(Front, Back, Whole) :- atomic_list_concat([Front,Back], Whole).

format_join(Front, Back, Whole) :- format(string(Whole), "~s~s", [Front,Back]).

shared(0, _, Core, Core) :- !.
shared(Depth, Name, Core, Term) :-
    Larger =.. [Name,Core,Core], Left is Depth - 1, shared(Left, Name, Larger, Term).

% A stream on one line of two million characters.
long_line(Stream) :-
    open(long, write, Out), tab(Out, 2 000 000), close(Out), open(long, read, Stream).

?- doubling(atom_concat, a).
   resource_error(memory).
?- doubling(string_concat, "a").
   resource_error(memory).
?- doubling(list_join, a).
   resource_error(memory).
?- doubling(format_join, "a").
   resource_error(memory).
?- with_output_to(string(_), tab(10**12)).
   resource_error(memory).
?- with_output_to(string(_), ( repeat, write("some more of the same"), fail )).
   resource_error(memory).
?- member(_Format, ["~*c", "~*f", "~*e", "~*d", "~*n~i", "~t~*|~i", "~*+~i"]),
   \+ catch(( format(atom(_), _Format, [10 000 000 000,1]), fail ), error(resource_error(_), _), true).
   false.
?- format(atom(_Digits), "~900000f", [1]), atom_length(_Digits, Length).
   Length = 900002.
?- format(atom(_Commas), "~*c", [500 000,0',]), split_string(_Commas, ",", "", _).
   resource_error(_).
?- format(atom(_Text), "~*c", [500 000,0'a]), string_bytes(_Text, _, utf8).
   resource_error(_).

?- long_line(_Stream), read_line_to_string(_Stream, _).
   resource_error(memory).
?- long_line(_Stream), read_term(_Stream, _, []).
   resource_error(memory).
?- long_line(_Stream), peek_string(_Stream, 10 000 000 000, _).
   resource_error(memory).
% Full stops inside a long quoted text are not each a reason to scan it again.
?- length(_Stops, 20 000), maplist(=('. . . . . . . . . . '), _Stops), atomic_list_concat(_Stops, _Atom),
   format(string(_Text), "~q. next.", [_Atom]), open_string(_Text, _Stream),
   read(_Stream, _Read), _Read == _Atom, read(_Stream, Next).
   Next = next.

?- shared(64, f, a, _Term), write(_Term).
   resource_error(memory).
?- shared(64, f, a, _Term), write_term(_Term, [max_depth(2)]).
   outputs("f(f(...,...),f(...,...))").
?- _Sum = _Sum + 1, write_term(_Sum, [max_depth(1 000 000 000 000)]).
   resource_error(memory).
?- shared(64, ',', true, _Goal), call(_Goal).
   resource_error(memory).
?- shared(10, ',', true, _Goal), call(_Goal).
   true.
?- shared(64, ',', p/1, _Predicates), dynamic(_Predicates).
   resource_error(memory).
?- shared(64, f, a, _Term), assertz(( vast(_X) :- _X = _Term )), vast(_).
   resource_error(memory).

?- set_prolog_stack(global, limit(0)).
   permission_error(limit, stacks, 0).
?- halt(0x100000000).
   representation_error(int).
?- put_attrs(_X, att(a, 1, _More)), _More = att(b, 2, _More), get_attr(_X, c, _).
   false.
