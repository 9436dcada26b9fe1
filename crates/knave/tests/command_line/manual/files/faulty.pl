% The last square cannot be played, and nothing ends the game.
start(game(x, board('.', '.', '.', '.'))).
turn(game(Player, _), Player).
move(game(x, board('.', B, C, D)), 1, game(o, board(x, B, C, D))).
move(game(o, board(x, '.', C, D)), 2, game(x, board(x, o, C, D))).
move(game(x, board(x, o, '.', D)), 3, game(o, board(x, o, x, D))).
over(_, _) :- fail.
