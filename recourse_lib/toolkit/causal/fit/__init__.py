"""A reader's own SCM, from a graph and a table: each node is regressed on its parents."""
