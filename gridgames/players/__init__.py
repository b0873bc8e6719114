"""What a player has played, and how it is stored."""
