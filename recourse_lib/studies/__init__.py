"""The experiments, as grids of tasks. They hold no algorithm and no prose."""
