% Runs a generated program's queries, and keeps out of its output all that Prolog leaves open: the
% order of variables, of a table's answers and of errors in one expression, and when a choice point
% goes.
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(clpfd)).
:- use_module(library(dif)).
:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- use_module(library(when)).

:- meta_predicate if_finite(0), if_ground(0), in_order(0), tidily(0).

run(Module) :-
    flag(cleanups_due, _, 0),
    nb_setval(kept, 0),
    forall(Module:query(Answer, Goal), ask(Module, Answer, Goal)),
    flag(cleanups_due, Due, Due),
    show(cleanups_due(Due)),
    forall(Module:stored(Key, Value), show(stored(Key, Value))).

ask(Module, Answer, Goal) :-
    show(?-(Goal)),
    b_setval(trailed, 0),
    catch(forall(limit(12, Module:Goal), show(Answer)), Ball, ( caught(Ball, Name), show(Name) )).

caught(error(Formal, _), Name) :- !, functor(Formal, Kind, _), error_class(Kind, Name).
caught(Ball, Ball).

error_class(Kind, Class) :-
    (   memberchk(Kind, [instantiation_error, type_error, evaluation_error])
    ->  Class = bad_argument
    ;   Class = Kind
    ).

show(Term) :-
    (   acyclic_term(Term)
    ->  copy_term_nat(Term, Copy),
        numbervars(Copy, 0, _),
        write_term(Copy, [quoted(true), numbervars(true), ignore_ops(true), max_depth(20)])
    ;   write(cyclic)
    ),
    nl.

if_finite(Goal) :- ( acyclic_term(Goal) -> call(Goal) ; true ).

if_ground(Goal) :- ( ground(Goal) -> if_finite(Goal) ; true ).

in_order(Goal) :-
    acyclic_term(Goal),
    copy_term_nat(Goal, Copy),
    findall(Copy, Copy, Answers),
    msort(Answers, Sorted),
    member(Goal, Sorted).

tidily(Goal) :-
    setup_call_cleanup(flag(cleanups_due, Before, Before + 1),
                       Goal,
                       flag(cleanups_due, After, After - 1)).

% List is Term if that is a short list, and otherwise holds it.
as_list(Term, List) :-
    (   is_list(Term), length(Term, Length), Length < 8 -> List = Term ; List = [Term, 1] ).

small(1).
small(2).

anything(_).
