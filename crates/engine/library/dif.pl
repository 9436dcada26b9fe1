% Sound disequality. A constraint is a record dif(Decided, Equations), which says that Equations do
% not all hold. Every variable that could still make them hold lists it in its attribute. Binding such
% a variable checks the record again, and hands it on to the variables of the new value.
%
% One equation that does not hold yet is enough, so a check looks only at the first few. It replaces
% them by what is left of them, and so no part of a long term is compared twice. Where there are more,
% a variable that is one side of an equation also lists Equation-Record, and checks that one itself.
:- module(dif, [dif/2]).

%!  dif(@Left, @Right) is semidet.
%
%   Left and Right are different terms. While that is undecided, it stays as a constraint.
%
%       ?- dif(X, knave), member(X, [knight,knave]).
%          X = knight.
dif(Left, Right) :-
    Left \== Right,
    (   var(Left) -> suspend([Left=Right])
    ;   var(Right) -> suspend([Right=Left])
    ;   unifiable(Left, Right, Unifier) -> suspend_all(Unifier)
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

suspend(Equations) :- term_variables(Equations, Variables), watch(Variables, dif(_, Equations)).

suspend_all(Equations) :-
    Record = dif(_, Equations),
    term_variables(Equations, Variables), watch(Variables, Record),
    (   Equations = [_, _, _, _, _|_] -> watch_sides(Equations, Record) ; true ).

watch_sides([], _).
watch_sides([Equation|Equations], Record) :-
    Equation = (Left=Right),
    (   var(Right) -> watch([Left,Right], Equation-Record) ; watch([Left], Equation-Record) ),
    watch_sides(Equations, Record).

watch([], _).
watch([Variable|Variables], Record) :-
    (   get_attr(Variable, dif, Records) -> true ; Records = [] ),
    put_attr(Variable, dif, [Record|Records]),
    watch(Variables, Record).

attr_unify_hook(Records, Value) :-
    term_variables(Value, Heirs),
    recheck(Records, Heirs).

recheck([], _).
recheck([Entry|Records], Heirs) :-
    ( Entry = Own-Record -> true ; Record = Entry ),
    Record = dif(Decided, Equations0),
    (   nonvar(Decided) -> true
    ;   nonvar(Own) -> ( Own = (Left=Right), unifiable(Left, Right, _) -> true ; decide(Record) )
    ;   Equations0 = [Left=Right], atomic(Left), atomic(Right) -> Left \== Right
    ;   Equations0 = [Left=Right], ( var(Left) ; var(Right) ) -> Left \== Right, watch(Heirs, Record)
    ;   simplified(Equations0, Equations)
    ->  Equations \== [], setarg(2, Record, Equations), watch(Heirs, Record)
    ;   decide(Record)
    ),
    recheck(Records, Heirs).

decide(dif(true, Equations)) :- term_variables(Equations, Watchers), release(Watchers).

% Fails if the first few equations cannot hold, and gives [] if all of them do.
simplified([], []).
simplified([Equation|Equations0], Equations) :-
    first_sides(4, [Equation|Equations0], [], Lefts, [], Rights, Rest),
    unifiable(Lefts, Rights, Unifier),
    ( Unifier == [] -> simplified(Rest, Equations) ; append(Unifier, Rest, Equations) ).

% The sides are reversed, as a unifier is, so that the equations keep their order.
first_sides(Count, Equations, Lefts0, Lefts, Rights0, Rights, Rest) :-
    (   Count > 0, Equations = [Left=Right|Later]
    ->  Next is Count - 1, first_sides(Next, Later, [Left|Lefts0], Lefts, [Right|Rights0], Rights, Rest)
    ;   Lefts = Lefts0, Rights = Rights0, Rest = Equations
    ).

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
    (   Records0 = [Entry|Older], ( Entry = _-dif(Decided, _) ; Entry = dif(Decided, _) ), nonvar(Decided)
    -> undecided(Older, Records)
    ;   Records = Records0
    ).

attribute_goals(Variable) --> { get_attr(Variable, dif, Records) }, residuals(Records).

% Marking a record shows it once only; copy_term/3 undoes the mark.
residuals([]) --> [].
residuals([_-_|Older]) --> residuals(Older).
residuals([dif(Decided, Equations)|Older]) -->
    residuals(Older),
    (   { nonvar(Decided) } -> []
    ;   { Equations = [Left=Right], ( var(Left) ; var(Right) ) }
    ->  { Decided = shown }, [dif(Left, Right)]
    ;   { unzipped(Equations, [], Lefts, [], Rights), unifiable(Lefts, Rights, Unifier) }
    ->  { Decided = shown, sides(Unifier, Variables, Values) }, [dif(Variables, Values)]
    ;   []
    ).
