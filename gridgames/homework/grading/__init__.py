"""From students' programs to marks and feedback."""
