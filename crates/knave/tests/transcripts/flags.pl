% Prolog flags.

?- current_prolog_flag(bounded, X).
   X = false, det.
?- current_prolog_flag(max_arity, X).
   X = unbounded.
?- findall(_X, (current_prolog_flag(_Flag, _X), _Flag == unknown), Xs).
   Xs = [error].
?- current_prolog_flag(no_such_flag, _).
   false.
?- current_prolog_flag(1, _).
   type_error(atom,1).
?- current_prolog_flag(debug, off).
   true.
?- set_prolog_flag(bounded, true).
   permission_error(modify,flag,bounded).
?- set_prolog_flag(_, a).
   instantiation_error.
?- set_prolog_flag(1, a).
   type_error(atom,1).
?- set_prolog_flag(unknown, foo).
   domain_error(unknown,foo).
?- set_prolog_flag(double_quotes, foo).
   domain_error(double_quotes,foo).
?- set_prolog_flag(gc, foo).
   type_error(bool,foo).
?- set_prolog_flag(gc, _).
   instantiation_error.
?- set_prolog_flag(gc, on), current_prolog_flag(gc, X).
   X = true.

% A new flag keeps the type of its first value.
?- set_prolog_flag(depth, 1), current_prolog_flag(depth, X).
   X = 1.
?- set_prolog_flag(depth, a).
   type_error(integer,a).
?- create_prolog_flag(depth, 2, [keep(true)]), current_prolog_flag(depth, X).
   X = 1.
?- create_prolog_flag(shape, f(x), []), set_prolog_flag(shape, 1), current_prolog_flag(shape, X).
   X = 1.
?- create_prolog_flag(fixed, a, [access(read_only)]), set_prolog_flag(fixed, b).
   permission_error(modify,flag,fixed).
?- create_prolog_flag(switch, a, [type(boolean)]).
   type_error(bool,a).

% Flags that change what the machine does.
with_flag(Flag, Value, Goal) :- current_prolog_flag(Flag, Old), setup_call_cleanup(set_prolog_flag(Flag, Value), once(Goal), set_prolog_flag(Flag, Old)).

?- with_flag(lenient:unknown, warning, current_prolog_flag(lenient:unknown, X)).
   X = warning.
?- with_flag(prefer_rationals, true, X is 1/3).
   X = 1r3.
?- with_flag(lenient:unknown, fail, lenient:no_such_predicate).
   false.
?- with_flag(double_quotes, codes, term_to_atom(T, '"a"')).
   T = [97].
?- catch(with_flag(stack_limit, 4000000, ( numlist(1, 2000000, _L), length(_L, _) )), error(resource_error(_), _), Caught = true).
   Caught = true.
?- set_prolog_stack(foo, min_free(1)).
   existence_error(stack,foo).

% A flag that would change answers is obeyed or refused.
?- set_prolog_flag(max_rational_size, 24).
   permission_error(modify,flag,max_rational_size).
?- create_prolog_flag(max_answers_for_subgoal, 1, []).
   permission_error(modify,flag,max_answers_for_subgoal).
?- set_prolog_flag(max_rational_size, infinite), current_prolog_flag(max_rational_size, _).
   false.
?- set_prolog_flag(protect_static_code, true).
   permission_error(modify,flag,protect_static_code).
?- set_prolog_flag(autoload, sometimes).
   domain_error(autoload,sometimes).
?- with_flag(autoload, false, strict:sum_list([1], _)).
   existence_error(procedure,strict:sum_list/2).
?- with_flag(autoload, user, strict:max_list([1], _)).
   existence_error(procedure,strict:max_list/2).
?- with_flag(autoload, explicit, ( strict:use_module(library(aggregate)), strict:aggregate_all(max(_X), between(1, 3, _X), Max), strict:bagof(_Y, _Y = 1, Ys) )).
   Max = 3, Ys = [1].
