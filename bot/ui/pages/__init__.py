"""Private pages that belong to no table's panel. Each file has a screen, and what its buttons do."""
