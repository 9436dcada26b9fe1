% Large terms, laid out over several lines.
:- module(prolog_pretty_print, [print_term/2]).

%!  print_term(+Term, +Options) is det.
%
%   Writes Term as print/1 does, with an item or argument a line wherever it would pass
%   `right_margin(Column)`, by default 72. Other options are `left_margin(Column)`,
%   `output(Stream)`, `write_options(Options)`, `fullstop(Bool)` and `nl(Bool)`.
%
%       ?- print_term(board([[x,o],[o,x]], "x to move"), [right_margin(16)]).
%          outputs("board([ [x,o],\n        [o,x]\n      ],\n      \"x to move\")").
print_term(Term, Options) :-
    current_output(Current),
    option(output(Stream), Options, Current),
    option(left_margin(Left), Options, 0),
    option(right_margin(Right), Options, 72),
    option(write_options(Given), Options, []),
    append([portray(true),numbervars(true),quoted(true)], Given, Writing),
    copy_term_nat(Term, Copy),
    (   cyclic_term(Copy)
    ->  write_term(Stream, Copy, Writing)
    ;   numbervars(Copy, 0, _, [singletons(true)]),
        layout(Copy, 1200, Left, style(Stream, Right, Writing))
    ),
    (   option(fullstop(true), Options) -> write(Stream, '.') ; true ),
    (   option(nl(true), Options) -> nl(Stream) ; true ).

layout(Term, Priority, Column, Style) :-
    Style = style(Stream, Right, Writing),
    Room is max(0, Right - Column),
    (   compound(Term),
        Term \= '$VAR'(_),
        \+ write_length(Term, _, [max_length(Room),priority(Priority)|Writing]),
        broken(Term, Column, Style)
    ->  true
    ;   write_term(Stream, Term, [priority(Priority)|Writing])
    ).

% Fails, having written nothing, for a term that is best kept on one line.
broken([First|Rest], Column, Style) :-
    !,
    put("[ ", Style),
    Inner is Column + 2,
    items(Rest, First, Inner, Style, Tail),
    (   Tail == [] -> true
    ;   new_line(Column, Style), put("| ", Style), layout(Tail, 999, Inner, Style)
    ),
    new_line(Column, Style),
    put("]", Style).
broken(Term, Column, Style) :-
    compound_name_arguments(Term, Name, [First|Rest]),
    (   Rest = [Value], memberchk(Name, [-,=,:]), atomic(First), \+ is_operator(First)
    ->  format(string(Opening), "~q ~w ", [First,Name]),
        opened(Opening, Column, Style, Inner),
        layout(Value, 199, Inner, Style)
    ;   \+ is_operator(Term),
        format(string(Opening), "~q(", [Name]),
        opened(Opening, Column, Style, Inner),
        items(Rest, First, Inner, Style, []),
        put(")", Style)
    ).

is_operator(Term) :-
    (   atom(Term) -> current_op(_, _, user:Term)
    ;   compound(Term), compound_name_arity(Term, Name, Arity), Arity =< 2, is_operator(Name)
    ).

opened(Opening, Column, Style, Inner) :-
    put(Opening, Style),
    string_length(Opening, Width),
    Inner is Column + Width.

items(Rest, Item, Column, Style, Tail) :-
    layout(Item, 999, Column, Style),
    (   Rest = [Next|More]
    ->  put(",", Style), new_line(Column, Style), items(More, Next, Column, Style, Tail)
    ;   Tail = Rest
    ).

put(Text, style(Stream, _, _)) :- write(Stream, Text).

new_line(Column, style(Stream, _, _)) :- nl(Stream), tab(Stream, Column).
