% Faults that show in a program's text: calls to what is not defined, and clauses that an earlier
% one always cuts off.
:- module(law_lint, [lint/1, warn_of_undefined/1]).

% lint(+Predicates): each is (Module:Head)-References, with the clauses to look at.
lint(Predicates) :- warn_of_undefined(Predicates), maplist(warn_of_unreachable, Predicates).

% plain(?Goal, ?Module): the module can call goals like this one, and they call or make nothing.
:- thread_local plain/2.

warn_of_undefined(Predicates) :-
    retractall(plain(_, _)),
    findall(Reference-Call,
            ( member(_-References, Predicates), member(Reference, References),
              \+ is_sound(Reference), call_in(Reference, Call) ),
            Calls),
    findall(Name/Arity, ( member(_-((_:Goal)-_), Calls), makes(Goal, Name/Arity) ), Made),
    findall(Reference-Span-Indicator,
            ( member(Reference-Call, Calls), is_undefined(Reference, Call, Made, Span, Indicator) ),
            Undefined),
    forall(distinct(Reference-Span-Indicator, member(Reference-Span-Indicator, Undefined)),
           '$warn_at'(Reference, Span, error(existence_error(procedure, Indicator), _))).

% To place a clause's goals, its text must be read again. Most clauses have nothing to place.
is_sound(Reference) :-
    clause(Home:Head, Body, Reference), Head \= law(_, _, _), is_sound(Body, Home).

is_sound(Goal, _) :- var(Goal), !.
is_sound((First, Second), Module) :- !, is_sound(First, Module), is_sound(Second, Module).
is_sound((First ; Second), Module) :- !, is_sound(First, Module), is_sound(Second, Module).
is_sound((First -> Second), Module) :- !, is_sound(First, Module), is_sound(Second, Module).
is_sound(Goal, Module) :- is_plain(Goal, Module), !.
is_sound(Goal, Module) :-
    forall(called(Goal, Module, Home:Inner),
           ( predicate_property(Home:Inner, defined), \+ makes(Inner, _) )).

is_plain(Goal, Module) :- plain(Goal, Module), !.
is_plain(Goal, Module) :-
    callable(Goal), functor(Goal, Name, Arity, _),
    Name \== call, Name \== (>>), Name \== (:), \+ maker(Name),
    predicate_property(Module:Goal, defined),
    \+ predicate_property(Module:Goal, meta_predicate(_)),
    functor(General, Name, Arity), assertz(plain(General, Module)).

% Call is (Module:Goal)-Span, for each goal that a clause can call, however it is wrapped.
call_in(Reference, (Module:Goal)-Span) :-
    clause(Home:Head, Plain, Reference),
    (   Plain \== true,
        '$sited_clause'(Reference, _, Body, _),
        sited_goal(Body, Outer, Span)
    ;   Head = law(_, Given, Claim), Outer = (Given, Claim), Span = none
    ),
    called(Outer, Home, Module:Goal).

sited_goal(Body, Goal, Span) :-
    (   Body = at(Goal, _-Span, _) -> true
    ;   arg(_, Body, Part), sited_goal(Part, Goal, Span)
    ).

called(Qualified, Module0, Call) :-
    strip_module(Module0:Qualified, Module, Goal),
    callable(Goal), Goal \= _:_,
    (   Call = Module:Goal
    ;   inner_goal(Module:Goal, Inner), called(Inner, Module, Call)
    ).

inner_goal(Module:Goal, Inner) :-
    compound(Goal), compound_name_arguments(Goal, Name, [First|Others]),
    (   Name == call -> length(Others, Extra), extended(Module:First, Extra, Inner)
    ;   Name == (>>), Others = [Body|Arguments],
        ( nonvar(First), First = _/Parameters -> true ; Parameters = First ),
        is_list(Parameters), length(Parameters, Taken), length(Arguments, Given),
        Extra is max(0, Given - Taken), extended(Module:Body, Extra, Inner)
    ),
    !.
