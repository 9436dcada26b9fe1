% Runs a goal by reading its clauses, so that compiled code pays nothing for explanations.
%
% A body is solved in a frame, with the choice point that its cuts go back to. The program's own
% predicates are followed, also through call/N, maplist, foldl, lambdas, phrase, forall, foreach
% and catch. Any other goal is one step.
:- module(why_interpreter, [interpret/5]).

:- use_module(frames).
:- use_module(loops).
:- use_module(model).
:- use_module(library(settling/purity)).

:- dynamic sited/4, treated/3.

% Outcome is proved(Frame), unsettled(Frame, Doubts), failed(Notes), raised(Ball, Site),
% undefined(Frame, Goals), unfinished(Seconds) or loop(Calls, IsCertain).
interpret(Module:Goal, Names, Depth, Seconds, Outcome) :-
    retractall(sited(_, _, _, _)), retractall(treated(_, _, _)),
    nb_setval('$why_thrower', none),
    '$check_commits'(_, false),
    start_model(Module),
    '$sited_goal'(Goal, Body),
    root_frame(Goal, Depth, Body-Names, Root),
    start_loops(Depth),
    catch('$within'(Seconds, outcome(Body, Module, Root, Ending), Ending = unfinished(Seconds)),
          Ball,
          ( nb_getval('$why_thrower', Site), Ending = raised(Ball, Site) )),
    ( is_endless(Ending), last_loop(Loop) -> Outcome = Loop ; Outcome = Ending ).

is_endless(unfinished(_)).
is_endless(raised(Ball, _)) :- ( Ball == '$why_loop' ; subsumes_term(error(resource_error(stack), _), Ball) ).

outcome(Body, Module, Root, Outcome) :-
    (   call_residue_vars(opaque(Body, Module, Root), Left), settle(Left, Root, Doubts)
    ->  (   Doubts \== [] -> Outcome = unsettled(Root, Doubts)
        ;   '$delays'([]) -> Outcome = proved(Root)
        ;   '$delayed_goals'(Goals), Outcome = undefined(Root, Goals)
        )
    ;   arg(7, Root, Notes), Outcome = failed(Notes)
    ).

% The constraints that are left pending are one more goal, as if the program ended by labeling.
settle(Variables, Root, Doubts) :-
    (   '$settle'(Variables, Doubts) -> true
    ;   advance,
        copy_term(Variables, _, Goals), '$first_goals'(Goals, Pending), numbervars(Pending, 0, _),
        note_conflict(Pending, Root-none)
    ).

% What a cut goes back to, and the mark from which it must check constraints.
barrier(Choice-Mark) :- prolog_current_choice(Choice), '$commit_mark'(Mark).

cut_to(Choice-Mark) :- '$may_commit'(Mark, false), prolog_cut_to(Choice).

% The success of Goal is to be taken for truth. Drops is `true` if its constraints will be lost.
trusted(Goal, Drops) :- '$commit_mark'(Mark), call(Goal), '$may_commit'(Mark, Drops).

opaque(Body, Module, Frame) :- barrier(Choice), solve(Body, Module, Frame, Choice).

solve((First, Second), Module, Frame, Choice) :-
    solve(First, Module, Frame, Choice),
    solve(Second, Module, Frame, Choice).
solve((Either ; Or), Module, Frame, Choice) :-
    (   Either = (If -> Then)
    ->  ( trusted(test(If, Or, Module, Frame), false) -> solve(Then, Module, Frame, Choice)
        ; solve(Or, Module, Frame, Choice)
        )
    ;   Either = (If *-> Then)
    ->  ( trusted(test(If, Or, Module, Frame), false) *-> solve(Then, Module, Frame, Choice)
        ; solve(Or, Module, Frame, Choice)
        )
    ;   ( solve(Either, Module, Frame, Choice) ; solve(Or, Module, Frame, Choice) )
    ).
solve((If -> Then), Module, Frame, Choice) :-
    ( trusted(opaque(If, Module, Frame), false) -> solve(Then, Module, Frame, Choice) ).
solve((If *-> Then), Module, Frame, Choice) :-
    opaque(If, Module, Frame), solve(Then, Module, Frame, Choice).
