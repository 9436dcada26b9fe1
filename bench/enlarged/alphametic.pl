% A word sum in base 12.
% Too large for SWI-Prolog.
:- ensure_loaded(model:'../clpfd/alphametic').

main :- words(Words), model:run(12, Words, triplets).

words([eastern, entries, insert, lantern, parrot, pointer, strain, stripe, tension]).
