"""A reader's own SCM, and causal advice for real people in their own units."""