solve(once(Body), Module, Frame, _) :- once(trusted(opaque(Body, Module, Frame), false)).
solve(at(Goal, Site, Written), Module, Frame, Choice) :-
    (   Goal == ! -> cut_to(Choice)
    ;   Goal == true -> true
    ;   goal(Module:Goal, Written, Frame-Site)
    ).

% That a condition fails is no reason for anything, unless the other branch only gives up.
test(If, Else, Module, Frame) :-
    (   Else = at(Goal, _, _), ( Goal == fail ; Goal == false )
    ->  opaque(If, Module, Frame)
    ;   Frame = frame(Call, Site, Parent, Room, Clause, Steps0, _, Counted),
        Quiet = frame(Call, Site, Parent, Room, Clause, Steps0, proved, Counted),
        opaque(If, Module, Quiet),
        arg(6, Quiet, Steps), setarg(6, Frame, Steps)
    ).

goal(Qualified, Written, Here) :-
    strip_module(Qualified, Module, Goal),
    advance,
    b_setval('$why_here', Here),
    (   callable(Goal) -> treatment(Module, Goal, Treatment) ; Treatment = plain ),
    step(Treatment, Goal, Module, Written, Here).

treatment(Module, Goal, Treatment) :-
    (   treated(Goal, Module, Known) -> Treatment = Known
    ;   functor(Goal, Name, Arity, Type), functor(General, Name, Arity, Type),
        once(find_treatment(Module, General, Treatment)),
        % The program may yet assert an unknown predicate.
        ( Treatment == unknown -> true ; assertz(treated(General, Module, Treatment)) )
    ).

find_treatment(_, Goal, control) :-
    memberchk(Goal, [(_, _), (_ ; _), '|'(_, _), (_ -> _), (_ *-> _), once(_)]).
find_treatment(Module, Goal, own(Neck, Home, Modes)) :-
    '$is_own'(Module:Goal, Home),
    \+ predicate_property(Home:Goal, tabled),
    ( predicate_property(Home:Goal, ssu) -> Neck = (=>) ; Neck = (:-) ),
    (   predicate_property(Home:Goal, meta_predicate(Declared)) -> Declared =.. [_|Modes]
    ;   \+ predicate_property(Home:Goal, transparent), Modes = []
    ).
find_treatment(Module, Goal, Treatment) :-
    predicate_property(Module:Goal, implementation_module(Home)),
    functor(Goal, Name, Arity),
    (   \+ module_property(Home, class(user)), library_treatment(Home, Name/Arity, Found)
    ->  Treatment = Found
    ;   Treatment = plain
    ).
find_treatment(_, _, unknown).

library_treatment(_, Name/_, Name) :- memberchk(Name, [=, call, time, forall, catch, ignore, phrase]).
library_treatment(_, Name/1, negation) :- memberchk(Name, [\+, not]).
library_treatment(apply, Name/_, mapping) :- memberchk(Name, [maplist, foldl]).
library_treatment(aggregate, foreach/2, foreach).
library_treatment(yall, (>>)/_, lambda).
% These only unify, but for the arguments at Numbers, so they can have the program's own variables.
library_treatment(_, Name/_, moving(Numbers)) :-
    (   memberchk(Name, [nth0, nth1, arg, get_assoc, put_assoc]) -> Numbers = [1]
    ;   Name == length -> Numbers = [2]
    ;   memberchk(Name, [ append, member, memberchk, select, selectchk, permutation, reverse, last,
                          nextto, flatten, same_length, transpose, is_list, b_setval, b_getval,
                          pairs_keys, pairs_values, pairs_keys_values ]),
        Numbers = []
    ).

step(own(Neck, Home, Modes), Call, Module, _, Parent-Site) :-
    ( Modes == [] -> Goal = Call ; '$qualified_call'(Modes, Module, Call, Goal) ),
    new_frame(Call, Site, Parent, Frame),
    watch_for_loop(Module, Frame),
    (   clauses(Neck, Home:Goal, Frame, Used)
    *-> mark_proved(Frame), add_step(Parent, step(Call, Used, Frame))
    ;   arg(7, Frame, []) -> note_failure(Parent, Call, Site, =(heads(Home)))
    ;   pass_notes_up(Frame, Parent)
    ).
