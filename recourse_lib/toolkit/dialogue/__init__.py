"""One real person's dialogue, and its file."""
