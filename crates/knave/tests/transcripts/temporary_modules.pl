loaded(Module, Text) :-
    setup_call_cleanup(open_string(Text, In), load_files(Module:Module, [stream(In)]), close(In)).

?- in_temporary_module(_M, loaded(_M, ":- op(700, xfx, beats). :- table (beats)/2. rock beats scissors."),
                       call(beats(rock, X))).
   X = scissors, det.
% The name is used again, and nothing is left of its last use.
?- in_temporary_module(_M, true, ( \+ current_op(_, _, _M:beats), call(beats(_, _)) )).
   existence_error(procedure, _).
?- in_temporary_module(_M, assertz(n(1)), in_temporary_module(_N, assertz(_N:n(2)), true)), _M \== _N.
   true.
?- in_temporary_module(scratch, true, ( current_temporary_module(M), member(X, [1,2]) )).
   M = scratch, X = 1
;  M = scratch, X = 2.
?- catch(in_temporary_module(scratch, true, throw(oops)), oops, true), current_module(scratch).
   false.
?- in_temporary_module(user, true, true).
   permission_error(module_property, class, temporary).
