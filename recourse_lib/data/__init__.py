"""The three real tables that ship with the package."""
