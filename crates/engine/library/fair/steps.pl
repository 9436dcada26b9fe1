% What a goal means to library(fair), as a list of steps:
%
%     Module:Goal                     a goal, still to be looked at
%     choice(Goal)                    a call that has few answers, each of which is a branch
%     batch(Goal, Taken)              a call that may have endless answers, after the first Taken
%     scope(Kind, Steps, Otherwise)   Steps under a cut of their own, as far as `exit`; if none get
%                                     there, the step Otherwise, or `none`
%     catch(Goal, Catcher, Recovery)
%     cut, exit
:- module(fair_steps, [goal_steps/3]).

%   goal_steps(+Goal, +Module, -Steps) is det.
goal_steps(Goal, Module, Steps) :-
    must_be(callable, Goal),
    (   control_steps(Goal, Module, Steps0) -> Steps = Steps0
    ;   equivalent(Goal, Other) -> Steps = [Module:Other]
    ;   is_open(Module:Goal, Home) -> clause_steps(Goal, Module, Home, Steps)
    ;   Steps = [batch(Module:Goal, 0)]
    ).

control_steps(true, _, []).
control_steps(!, _, [cut]).
control_steps(Module:Goal, _, [Module:Goal]) :- must_be(atom, Module).
control_steps((First, Second), Module, [Module:First, Module:Second]).
control_steps((Left ; Right), Module, Steps) :-
    (   nonvar(Left), Left = (Condition -> Then)
    ->  (   is_test(Condition)
        ->  Steps = [choice(Module:(Condition -> Next = Then ; Next = Right)), Module:Next]
        ;   Steps = [scope(depth, [Module:call(Condition), cut, exit, Module:Then], Module:Right)]
        )
    ;   nonvar(Left), Left = (Condition *-> Then)
    ->  Steps = [scope(any, [Module:call(Condition), exit, Module:Then], Module:Right)]
    ;   alternatives((Left ; Right), Goals),
        Steps = [choice(member(Next, Goals)), Module:Next]
    ).
control_steps(catch(Goal, Catcher, Recovery), Module,
              [catch(Module:call(Goal), Catcher, Module:call(Recovery))]).
control_steps(retract(Clause), Module,
              [choice(clause(Home:Head, Body, Reference)), choice(Erase)]) :-
    % Taking all the answers of retract/1 at once would remove clauses that a cut is to spare.
    strip_module(Module:Clause, Home, Plain),
    nonvar(Plain),
    ( Plain = (Head :- Body) -> true ; Head = Plain, Body = true ),
    predicate_property(Home:Head, dynamic),
    Erase = catch(erase(Reference), error(existence_error(_, _), _), fail).
control_steps(Call, Module, Steps) :-
    compound(Call),
    compound_name_arguments(Call, call, [Closure|Arguments]),
    '$closure_goal'(Module:Closure, Arguments, Home:Goal),
    (   '$has_cut'(Goal)
    ->  guard(Goal, Guard, Rest),
        Steps = [scope(depth, [Home:Guard, exit, Home:Rest], none)]
    ;   Steps = [Home:Goal]
    ).

% The branches of one disjunction are siblings, so that each has the same share of the turns.
alternatives(Goal, Goals) :-
    (   nonvar(Goal), Goal = (Left ; Right), \+ is_conditional(Left)
    ->  Goals = [Left|Others], alternatives(Right, Others)
    ;   Goals = [Goal]
    ).

is_conditional(Goal) :- nonvar(Goal), ( Goal = (_ -> _) -> true ; Goal = (_ *-> _) ).

% A condition that surely ends needs no scope.
is_test(Goal) :-
    compound(Goal),
    compound_name_arity(Goal, Name, Arity),
    memberchk(Name/Arity, [ (=)/2, (\=)/2, (==)/2, (\==)/2, (<)/2, (=<)/2, (>)/2, (>=)/2, (=:=)/2,
                            (=\=)/2, var/1, nonvar/1, atom/1, integer/1, is_list/1 ]).

equivalent((Left '|' Right), (Left ; Right)).
equivalent((Condition -> Then), (Condition -> Then ; fail)).
equivalent((Condition *-> Then), (call(Condition), Then)).
equivalent(\+ Goal, (Goal -> fail ; true)).
equivalent(not(Goal), \+ Goal).
equivalent(once(Goal), (Goal -> true)).
equivalent(ignore(Goal), (Goal -> true ; true)).
equivalent(forall(Condition, Action), \+ (Condition, \+ Action)).
equivalent(phrase(Body, List), phrase(Body, List, [])).
equivalent(phrase(Body, List, Rest), (Start-End = List-Rest, call(Goal))) :-
    nonvar(Body),
    dcg_translate_rule((phrase --> Body), (phrase(Start, End) :- Goal)).

% The search goes into the program's own clauses, and those of the libraries that keep no state.
is_open(Goal, Home) :-
    predicate_property(Goal, number_of_clauses(_)),
    \+ ( member(Closed, [built_in, tabled, ssu]), predicate_property(Goal, Closed) ),
    predicate_property(Goal, implementation_module(Home)),
    (   predicate_property(Goal, file(File)), sub_atom(File, 0, _, _, 'library(')
    ->  memberchk(Home, [lists, apply])
    ;   true
    ).

clause_steps(Goal, Module, Home, Steps) :-
    (   predicate_property(Module:Goal, meta_predicate(Modes))
    ->  Modes =.. [_|Each], '$qualified_call'(Each, Module, Goal, Head)
    ;   Head = Goal
    ),
    Clause = clause(Module:Head, Body),
    (   \+ \+ ( Clause, '$has_cut'(Body) )
    ->  Choice = choice(( Clause, fair_steps:guard(Body, Guard, Rest) )),
        Steps = [scope(depth, [Choice, Home:Guard, exit, Home:Rest], none)]
    ;   Steps = [choice(Clause), Home:Body]
    ).

% Guard is Body as far as its last cut.
guard(Body, Guard, Rest) :-
    (   \+ '$has_cut'(Body) -> Guard = true, Rest = Body
    ;   Body = (First, Second)
    ->  (   '$has_cut'(Second)
        ->  Guard = (First, More), guard(Second, More, Rest)
        ;   Rest = (More, Second), guard(First, Guard, More)
        )
    ;   Guard = Body, Rest = true
    ).
