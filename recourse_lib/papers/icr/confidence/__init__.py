"""How likely an action is to improve the outcome, and to be accepted."""
