% Squares of order 5.
% Too large for SWI-Prolog.
:- ensure_loaded(model:'../clpfd/magic_square').

main :- model:run(5, [1,22,13,24,5,7]).
