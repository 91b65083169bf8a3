"""HARE: questions that move a recourse toward what the person prefers."""
