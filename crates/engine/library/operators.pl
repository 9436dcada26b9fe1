% Operators that are declared for a while.
:- module(prolog_operator,
          [pop_operators/0, pop_operators/1, push_op/3, push_operators/1, push_operators/2]).

:- meta_predicate push_op(+, +, :), push_operators(:), push_operators(:, -).

:- dynamic pushed/1.

%!  push_operators(:Operators) is det.
%!  push_op(+Priority, +Type, :Name) is det.
%!  pop_operators is semidet.
%
%   push_operators/1 declares a list of op/3 terms, and push_op/3 adds one to the latest such list.
%   pop_operators/0 puts back what that list replaced.
%
%       ?- push_operators([op(700, xfx, beats)]), term_to_atom(Term, 'rock beats scissors'), pop_operators,
%          \+ current_op(_, _, beats).
%          Term = beats(rock, scissors).
push_operators(Operators) :- push_operators(Operators, Undo), asserta(pushed(Undo)).

push_op(Priority, Type, Module:Name) :-
    push_operators(Module:[op(Priority, Type, Name)], Undo),
    ( retract(pushed(Earlier)) -> true ; Earlier = [] ),
    append(Undo, Earlier, All),
    asserta(pushed(All)).

pop_operators :- once(retract(pushed(Undo))), pop_operators(Undo).

%!  push_operators(:Operators, -Undo) is det.
%!  pop_operators(+Undo) is det.
%
%   The same, where the caller keeps what is to be put back.
push_operators(Module:Operators, Undo) :- must_be(list, Operators), foldl(push(Module), Operators, [], Undo).

pop_operators(Undo) :-
    must_be(list, Undo), forall(member(op(Priority, Type, Name), Undo), op(Priority, Type, Name)).

push(Context, Operator, Undo0, Undo) :-
    ( Operator = op(Priority, Type, Qualified) -> true ; type_error(op, Operator) ),
    strip_module(Context:Qualified, Module, Name),
    (   is_list(Name), Name \== []
    ->  findall(op(Priority, Type, Each), member(Each, Name), Operators),
        foldl(push(Module), Operators, Undo0, Undo)
    ;   must_be(atom, Type),
        (   member(Alike, [[fx,fy],[xf,yf],[xfx,xfy,yfx]]), memberchk(Type, Alike),
            current_op(OldPriority, OldType, Module:Name), memberchk(OldType, Alike)
        ->  Undo = [op(OldPriority, OldType, Module:Name)|Undo0]
        ;   Undo = [op(0, Type, Module:Name)|Undo0]
        ),
        op(Priority, Type, Module:Name)
    ).
