% Compiles the rules for `next`. Most of a state is carried over by frame rules, which say that a
% fluent stays if it is true now and some condition holds. Those become a filter on the fluent's
% list, which keeps its order. The few fluents that the other rules add are merged into it.
%
% shared(+Context, -Shared) does once for a state what does not depend on the moves, and
% successor(+MoveContext, +Shared, -State) does the rest.
:- module(gdl_successor, [define_successor/0, is_frame/3]).

:- use_module(library(gdl/emit)).
:- use_module(library(gdl/plan)).
:- use_module(library(gdl/relations)).

is_frame(Fluent, Body, Conditions) :-
    select(true(Same), Body, Conditions), Same == Fluent, !.

define_successor :-
    findall(Index-Rules, slot_rules(Index, Rules), Slots),
    define_additions(1, Slots, Context, Fixed, FindFixed),
    define_additions(2, Slots, Inner, Added, FindAdded),
    foldl(shared_goal(Context), Slots, Commons, Sharing, Fixed, _),
    pairs_keys_values(Parts, Slots, Commons),
    foldl(list_goal(Inner, Outer), Parts, Lists, Making, Added, _),
    Shared =.. [shared|Commons], State =.. [state|Lists],
    comma_list(Share, [FindFixed|Sharing]), comma_list(Make, [arg(2, Inner, Outer), FindAdded|Making]),
    define(shared(_, _), add_clause((shared(Context, Shared) :- Share))),
    define(successor(_, _, _), add_clause((successor(Inner, Shared, Next) :- Make, Next = State))).

% Each rule is `whole`, frame(Fluent, Conditions) or adds(Level, Fluent, Body).
slot_rules(Index, Rules) :-
    slot(Index, Template),
    findall(Level-(Template-Body), ( rule(next(Template), Body, _), body_level(Body, Level) ), Found),
    ( member(2-(Fluent-Body), Found), is_frame(Fluent, Body, _) -> Filters = true ; Filters = false ),
    maplist(classified(Template, Filters), Found, Rules0),
    (   memberchk(whole, Rules0) -> exclude(subsumes_term(frame(_, _)), Rules0, Rules) ; Rules = Rules0 ).

classified(Template, Filters, Level0-(Fluent-Body), Rule) :-
    (   is_frame(Fluent, Body, []), Fluent =@= Template -> Rule = whole
    ;   is_frame(Fluent, Body, Conditions),
        ( Level0 == 2 ; Filters == true, \+ within(Conditions, holds(_)), \+ within(Conditions, true(_)) )
    ->  Rule = frame(Fluent, Conditions)
    ;   Level is max(1, Level0), Rule = adds(Level, Fluent, Body)
    ).

% Goal finds, as one sorted list, what the rules of a level add to all slots.
define_additions(Level, Slots, Context, Fluents, Goal) :-
    findall(Fluent-Body, ( member(_-Rules, Slots), member(adds(Level, Fluent, Body), Rules) ), Pairs),
    predicate_name(adds(Level), Name), Call =.. [Name, Context, Each],
    ( Pairs == [] -> Goal = ( Fluents = [] ) ; Goal = ( findall(Each, Call, Found), sort(Found, Fluents) ) ),
    define(Call, forall(member(Fluent-Body, Pairs),
                        (   ordered(Body, []-none, Steps, _),
                            body_goal(Steps, Level-Own, Fluent-[], 1.5, Proof),
                            Head =.. [Name, Own, Fluent], add_clause((Head :- Proof)) ))).

shared_goal(Context, Index-Rules, Common, Goal, Fixed0, Fixed) :-
    Place is Index + 1,
    ( memberchk(whole, Rules) -> Fetch = arg(Place, Context, Old) ; Fetch = ( Old = [] ) ),
    merge_goal(1, Index-Rules, Old, Common, Merge, Fixed0, Fixed),
    Goal = ( Fetch, Merge ).

list_goal(Inner, Outer, (Index-Rules)-Common, List, ( Keep, Merge ), Added0, Added) :-
    include(subsumes_term(frame(_, _)), Rules, Frames),
    (   Frames == [] -> Keep = true, Kept = Common
    ;   Place is Index + 1, filter_goal(Index, Frames, Inner, Old, Filtered, Filter),
        (   memberchk(adds(1, _, _), Rules) -> Join = merge(Common, Filtered, Kept), define_merge(Join, _)
        ;   Join = true, Kept = Filtered
        ),
        Keep = ( arg(Place, Outer, Old), Filter, Join )
    ),
    merge_goal(2, Index-Rules, Kept, List, Merge, Added0, Added).

