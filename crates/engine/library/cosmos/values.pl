% The types of values, and the errors for a value of the wrong one.

type_of(Value, Type) :-
    (   var(Value) -> Type = 'Any'
    ;   number(Value) -> Type = 'Number'
    ;   is_text(Value) -> Type = 'String'
    ;   starts_list(Value) -> Type = 'List'
    ;   is_table(Value) -> Type = 'Table'
    ;   Value = '$rel'(_, _, _) -> Type = 'Relation'
    ;   Type = 'Functor'
    ).

% A string that Prolog made counts too.
is_text(Value) :- ( atom(Value) -> true ; string(Value) ).

starts_list(Value) :- nonvar(Value), ( Value == [] -> true ; Value = [_|_] ).

% Type is a word that the program put before the variable Name.
typed(Type, Name, Value) :-
    (   var(Value) -> wait(Value, typed(Type, Name, Value))
    ;   has_type(Type, Value) -> true
    ;   fault("`~w` is declared ~w, but is ~w", [Name, Type, described(Value)])
    ).

has_type('Integer', Value) :- !, integer(Value).
has_type('Real', Value) :- !, number(Value).
has_type('Functor', Value) :- starts_list(Value), !.
has_type(Type, Value) :- type_of(Value, Type).

need_number(Value) :- ( number(Value) -> true ; expected('a number', Value) ).

need_integer(Value) :- ( integer(Value) -> true ; expected('a whole number', Value) ).

need_text(Value) :- ( is_text(Value) -> true ; expected('a string', Value) ).

% What Prolog has given, as Cosmos holds it. Only a list that opens with a string is copied.
adopt(Given, Value) :-
    (   string(Given) -> atom_string(Atom, Given), Value = Atom
    ;   float(Given), float_class(Given, Class), Class \== infinite, Class \== nan
    ->  normalised(Given, Value)
    ;   compound(Given), Given = [First|_], string(First), is_list(Given)
    ->  maplist(adopt, Given, Value)
    ;   Value = Given
    ).

expected(Wanted, Value) :- fault("expected ~w, found ~w", [Wanted, described(Value)]).

% Raises an error. An argument described(Value) stands for words that tell of the value.
fault(Format, Arguments0) :-
    maplist(worded, Arguments0, Arguments),
    format(atom(Words), Format, Arguments),
    throw(error(cosmos(Words), _)).

worded(Argument, Words) :-
    (   Argument = described(Value) -> description(Value, Words) ; Words = Argument ).

description(Value, Words) :-
    (   var(Value) -> Words = 'a variable that has no value yet'
    ;   Value = '$rel'(Name, _, _) -> format(atom(Words), "the relation `~w`", [Name])
    ;   (   Value = '..'(_, _) -> Noun = range ; type_of(Value, Type), downcase_atom(Type, Noun) ),
        quoted(Value, Text),
        (   sub_atom(Text, 0, 60, Left, Start), Left > 3 -> End = '...' ; Start = Text, End = '' ),
        format(atom(Words), "the ~w ~w~w", [Noun, Start, End])
    ).

% The error to report for a ball that Cosmos threw and nothing caught.
uncaught(Ball, error(cosmos(Words), _)) :-
    (   Ball = function_failed(Name)
    ->  format(atom(Words), "the function `~w` failed, but a function must have an answer", [Name])
    ;   catch(text(Ball, Text), error(cosmos(Text), _), true),
        atom_concat('uncaught throw: ', Text, Words)
    ).

% Compiled code calls this after what would be its last call, to keep its line for any error.
done.

% Raises an error if a value is part of itself. A relation may hold the table that holds it.
need_finite(Value) :- ( acyclic_term(Value) -> true ; need_finite([], Value) ).

need_finite(Around, Value) :-
    (   ( \+ compound(Value) ; Value = '$rel'(_, _, _) ) -> true
    ;   member(Outer, Around), same_term(Outer, Value) -> fault("this value contains itself", [])
    ;   compound_name_arguments(Value, _, Parts), maplist(need_finite([Value|Around]), Parts)
    ).
