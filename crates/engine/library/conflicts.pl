% Finds which of many demands are to blame when they cannot all be met.
%
% The method is QuickXplain (Junker, 2004). It halves the items, and drops a half whenever the rest
% conflict without it, so a conflict of K among N items takes about 2K log(N/K) tests.
:- module(conflicts, [minimal_conflict/3, minimal_conflict/4]).

:- meta_predicate minimal_conflict(1, +, -), minimal_conflict(1, +, -, +).

%!  minimal_conflict(:Satisfiable, +Items, -Conflict) is semidet.
%!  minimal_conflict(:Satisfiable, +Items, -Conflict, +Options) is semidet.
%
%   Conflict is a sublist of Items that call(Satisfiable, Sublist) fails on, though it would succeed
%   without any one of them. Fails if all the Items are satisfiable. Satisfiable gets its items in
%   their order, keeps no bindings, and must never gain a solution from a further item. Of several
%   conflicts, the one that ends earliest is found. Options are:
%
%     - time_limit(Seconds): keep the items that could not be cleared in this time, so that Conflict
%       still conflicts. If even the test of all the Items takes longer, throw time_limit_exceeded.
%     - minimal(Boolean): `false` if the time limit may have left needless items in Conflict.
%
%       ?- minimal_conflict(maplist(call), [X = 1, Y = 2, Z = 3, X = Z], _Conflict),
%          _Conflict == [X = 1, Z = 3, X = Z].
%          true.
minimal_conflict(Satisfiable, Items, Conflict) :- minimal_conflict(Satisfiable, Items, Conflict, []).

minimal_conflict(Satisfiable, Items, Conflict, Options) :-
    must_be(list, Items),
    must_be(list, Options),
    (   option(time_limit(Seconds), Options)
    ->  get_time(Now),
        Deadline is Now + Seconds,
        \+ call_with_time_limit(Seconds, call(Satisfiable, Items))
    ;   Deadline = none,
        \+ call(Satisfiable, Items)
    ),
    culprits_if_any(Items, [], [], test(Satisfiable, Deadline), Found, true, Minimal),
    Conflict = Found,
    option(minimal(Minimal), Options, Minimal).

% Before, Suspects and After conflict together, and still do with only Culprits for Suspects.
culprits_if_any([], _, _, _, [], Minimal, Minimal).
culprits_if_any([Suspect|Suspects], Before, After, Test, Culprits, Minimal0, Minimal) :-
    append(Before, After, Others),
    verdict(Test, Others, Verdict),
    (   Verdict == conflicting
    ->  Culprits = [], Minimal = Minimal0
    ;   ( Verdict == unknown -> Minimal1 = false ; Minimal1 = Minimal0 ),
        culprits([Suspect|Suspects], Before, After, Test, Culprits, Minimal1, Minimal)
    ).

% The same, where Before and After are known not to be enough.
culprits(Suspects, Before, After, Test, Culprits, Minimal0, Minimal) :-
    (   Suspects = [_]
    ->  Culprits = Suspects, Minimal = Minimal0
    ;   halves(Suspects, Early, Late),
        append(Before, Early, BeforeLate),
        culprits_if_any(Late, BeforeLate, After, Test, LateCulprits, Minimal0, Minimal1),
        append(LateCulprits, After, AfterEarly),
        (   LateCulprits == []
        ->  culprits(Early, Before, After, Test, EarlyCulprits, Minimal1, Minimal)
        ;   culprits_if_any(Early, Before, AfterEarly, Test, EarlyCulprits, Minimal1, Minimal)
        ),
        append(EarlyCulprits, LateCulprits, Culprits)
    ).

halves(List, Early, Late) :-
    length(List, Length),
    Half is Length // 2,
    length(Early, Half),
    append(Early, Late, List).

% A test gets half of the time that is left, so that a hard one does not starve the others.
verdict(test(Satisfiable, Deadline), Items, Verdict) :-
    (   Deadline == none
    ->  outcome(Satisfiable, Items, Verdict)
    ;   get_time(Now),
        Share is (Deadline - Now) / 2,
        catch(call_with_time_limit(Share, outcome(Satisfiable, Items, Verdict)),
              time_limit_exceeded,
              overdue(Now + Share, Verdict))
    ).

outcome(Satisfiable, Items, Verdict) :-
    ( \+ call(Satisfiable, Items) -> Verdict = conflicting ; Verdict = satisfiable ).

% A limit that strikes early is the caller's own. The margin allows for the two clocks' rounding.
overdue(Due, unknown) :-
    get_time(Now),
    ( Now + 0.001 >= Due -> true ; throw(time_limit_exceeded) ).
