% What lists, strings, ranges and tables share: `c[key]`, `#c`, `in` and `+`.

get(Whole, Key, Value) :-
    (   nonvar(Whole), atomic(Key) -> lookup(Whole, Key, Value)
    ;   var(Whole) -> expected('a table, a list or a string', Whole)
    ;   ground(Key) -> lookup(Whole, Key, Value)
    ;   wait(Key, get(Whole, Key, Value))
    ).

% `Whole.key`. On anything but a table it could never succeed, so it is a slip.
field(Whole, Key, Value) :-
    (   is_table(Whole) -> lookup(Whole, Key, Value)
    ;   fault("`.~w` needs a table, but follows ~w", [Key, described(Whole)])
    ).

lookup('$row'(Values), Key, Value) :- !,
    integer(Key), Key >= 0, Position is Key + 1, arg(Position, Values, Value).
lookup('$table'(_, Tree), Key, Value) :- !, tree_get(Tree, Key, Value).
lookup('$object'(Table), Key, Value) :- !, lookup(Table, Key, Value).
lookup('..'(Low, High), Key, Value) :- !,
    bounds(Low, High), integer(Key), Key >= 0, Key =< High - Low, add(Low, Key, Value).
lookup(Whole, Key, Value) :-
    (   starts_list(Whole) -> integer(Key), Key >= 0, item(Whole, Key, Value)
    ;   is_text(Whole)
    ->  integer(Key), Key >= 0, sub_atom(Whole, Key, 1, _, Character), Value = Character
    ;   expected('a table, a list or a string', Whole)
    ).

item(Items, Position, Item) :-
    (   var(Items) -> wait(Items, item(Items, Position, Item))
    ;   Items = [First|Rest],
        (   Position =:= 0 -> Item = First ; Next is Position - 1, item(Rest, Next, Item) )
    ).

size(Whole, Size) :-
    (   var(Whole) -> wait(Whole, size(Whole, Size))
    ;   is_list(Whole) -> length(Whole, Count), Size = Count
    ;   is_text(Whole) -> atom_length(Whole, Count), Size = Count
    ;   is_table(Whole) -> table_size(Whole, Count), Size = Count
    ;   Whole = '..'(Low, High) -> bounds(Low, High), Size is max(0, floor(High - Low) + 1)
    ;   starts_list(Whole), open_end(Whole, End) -> wait(End, size(Whole, Size))
    ;   expected('a string, a list or a table', Whole)
    ).

% End is the variable in which a list ends.
open_end(Items, End) :- need_finite(Items), last_tail(Items, End), var(End).

last_tail(Items, End) :- ( nonvar(Items), Items = [_|Rest] -> last_tail(Rest, End) ; End = Items ).

bounds(Low, High) :- need_number(Low), need_number(High).

items(Whole, Items) :-
    (   is_list(Whole) -> Items = Whole
    ;   var(Whole) -> expected('a collection', Whole)
    ;   Whole = '$row'(Values) -> Values =.. [_|Items]
    ;   is_table(Whole) -> table_pairs(Whole, Pairs), pairs_values(Pairs, Items)
    ;   is_text(Whole) -> atom_chars(Whole, Items)
    ;   Whole = '..'(_, _) -> findall(Item, element(Whole, Item), Items)
    ;   starts_list(Whole), open_end(Whole, _) -> fault("the end of this list is not known yet", [])
    ;   expected('a collection', Whole)
    ).

entries(Whole, Pairs) :-
    (   is_table(Whole) -> table_pairs(Whole, Pairs)
    ;   items(Whole, Items), numbered(Items, 0, Pairs)
    ).

element(Whole, Value) :-
    (   nonvar(Whole), Whole = '..'(Low, High)
    ->  (   integer(Low), integer(High)
        ->  ( var(Value) -> true ; integer(Value) ), between(Low, High, Value)
        ;   element(Whole, _, Value)
        )
    ;   items(Whole, Items), one_of(Items, Value)
    ).

element(Whole, Key, Value) :-
    (   nonvar(Whole), Whole = '..'(Low, _)
    ->  size(Whole, Size), Last is Size - 1, between(0, Last, Key), add(Low, Key, Value)
    ;   entries(Whole, Pairs), member(Key-Item, Pairs), settle(Value, Item)
    ).

one_of(Items, Value) :-
    (   '$fd_var'(Value) -> member(Item, Items), settle(Value, Item) ; member(Value, Items) ).

% A + B, where both are known and they are not both numbers.
joined(A, B, Whole) :-
    (   is_joinable(A), is_joinable(B)
    ->  text(A, Start), text(B, End), atom_concat(Start, End, Text), Whole = Text
    ;   is_list(A), starts_list(B) -> append(A, B, Whole)
    ;   starts_list(A), starts_list(B), open_end(A, End) -> wait(End, add(A, B, Whole))
    ;   is_table(A), is_table(B) -> 'table.update'(A, B, Whole)
    ;   fault("cannot add ~w and ~w", [described(A), described(B)])
    ).

is_joinable(Value) :- ( number(Value) -> true ; is_text(Value) ).

% Operand shows as Text, and is joined to Known. After a text, '7' and 7 would both do, so Sum waits.
text_operand(Known, Text, Operand, Sum) :-
    (   is_text(Known), atom_number(Text, Number), text(Number, Text) -> wait(Operand, Sum)
    ;   settle(Operand, Text)
    ).

list_start(End, Whole, Start) :-
    length(End, Taken), length(Whole, Size), Left is Size - Taken, Left >= 0,
    length(Start, Left), append(Start, End, Whole).
