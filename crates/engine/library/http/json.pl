% JSON, as terms or as dicts.
:- module(json,
          [ atom_json_dict/3, atom_json_term/3, is_json_term/1, is_json_term/2, json_read/2,
            json_read/3, json_read_dict/2, json_read_dict/3, json_write/2, json_write/3,
            json_write_dict/2, json_write_dict/3
          ]).

:- multifile json_dict_pairs/2, json_write_hook/4.

%!  json_read(+Stream, -Term) is det.
%!  json_read(+Stream, -Term, +Options) is det.
%
%   Reads one JSON value, and leaves what follows it. An object is `json([Key=Value, ...])`, an
%   array is a list, a string is an atom, and the constants are `@(null)`, `@(true)` and
%   `@(false)`. The options `null(Term)`, `true(Term)` and `false(Term)` give other constants, and
%   `value_string_as(string)` gives strings. With `end_of_file(Term)`, the end of Stream is no error.
%
%       ?- open_string('{"a": [1, "b"]} 2', S), json_read(S, First), json_read(S, Second).
%          First = json([a=[1,b]]), Second = 2.
json_read(Stream, Term) :- '$json_read'(Stream, false, [], Term).

json_read(Stream, Term, Options) :- '$json_read'(Stream, false, Options, Term).

%!  json_read_dict(+Stream, -Dict) is det.
%!  json_read_dict(+Stream, -Dict, +Options) is det.
%
%   As json_read/3, but an object is a dict, a string is a string, and the constants are `null`,
%   `true` and `false`. With `tag(Key)`, the value of that key becomes the dict's tag, and
%   `default_tag(Tag)` is the tag of the others. A key that comes twice is an error.
%
%       ?- open_string('{"type": "point", "x": 1}', S), json_read_dict(S, Dict, [tag(type)]).
%          Dict = point{x: 1}.
json_read_dict(Stream, Dict) :- '$json_read'(Stream, true, [], Dict).

json_read_dict(Stream, Dict, Options) :- '$json_read'(Stream, true, Options, Dict).

%!  json_write(+Stream, +Term) is det.
%!  json_write(+Stream, +Term, +Options) is det.
%
%   Writes a term of json_read/3, or a dict, as JSON. What does not fit in `width(Columns)`, 72 by
%   default, gets a line for each member; with `width(0)` all is on one line. Lines start at
%   `indent(0)`, go in by `step(2)`, and have a tab for each `tab(8)` columns. With
%   `serialize_unknown(true)`, any other term is written as a string. Clauses for
%   `json:json_write_hook(Term, Stream, _, Options)` may write a term in their own way, and those
%   for `json:json_dict_pairs(Dict, Pairs)` may order a dict's keys.
%
%       ?- json_write(current_output, json([a=1, b=[x, @(null)]])).
%          outputs("{\"a\":1, \"b\": [\"x\", null ]}").
json_write(Stream, Term) :- json_write(Stream, Term, []).

json_write(Stream, Term, Options) :-
    prepared(Term, Options, Prepared),
    '$json_write'(Stream, false, Options, Prepared).

%!  json_write_dict(+Stream, +Dict) is det.
%!  json_write_dict(+Stream, +Dict, +Options) is det.
%
%   As json_write/3, with the constants of json_read_dict/3. With `tag(Key)`, a dict's tag is
%   written as the value of that key.
%
%       ?- json_write_dict(current_output, _{done: true}).
%          outputs("{\"done\":true}").
json_write_dict(Stream, Dict) :- json_write_dict(Stream, Dict, []).

json_write_dict(Stream, Dict, Options) :-
    prepared(Dict, Options, Prepared),
    '$json_write'(Stream, true, Options, Prepared).

