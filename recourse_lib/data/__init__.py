"""The three real tables that ship with the package, and reading a user's own file."""
