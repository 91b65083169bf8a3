"""A baseline in the style of PEAR (De Toni et al., 2024): costs from a graph, and advice as a sequence of actions."""
