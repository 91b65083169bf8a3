"""What every notebook stands on: parameters, the result store, the grid and verdicts."""
