"""Advice for a real person, on any model and in the units of their own table."""
