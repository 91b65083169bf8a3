"""The cheapest accepted row, or a proof that there is none, by mixed-integer linear programming."""
