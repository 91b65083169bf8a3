"""Tables and figures for the notebooks."""
