% Lays a clause out over lines: a goal a line, with disjunctions and conditions in the style
% `(   If ->  Then ;   Else )`. The clause's variables have already been given names.
%
% Every predicate here starts writing at column Indent and stays to the right of it. Style is
% `style(Module, Options)`: where meta-predicates are looked up, and the options of write_term/2.

last_column(79).

% clause_layout(+Clause, +Indent, +Style)
clause_layout(Clause, Indent, Style) :-
    rule(Clause, Head, Neck, Body),
    !,
    flat(Head, 1199, Style),
    format(" ~w", [Neck]),
    Inner is Indent + 4,
    new_line(Inner),
    body(Body, Inner, Style).
clause_layout((Head :- _), _, Style) :- !, flat(Head, 1199, Style).
clause_layout((:- Goal), Indent, Style) :- !, directive(:-, Goal, Indent, Style).
clause_layout((?- Goal), Indent, Style) :- !, directive(?-, Goal, Indent, Style).
clause_layout(Term, Indent, Style) :-
    ( control(Term) ; Term = (\+ _) ; Term = {_} ),
    !,
    body(Term, Indent, Style).
clause_layout(Fact, _, Style) :- flat(Fact, 1200, Style).

rule((Head :- Body), Head, :-, Body) :- Body \== true.
rule((Head --> Body), Head, -->, Body).
rule((Head => Body), Head, =>, Body).

directive(Neck, Goal, Indent, Style) :-
    format("~w ", [Neck]),
    Inner is Indent + 3,
    (   Goal = module(Name, Exports), is_list(Exports), Exports \== []
    ->  write('module('), flat(Name, 999, Style), write(','),
        ListIndent is Inner + 7,
        new_line(ListIndent),
        tall_list(Exports, ListIndent, Style),
        write(')')
    ;   \+ control(Goal), beyond_argument(Goal)
    ->  flat(Goal, 999, Style)
    ;   body(Goal, Inner, Style)
    ).

control((_, _)).
control(Goal) :- choice(Goal).

choice((_ ; _)).
choice((_ -> _)).
choice((_ *-> _)).

body((First, Rest), Indent, Style) :-
    !,
    body(First, Indent, Style), write(','), new_line(Indent), body(Rest, Indent, Style).
body(Goal, Indent, Style) :-
    choice(Goal),
    !,
    write('(   '), alternatives(Goal, Indent, Style), new_line(Indent), write(')').
body(\+ Goal, Indent, Style) :-
    !,
    write('\\+ '), Inner is Indent + 3, enclosed_body(Goal, Inner, Style).
body({Goal}, Indent, Style) :- !, bracketed('{', Goal, '}', Indent, Style).
body(Module:Goal, Indent, Style) :-
    control(Goal),
    !,
    tall_compound(:(Module, Goal), :(?, 0), Indent, Style).
body(Goal, Indent, Style) :-
    meta_declaration(Goal, Style, Declaration),
    arg(Position, Declaration, Kind), goal_kind(Kind),
    arg(Position, Goal, Argument), control(Argument),
    !,
    tall_compound(Goal, Declaration, Indent, Style).
body(Goal, Indent, Style) :-
    beyond_argument(Goal),
    !,
    write('( '), flat(Goal, 1200, Style), new_line(Indent), write(')').
body(Goal, Indent, Style) :- term(Goal, Indent, Style).

alternatives((Either ; Or), Indent, Style) :-
    !,
    condition(Either, Indent, Style), new_line(Indent), write(';   '),
    alternatives(Or, Indent, Style).
alternatives(Last, Indent, Style) :- condition(Last, Indent, Style).

condition(Goal, Indent, Style) :-
    Inner is Indent + 4,
    (   arrow(Goal, If, Arrow, Then)
    ->  body(If, Inner, Style), new_line(Indent), write(Arrow), condition(Then, Indent, Style)
    ;   body(Goal, Inner, Style)
    ).

arrow((If -> Then), If, '->  ', Then).
arrow((If *-> Then), If, '*-> ', Then).

% A body where a bare comma would separate arguments.
enclosed_body(Goal, Indent, Style) :-
    (   Goal = (_, _) -> bracketed('(', Goal, ')', Indent, Style) ; body(Goal, Indent, Style) ).

bracketed(Open, Goal, Close, Indent, Style) :-
    format("~w ", [Open]), Inner is Indent + 2, body(Goal, Inner, Style),
    new_line(Indent), write(Close).

meta_declaration(Goal, style(Module, _), Declaration) :-
    compound(Goal),
    \+ operator(Goal, _),
    predicate_property(Module:Goal, meta_predicate(Declaration)).

goal_kind(Kind) :- integer(Kind).
goal_kind(^).

beyond_argument(Term) :- operator(Term, Priority), Priority > 999.

operator(Term, Priority) :-
    compound(Term),
    compound_name_arity(Term, Name, Arity),
    atom(Name),
    current_op(Priority, Type, user:Name),
    atom_length(Type, Length),
    Length =:= Arity + 1,
    !.

% A term that does not fit on the line gets a line for each argument or element.
term(Term, Indent, Style) :-
    (   ( \+ compound(Term) ; Term = '$VAR'(_) ; operator(Term, _) ; fits(Term, Indent, Style) )
    ->  flat(Term, 999, Style)
    ;   Term = [_|_]
    ->  tall_list(Term, Indent, Style)
    ;   Term = {Inside}
    ->  bracketed('{', Inside, '}', Indent, Style)
    ;   tall_compound(Term, none, Indent, Style)
    ).

fits(Term, Indent, style(_, Options)) :-
    last_column(Last),
    Room is max(0, Last - Indent),
    write_length(Term, _, [max_length(Room)|Options]).

tall_compound(Term, Declaration, Indent, Style) :-
    compound_name_arguments(Term, Name, Arguments),
    format(string(Opening), "~q(", [Name]),
    format("~q(", [Name]),
    string_length(Opening, Width),
    Inner is Indent + Width,
    tall_arguments(Arguments, 1, Declaration, Inner, Style),
    write(')').

tall_arguments([], _, _, _, _).
tall_arguments([Argument|Arguments], Position, Declaration, Indent, Style) :-
    (   Position > 1 -> write(','), new_line(Indent) ; true ),
    (   compound(Declaration), arg(Position, Declaration, Kind), goal_kind(Kind)
    ->  enclosed_body(Argument, Indent, Style)
    ;   term(Argument, Indent, Style)
    ),
    Next is Position + 1,
    tall_arguments(Arguments, Next, Declaration, Indent, Style).

tall_list(List, Indent, Style) :-
    write('[ '), tall_elements(List, Indent, Style), new_line(Indent), write(']').

tall_elements([Element|Rest], Indent, Style) :-
    Inner is Indent + 2,
    term(Element, Inner, Style),
    (   Rest == []
    ->  true
    ;   Rest = [_|_]
    ->  write(','), new_line(Inner), tall_elements(Rest, Indent, Style)
    ;   new_line(Indent), write('| '), term(Rest, Inner, Style)
    ).

flat(Term, Priority, style(_, Options)) :- write_term(Term, [priority(Priority)|Options]).

new_line(Indent) :- nl, tab(Indent).
