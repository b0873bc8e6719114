"""The homework checker: reading a transcript, judging it, reporting. Start at checker.py."""
