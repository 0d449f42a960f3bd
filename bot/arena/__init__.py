"""`bigtwo arena`: strategies against each other, over enough games to tell them apart."""
