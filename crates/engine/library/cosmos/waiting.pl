% Goals that wait. A variable's attribute lists, newest first, records waiting(Woken, Goal). Binding
% any variable that has a record spends it and calls its goal, which may then wait again.

% Goal is to be called when one of the variables in Term is bound.
wait(Term, Goal) :- '$residue_mark'(_), term_variables(Term, Variables), watch(Variables, waiting(_, Goal)).

% As wait/2, for those of Values that are themselves variables.
wait_for_any(Values, Goal) :- unbound_among(Values, Variables), wait(Variables, Goal).

unbound_among([], []).
unbound_among([Value|Values], Variables0) :-
    (   var(Value) -> Variables0 = [Value|Variables] ; Variables0 = Variables ),
    unbound_among(Values, Variables).

watch([], _).
watch([Variable|Variables], Record) :-
    (   get_attr(Variable, cosmos, Records) -> true ; Records = [] ),
    put_attr(Variable, cosmos, [Record|Records]),
    watch(Variables, Record).

attr_unify_hook(Records, _) :- wake(Records).

wake([]).
wake([waiting(Woken, Goal)|Older]) :-
    wake(Older),
    (   var(Woken) -> Woken = true, call(Goal) ; true ).

attribute_goals(Variable) --> { get_attr(Variable, cosmos, Records) }, unspent(Records).

% copy_term/3 undoes the mark, which keeps a record on two variables from being listed twice.
unspent([]) --> [].
unspent([waiting(Woken, Goal)|Older]) -->
    unspent(Older),
    (   { var(Woken) } -> { Woken = listed }, [cosmos:Goal] ; [] ).

% To be called before an effect, which must not be reached if the goals that wait cannot all hold.
still_possible :- '$still_possible'.

% The answers of Goal that are not refuted by the goals that it leaves waiting.
possibly(Goal) :- '$residue_mark'(Mark), call(Goal), '$possible_since'(Mark).

possibly(Goal, Item) :- '$residue_mark'(Mark), call(Goal, Item), '$possible_since'(Mark).

% The same, for where those goals will be forgotten. It is an error if they cannot be settled.
surely(Goal) :- '$residue_mark'(Mark), call(Goal), '$settled_since'(Mark).

is_incomplete(Value) :- unknowns(Value, Variables, []), Variables \== [].

% Variables has those of Value, not counting any inside a relation, and then Rest.
unknowns(Value, Variables, Rest) :-
    (   ground(Value) -> Variables = Rest
    ;   need_finite(Value), unknowns_among([Value], Variables, Rest)
    ).

unknowns_among([], Rest, Rest).
unknowns_among([Value|Values], Variables, Rest) :-
    (   var(Value) -> Variables = [Value|More], unknowns_among(Values, More, Rest)
    ;   compound(Value), Value \= '$rel'(_, _, _)
    ->  compound_name_arguments(Value, _, Parts), append(Parts, Values, Left),
        unknowns_among(Left, Variables, Rest)
    ;   unknowns_among(Values, Variables, Rest)
    ).
