// Grid puzzles of every genre.
