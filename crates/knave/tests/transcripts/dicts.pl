% Dicts, and the dot that looks into them.
first(Dict, Dict.a).
nested(Dict, X) :- X = Dict.a.b.
lacks(Dict) :- \+ Dict.get(c) = _.
keys_of(Dict, Keys) :- findall(Key, get_dict(Key, Dict, _), Keys).
each(Dict, Ks) :- findall(K, ( member(E, Dict.l), K = E.k ), Ks).
all(Dict, Ks) :- bagof(K, E^( member(E, Dict.l), K = E.k ), Ks).
mapped(Dicts, Ks) :- maplist([D, K]>>(K = D.k), Dicts, Ks).
halved(Dict, X) :- X is Dict.n >> 1.
token(Dict) --> [Dict.a].
put_deep(Dict, Dict.put(b/c, 2)).
looked(Dict, Key, Dict.Key).
defaulted(Dict, Dict.get(z, 7)).
Point.scaled(F) := user{x: X} :- X is Point.x * F.
Point.size() := Point.x.
other:_.origin() := 0.
origin(other{}.origin()).
twice(Point, Point.scaled(2).size()).
read_back(Term, Copy) :- format(string(Text), "~q", [Term]), term_string(Copy, Text).
refusal(Text, Why) :- catch(term_string(_, Text), error(syntax_error(Why), _), true).

?- first(_{a: 1}, X).
   X = 1.
?- catch(first(t{b: 1}, _), error(E, _), true).
   E = existence_error(key, a, t{b: 1}).
?- catch(first(foo, _), error(E, _), true).
   E = type_error(dict, foo).
?- catch(first(_, _), error(E, _), true).
   E = instantiation_error.
?- nested(_{a: _{b: 2}}, X).
   X = 2.
?- lacks(t{a: 1}), \+ lacks(t{c: 1}).
   true.
?- keys_of(t{b: 1, a: 2, 3: x, -1: y, 'Z': z}, Keys).
   Keys = [-1, 3, 'Z', a, b].
?- each(t{l: [t{k: 1}, t{k: 2}]}, Ks), all(t{l: [t{k: 1}, t{k: 2}]}, Ks).
   Ks = [1, 2].
?- mapped([t{k: 1}, t{k: 2}], Ks).
   Ks = [1, 2].
?- halved(t{n: 8}, X).
   X = 4.
?- phrase(token(t{a: x}), L).
   L = [x].
?- put_deep(t{a: 1}, _D), get_dict(b, _D, _B), dict_pairs(_B, _, Pairs).
   Pairs = [c-2].
?- findall(K-V, looked(t{a: 1, b: 2}, K, V), Pairs).
   Pairs = [a-1, b-2].
?- defaulted(t{}, X), defaulted(t{z: 1}, Y).
   X = 7, Y = 1.
?- twice(user{x: 4}, X).
   X = 8.
?- t{a: X, b: 2} = T{b: Y, a: 1}.
   X = 1, T = t, Y = 2.
?- t{a: 1} = t{b: 1}.
   false.
?- _D = 'a b'{a: (1, 2), b: -1, c: (-), d: "s", e: t{}, f: (a:-b), 7: [x]}, read_back(_D, _C), _C == _D.
   true.
?- refusal("t{a: 1, a: 2}", A), refusal("t{a}", B), refusal("t{1.5: 2}", C), refusal("foo.a", D).
   A = duplicate_key(a), B = colon_expected, C = key_domain, D = operator_expected.
?- catch(dict_pairs(_, t, [a-1, a-2]), error(E, _), true).
   E = duplicate_key(a).
?- numlist(1, 100, _Ns), pairs_keys_values(_Ps, _Ns, _Ns), dict_pairs(_D, t, _Ps), forall(member(_N, _Ns), get_dict(_N, _D, _N)), \+ get_dict(a, _D, _).
   true.
?- option(depth(D), _{depth: 3}), option(width(W), _{depth: 3}, 1).
   D = 3, W = 1.
?- origin(X).
   X = 0.
?- _D = (a = #{a: 1}), read_back(_D, _C), _C == _D.
   true.
?- select_dict([x(1)], [x(1), z(3)], _Rest), dict_pairs(_Rest, _, Pairs).
   Pairs = [z-3].

% A key sorts dicts, and a dict can hold options.
?- sort([at,1], @>=, [p{at: f(1)}, p{at: f(2)}], Sorted).
   Sorted = [p{at: f(2)}, p{at: f(1)}].
?- sort(at, @<, [p{to: 1}], _).
   existence_error(key, at, _).
?- write_term('a b', _{quoted: true}).
   outputs("'a b'").

% A key may be an expression in parentheses.
chosen(Dict, Choice, Dict.(Choice.key)).

?- chosen(_{a: 1, b: 2}, _{key: b}, Value).
   Value = 2.

% The work of expanding a body grows as its length does.
expansion_cost(Length, Cost) :-
    compound_name_arguments(Dot, '$dot', [_,key]),
    findall(step(Dot), between(1, Length, _), Goals), comma_list(Body, Goals),
    statistics(inferences, Before), expand_term((long :- Body), _), statistics(inferences, After),
    Cost is After - Before.

?- expansion_cost(1, _), expansion_cost(50, _Short), expansion_cost(200, _Long), _Long < 6 * _Short.
   true.

% A dot in the goal of a built-in is evaluated when that goal runs.
captured(Text) :- with_output_to(string(Text), forall(member(X, [t{a: 1}]), write(X.a))).

?- captured(Text).
   Text = "1".
?- merge_options(_{a: 1}, _{a: 0, b: 2}, Merged).
   Merged = [a(1), b(2)].

% A dict is compound, but is no goal.
sort_of(Term, goal) :- callable(Term), !.
sort_of(_, data).

?- maplist(sort_of, [t{a: 1}, _{}, f(t{}), a, 1, _], Sorts).
   Sorts = [data, data, goal, goal, data, data].
?- include(callable, [t{a: 1}, f(x), a, "s"], Goals).
   Goals = [f(x), a].
?- compound(t{a: 1}), \+ callable(t{a: 1}), \+ callable(_), \+ is_of_type(callable, t{}).
   true.
