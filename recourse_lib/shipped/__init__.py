"""The published run's results, which the notebooks open with."""
