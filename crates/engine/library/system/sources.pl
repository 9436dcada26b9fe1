% What `knave check` and `knave why` share: a program's clauses beside their source.
%
% A site is Reference-Span: a clause, and where in its source a goal stands.
:- module('$sources',
          [ '$hold_main'/0, '$is_own'/2, '$sited_clause'/4, '$sited_goal'/2, '$site_place'/2,
            '$write_place'/1, '$term_text'/3, '$silently'/1, '$within'/3, '$check_time'/0
          ]).

:- meta_predicate '$silently'(0), '$within'(+, 0, 0).

% From now on, a directive goes without its calls to main and halt.
'$hold_main' :-
    assertz((system:term_expansion((:- Goal), (:- Held)) :- '$sources':held(Goal, Held), Held \== Goal)).

held(Goal, Held) :-
    (   var(Goal) -> Held = Goal
    ;   memberchk(Goal, [main, halt, halt(_)]) -> Held = true
    ;   ( wrapper(Goal, Parts, Held, HeldParts) ; control(Goal, Parts, Held, HeldParts) )
    ->  maplist(held, Parts, HeldParts)
    ;   Held = Goal
    ).

wrapper(Module:A, [A], Module:B, [B]).
wrapper(initialization(A), [A], initialization(B), [B]).
wrapper(catch(A, Ball, Recovery), [A], catch(B, Ball, Recovery), [B]).
wrapper(time(A), [A], B, [B]).

% Runs Goal once for at most Seconds, and otherwise Late. The program may catch the limit's ball,
% so the clock has the last word, and '$check_time' throws the ball again.
'$within'(Seconds, Goal, Late) :-
    get_time(Now), Deadline is Now + Seconds - 0.001,
    b_setval('$deadline', Deadline),
    catch(( call_with_time_limit(Seconds, Goal) -> '$check_time' ; '$check_time', fail ),
          time_limit_exceeded,
          ( is_late -> call(Late) ; throw(time_limit_exceeded) )),
    b_setval('$deadline', none).

'$check_time' :- ( is_late -> throw(time_limit_exceeded) ; true ).

is_late :- nb_current('$deadline', Deadline), Deadline \== none, get_time(Now), Now >= Deadline.

% Goal is defined by clauses of the program, in the module Home.
'$is_own'(Module:Goal, Home) :-
    predicate_property(Module:Goal, implementation_module(Home)),
    module_property(Home, class(user)),
    predicate_property(Home:Goal, number_of_clauses(_)).

control((A, B), [A,B], (C, D), [C,D]).
control((A ; B), [A,B], (C ; D), [C,D]).
control('|'(A, B), [A,B], (C ; D), [C,D]).
control((A -> B), [A,B], (C -> D), [C,D]).
control((A *-> B), [A,B], (C *-> D), [C,D]).
control(once(A), [A], once(B), [B]).

% A clause with its variables' names. In Body each goal is at(Goal, Site, Count), where Count is
% how many variables it is written with.
'$sited_clause'(Reference, Module:Head, Body, Names) :-
    clause(Module:Head, Plain, Reference),
    (   '$clause_source'(Reference, Term, Written, [First|Nodes0])
    ->  (   as_stored(Term, Stored), Stored =@= (Head :- Plain)
        ->  Stored = (Head :- Plain), Names = Written, added_variables(Term, Stored, Added)
        ;   Names = [], Added = []
        ),
        ( Term = (_ --> _) -> Hidden = [0,2] ; Hidden = [0] ),
        First = node(_, _, Span),
        ( Nodes0 = [node(_, _, HeadSpan)|_] -> after(HeadSpan, Nodes0, Nodes) ; Nodes = [] )
    ;   Names = [], Added = [], Hidden = [0], Span = none, Nodes = []
    ),
    sited(Plain, Body, in(Reference, Hidden, Added), Span-Nodes, _).

% Those that the translation of a grammar rule has brought in.
added_variables(Term, Stored, Added) :-
    term_variables(Term, Own), term_variables(Own-Stored, All), append(Own, Added, All).

as_stored(Term, Clause) :-
    (   Term = (_ --> _) -> dcg_translate_rule(Term, Clause)
    ;   Term = (_ :- _) -> Clause = Term
    ;   Term = (Left => Body)
    ->  ( Left = (Head, Guard) -> Clause = (Head :- Guard, !, Body) ; Clause = (Left :- Body) )
    ;   Clause = (Term :- true)
    ).

