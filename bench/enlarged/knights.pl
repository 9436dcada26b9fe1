% A board of 50 by 50.
% Too large for SWI-Prolog.
:- ensure_loaded(model:'../clpfd/knights').

main :- model:run(50, 50).
