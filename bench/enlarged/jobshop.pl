% 6 random jobs on 6 machines.
% Too large for SWI-Prolog.
:- ensure_loaded(model:'../clpfd/jobshop').

main :- findall(Job, job(Job), Jobs), model:run(Jobs).

job([2-21, 3-7, 4-30, 1-20, 5-29, 6-20]).
job([4-16, 5-20, 1-25, 3-21, 2-13, 6-26]).
job([6-11, 2-26, 1-10, 5-13, 4-21, 3-12]).
job([1-16, 6-5, 4-17, 2-14, 3-3, 5-6]).
job([4-10, 5-30, 3-22, 2-25, 1-10, 6-8]).
job([4-26, 3-23, 5-24, 6-23, 1-27, 2-4]).
