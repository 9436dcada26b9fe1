:- ensure_loaded(library(tictactoe)).
