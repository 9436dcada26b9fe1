% What to call a model's variables.
:- module(why_names, [source_names/4, fresh_name/4]).

% Names are those that Variables have in the running clauses. Lists are searched only for a domain,
% which is declared once for many.
source_names(Variables, Kind, Frame, Names) :-
    scopes(Frame, 8, [], Scopes),
    maplist(mark, Variables, Names),
    maplist(name_in_scope(0), Scopes),
    ( Kind == domain -> maplist(name_in_scope(3), Scopes) ; true ),
    maplist(unmark, Variables, Names).

% The variables' names in the nearest frames, outermost first, since those mean most to a reader.
scopes(Frame, Count, Inner, Scopes) :-
    (   ( Frame == none ; Count =:= 0 ) -> Scopes = Inner
    ;   Frame = frame(_, _, Parent, _, _-Names, _, _),
        Rest is Count - 1,
        scopes(Parent, Rest, [Names|Inner], Scopes)
    ).

mark(Variable, Name) :- put_attr(Variable, why_name, Name).

unmark(Variable, Name) :- del_attr(Variable, why_name), ignore(Name = 'X').

name_in_scope(Depth, Names) :- maplist(name_within(Depth), Names).

% The third item of a list Rows is Rows_3.
name_within(Depth, Name = Value) :-
    (   get_attr(Value, why_name, Given) -> ignore(Given = Name)
    ;   Depth > 0, is_list(Value), \+ ground(Value)
    ->  Inner is Depth - 1, foldl(name_item(Inner, Name), Value, 1, _)
    ;   true
    ).

name_item(Depth, List, Item, Number, Next) :-
    Next is Number + 1,
    atomic_list_concat([List, Number], '_', Name),
    name_within(Depth, Name = Item).

fresh_name(Wanted, Taken0, Name, Taken) :-
    (   get_assoc(Wanted, Taken0, Uses0)
    ->  Uses is Uses0 + 1,
        put_assoc(Wanted, Taken0, Uses, Taken1),
        atom_concat(Wanted, Uses, Numbered),
        fresh_name(Numbered, Taken1, Name, Taken)
    ;   Name = Wanted, put_assoc(Wanted, Taken0, 1, Taken)
    ).
