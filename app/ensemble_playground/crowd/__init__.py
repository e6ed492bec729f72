"""A class as an ensemble: each seat has a small bootstrap sample, and a person grows a tree on it."""
