square(X-Y) :- between(1, 8, X), between(1, 8, Y).

king_move(X0-Y0, X-Y) :-
    member(DX, [-1, 0, 1]), member(DY, [-1, 0, 1]), DX-DY \== 0-0,
    X is X0 + DX, Y is Y0 + DY,
    X >= 1, X =< 8, Y > 1, Y =< 8.

law(king_moves_are_reversible, (square(A), king_move(A, B)), king_move(B, A)).
law(kings_can_move, square(A), king_move(A, _)).
law(kings_have_one_move, square(A), exactly_one(king_move(A, _))).
law(successors_differ, between(1, inf, N), (M is N + 1, M =\= N)).
law(nothing, square(9-9), true).
law(halves, member(N, [2, 1, 0]), _ is 1 / N).
law(rests, (member(N, [0, 1]), rest(N)), true).
law(columns, square(X-_), same_answers(Y, square(X-Y), between(1, 9, Y))).

rest(0).
rest(1) :- rest(1).