% The slots are in the standard order of terms, so each takes its additions from the front.
merge_goal(Level, Index-Rules, Old, New, Goal, Added0, Added) :-
    (   memberchk(adds(Level, _, _), Rules)
    ->  predicate_name(merge(Index), Name), Goal =.. [Name, Added0, Old, New, Added],
        slot(Index, Template), define_merge(Goal, Template)
    ;   Goal = true, New = Old, Added = Added0
    ).

define_merge(Goal, Template) :-
    Goal =.. [Name, _, _, _|Extra], same_length(Extra, Left),
    Head =.. [Name, Added, Old, New|Left], Again =.. [Name, Others, Later, Tail|Left],
    ( Left = [Rest] -> Finish = ( Rest = Added ) ; Finish = true ),
    define(Goal, add_clause((Head :- (   Added = [Fluent|Others], Fluent = Template
                                     ->  gdl_successor:insert(Old, Fluent, New, Tail, Later), Again
                                     ;   New = Old, Finish
                                     )))).

% insert(+Old, +Fluent, -New, -Tail, -Later): New is the part of Old before Fluent, then Fluent, and
% then Tail. Later is the part after it.
insert([], Fluent, [Fluent|Tail], Tail, []).
insert([First|Rest], Fluent, New, Tail, Later) :-
    compare(Order, First, Fluent),
    (   Order == (<) -> New = [First|More], insert(Rest, Fluent, More, Tail, Later)
    ;   Order == (=) -> New = [Fluent|Tail], Later = Rest
    ;   New = [Fluent|Tail], Later = [First|Rest]
    ).

% Most frame rules are for one kind of move. So the moves are first matched, to make a list of the
% rules that apply, and only those are tried on each fluent.
filter_goal(Index, Frames, Inner, Old, Kept, ( Select, Filter )) :-
    predicate_name(keeps(Index), Keeps), predicate_name(filter(Index), Name),
    Test =.. [Keeps, Rule, Fluent, Context],
    define(Test, forall(nth1(Number, Frames, Frame), define_frame(Keeps, Index, Number, Frame))),
    findall(Guard, ( nth1(Number, Frames, Frame), guard(Number, Frame, Guard) ), Guards),
    foldl(guard_goal(Inner), Guards, Goals, Active, []), comma_list(Select, [true|Goals]),
    Filter =.. [Name, Old, Active, Inner, Kept],
    Done =.. [Name, [], _, _, []],
    Step =.. [Name, [Fluent|Fluents], Rules, Context, Kept0], Again =.. [Name, Fluents, Rules, Context, Kept1],
    predicate_name(any(Index), Some), Any =.. [Some, Rules, Fluent, Context],
    First =.. [Some, [Rule|Others], Fluent, Context], Other =.. [Some, Others, Fluent, Context],
    define(Any, add_clause((First :- ( Test -> true ; Other )))),
    define(Filter, ( add_clause(Done),
                     add_clause((Step :- ( Any -> Kept0 = [Fluent|Kept1] ; Kept0 = Kept1 ), Again)) )).

% The term for a rule that applies holds what it has learnt from the move.
frame_parts(Number, frame(Fluent, Conditions), Move, Rule, Fluent, Rest) :-
    ( Move = does(_, _), selectchk(Move, Conditions, Rest) -> true ; Move = none, Rest = Conditions ),
    term_variables(Move, Variables), predicate_name(rule(Number), Name), Rule =.. [Name|Variables].

guard(Number, Frame, Guard) :-
    frame_parts(Number, Frame, Move, Rule, _, _),
    ( Move = does(Role, Made) -> seat(Index, Role), Guard = if(Index, Made, Rule) ; Guard = always(Rule) ).

guard_goal(_, always(Rule), Rules0 = [Rule|Rules], Rules0, Rules).
guard_goal(Inner, if(Index, Move, Rule), Goal, Rules0, Rules) :-
    Place is Index + 2,
    Goal = ( arg(Place, Inner, Made), ( Made = Move -> Rules0 = [Rule|Rules] ; Rules0 = Rules ) ).

define_frame(Keeps, Index, Number, Frame) :-
    frame_parts(Number, Frame, _, Rule, Fluent, Conditions),
    slot(Index, Template), fluent_count(Template, Count),
    ordered(Conditions, [Rule, Fluent]-none, Steps, _),
    body_goal(Steps, 2-Context, []-[Rule, Fluent], Count, Proof),
    Head =.. [Keeps, Rule, Fluent, Context], add_clause((Head :- Proof)).
