"""A report as text, JSON, CSV or a Gradescope result."""
