"""Homework: a link's tasks, each student's data and locks, and the grading of what they hand in."""