%!  atom_json_term(?Text, ?Term, +Options) is det.
%
%   Reads Text as json_read/3 does. If Text is unbound, writes Term as json_write/3 does, to an
%   atom or to what `as(string)`, `as(codes)` or `as(chars)` names.
%
%       ?- atom_json_term('[1, true]', Term, []).
%          Term = [1, @(true)].
atom_json_term(Text, Term, Options) :- text_term(Text, false, Options, Term).

%!  atom_json_dict(?Text, ?Dict, +Options) is det.
%
%   As atom_json_term/3, in the way of json_read_dict/3 and json_write_dict/3.
%
%       ?- atom_json_dict(Text, _{name: "Zoey"}, [as(string)]).
%          Text = "{\"name\":\"Zoey\"}".
atom_json_dict(Text, Dict, Options) :- text_term(Text, true, Options, Dict).

text_term(Text, IsDict, Options, Term) :-
    (   nonvar(Text) -> '$json_parse'(Text, IsDict, Options, Term)
    ;   prepared(Term, Options, Prepared), '$json_text'(Text, IsDict, Options, Prepared)
    ).

%!  is_json_term(@Term) is semidet.
%!  is_json_term(@Term, +Options) is semidet.
%
%   Term is one that json_read/3 could give.
%
%       ?- is_json_term(json([a=[1, @(null)]])).
%          true.
is_json_term(Term) :- is_json_term(Term, []).

is_json_term(Term, Options) :-
    constants(Options, Constants),
    ground(Term),
    acyclic_term(Term),
    is_value(Constants, Term).

constants(Options, [Null, True, False]) :-
    option(null(Null), Options, @(null)),
    option(true(True), Options, @(true)),
    option(false(False), Options, @(false)).

is_value(Constants, Term) :-
    (   is_list(Term) -> maplist(is_value(Constants), Term)
    ;   Term = json(Fields) -> maplist(is_field(Constants), Fields)
    ;   atomic(Term) -> true
    ;   memberchk(Term, Constants)
    ).

is_field(Constants, Key=Value) :- atom(Key), is_value(Constants, Value).

% The writer calls no Prolog, so the hooks and serialize_unknown(true) change the term beforehand.
prepared(Term, Options, Prepared) :-
    (   needs_preparing(Options), acyclic_term(Term) -> value(Options, Term, Prepared)
    ;   Prepared = Term
    ).

needs_preparing(Options) :- Options = [_|_], option(serialize_unknown(true), Options).
needs_preparing(_) :- clause(json_write_hook(_, _, _, _), _).
needs_preparing(_) :- clause(json_dict_pairs(_, _), _).

value(Options, Term, Prepared) :-
    (   var(Term) -> Prepared = Term
    ;   is_list(Term) -> maplist(value(Options), Term, Prepared)
    ;   fields(Term, Options, Fields)
    ->  maplist(field(Options), Fields, PreparedFields),
        Prepared = json(PreparedFields)
    ;   with_output_to(string(Text), ( current_output(Out), json_write_hook(Term, Out, _, Options) ))
    ->  Prepared = '$verbatim'(Text)
    ;   compound(Term),
        option(serialize_unknown(true), Options),
        constants(Options, Constants),
        \+ ( member(Constant, Constants), Constant == Term )
    ->  format(string(Prepared), '~q', [Term])
    ;   Prepared = Term
    ).

fields(json(Fields), _, Fields) :- is_list(Fields).
fields(Dict, Options, Fields) :-
    is_dict(Dict, Tag),
    ( json_dict_pairs(Dict, Pairs) -> true ; dict_pairs(Dict, _, Pairs) ),
    ( nonvar(Tag), option(tag(Key), Options) -> Fields = [Key-Tag|Pairs] ; Fields = Pairs ).

field(Options, Field, Prepared) :-
    (   compound(Field), ( Field = (Key=Value) ; Field = Key-Value ; Field =.. [Key, Value] )
    ->  value(Options, Value, PreparedValue),
        Prepared = (Key=PreparedValue)
    ;   Prepared = Field
    ).
