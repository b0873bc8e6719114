"""Which game an address plays, and what a form does to it."""
