% Dicts: what `Dict.Key` evaluates, and the predicates that are not in Rust.
:- module('$dicts',
          [ '$dot_value'/3, (:<)/2, (>:<)/2, b_set_dict/3, del_dict/4, get_dict/5, is_dict/2, nb_link_dict/3,
            nb_set_dict/3, select_dict/3
          ]).

% The cases of '.'/3 that may leave a choice point, or are errors, or start from a list.
'$dot_value'(Term, Function, Value) :-
    (   is_dict(Term) -> evaluated(Function, Term, Value)
    ;   is_list(Term) -> dict_create(Dict, _, Term), '.'(Dict, Function, Value)
    ;   must_be(dict, Term)
    ).

evaluated(Key, Dict, Value), var(Key) => get_dict(Key, Dict, Value).
evaluated(get(Path), Dict, Value) => at_path(Path, Dict, Value).
evaluated(get(Path, Default), Dict, Value) => ( at_path(Path, Dict, Found) *-> Value = Found ; Value = Default ).
evaluated(Key, Dict, _), atomic(Key) => missing(Key, Dict).
evaluated(Function, Dict, _) =>
    is_dict(Dict, Tag), compound_name_arity(Function, Name, Arity),
    format(atom(Words), "~q/~d is a function, which needs a dict whose tag names its module", [Name, Arity]),
    ( var(Tag) -> Formal = instantiation_error ; Formal = type_error(atom, Tag) ),
    throw(error(Formal, context(_, Words))).

missing(Key, Dict) :- \+ get_dict(Key, Dict, _), throw(error(existence_error(key, Key, Dict), _)).

at_path(Path/Key, Dict, Value) => at_path(Path, Dict, Inner), get_dict(Key, Inner, Value).
at_path(Key, Dict, Value) => get_dict(Key, Dict, Value).

%!  is_dict(@Term, ?Tag) is semidet.
%
%   Term is a dict with this Tag.
%
%       ?- is_dict(point{x: 1}, Tag).
%          Tag = point.
is_dict(Term, Tag) :- is_dict(Term), arg(1, Term, Tag).

%!  get_dict(+Key, +Dict, ?Value, +New, -Result) is semidet.
%
%   Dict has Value for Key, and Result has New in its place.
%
%       ?- get_dict(x, point{x: 1}, Old, 2, Dict).
%          Old = 1, Dict = point{x: 2}.
get_dict(Key, Dict, Value, New, Result) :- get_dict(Key, Dict, Value), put_dict(Key, Dict, New, Result).

%!  del_dict(+Key, +Dict, ?Value, -Result) is semidet.
%
%   Result is Dict without Key, whose value was Value.
%
%       ?- del_dict(x, point{x: 1, y: 2}, _, Dict).
%          Dict = point{y: 2}.
del_dict(Key, Dict, Value, Result) :-
    must_be(nonvar, Key),
    get_dict(Key, Dict, Value),
    dict_pairs(Dict, Tag, Pairs),
    selectchk(Key-_, Pairs, Others),
    dict_pairs(Rest, Tag, Others),
    Result = Rest.

%!  :<(+Part, +Dict) is semidet.
%
%   The tags unify, and so does each value of Part with that of the same key in Dict.
%
%       ?- _{x: X} :< point{x: 1, y: 2}.
%          X = 1.
Part :< Dict :-
    ( is_dict(Part), is_dict(Dict) -> '$dict_within'(Part, Dict) ; matched(Part, Dict, [], _) ).

%!  >:<(+Dict, +Other) is semidet.
%
%   The tags unify, and so do the values of each key that both have.
%
%       ?- _{x: X, z: 3} >:< point{x: 1, y: 2}.
%          X = 1.
Dict >:< Other :- matched(Dict, Other, _, _).

%!  select_dict(+Part, +Dict, -Rest) is semidet.
%
%   As `Part :< Dict`, and Rest has the other keys of Dict.
%
%       ?- select_dict(_{x: X}, point{x: 1, y: 2}, _Rest), dict_pairs(_Rest, _, Pairs).
%          X = 1, Pairs = [y-2].
select_dict(Part, Dict, Rest) :- matched(Part, Dict, [], Pairs), dict_pairs(Made, _, Pairs), Rest = Made.

% Own and Others are the pairs that only one of the two has.
matched(Dict, Other, Own, Others) :-
    parts(Dict, Tag, These), parts(Other, Tag, Those), merged(These, Those, Own, Others).

parts(Term, Tag, Pairs) :-
    ( is_list(Term) -> dict_create(Dict, _, Term) ; must_be(dict, Term), Dict = Term ),
    dict_pairs(Dict, Tag, Pairs).

merged([], Those, Own, Others) => Own = [], Others = Those.
merged(These, [], Own, Others) => Own = These, Others = [].
merged([Key-Value|These], [Other-Its|Those], Own, Others) =>
    (   Key == Other -> Value = Its, merged(These, Those, Own, Others)
    ;   Key @< Other -> Own = [Key-Value|More], merged(These, [Other-Its|Those], More, Others)
    ;   Others = [Other-Its|More], merged([Key-Value|These], Those, Own, More)
    ).

%!  b_set_dict(+Key, +Dict, +Value) is det.
%!  nb_set_dict(+Key, +Dict, +Value) is det.
%!  nb_link_dict(+Key, +Dict, +Value) is det.
%
%   Replace the value of a key that Dict has, as setarg/3, nb_setarg/3 and nb_linkarg/3 do.
%
%       ?- Dict = count{n: 0}, forall(between(1, 3, N), nb_set_dict(n, Dict, N)).
%          Dict = count{n: 3}.
b_set_dict(Key, Dict, Value) :- position(Key, Dict, Position), setarg(Position, Dict, Value).
nb_set_dict(Key, Dict, Value) :- position(Key, Dict, Position), nb_setarg(Position, Dict, Value).
nb_link_dict(Key, Dict, Value) :- position(Key, Dict, Position), nb_linkarg(Position, Dict, Value).

position(Key, Dict, Position) :-
    must_be(nonvar, Key), ( '$dict_entry'(Dict, Key, Position, _) -> true ; missing(Key, Dict) ).