inner_goal(Module:Goal, Inner) :-
    predicate_property(Module:Goal, meta_predicate(Modes)),
    arg(Position, Modes, Mode), arg(Position, Goal, Argument), nonvar(Argument),
    (   integer(Mode) -> extended(Module:Argument, Mode, Inner)
    ;   Mode == (^) -> unquantified(Argument, Inner)
    ;   Mode == (//), callable(Argument),
        catch(dcg_translate_rule((head --> Argument), (_ :- Inner)), error(_, _), fail)
    ).

extended(Closure, Count, Goal) :-
    strip_module(Closure, _, Plain), callable(Plain),
    length(Extra, Count), '$closure_goal'(Closure, Extra, Goal).

unquantified(Term, Goal) :-
    ( nonvar(Term), Term = _^Inner -> unquantified(Inner, Goal) ; Goal = Term ).

% A predicate that the program asserts or declares as it runs needs no clauses.
makes(Goal, Name/Arity) :-
    compound(Goal), compound_name_arguments(Goal, Maker, [Qualified|_]),
    maker(Maker),
    strip_module(Qualified, _, Term), nonvar(Term),
    (   Term = Name/Arity -> true
    ;   ( Term = (Head :- _) -> true ; Head = Term ),
        callable(Head), functor(Head, Name, Arity, _)
    ).

maker(Name) :- memberchk(Name, [assert, asserta, assertz, retractall, dynamic, current_predicate]).

is_undefined(Reference, (Module:Goal)-Outer, Made, Span, Indicator) :-
    \+ predicate_property(Module:Goal, defined),
    functor(Goal, Name, Arity, _),
    \+ memberchk(Name/Arity, Made),
    ( Module == user -> Indicator = Name/Arity ; Indicator = Module:Name/Arity ),
    (   '$clause_source'(Reference, _, _, Nodes),
        member(node(Name, Written, Start-End), Nodes), Written =< Arity,
        ( Outer = From-To -> From =< Start, End =< To ; true )
    ->  Span = Start-End
    ;   Span = Outer
    ).

warn_of_unreachable((Module:Head)-References) :-
    (   \+ may_cut_off(References) -> true
    ;   predicate_property(Module:Head, dynamic) -> true
    ;   ( predicate_property(Module:Head, ssu) -> Kind = rules ; Kind = clauses ),
        empty_assoc(None),
        foldl(check_reached(Kind), References, None, _)
    ).

may_cut_off([Reference|Later]) :-
    Later \== [],
    (   clause(_, Body, Reference), reaches_cut(Body) -> true
    ;   rule(_, (_ => _), Reference) -> true
    ;   may_cut_off(Later)
    ).

% The heads of the earlier clauses that commit may be very many, so each is filed by what is ground.
check_reached(Kind, Reference, Filed0, Filed) :-
    clause(_:Head, Body, Reference),
    (   head_key(Head, Key), get_assoc(Key, Filed0, Heads),
        member(Pattern-Earlier, Heads), subsumes_term(Pattern, Head)
    ->  '$site_place'(Earlier-none, place(_, Line, _)), warn_unreachable(Reference, Line),
        Filed = Filed0
    ;   commits(Kind, Reference, Body)
    ->  once(head_key(Head, Key)),
        ( get_assoc(Key, Filed0, Heads) -> true ; Heads = [] ),
        put_assoc(Key, Filed0, [Head-Reference|Heads], Filed)
    ;   Filed = Filed0
    ).

head_key(Head, whole(Head)) :- ground(Head).
head_key(Head, argument(Number, Argument)) :-
    compound(Head), arg(Number, Head, Argument), ground(Argument).
head_key(_, any).

warn_unreachable(Reference, Line) :-
    (   '$clause_source'(Reference, _, _, [node(_, _, Span)|_]) -> true ; Span = none ),
    '$warn_at'(Reference, Span,
               format("this clause can never be reached: the one at line ~d takes every call that \c
                       would match it", [Line])).

% The clause lets no later one run, for any call that matches its head as this leaves it.
commits(rules, Reference, _) :- rule(_, (Head => _), Reference), Head \= (_, _).
commits(clauses, _, Body) :- reaches_cut(Body).

reaches_cut(Body) :-
    nonvar(Body),
    (   Body = (First, Rest) -> true ; First = Body, Rest = fail ),
    nonvar(First),
    (   ( First == ! ; First = throw(_) ) -> true
    ;   First = (Left = Right) -> unify_with_occurs_check(Left, Right), reaches_cut(Rest)
    ;   functor(First, Name, _, _), memberchk(Name, [true, nl, write, writeln, print, format]),
        First \= format(_, _, _),
        reaches_cut(Rest)
    ).