% The same for a goal that has no source. Its sites are none-Number.
'$sited_goal'(Goal, Body) :- sited(Goal, Body, in(none, [], []), 0-[], _).

% Expansion may have changed the body, so each goal takes the next node that has its name.
sited(Goal, Sited, In, State0, State) :-
    (   nonvar(Goal), control(Goal, Parts, Sited, SitedParts)
    ->  foldl(sited_part(In), Parts, SitedParts, State0, State)
    ;   In = in(Reference, Hidden, Added), State0 = Span0-Nodes0, State = Span-Nodes,
        (   integer(Span0) -> Span is Span0 + 1, Nodes = Nodes0
        ;   callable(Goal), \+ is_added(Goal, Added), functor(Goal, Name, Arity, _),
            append(_, [node(Name, Shown, Span)|Later], Nodes0),
            Extra is Arity - Shown, memberchk(Extra, Hidden)
        ->  after(Span, Later, Nodes)
        ;   Span = Span0, Nodes = Nodes0
        ),
        term_variables(Goal, Variables), length(Variables, Count),
        ( var(Goal) -> Call = call(Goal) ; Call = Goal ),
        Sited = at(Call, Reference-Span, Count)
    ).

% Such an equation is not in the source, and must not take the node of a later one that is.
is_added(Left = _, Added) :- member(Variable, Added), Variable == Left.

sited_part(In, Goal, Sited, State0, State) :- sited(Goal, Sited, In, State0, State).

after(Start-End, Nodes0, Nodes) :-
    (   Nodes0 = [node(_, _, Next-_)|Later], Next < End -> after(Start-End, Later, Nodes)
    ;   Nodes = Nodes0
    ).

% Place is place(File, Line, Text), or `none`.
'$site_place'(Site, Place) :-
    (   Site = Reference-Span, Reference \== none, '$source_place'(Reference, Span, Found)
    ->  Place = Found
    ;   Place = none
    ).

'$write_place'(none).
'$write_place'(place(File, Line, _)) :- format("~w:~d", [File, Line]).

% Term as its author would write it. Its variables get their Names, or else `_`.
'$term_text'(Term, Names, Text) :-
    copy_term_nat(Term-Names, Copy-Copies),
    maplist(give_name, Copies),
    term_variables(Copy, Others),
    maplist(=('$VAR'('_')), Others),
    with_output_to(string(Text), write_spaced(Copy)).

give_name(Name = Value) :- ( var(Value) -> Value = '$VAR'(Name) ; true ).

% A relation has spaces around it, also inside a formula of constraints, and arithmetic has none.
write_spaced(Term) :-
    (   relation(Term, 999, _, _, _, _) -> write_relation(Term, 999) ; write_part(Term, 999) ).

relation(Term, Most, Name, Priority, Type, Sides) :-
    compound(Term), compound_name_arguments(Term, Name, Sides), Sides = [_, _],
    member(Module, [user, clpfd]), current_op(Priority, Type, Module:Name),
    memberchk(Type, [xfx, xfy, yfx]), between(700, Most, Priority),
    !.

write_relation(Term, Most) :-
    relation(Term, Most, Name, Priority, Type, [Left, Right]),
    Below is Priority - 1,
    ( Type == yfx -> LeftMost = Priority ; LeftMost = Below ),
    ( Type == xfy -> RightMost = Priority ; RightMost = Below ),
    write_side(Left, LeftMost), format(" ~q ", [Name]), write_side(Right, RightMost).

write_side(Term, Most) :-
    (   relation(Term, Most, Name, _, _, _), sub_atom(Name, 0, _, _, #), acyclic_term(Term)
    ->  write_relation(Term, Most)
    ;   write_part(Term, Most)
    ).

write_part(Term, Priority) :-
    ( \+ current_op(_, _, user:(#=)), current_module(clpfd) -> Module = clpfd ; Module = user ),
    write_term(Term, [ quoted(true), numbervars(true), spacing(next_argument), cycles(true),
                       priority(Priority), module(Module), portray_goal(write_place_name) ]).

% A name such as Rows[3][7] is not one that numbervars(true) would write.
write_place_name('$VAR'(Name), _) :-
    atom(Name),
    member(Mark, ['[', '.', '\'']), sub_atom(Name, _, _, _, Mark),
    !,
    write(Name).

% Runs Goal once, and drops what it writes.
'$silently'(Goal) :-
    setup_call_cleanup(open_null_stream(Nowhere), with_output_to(Nowhere, Goal), close(Nowhere)).