step(control, Goal, Module, _, Here) :- inner(Goal, Module, Here).
step(=, Left = Right, _, _, Here) :- leaf(equate(Left, Right, Here), Left = Right, Here).
step(call, Goal, Module, _, Here) :- Goal =.. [_, Closure|Extra], closure(Closure, Module, Here, Extra).
step(time, time(Goal), Module, _, Here) :- inner(Goal, Module, Here).
step(forall, forall(Condition, Action), Module, _, Here) :-
    with_twins(Condition-Action, RealCondition-RealAction),
    \+ (   trusted(guarded(Module:RealCondition, Here), true),
           \+ trusted(inner(RealAction, Module, Here), true)
       ),
    Here = Frame-_, add_step(Frame, leaf(forall(Condition, Action))).
step(foreach, foreach(Generator, Goal), Module, _, Here) :-
    with_twins(Generator, Real),
    % foreach/2 copies the variables of its generator, and a copy is no part of the model.
    (   \+ '$has_attributes'(Real)
    ->  Bag = goals([]),
        guarded(foreach(Module:Real, collect(Bag, Goal)), Here),
        arg(1, Bag, Newest), reverse(Newest, Goals),
        maplist(inner_at(Module, Here), Goals)
    ;   step(plain, foreach(Generator, Goal), Module, 0, Here)
    ).
step(catch, catch(Goal, Ball, Recovery), Module, _, Here) :-
    catch(inner(Goal, Module, Here), Ball,
          ( '$check_time', ( Ball == '$why_loop' -> throw(Ball) ; inner(Recovery, Module, Here) ) )).
step(negation, Negation, Module, _, Here) :-
    nb_current('$why_overflowed', true), !, arg(1, Negation, Goal), \+ inner(Goal, Module, Here).
step(negation, Negation, Module, _, Here) :-
    Here = Frame-Site, arg(1, Negation, Goal), with_twins(Goal, Real), Found = found(_),
    (   \+ (   catch(trusted(guarded(Module:Real, Here), true), error(resource_error(stack), Context),
                     find_loop(Module:Goal, Here, error(resource_error(stack), Context))),
               ( is_noteworthy(Frame) -> copy_term_nat(Real, Instance), nb_setarg(1, Found, Instance) ; true )
           )
    ->  add_step(Frame, leaf(Negation))
    ;   arg(1, Found, Held), note_failure(Frame, Negation, Site, =(held(Module:Held)))
    ).
step(ignore, ignore(Goal), Module, _, Here) :- inner((Goal -> true ; true), Module, Here).
step(phrase, Goal, Module, _, Here) :-
    ( Goal = phrase(Body, List) -> Rest = [] ; Goal = phrase(Body, List, Rest) ),
    must_be(nonvar, Body),
    dcg_translate_rule((phrase --> Body), (phrase(List, Rest) :- Translated)),
    inner(Translated, Module, Here).
step(mapping, Goal, Module, _, Here) :-
    Goal =.. [Name, Closure|Arguments],
    Followed =.. [Name, why_interpreter:item(Closure, Module, Here)|Arguments],
    ( apply:Followed *-> true ; Here = Frame-Site, note_failure(Frame, Goal, Site, =(none)) ).
step(lambda, Goal, Module, _, Here) :-
    % A lambda is copied for each call, which must not part a variable from its value.
    Goal =.. [Name, Head, Body|Arguments],
    fixed_variables(Head-Body, Fixed),
    ( nonvar(Head), Head = Free/Parameters -> true ; Free = {}, Parameters = Head ),
    Shared =.. [Name, {Free-Fixed}/Parameters, Body|Arguments],
    lambda_calls(Shared, Call),
    inner(Call, Module, Here).
step(moving(Numbers), Goal, Module, _, Here) :-
    Goal =.. [Name|Arguments0],
    foldl(known_if_among(Numbers), Arguments0, Arguments, 1, _),
    Real =.. [Name|Arguments],
    leaf(Module:Real, Goal, Here).
