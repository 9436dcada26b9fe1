% The moves that fit what a player saw. Most do not, and so are never taken out of the engine.
% It only notices that the rules are faulty; the caller finds out how.
:- module(game_outcomes, []).

% outcomes(+State, +Player, +Sight, +Only, -Count, -Moves, -Nexts, -Odds): State has Count moves, and
% Moves fit Sight. That is sight(Own, View), where Own lists the move if the player made it. Only is
% [] or lists the one move to consider.
outcomes(State, Player, sight(Own, View), Only, Count, Moves, Nexts, Odds) :-
    '$residue_mark'(Mark),
    once(( user:turn(State, Mover), '$settled_since'(Mark) )),
    (   ( Mover == Player -> Own = [_] ; Own == [] )
    ->  ( Mover == chance, current_predicate(user:weight/3) -> Law = weighted ; Law = even ),
        ( Own == [] -> Wanted = Only ; Wanted = Own ),
        findall(Weight-Kept,
                % move/3 is never called with its move bound, since the protocol does not allow that.
                (   limit(100001, ( user:move(State, Move, Next), '$settled_since'(Mark) )),
                    weight(Law, State, Move, Weight),
                    (   Weight > 0, ( Wanted == [] -> true ; Wanted == [Move] ),
                        shows(Next, Player, View, Mark)
                    ->  Kept = Move-Next
                    ;   Kept = none
                    )
                ),
                Pairs),
        totals(Pairs, 0, Count, 0, Total),
        between(1, 100000, Count),
        kept(Pairs, Total, Moves, Nexts, Odds)
    ;   Count = 0, Moves = [], Nexts = [], Odds = []
    ).

weight(even, _, _, 1).
weight(weighted, State, Move, Weight) :-
    ( user:weight(State, Move, Odds) -> Weight is Odds ; Weight = 1 ),
    ( Weight >= 0 -> true ; throw(faulty_rules) ).

% The game went on after all that a player has seen.
shows(State, Player, View, Mark) :-
    ( user:player_view(State, Player, Shown), '$settled_since'(Mark) -> true ; throw(faulty_rules) ),
    Shown == View,
    ( ground(State) -> true ; throw(faulty_rules) ),
    \+ ( user:over(State, _), '$settled_since'(Mark) ),
    \+ ( current_predicate(user:draw_rule/2), user:draw_rule(State, _), '$settled_since'(Mark) ).

totals([], Count, Count, Total, Total).
totals([Weight-_|Pairs], Count0, Count, Total0, Total) :-
    Count1 is Count0 + 1,
    Total1 is Total0 + Weight,
    totals(Pairs, Count1, Count, Total1, Total).

kept([], _, [], [], []).
kept([Weight-Kept|Pairs], Total, Moves0, Nexts0, Odds0) :-
    (   Kept = Move-Next
    ->  Share is Weight / float(Total),
        Moves0 = [Move|Moves], Nexts0 = [Next|Nexts], Odds0 = [Share|Odds],
        kept(Pairs, Total, Moves, Nexts, Odds)
    ;   kept(Pairs, Total, Moves0, Nexts0, Odds0)
    ).
