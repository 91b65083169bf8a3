"""PEAR (De Toni et al., 2024), as its authors ran it: advice as a plan of actions, whose costs follow a graph."""
