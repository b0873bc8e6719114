"""The daily puzzle: each date's board, and how a player's attempts stand."""
