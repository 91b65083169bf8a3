"""Structural causal models: declaring them, sampling them, and reasoning about one person."""
