"""The games, in the form that a table runs."""
