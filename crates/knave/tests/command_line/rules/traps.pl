% Laws that a careless checker would pass, or never finish.
:- use_module(library(clpfd)).
:- dynamic ready/0.
:- assertz(ready), main.

main :- halt(3).
loop :- loop.

law(set_up, true, ready).
law(each_solution_is_a_case, X in 1..9, X #< 5).
law(domains_differ, true, same_answers(X, X in 1..3, X in 7..9)).
law(unbounded, X #> 0, X #> 1).
law(only_search_refutes_it, true, ( [A, B, C] ins 0..1, all_different([A, B, C]) )).
law(swallowed, true, catch(loop, _, true)).
law(filtered, ( between(1, inf, X), X < 5 ), X > 0).
law(never_stated, true, true) :- fail.
law(Name, true, Claim) :- member(Name-Claim, [first-true, second-fail]).
