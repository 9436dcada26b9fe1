% The last few plies of a count, where states are too many to be worth taking out of the engine.
% It only notices that the rules are faulty; the caller finds out how.
:- module(game_sequences, []).
:- use_module(library(aggregate)).

count(State, Depth, Count) :-
    '$residue_mark'(Mark),
    aggregate_all(count, sequence(State, Depth, Mark), Count).

sequence(State, Depth, Mark) :-
    \+ ( user:over(State, _), '$settled_since'(Mark) ),
    (   user:move(State, Move, Next), '$settled_since'(Mark) *-> true ; throw(faulty_rules) ),
    (   ground(Move), ground(Next) -> true ; throw(faulty_rules) ),
    (   Depth =:= 1
    ->  true
    ;   Rest is Depth - 1,
        sequence(Next, Rest, Mark)
    ).
