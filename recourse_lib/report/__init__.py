"""Running notebooks and turning them into pages and a scorecard."""
