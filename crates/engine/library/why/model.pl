% Records the constraints that a program posts.
%
% Propagation binds variables, and a constraint posted later would then show a number and not the
% reason for it. So the program's variable stays unbound. Its *twin* gets the real constraints, which
% keeps the program on its usual path, and its *shadow*, '$VAR'(Name), stands for it in the record.
% An equation on the program's variable is recorded too, and binds only the twin where it can.
:- module(why_model, [start_model/0, is_posting/2, post/4, equate/3, with_twins/2, conflict/3]).

:- use_module(frames).

start_model :-
    empty_assoc(Taken),
    b_setval('$why_model', state([], [], Taken)).

% Goal is one of library(clpfd)'s, or dif/2 on its variables.
is_posting(Module:Goal, Kind) :-
    (   Goal = dif(Left, Right)
    ->  are_values(Left, Right), Kind = constraint
    ;   kind(Goal, Kind, _),
        predicate_property(Module:Goal, implementation_module(clpfd))
    ).

are_values(Left, Right) :- is_value(Left), is_value(Right), \+ ground(Left-Right).

is_value(Term) :- ( integer(Term) -> true ; get_attr(Term, why_model, _) ).

% kind(?Goal, ?Kind, ?Numbers): the arguments at Numbers must be known when Goal is posted.
kind(Goal, Kind, Numbers) :-
    functor(Goal, Name, Arity),
    (   memberchk(Name/Arity, [(in)/2, (ins)/2, in_set/2]) -> Kind = domain, Numbers = [2]
    ;   memberchk(Name/Arity, [label/1, labeling/2, indomain/1]) -> Kind = search, Numbers = []
    ;   Kind = constraint,
        (   sub_atom(Name, 0, _, _, #) -> Numbers = []
        ;   memberchk(Name/Arity-Numbers,
                      [ sum/3-[], scalar_product/4-[1], chain/2-[], lex_chain/1-[],
                        all_different/1-[], all_distinct/1-[], element/3-[], tuples_in/2-[2],
                        circuit/1-[], global_cardinality/2-[], global_cardinality/3-[],
                        cumulative/1-[], cumulative/2-[2], serialized/2-[2], disjoint2/1-[],
                        automaton/3-[2,3], dif/2-[], (=)/2-[] ])
        )
    ).

% post(+Kind, +Goal, +Written, +Here): Goal is written with so many variables, at Here = Frame-Site.
post(search, Goal, _, Here) :- !,
    with_twins(Goal, Real),
    ( clpfd:Real *-> true ; note_conflict(Goal, Here) ).
post(_, Goal, Written, _) :- Written >= 2, is_arithmetic(Goal), !, clpfd:Goal.
post(Kind, Posted, _, Here) :-
    kind(Posted, _, Numbers),
    Posted =.. [Name|Arguments0],
    foldl(known_if_among(Numbers), Arguments0, Arguments, 1, _),
    Goal =.. [Name|Arguments],
    term_variables(Goal, Variables),
    Here = Frame-Site,
    (   Variables == []
    ->  (   clpfd:Goal -> true
        ;   item(Kind, Goal, Here, Item), note_failure(Frame, Goal, Site, =(conflict([Item])))
        )
    ;   enlist(Variables, Kind, Frame),
        replaced(shadow, Goal, Shadow),
        record(Kind, Shadow, Here),
        with_twins(Goal, Real),
        ( clpfd:Real *-> true ; note_conflict(Goal, Here) )
    ).

equate(Left, Right, Here) :-
    (   are_values(Left, Right) -> post(constraint, Left = Right, 0, Here)
    ;   compound(Left), compound(Right), term_attvars(Left-Right, [_|_])
    ->  unifiable(Left, Right, Newest), reverse(Newest, Equations),
        maplist(equation(Here), Equations)
    ;   Left = Right
    ).

equation(Here, Left = Right) :- equate(Left, Right, Here).

% As in `Next #= Count + 1`, where the constraint only computes.
is_arithmetic(#=(Left, Right)) :-
    ( var(Left), ground(Right) -> \+ attvar(Left) ; var(Right), ground(Left), \+ attvar(Right) ).

known_if_among(Numbers, Argument0, Argument, Number, Next) :-
    Next is Number + 1,
    ( memberchk(Number, Numbers) -> with_twins(Argument0, Argument) ; Argument = Argument0 ).

record(Kind, Goal, Here) :-
    item(Kind, Goal, Here, Item),
    b_getval('$why_model', State), arg(1, State, Items), setarg(1, State, [Item|Items]).

% A helper's own line says little, so an item also has the call to it, unless that is a recursion.
item(Kind, Goal, frame(Call, Caller, Parent, _, _, _, _)-Site, item(Kind, Goal, Site, Via)) :-
    (   Parent = frame(Outer, _, _, _, _, _, _),
        functor(Call, Name, Arity), \+ functor(Outer, Name, Arity)
    ->  Via = Name/Arity-Caller
    ;   Via = none
    ).

% Real is Term as the program would have it, were it not being watched.
with_twins(Term, Real) :-
    (   b_getval('$why_model', state(_, [_|_], _)), term_attvars(Term, [_|_])
    ->  replaced(twin, Term, Real)
    ;   Real = Term
    ).

replaced(Part, Term, Copy) :-
    term_variables(Term, Variables),
    copy_term_nat(Variables-Term, Parts-Copy),
    maplist(part(Part), Variables, Parts).

part(twin, Variable, Twin) :-
    ( get_attr(Variable, why_model, model(Found, _)) -> Twin = Found ; Twin = Variable ).
part(shadow, Variable, Shadow) :- model_of(Variable, model(_, Shadow)).

% A built-in may hand a twin back to the program. It gets no attribute, which would slow labeling.
model_of(Variable, Model) :-
    (   get_attr(Variable, why_model, Model) -> true
    ;   attvar(Variable), b_getval('$why_model', state(_, Models, _)),
        member(Model, Models), arg(1, Model, Twin), Twin == Variable
    ->  true
    ).

enlist(Variables, Kind, Frame) :-
    exclude([Variable]>>model_of(Variable, _), Variables, New),
    (   New == [] -> true
    ;   scopes(Frame, 8, [], Scopes),
        same_length(New, Names),
        maplist(mark, New, Names),
        maplist(name_in_scope(0), Scopes),
        ( Kind == domain -> maplist(name_in_scope(3), Scopes) ; true ),
        maplist(enlist_one, New, Names)
    ).

% The variables' names in the nearest frames, outermost first, since those mean most to a reader.
scopes(Frame, Count, Inner, Scopes) :-
    (   ( Frame == none ; Count =:= 0 ) -> Scopes = Inner
    ;   Frame = frame(_, _, Parent, _, _-Names, _, _),
        Rest is Count - 1,
        scopes(Parent, Rest, [Names|Inner], Scopes)
    ).

mark(Variable, Name) :- put_attr(Variable, why_name, Name).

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

enlist_one(Variable, Wanted) :-
    del_attr(Variable, why_name),
    ignore(Wanted = 'X'),
    b_getval('$why_model', State), State = state(_, Models, Taken0),
    fresh_name(Wanted, Taken0, Name, Taken),
    Model = model(Twin, '$VAR'(Name)),
    ( clpfd:fd_var(Variable) -> Twin = Variable ; put_attr(Variable, why_model, Model) ),
    setarg(2, State, [Model|Models]),
    setarg(3, State, Taken).

fresh_name(Wanted, Taken0, Name, Taken) :-
    (   get_assoc(Wanted, Taken0, Uses0)
    ->  Uses is Uses0 + 1,
        put_assoc(Wanted, Taken0, Uses, Taken1),
        atom_concat(Wanted, Uses, Numbered),
        fresh_name(Numbered, Taken1, Name, Taken)
    ;   Name = Wanted, put_assoc(Wanted, Taken0, 1, Taken)
    ).

attr_unify_hook(Model, Other) :-
    Model = model(Twin, Shadow),
    (   var(Other), \+ model_of(Other, _) -> put_attr(Other, why_model, Model)
    ;   ( var(Other) -> model_of(Other, model(Value, Shown)) ; Value = Other, Shown = Other ),
        (   nonvar(Other), \+ integer(Other) -> Twin = Other
        ;   b_getval('$why_here', Here),
            record(constraint, Shadow = Shown, Here),
            ( Twin = Value -> true ; note_conflict(Shadow = Shown, Here) )
        )
    ).

attribute_goals(_) --> [].

note_conflict(Goal, Frame-Site) :- note_failure(Frame, Goal, Site, posted(Frame)).

% A domain is background even when the program fails before it gets there.
posted(Frame, conflict(Items)) :-
    b_getval('$why_model', state(Newest, _, _)),
    reverse(Newest, Posted),
    findall(Item,
            ( limit(20, ancestor(Frame, frame(_, _, _, _, Body-_, _, _))),
              later_domain(Body, Posted, Item) ),
            Later),
    append(Posted, Later, Items).

later_domain((First, Rest), Posted, Item) :-
    ( later_domain(First, Posted, Item) ; later_domain(Rest, Posted, Item) ).
later_domain(at(Goal, Site, _), Posted, item(domain, ins(Shadows, Domain), Site, none)) :-
    nonvar(Goal),
    ( Goal = in(Variable, Domain) -> Variables = [Variable] ; Goal = ins(Variables, Domain) ),
    ground(Domain), is_list(Variables),
    \+ memberchk(item(domain, _, Site, _), Posted),
    convlist([Variable, Shadow]>>get_attr(Variable, why_model, model(_, Shadow)), Variables, Shadows),
    Shadows \== [].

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
    term_variables(Goals, Variables),
    maplist([Goal]>>(clpfd:Goal), Goals).

% Only the variables of the constraints are labelled, since the others can take any value.
is_satisfiable(Background, Items) :-
    varnumbers_names(Items, _, Names),
    convlist(narrowed_to(Names), Background, Domains),
    append(Domains, Items, All),
    posts(All, Variables),
    label_finite(Variables).

% A variable that stays unbounded is taken to have a value, as the program itself takes it.
label_finite(Variables) :-
    include([Variable]>>( var(Variable), clpfd:fd_size(Variable, Size), integer(Size) ),
            Variables, Finite),
    ( Finite == [] -> true ; clpfd:labeling([auto], Finite), label_finite(Variables) ).

narrowed_to(Names, item(domain, Goal0, Site, _), item(domain, Goal, Site, none)) :-
    (   Goal0 = ins(Shadows0, Domain)
    ->  include(is_named(Names), Shadows0, Shadows),
        ( Shadows = [Only] -> Goal = in(Only, Domain) ; Shadows \== [], Goal = ins(Shadows, Domain) )
    ;   arg(1, Goal0, Shadow), is_named(Names, Shadow), Goal = Goal0
    ).

is_named(Names, '$VAR'(Name)) :- memberchk(Name = _, Names).
