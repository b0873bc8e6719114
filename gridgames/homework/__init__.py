"""Students' homework. The transcript checker starts at checker.py, and the grader in grading/."""
