"""The classifiers that the papers' experiments train, and quick ways to score them."""
