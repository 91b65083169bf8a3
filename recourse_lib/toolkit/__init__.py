"""Advice on a reader's own data and models. The papers' algorithms never need it."""
