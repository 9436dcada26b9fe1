% SEND + MORE = MONEY, where each letter is a different digit.
% Without label/1, the answer shows what the constraints alone can tell.
%
% ?- money(Digits), label(Digits).
% ?- money(Digits).
:- use_module(library(clpfd)).

money([S,E,N,D,M,O,R,Y]) :-
    [S,E,N,D,M,O,R,Y] ins 0..9,
    all_different([S,E,N,D,M,O,R,Y]),
    S #\= 0,
    M #\= 0,
              1000*S + 100*E + 10*N + D
    +         1000*M + 100*O + 10*R + E
    #= 10000*M + 1000*O + 100*N + 10*E + Y.
