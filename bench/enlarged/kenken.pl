% Random cages on a square of 10 by 10.
% Too large for SWI-Prolog.
:- ensure_loaded(model:'../clpfd/kenken').

main :-
    findall(cage(Kind, Goal, Places), cage(Kind, Goal, Places), Cages),
    model:run(10, Cages).

cage(sum, 11, [1,2,11]).
cage(product, 72, [3,12,13]).
cage(sum, 15, [4,5,14]).
cage(sum, 22, [6,7,16,17]).
cage(sum, 18, [8,9,18]).
cage(product, 480, [10,20,30]).
cage(product, 120, [15,24,25]).
cage(sum, 17, [19,29,39]).
cage(product, 16, [21,22]).
cage(product, 6, [23,33]).
cage(sum, 19, [26,36,37]).
cage(product, 63, [27,28]).
cage(product, 28, [31,32]).
cage(sum, 20, [34,35,44,45]).
cage(product, 40, [38,47,48]).
cage(sum, 17, [40,50,60,70]).
cage(product, 24, [41,42,51]).
cage(sum, 12, [43,53]).
cage(sum, 29, [46,56,57,58]).
cage(product, 24, [49,59,69]).
cage(sum, 9, [52,62]).
cage(product, 240, [54,55,65]).
cage(sum, 26, [61,71,72]).
cage(sum, 10, [63,73]).
cage(product, 20, [64,74]).
cage(sum, 16, [66,67,76,77]).
cage(sum, 19, [68,78,79,88]).
cage(sum, 6, [75,85]).
cage(product, 84, [80,90,100]).
cage(product, 540, [81,91,92]).
cage(sum, 19, [82,83,84]).
cage(product, 210, [86,87,97]).
cage(product, 56, [89,99]).
cage(sum, 20, [93,94,95,96]).
cage(sum, 3, [98]).
