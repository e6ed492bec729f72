"""Guided lessons. Each is a TOML file in `course/`, or in a teacher's own folder."""
