% Turns plans into the clauses of the module gdl_game: a predicate for each relation and mode in use.
%
% One that depends on the state takes a context first. That of a state is a term of a stamp, a sorted
% list of fluents for each slot, and stores. That of a joint move is a stamp, the state's context, a
% move for each role, and stores. A store holds all answers of a relation once they have been asked
% for. The stamp stands for the context in the key of a table.
:- module(gdl_emit,
          [ slot/2, seat/2, define/2, predicate_name/2, add_clause/1, facts_goal/2,
            call_goal/6, body_goal/5, context_part/4, define_contexts/0, seal/0 ]).

:- use_module(library(gdl/plan)).
:- use_module(library(gdl/relations)).

% slot(Index, Template): the fluents that match Template are kept together. seat(Index, Role).
:- dynamic slot/2, seat/2, defined/1, unsealed/1, store/3, stamped/2.

% A call that costs more than this is worth a table.
dear(60).

predicate_name(Parts, Name) :- format(atom(Name), "~q", [Parts]).

% Runs Goal, which adds the clauses of a predicate, unless that has been done.
:- meta_predicate define(+, 0).
define(Head, Goal) :-
    relation(Head, Predicate),
    (   defined(Predicate) -> true
    ;   assertz(defined(Predicate)), assertz(unsealed(gdl_game:Predicate)), dynamic(gdl_game:Predicate),
        \+ \+ Goal
    ).

add_clause(Clause) :- assertz(gdl_game:Clause).

% Static predicates are compiled whole, and run faster.
seal :- findall(Predicate, retract(unsealed(Predicate)), Predicates), compile_predicates(Predicates).

facts_goal(Atom, Goal) :- Atom =.. [Name|Arguments], atom_concat('fact ', Name, Own), Goal =.. [Own|Arguments].

% A scope is Level-Context. context_part(+Scope, +Level, -Context, -Goal) finds that of a lower level.
context_part(Own-Outer, Level, Context, Goal) :-
    ( Own == 2, Level == 1 -> Goal = arg(2, Outer, Context) ; Context = Outer, Goal = true ).

% body_goal(+Steps, +Scope, +Needed-Given, +Calls, -Goal): Goal gives values to the variables of
% Needed, while those of Given have them. It is expected to run Calls times in one context.
body_goal(Steps, Scope, Needed-Given, Calls, Goal) :-
    (   Steps == [] -> Goal = true
    ;   \+ \+ ( numbervars(Given, 0, _), ground(Needed) )
    ->  steps_goal(Steps, Scope, Needed-Given, Calls, Proof), Goal = ( Proof -> true )
    ;   steps_goal(Steps, Scope, Needed-Given, Calls, Goal)
    ).

% One answer is enough from a step that gives no value which is used again.
steps_goal([Step-Answers|Steps], Scope, Needed-Given, Calls, ( Goal, Rest )) :-
    step_goal(Step, Scope, Calls, Each),
    term_variables(Given, Old), term_variables(Old-Step, Known), append(Old, New, Known),
    (   New \== [], \+ \+ ( numbervars(Needed-Steps, 0, _), maplist(var, New) ) -> Goal = ( Each -> true )
    ;   Goal = Each
    ),
    Later is min(1.0e30, Calls * max(Answers, 0.5)),
    body_goal(Steps, Scope, Needed-Known, Later, Rest).

step_goal(distinct(Left, Right), _, _, Left \== Right).
step_goal(not(Step), Scope, Calls, \+ Goal) :- step_goal(Step, Scope, Calls, Goal).
step_goal(or(Steps), Scope, Calls, Goal) :- foldl(or_else(Scope, Calls), Steps, Goal, fail).
step_goal(and(Steps), Scope, Calls, Goal) :- foldl(and_then(Scope, Calls), Steps, Goal, true).
step_goal(does(Role, Move), _-Context, _, Goal) :-
    findall(Index-Name, ( seat(Index, Name), \+ Name \= Role ), Seats),
    maplist(seat_goal(Context, Role, Move), Seats, Goals),
    any_of(Goals, Goal).
step_goal(true(Fluent, Mode), Scope, _, ( Fetch, Goal )) :-
    context_part(Scope, 1, Context, Fetch),
    findall(Index, slot(Index, Fluent), Indexes),
    maplist(slot_goal(Context, Fluent, Mode), Indexes, Goals),
    any_of(Goals, Goal).
step_goal(holds(Atom, Mode), Scope, Calls, Goal) :- call_goal(Atom, Mode, Scope, Calls, any, Goal).

or_else(Scope, Calls, Step, ( Goal -> true ; Else ), Else) :- step_goal(Step, Scope, Calls, Goal).

and_then(Scope, Calls, Step, ( Goal, Then ), Then) :- step_goal(Step, Scope, Calls, Goal).

any_of(Goals, Goal) :- ( Goals == [] -> Goal = fail ; semicolon_list(Goal, Goals) ).

seat_goal(Context, Role, Move, Index-Name, ( Role = Name, arg(Place, Context, Made), Made = Move )) :-
    Place is Index + 2.

