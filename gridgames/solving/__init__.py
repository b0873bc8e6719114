"""Reasoning about the games: deductions, risks, hints, reviews, dealing and odds."""
