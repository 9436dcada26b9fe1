% library(http/json) and library(http/json_convert).
:- use_module(library(json)).
:- use_module(library(http/json_convert)).

:- json_object point(x:integer, y:integer=0), path(steps:list(point/2), closed:boolean)+[type=path].

term(Text, Term) :- atom_json_term(Text, Term, []).
text(Term, Options, Text) :- atom_json_term(Text, Term, [as(string)|Options]).
reason(Text, Reason) :- catch(term(Text, _), error(_, context(_, Reason)), true).
nested(0, []) :- !.
nested(Depth, [Inner]) :- Less is Depth - 1, nested(Less, Inner).

?- term(' {"a": [1, -2.5, 1e3, "x", null], "a": {}}', Term).
   Term = json([a=[1, -2.5, 1000.0, x, @(null)], a=json([])]).
?- term('[123456789012345678901234567890, -9223372036854775808,]', Term).
   Term = [123456789012345678901234567890, -9223372036854775808].
?- term('"\\"\\/\\n\\u00e9\\ud83d\\ude00"', _Atom), atom_codes(_Atom, Codes).
   Codes = [34, 47, 10, 233, 0x1F600].
?- atom_json_term('[true, "a"]', Term, [true(no), true(yes), value_string_as(string)]).
   Term = [yes, "a"].
?- atom_json_dict('[{"b": 1, "kind": "k", "a": "x"}, {"kind": 2}]', Dicts, [tag(kind), default_tag(d)]).
   Dicts = [k{a: "x", b: 1}, d{kind: 2}].
?- atom_json_dict('{"a": 1, "a": 2}', _, []).
   throws(error(duplicate_key(a), _)).

% A read leaves the rest of the stream.
?- open_string("12,{} x", _S), json_read(_S, A), get_char(_S, B), json_read(_S, C), read_string(_S, _, D).
   A = 12, B = (','), C = json([]), D = " x".
?- atom_json_dict(" \n", End, [end_of_file(done)]).
   End = done.

?- term('', _).
   syntax_error(json(unexpected_end_of_file)).
?- term('[1 2]', _).
   syntax_error(json(illegal_array)).
?- term('{"a": 1]', _).
   syntax_error(json(illegal_object)).
?- term('[,]', _).
   syntax_error(json(illegal_json)).
?- term('"a', _).
   syntax_error(json(eof_in_string)).
?- term('"\\ud83d"', _).
   syntax_error(json(illegal_surrogate_pair)).
?- term('1e400', _).
   syntax_error(illegal_number).
?- reason('{"a": 1,\n b: 2}', Reason).
   Reason = 'expected a key in double quotes, found `b`, at line 2, column 2'.

?- text([1, [], [a, "</b>\t\x1\"], json([k-1, l(@(false))])], [], Text).
   Text = "[1,  [],  [\"a\", \"<\\/b>\\t\\u0001\" ],  {\"k\":1, \"l\":false} ]".
?- text(json([key=[1, 2, 3], k=json([a=1, b=2])]), [width(17)], Text).
   Text = "{\n  \"key\": [1, 2, 3 ],\n  \"k\": {\n    \"a\":1,\n    \"b\":2\n  }\n}".
?- text([[1]], [width(1), step(5)], Text).
   Text = "[\n     [\n\t  1\n     ]\n]".
?- write(x), json_write_dict(current_output, p{b: null, a: "true"}, [tag(type)]).
   outputs("x {\"type\":\"p\", \"a\":\"true\", \"b\":null}").
?- text([f('A'), @(null)], [serialize_unknown(true)], Text).
   Text = "[\"f('A')\", null ]".
?- text([f(x)], [], _).
   type_error(json_term, f(x)).
?- text(json([a=_]), [], _).
   instantiation_error.
?- _X is inf, text(_X, [], _).
   type_error(json_term, _).
?- _L = [_L], catch(text(_L, [], _), error(type_error(Type, _), _), true).
   Type = acyclic_term.
?- nested(50000, _Deep), text(_Deep, [width(0)], _Text), term(_Text, _Again), _Again == _Deep.
   true.

?- is_json_term(json([a=[@(null)]])), \+ is_json_term(json([a-1])), \+ is_json_term([_]).
   true.

?- prolog_to_json(path([point(1, 2)], true), JSON).
   JSON = json([steps=[json([x=1, y=2])], closed= @(true), type=path]).
?- json_to_prolog(json([type=path, closed= @(false), steps=[json([x=1])]]), Term).
   Term = path([point(1, 0)], false).
?- json_to_prolog(json([x=a]), Term).
   Term = json([x=a]).
?- prolog_to_json(point(a, 1), _).
   type_error(json_term, point(a, 1)).

json:json_write_hook(money(Amount), Stream, _, _) :- format(Stream, '~2f', [Amount]).
json:json_dict_pairs(backward{a: A, b: B}, [b-B, a-A]).

?- text([money(1.5), backward{a: 1, b: 2}], [], Text).
   Text = "[1.50,  {\"b\":2, \"a\":1} ]".
