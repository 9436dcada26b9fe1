% Attributes and constraints as goals.
:- module('$residuals', ['$attach'/2, '$detach'/2, '$revive'/3, call_residue_vars/2, copy_term/3]).

:- meta_predicate call_residue_vars(0, -).

%!  call_residue_vars(:Goal, -Variables) is nondet.
%
%   Calls Goal. Variables are those that it gave attributes or constraints, and left unbound.
%
%       ?- call_residue_vars(( freeze(_A, true), freeze(B, true), B = 1 ), _Left), length(_Left, N).
%          N = 1.
call_residue_vars(Goal, Variables) :-
    '$enter_residue'(Outer),
    call(Goal),
    '$leave_residue'(Outer, Left),
    sort(Left, Variables).

%!  copy_term(+Term, -Copy, -Goals) is det.
%
%   Copy is a copy of Term with plain variables, and Goals would give them back their attributes
%   and constraints. A module says what those are with `attribute_goals//1`.
%
%       ?- put_attr(_X, colour, red), copy_term(_X, Copy, Goals), del_attr(_X, colour).
%          Goals = [put_attr(Copy, colour, red)].
copy_term(Term, Copy, Goals) :-
    term_attvars(Term, Variables),
    (   Variables == []
    ->  Goals = [], copy_term(Term, Copy)
    ;   findall(Plain,
                ( '$constraint_goals'(Variables, Constraints),
                  variable_goals(Variables, All, Constraints),
                  copy_term_nat(Term-All, Plain) ),
                [Copy-Goals])
    ).

% A detached term has its attributes and constraints as goals, so it can be asserted.
'$detach'(Term, Detached) :-
    (   '$has_attributes'(Term)
    ->  term_attvars(Term, Variables),
        convlist(putting_back, Variables, Puts),
        '$restoring_goal'(Variables, Post),
        append(Puts, [Post], Goals),
        copy_term_nat(constrained(Term, Goals), Detached)
    ;   Detached = plain(Term)
    ).

putting_back(Variable, put_attrs(Variable, Attributes)) :-
    '$hooked_attributes'(Variable, Attributes), Attributes \== [].

'$attach'(plain(Term), Term).
'$attach'(constrained(Copy, Goals), Term) :- maplist(user:call, Goals), Term = Copy.

% Gives Variables back the constraints that they were stored with, unless that has been done.
'$revive'(IsRevived, Variables, Goal) :-
    (   nonvar(IsRevived) -> true
    ;   IsRevived = true, call(user:Goal), maplist(awake, Variables)
    ).

awake(Variable) :- del_attr(Variable, '$deferred').

variable_goals([], Goals, Goals).
variable_goals([Variable|Variables], Goals0, Goals) :-
    '$hooked_attributes'(Variable, Attributes),
    module_goals(Attributes, Variable, Goals0, Goals1),
    variable_goals(Variables, Goals1, Goals).

module_goals([], _, Goals, Goals).
module_goals(att(Module, Value, More), Variable, Goals0, Goals) :-
    (   \+ get_attr(Variable, Module, _)
    ->  Goals0 = Goals1
    ;   current_predicate(Module:attribute_goals/3),
        call(Module:attribute_goals, Variable, Goals0, Goals1)
    ->  true
    ;   Goals0 = [put_attr(Variable, Module, Value)|Goals1]
    ),
    module_goals(More, Variable, Goals1, Goals).
