% The protocol, for a game that was written in GDL. library(gdl/plies) is turns.pl or joint.pl.
:- use_module(library(gdl/play), []).
:- use_module(library(gdl/plies), []).

start(State) :- gdl_play:start(State).
turn(State, Role) :- gdl_plies:turn(State, Role).
move(State, Move, Next) :- gdl_plies:move(State, Move, Next).
over(State, Scores) :- gdl_play:over(State, Scores).
goal_reached(State) :- gdl_play:goal_reached(State).
player_view(State, Role, View) :- gdl_play:player_view(State, Role, View).
move_text(_, Move, Text) :- gdl_plies:move_text(Move, Text).
position_text(State, Text) :- gdl_play:position_text(State, Text).
parse_position(Text, State) :- gdl_play:parse_position(Text, State).
