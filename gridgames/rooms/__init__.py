"""A room: one board for a class, with a seat for each player. See docs/rooms.md."""
