"""`recourse advise`: reading a user's file, training a model on it, and writing the advice."""
