"""Generators: each proposes one accepted row for each rejected person. `search` is the default of `advise`."""
