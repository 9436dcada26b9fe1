% A series of length 150.
% Too large for SWI-Prolog.
:- ensure_loaded(model:'../clpfd/magic_series').

main :- model:run(150).
