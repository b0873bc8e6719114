"""The two games: the grid, a board, a drive, what the player sees, and the walk."""
