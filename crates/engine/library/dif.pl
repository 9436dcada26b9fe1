% Sound disequality. A constraint is a record dif(Decided, Left, Right), and every variable that
% could still make the sides equal lists it in its attribute. Binding such a variable checks
% the record again, and hands it on to the variables of the new value.
:- module(dif, [dif/2]).

%!  dif(@Left, @Right) is semidet.
%
%   Left and Right are different terms. While that is undecided, it stays as a constraint.
%
%       ?- dif(X, knave), member(X, [knight,knave]).
%          X = knight.
dif(Left, Right) :-
    Left \== Right,
    (   var(Left) -> suspend(Left, Right)
    ;   var(Right) -> suspend(Right, Left)
    ;   unifiable(Left, Right, Unifier)
    ->  sides(Unifier, Variables, Values), suspend(Variables, Values)
    ;   true
    ).

% Two terms that are equal just when all the equations of a unifier hold.
sides(Unifier, Left, Right) :-
    (   Unifier = [Left=Right] -> true
    ;   unzipped(Unifier, [], Variables, [], Values),
        Left =.. [f|Variables],
        Right =.. [f|Values]
    ).

unzipped([], Variables, Variables, Values, Values).
unzipped([Variable=Value|Unifier], Variables0, Variables, Values0, Values) :-
    unzipped(Unifier, [Variable|Variables0], Variables, [Value|Values0], Values).

suspend(Left, Right) :-
    term_variables(Left-Right, Variables),
    watch(Variables, dif(_, Left, Right)).

watch([], _).
watch([Variable|Variables], Record) :-
    (   get_attr(Variable, dif, Records) -> true ; Records = [] ),
    put_attr(Variable, dif, [Record|Records]),
    watch(Variables, Record).

attr_unify_hook(Records, Value) :-
    term_variables(Value, Heirs),
    recheck(Records, Heirs).

recheck([], _).
recheck([Record|Records], Heirs) :-
    Record = dif(Decided, Left, Right),
    (   nonvar(Decided) -> true
    ;   atomic(Left), atomic(Right) -> Left \== Right
    ;   ?=(Left, Right)
    ->  Left \== Right,
        Decided = true,
        term_variables(Left-Right, Watchers),
        release(Watchers)
    ;   watch(Heirs, Record)
    ),
    recheck(Records, Heirs).

% Only the newest records are looked at, so that a release costs little. The rest wait, harmless.
release([]).
release([Variable|Variables]) :-
    (   get_attr(Variable, dif, Records0)
    ->  undecided(Records0, Records),
        (   Records == [] -> del_attr(Variable, dif) ; put_attr(Variable, dif, Records) )
    ;   true
    ),
    release(Variables).

undecided(Records0, Records) :-
    (   Records0 = [dif(Decided, _, _)|Older], nonvar(Decided) -> undecided(Older, Records)
    ;   Records = Records0
    ).

attribute_goals(Variable) --> { get_attr(Variable, dif, Records) }, residuals(Records).

% Marking a record shows it once only; copy_term/3 undoes the mark.
residuals([]) --> [].
residuals([dif(Decided, Left, Right)|Older]) -->
    residuals(Older),
    (   { nonvar(Decided) } -> []
    ;   { var(Left) ; var(Right) } -> { Decided = shown }, [dif(Left, Right)]
    ;   { unifiable(Left, Right, Unifier) }
    ->  { Decided = shown, sides(Unifier, Variables, Values) }, [dif(Variables, Values)]
    ;   []
    ).
