% For tools that read Prolog source.
:- module(prolog_source, [valid_term_position/2]).

%!  valid_term_position(@Term, @Position) is semidet.
%
%   Position could be the `subterm_positions` of Term: it has Term's shape, and each part lies
%   inside the one that holds it. An unbound part is unknown, and fits.
%
%       ?- valid_term_position(f(a), term_position(0, 4, 0, 1, [2-3])).
%          true.
%       ?- valid_term_position(f(a), term_position(0, 4, 0, 1, [2-9])).
%          false.
valid_term_position(Term, Position) :- must_be(acyclic, Position), \+ \+ fits(0-inf, Term, Position).

fits(Start-End, Term, Position) :-
    (   var(Position) -> true
    ;   compound(Position), arg(1, Position, From), arg(2, Position, To),
        integer(From), integer(To), Start =< From, From =< To, To =< End,
        has_shape(Position, Term, From-To)
    ).

has_shape(_-_, Term, _) :- \+ compound(Term).
has_shape(string_position(_, _), Term, _) :- is_of_type(text, Term).
has_shape(parentheses_term_position(_, _, Inner), Term, Span) :- fits(Span, Term, Inner).
has_shape(brace_term_position(_, _, Inner), Term, Span) :-
    nonvar(Term), Term = {Content}, fits(Span, Content, Inner).
has_shape(term_position(_, _, From, To, Positions), Term, Span) :-
    compound(Term), compound_name_arguments(Term, Name, Arguments),
    fits(Span, Name, From-To), maplist(fits(Span), Arguments, Positions).
has_shape(list_position(_, _, Positions, End), Term, Span) :-
    is_list(Positions), foldl(item_fits(Span), Positions, Term, Tail),
    ( End == none -> Tail == [] ; fits(Span, Tail, End) ).
has_shape(dict_position(_, _, From, To, Positions), Term, Span) :-
    is_dict(Term), dict_pairs(Term, Tag, Pairs), same_length(Pairs, Positions),
    fits(Span, Tag, From-To), maplist(fits(Span, Term), Positions).
has_shape(key_value_position(_, _, From, To, Key, KeyPosition, Position), Dict, Span) :-
    is_dict(Dict), get_dict(Key, Dict, Value),
    fits(Span, :, From-To), fits(Span, Key, KeyPosition), fits(Span, Value, Position).
has_shape(quasi_quotation_position(_, _, Syntax, Position, Text), _, Span) :-
    fits(Span, Syntax, Position), fits(Span, text, Text).

item_fits(Span, Position, List, Rest) :- nonvar(List), List = [Item|Rest], fits(Span, Item, Position).
