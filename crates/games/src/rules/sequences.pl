% The last few plies of a count, where states are too many to be worth taking out of the engine.
% It only notices that the rules are faulty; the caller finds out how.
:- module(game_sequences, []).

count(State, Depth, Count) :-
    aggregate_all(count, sequence(State, Depth), Count).

sequence(State, Depth) :-
    \+ user:over(State, _),
    (   user:move(State, Move, Next) *-> true ; throw(faulty_rules) ),
    (   ground(Move), ground(Next) -> true ; throw(faulty_rules) ),
    (   Depth =:= 1
    ->  true
    ;   Rest is Depth - 1,
        sequence(Next, Rest)
    ).
