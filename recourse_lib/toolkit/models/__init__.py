"""A caller's model as a search sees it: scores for changed rows of the caller's own table."""
