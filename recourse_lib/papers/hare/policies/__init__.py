"""Policies: each chooses the questions, and draws advice from the answers."""