slot_goal(Context, Fluent, Mode, Index, ( arg(Place, Context, Fluents), Scan )) :-
    Place is Index + 1, scan_goal(Fluent, Mode, Fluents, Scan).

% member/2, written for one shape of row, so that no term is built and a test leaves no choice.
scan_goal(Row, Mode, Rows, Goal) :-
    (   var(Row) -> Arguments = [Row], Shape = any, General = Only, Parts = [Only]
    ;   Row =.. [Functor|Arguments], relation(Row, Shape), same_length(Arguments, Parts), General =.. [Functor|Parts]
    ),
    predicate_name(scan(Shape, Mode), Name), Goal =.. [Name, Rows|Arguments],
    Found =.. [Name, [General|_]|Parts], Passed =.. [Name, [_|Rest]|Parts], Again =.. [Name, Rest|Parts],
    ( memberchk(f, Mode) -> Cut = true ; Cut = ! ),
    define(Goal, ( add_clause((Found :- Cut)), add_clause((Passed :- Again)) )).

% call_goal(+Atom, +Mode, +Scope, +Calls, +Way, -Goal): Way is `any`, or `direct` for no store.
call_goal(Atom, Mode, Scope, Calls0, Way, Goal) :-
    relation(Atom, Relation),
    (   has_rows(Relation) -> facts_goal(Atom, Goal)
    ;   level(Relation, Level), context_part(Scope, Level, Context, Fetch), Goal = ( Fetch, Call ),
        % What depends only on the state is asked again for each move.
        ( Scope = 2-_, Level == 1 -> Calls is 10 * Calls0 ; Calls = Calls0 ),
        plan(Relation, Mode, _, Cost-_), dear(Dear),
        (   Way == any, Level > 0, is_worth_storing(Relation, Cost, Calls)
        ->  stored_goal(Atom, Mode, Level-Context, Call)
        ;   ( recursive(Relation, _) ; Way == any, Cost > Dear )
        ->  tabled_goal(Atom, Mode, Level-Context, Call)
        ;   plain_goal(Atom, Mode, Level-Context, Call)
        )
    ).

is_worth_storing(Relation, Cost, Calls) :-
    Spent is Cost * Calls, Spent > 25,
    free_mode(Relation, Free), plan(Relation, Free, _, Whole-Answers),
    10 + Whole + Answers * 3 + Calls * (0.7 + Answers / 6) < Spent.

mode_goal(Kind, Atom, Mode, Level-Context, Goal) :-
    Atom =.. [Functor|Arguments], predicate_name([Kind, Functor|Mode], Name),
    ( Level == 0 -> Goal =.. [Name|Arguments] ; Goal =.. [Name, Context|Arguments] ).

plain_goal(Atom, Mode, Scope, Goal) :-
    mode_goal(plain, Atom, Mode, Scope, Goal), Scope = Level-_,
    define(Goal, forall(planned_clause(Atom, Mode, Head, Given, Steps),
                        (   mode_goal(plain, Head, Mode, Level-Context, Own),
                            body_goal(Steps, Level-Context, Head-Given, 2, Body),
                            ( memberchk(f, Mode) -> Cut = true ; Cut = ! ),
                            add_clause((Own :- Body, Cut)) ))).

planned_clause(Atom, Mode, Head, Given, Steps) :-
    relation(Atom, Relation), plan(Relation, Mode, Clauses, _), member(Head-Steps, Clauses),
    Head =.. [_|Arguments], foldl(given, Mode, Arguments, [], Given).

given(b, Argument, Given, [Argument|Given]).
given(f, _, Given, Given).

stored_goal(Atom, Mode, Level-Context, ( Fetch, Scan )) :-
    relation(Atom, Relation), predicate_name(store(Relation), Name), Fetch =.. [Name, Context, Rows],
    scan_goal(Atom, Mode, Rows, Scan),
    define(Fetch, define_store(Name, Relation, Level)).

define_store(Name, Functor/Arity, Level) :-
    fixed_parts(Level, Fixed), aggregate_all(count, store(Level, _, _), Earlier), Place is Fixed + Earlier + 1,
    assertz(store(Level, Functor/Arity, Place)),
    functor(Atom, Functor, Arity), free_mode(Functor/Arity, Free),
    call_goal(Atom, Free, Level-Context, 1, direct, Goal),
    (   Arity == 0 -> Fill = ( Goal -> Rows = [Atom] ; Rows = [] )
    ;   Fill = ( findall(Atom, Goal, Found), sort(Found, Rows) )
    ),
    Head =.. [Name, Context, Rows],
    add_clause((Head :- arg(Place, Context, Kept),
                        ( Kept == unknown -> Fill, nb_setarg(Place, Context, Rows) ; Rows = Kept ))).

