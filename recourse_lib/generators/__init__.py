"""Base generators: each proposes one recourse per rejected person."""
