% 13 queens.
% Too large for SWI-Prolog.
:- ensure_loaded(model:'../clpfd/queens').

main :- model:run(13).
