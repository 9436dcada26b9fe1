% The module that a transparent predicate and a meta-argument see.
:- module_transparent away:context/1.
:- meta_predicate away:qualified(:, -).

away:context(Module) :- context_module(Module).
away:qualified(Term, Term).

?- away:context(Module).
   Module = away.
?- @(away:context(Module), there).
   Module = there.
?- @(( away:qualified(x, Term), member(N, [1,2]), ! ), there).
   Term = there:x, N = 1.
?- away:qualified(a:b:c, Term).
   Term = b:c.

?- catch(( setup_call_catcher_cleanup(true, member(_, [1,2]), Why, print(Why)), throw(x) ), x, true).
   outputs("external_exception(x)").
?- catch(setup_call_catcher_cleanup(true, ( member(_, [1,2]), throw(x) ), Why, print(Why)), x, true).
   outputs("exception(x)").
