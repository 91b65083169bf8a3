"""Causal recourse: the five methods, their search problem and its solvers."""
