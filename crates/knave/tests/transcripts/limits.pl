% Clocks, limits on a goal, and the environment.

spin :- spin.

?- statistics(cputime, _T), float(_T).
   true.
?- statistics(runtime, [_Total,_Since]), integer(_Total), _Since =< _Total.
   true.
?- statistics(inferences, _Before), numlist(1, 1000, _), statistics(inferences, _After), _After - _Before >= 1000.
   true.
?- statistics(foo, _).
   domain_error(statistics_key,foo).
?- get_time(_Before), sleep(0.02), get_time(_After), _After - _Before > 0.015.
   true.
?- sleep(a).
   type_error(float,a).

?- call_with_inference_limit(member(X, [1,2]), 1000, Result).
   X = 1, Result = true
;  X = 2, Result = !.
?- call_with_inference_limit(fail, 1000, _).
   false.
?- call_with_inference_limit(spin, 1000, Result).
   Result = inference_limit_exceeded.
?- call_with_inference_limit(throw(up), 1000, _).
   throws(up).
% When both limits are passed at once, only the time limit's ball may come out.
?- use_module(library(clpfd), []),
   forall(between(100, 123, _Limit),
          catch(call_with_time_limit(0.002,
                    call_with_inference_limit(( 7**60000 > 0, clpfd:in(_X, '..'(1, 3)), between(5, inf, _X) ),
                                              _Limit, _)),
                time_limit_exceeded, true)).
   true.
?- call_with_inference_limit(true, 100, Result), numlist(1, 5000, _).
   Result = !.
?- call_with_inference_limit(call_with_inference_limit(spin, 100, Inner), 100000, Outer).
   Inner = inference_limit_exceeded, Outer = !.

?- setenv('KNAVE_TEST', é), getenv('KNAVE_TEST', X).
   X = é.
?- shell('test "$KNAVE_TEST" = é').
   true.
?- unsetenv('KNAVE_TEST'), getenv('KNAVE_TEST', _).
   false.
?- shell('exit 3', Status).
   Status = 3.
?- shell('exit 3').
   false.

% Each of swipl's keys has a value, and the counts follow the program.
?- forall(member(_Key, [ agc,agc_gained,agc_time,atom_space,c_stack,cgc,cgc_gained,cgc_time,codes,
                         engines,engines_created,functors,functor_space,gctime,global,global_shifts,
                         heapused,local,local_shifts,modules,predicates,shift_time,table_space_used,
                         thread_cputime,threads,threads_created,threads_peak,trail,trail_shifts,
                         warnings ]),
          ( statistics(_Key, _Value), _Value >= 0 )).
   true.
?- statistics(program, [_,_]), statistics(stack_shifts, [_,_,_]),
   statistics(atom_garbage_collection, [_,_,_]), statistics(clause_garbage_collection, [_,_,_]).
   true.

:- dynamic counted_fact/1.
:- table tabled_fact/1.
tabled_fact(N) :- between(1, 100, N).
growth(Key, Goal, Growth) :- statistics(Key, Before), Goal, statistics(Key, After), Growth is After - Before.

?- growth(clauses, assertz(counted_fact(1)), Growth).
   Growth = 1.
?- growth(table_space_used, \+ \+ tabled_fact(_), _Growth), _Growth > 0.
   true.
