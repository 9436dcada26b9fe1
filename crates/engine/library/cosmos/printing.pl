% Values as text.

% A string is its own text.
text(Value, Text) :-
    (   atom(Value) -> Text = Value
    ;   ( integer(Value) ; string(Value) ) -> atom_concat(Value, '', Text)
    ;   quoted(Value, Text)
    ).

% A value as it is shown inside another.
quoted(Value, Text) :-
    need_finite(Value),
    shown(Value, Pieces, []),
    atomic_list_concat(Pieces, Text).

shown(Value) -->
    (   { var(Value) } -> ['_']
    ;   { integer(Value) } -> [Value]
    ;   { float(Value) } -> decimal(Value)
    ;   { is_text(Value) } -> { atom_chars(Value, Characters) }, ['\''], escaped(Characters), ['\'']
    ;   { atomic(Value) } -> { format(atom(Text), "~w", [Value]) }, [Text]
    ;   compound_shown(Value)
    ).

compound_shown([Item|Items]) --> !, ['['], shown(Item), rest_shown(Items), [']'].
compound_shown('$rel'(_, _, _)) --> !, ['#rel'].
compound_shown('$file'(_)) --> !, ['#file'].
compound_shown('..'(Low, High)) --> !, compound_shown(range(Low, High)).
compound_shown('$name'(Name)) --> !, [Name].
compound_shown('$operation'(Symbol, A, B)) --> !, ['('], operation_shown(Symbol, A, B), [')'].
compound_shown(Table) --> { is_table(Table) }, !,
    { table_pairs(Table, Pairs) }, ['{'], separated(Pairs, entry_shown, ', '), ['}'].
compound_shown(Functor) -->
    { compound_name_arguments(Functor, Name, Arguments) },
    [Name],
    (   { Arguments == [] } -> [] ; ['('], separated(Arguments, shown, ', '), [')'] ).

operation_shown(Symbol, A, B) --> shown(A), [' ', Symbol, ' '], shown(B).

rest_shown(Items) -->
    (   { Items == [] } -> []
    ;   { nonvar(Items), Items = [Item|Rest] } -> [', '], shown(Item), rest_shown(Rest)
    ;   ['|'], shown(Items)
    ).

entry_shown(Key-Value) --> shown(Key), [': '], shown(Value).

separated([], _, _) --> [].
separated([Item|Items], Show, Separator) -->
    call(Show, Item),
    (   { Items == [] } -> [] ; [Separator], separated(Items, Show, Separator) ).

escaped([]) --> [].
escaped([Character|Characters]) -->
    (   { escape(Character, Escape) } -> [Escape] ; [Character] ),
    escaped(Characters).

escape('\'', '\\\'').
escape('\\', '\\\\').
escape('\n', '\\n').
escape('\t', '\\t').
escape('\r', '\\r').

% Cosmos reads no exponents, so it prints none.
decimal(Float) -->
    { format(atom(Text), "~w", [Float]) },
    (   { atomic_list_concat([Mantissa, Exponent], 'e-', Text) }
    ->  { atom_number(Exponent, Places), Zeros is Places - 1,
          split_string(Mantissa, ".", "-", [Units, Fraction0]),
          (   Fraction0 == "0" -> Fraction = "" ; Fraction = Fraction0 ),
          (   Float < 0 -> Sign = (-) ; Sign = '' ),
          format(atom(Plain), "~w0.~*c~w~w", [Sign, Zeros, 0'0, Units, Fraction]) },
        [Plain]
    ;   [Text]
    ).