step(plain, Goal, Module, Written, Here) :-
    (   callable(Goal), is_posting(Module:Goal, Kind)
    ->  guarded(post(Kind, Goal, Written, Here), Here), Here = Frame-_, add_step(Frame, leaf(Goal))
    ;   with_twins(Goal, Real), leaf(Module:Real, Goal, Here)
    ).
step(unknown, Goal, Module, _, Here) :- leaf(Module:Goal, Goal, Here).

% A negated goal that has overflowed is run again, this time followed, to see whether it repeats itself.
find_loop(Module:Goal, Here, Overflow) :-
    b_setval('$why_overflowed', true),
    ( is_pure(Module:Goal) -> ignore(call_with_inference_limit(inner(Goal, Module, Here), 1_000_000, _)) ; true ),
    throw(Overflow).

clauses(:-, Home:Goal, Frame, Reference) :-
    barrier(Choice),
    clause(Home:Goal, Plain, Reference),
    (   Plain == true -> setarg(5, Frame, true-[])
    ;   sited_body(Reference, Goal, Body, Names),
        setarg(5, Frame, Body-Names),
        solve(Body, Home, Frame, Choice)
    ).
clauses(=>, Home:Goal, Frame, Reference) :-
    barrier(Choice),
    with_twins(Goal, Real),
    (   rule(Home:Goal, (Left => _), Reference),
        ( Left = (Head, _) -> true ; Head = Left ),
        subsumes_term(Head, Real),
        % A rule with a guard shows its own cut.
        ( Head == Left -> cut_to(Choice) ; true ),
        sited_body(Reference, Goal, Body, Names),
        setarg(5, Frame, Body-Names),
        solve(Body, Home, Frame, Choice)
    ;   arg(2, Frame, Site), guarded(existence_error(matching_rule, Real), Frame-Site)
    ).

sited_body(Reference, Goal, Body, Names) :-
    (   sited(Reference, Head, Body, Names) -> true
    ;   '$sited_clause'(Reference, _:Head, Body, Names), assertz(sited(Reference, Head, Body, Names))
    ),
    Head = Goal.

leaf(Real, Goal, Here) :-
    Here = Frame-Site,
    ( guarded(Real, Here) *-> add_step(Frame, leaf(Goal)) ; note_failure(Frame, Goal, Site, =(none)) ).

guarded(Goal, _-Site) :- catch(Goal, Ball, ( nb_setval('$why_thrower', Site), throw(Ball) )).

% The goals inside another have its site.
inner(Goal, Module, Frame-Site) :-
    (   callable(Goal), Goal \= _:_, treatment(Module, Goal, Treatment), Treatment \== control
    ->  Body = at(Goal, Site, 0)    % This spares a walk through a closure's arguments.
    ;   '$sited_goal'(Goal, Body0), resited(Body0, Site, Body)
    ),
    opaque(Body, Module, Frame).

resited(Body0, Site, Body) :-
    (   Body0 = at(Goal, _, _) -> Body = at(Goal, Site, 0)
    ;   Body0 =.. [Name|Parts0], maplist(resited_at(Site), Parts0, Parts), Body =.. [Name|Parts]
    ).

resited_at(Site, Body0, Body) :- resited(Body0, Site, Body).

closure(Closure, Module, Here, Extra) :-
    guarded('$closure_goal'(Module:Closure, Extra, Home:Goal), Here),
    inner(Goal, Home, Here).

collect(Bag, Goal) :- arg(1, Bag, Goals), setarg(1, Bag, [Goal|Goals]).

inner_at(Module, Here, Goal) :- inner(Goal, Module, Here).

item(Closure, Module, Here, A) :- closure(Closure, Module, Here, [A]).
item(Closure, Module, Here, A, B) :- closure(Closure, Module, Here, [A,B]).
item(Closure, Module, Here, A, B, C) :- closure(Closure, Module, Here, [A,B,C]).
item(Closure, Module, Here, A, B, C, D) :- closure(Closure, Module, Here, [A,B,C,D]).
item(Closure, Module, Here, A, B, C, D, E) :- closure(Closure, Module, Here, [A,B,C,D,E]).
item(Closure, Module, Here, A, B, C, D, E, F) :- closure(Closure, Module, Here, [A,B,C,D,E,F]).
