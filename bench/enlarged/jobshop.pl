% 6 random jobs on 6 machines.
% Too large for SWI-Prolog.
:- ensure_loaded(model:'../clpfd/jobshop').

main :- findall(Job, job(Job), Jobs), model:run(Jobs).

job([5-38, 1-15, 3-38, 4-15, 2-28, 6-34]).
job([5-32, 3-24, 4-20, 2-40, 1-30, 6-42]).
job([1-38, 4-44, 2-6, 5-36, 6-44, 3-18]).
job([3-42, 5-8, 4-14, 6-8, 1-34, 2-16]).
job([2-39, 6-4, 4-27, 5-20, 1-9, 3-21]).
job([3-32, 6-32, 2-21, 4-22, 5-15, 1-45]).
