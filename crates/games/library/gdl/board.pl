% The rest of the protocol, for a game in GDL that has a grid.

board(Columns, Rows, Style) :- gdl_grid:board(Columns, Rows, Style).
cell(State, Place, Piece) :- gdl_grid:cell(State, Place, Piece).
state_caption(State, Text) :- gdl_grid:state_caption(State, Text).
