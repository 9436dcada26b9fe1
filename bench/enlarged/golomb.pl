% A ruler with 11 marks.
% Too large for SWI-Prolog.
:- ensure_loaded(model:'../clpfd/golomb').

main :- model:run(11).
