% Part of clpfd.pl: constraints of a program's own, through the hooks that SWI-Prolog's manual gives.
%
% A propagator is propagator(Constraint, State), and State is bound when it has been killed. A
% variable's attribute lists its propagators, which run when it is bound or the solver narrows it.

:- multifile run_propagator/2.

make_propagator(Constraint, propagator(Constraint, _)).

init_propagator(Variable, Propagator) :-
    ( var(Variable) -> add_propagators(Variable, [Propagator]) ; true ).

trigger_once(Propagator) :- run_propagators([Propagator]).

trigger_prop(Propagator) :- trigger_once(Propagator).

kill(dead).

add_propagators(Variable, Added) :-
    (   get_attr(Variable, clpfd_propagators, Known) -> true ; '$fd_watch'(Variable), Known = [] ),
    append(Added, Known, All),
    put_attr(Variable, clpfd_propagators, All).

run_propagators([]).
run_propagators([propagator(Constraint, State)|Older]) :-
    run_propagators(Older),
    ( var(State) -> run_propagator(Constraint, State) ; true ).

% The engine calls this for a variable whose domain has changed.
narrowed(Variable) :-
    ( get_attr(Variable, clpfd_propagators, Propagators) -> run_propagators(Propagators) ; true ).

clpfd_propagators:attr_unify_hook(Propagators, Value) :-
    ( var(Value) -> add_propagators(Value, Propagators), narrowed(Value) ; run_propagators(Propagators) ).

clpfd_propagators:attribute_goals(Variable, Goals0, Goals) :-
    get_attr(Variable, clpfd_propagators, Propagators),
    foldl(shown_once, Propagators, Goals0, Goals).

% copy_term/3 undoes the mark.
shown_once(propagator(Constraint, State), Goals0, Goals) :-
    ( var(State) -> State = shown, Goals0 = [clpfd:Constraint|Goals] ; Goals0 = Goals ).

% A propagator reads and narrows domains with these. A finite bound is n(Integer).
fd_get(Variable, Set, Propagators) :-
    fd_set(Variable, Set),
    ( get_attr(Variable, clpfd_propagators, Known) -> Propagators = Known ; Propagators = [] ).

fd_get(Variable, Set, Min, Max, Propagators) :-
    var(Variable),
    fd_get(Variable, Set, Propagators),
    fd_inf(Variable, Least), wrapped_bound(Least, Min),
    fd_sup(Variable, Greatest), wrapped_bound(Greatest, Max).

wrapped_bound(Bound, Wrapped) :- ( integer(Bound) -> Wrapped = n(Bound) ; Wrapped = Bound ).

fd_put(Variable, Set, _) :- Variable in_set Set.
