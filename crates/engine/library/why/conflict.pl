% Shrinks recorded constraints to a minimal set that conflicts.
:- module(why_conflict, [conflict/3]).

% conflict(+Items, +Seconds, -Found): Found is conflict(Constraints, Domains, IsMinimal). Fails if
% the Items can all be met. Where no constraint is to blame, Domains conflict by themselves.
conflict(Items, Seconds, conflict(Constraints, Domains, IsMinimal)) :-
    partition([item(Kind, _, _, _)]>>(Kind == domain), Items, Background, Posted),
    Options = [time_limit(Seconds), minimal(IsMinimal)],
    (   \+ posts(Background, _)
    ->  Constraints = [], minimal_conflict(is_satisfiable([]), Background, Domains, Options)
    ;   catch(minimal_conflict(is_satisfiable(Background), Posted, Constraints, Options),
              time_limit_exceeded,
              ( Constraints = Posted, IsMinimal = false )),
        varnumbers_names(Constraints, _, Names),
        convlist(narrowed_to(Names), Background, Domains)
    ).

posts(Items, Variables) :-
    maplist(arg(2), Items, Shadows),
    varnumbers_names(Shadows, Goals, _),
    % The order of a zcompare/3 is no integer, and follows from those that it compares.
    convlist(order_of, Goals, Orders),
    term_variables(Orders, Skipped),
    term_variables(Skipped-Goals, All),
    append(Skipped, Variables, All),
    maplist([Goal]>>(clpfd:Goal), Goals).

order_of(zcompare(Order, _, _), Order).

% Only the variables of the constraints are labelled, since the others can take any value.
is_satisfiable(Background, Items) :-
    varnumbers_names(Items, _, Names),
    convlist(narrowed_to(Names), Background, Domains),
    append(Domains, Items, All),
    posts(All, Variables),
    label_finite(Variables).

% What is left unbounded is taken to have values, unless settling shows that it has none.
label_finite(Variables) :-
    include([Variable]>>( var(Variable), clpfd:fd_size(Variable, Size), integer(Size) ),
            Variables, Finite),
    (   Finite == [] -> '$settle'(Variables, _)
    ;   clpfd:labeling([auto], Finite), label_finite(Variables)
    ).

narrowed_to(Names, item(domain, Goal0, Site, _), item(domain, Goal, Site, none)) :-
    (   Goal0 = ins(Shadows0, Domain)
    ->  include(is_named(Names), Shadows0, Shadows),
        ( Shadows = [Only] -> Goal = in(Only, Domain) ; Shadows \== [], Goal = ins(Shadows, Domain) )
    ;   arg(1, Goal0, Shadow), is_named(Names, Shadow), Goal = Goal0
    ).

is_named(Names, '$VAR'(Name)) :- memberchk(Name = _, Names).
