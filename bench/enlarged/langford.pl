% 11 pairs.
% Too large for SWI-Prolog.
:- ensure_loaded(model:'../clpfd/langford').

main :- model:run(11).