% A context is too large for a table's key, so the clauses find it in a global variable.
tabled_goal(Atom, Mode, Level-Context, ( Goal, Match )) :-
    Atom =.. [Name|Arguments], foldl(opened, Mode, Arguments, Passed, Match, true), Open =.. [Name|Passed],
    mode_goal(tabled, Open, Mode, Level-Stamp, Tabled),
    (   Level == 0 -> Goal = Tabled
    ;   global(Level, Key), Goal = ( b_setval(Key, Context), arg(1, Context, Stamp), Tabled )
    ),
    define(Tabled, define_table(Atom, Mode, Level, Tabled)).

% A free argument is matched after the call. If it shared a variable with another, a head could make
% it a cyclic term, which no table takes.
opened(b, Argument, Argument, Match, Match).
opened(f, Argument, Fresh, ( Fresh = Argument, Match ), Match).

global(1, '$gdl_state').
global(2, '$gdl_move').

define_table(Atom, Mode, Level, Tabled) :-
    relation(Tabled, Name/Arity), functor(General, Name, Arity),
    ( Level == 0 -> true ; assertz(stamped(Level, General)) ),
    relation(Atom, Relation), ( recursive(Relation, Component) -> true ; Component = none ),
    forall(planned_clause(Atom, Mode, Head, Given, Steps),
           (   mode_goal(tabled, Head, Mode, Level-_, Own),
               looping_goal(Steps, Level, Component-Given, Head-Given, Body),
               add_clause((Own :- Body)) )),
    table(gdl_game:Name/Arity).

% A call within the component may be suspended, so no cut may pass over it. The context is fetched
% again after it, or it would be copied with the continuation. Inputs are the head's bound arguments.
looping_goal(Steps, Level, Component-Inputs, Needed-Given, ( Fetch, Goal )) :-
    ( global(Level, Key) -> Fetch = b_getval(Key, Context) ; Fetch = true ),
    (   append(Before, [Step-_|After], Steps), loops(Step, Component)
    ->  body_goal(Before, Level-Context, [Needed, Step, After]-Given, 4, First),
        suspending_goal(Level-Context, Component, Inputs, Step, Call),
        looping_goal(After, Level, Component-Inputs, Needed-[Given, Before, Step], Rest),
        Goal = ( First, Call, Rest )
    ;   body_goal(Steps, Level-Context, Needed-Given, 4, Goal)
    ).

loops(holds(Atom, _), Component) :- relation(Atom, Relation), recursive(Relation, Component).
loops(or(Steps), Component) :- member(Step, Steps), loops(Step, Component).
loops(and(Steps), Component) :- member(Step, Steps), loops(Step, Component).

suspending_goal(Scope, Component, Inputs, Step, Goal) :-
    (   \+ loops(Step, Component) -> step_goal(Step, Scope, 4, Goal)
    ;   Step = holds(Atom, Planned)
    ->  Atom =.. [_|Arguments], maplist(finite_letter(Inputs), Arguments, Planned, Mode),
        call_goal(Atom, Mode, Scope, 1, direct, Goal)
    ;   Step =.. [Connective, Steps], maplist(suspending_goal(Scope, Component, Inputs), Steps, Goals),
        ( Connective == or -> semicolon_list(Goal, Goals) ; comma_list(Goal, Goals) )
    ).

% `(<= (p ?x) (p (s ?x)))` would make ever larger calls, so an argument that wraps an input is free.
finite_letter(Inputs, Argument, Planned, Letter) :-
    (   compound(Argument), \+ ( member(Input, Inputs), sub_term(Same, Input), Same == Argument ),
        term_variables(Argument, Variables), \+ ( numbervars(Inputs, 0, _), maplist(var, Variables) )
    ->  Letter = f
    ;   Letter = Planned
    ).

fixed_parts(1, Count) :- aggregate_all(count, slot(_, _), Slots), Count is Slots + 1.
fixed_parts(2, Count) :- aggregate_all(count, seat(_, _), Seats), Count is Seats + 2.

% state_context(+State, -Context) and move_context(+Context, +Moves, -MoveContext). Only now is it
% known what they must hold.
define_contexts :-
    findall(_, slot(_, _), Lists), State =.. [state|Lists],
    define_context(1, Lists, Context, state_context(State, Context)),
    findall(_, seat(_, _), Moves),
    define_context(2, [Outer|Moves], Inner, move_context(Outer, Moves, Inner)),
    findall(abolish_table_subgoals(gdl_game:Tabled), stamped(_, Tabled), Goals),
    comma_list(Forget, [true|Goals]),
    % A context is never made while a table is being filled, so any may be dropped here.
    define(stamp(_), add_clause((stamp(Stamp) :- flag('$gdl_stamp', Stamp, Stamp + 1),
                                                 ( Stamp /\ 127 =:= 0 -> Forget ; true )))).

define_context(Level, Parts, Context, Head) :-
    ( stamped(Level, _) -> Goal = stamp(Stamp) ; Goal = true, Stamp = 0 ),
    findall(unknown, store(Level, _, _), Stores), append([Stamp|Parts], Stores, Arguments),
    Made =.. [context|Arguments],
    define(Head, add_clause((Head :- Goal, Context = Made))).
