"""Steps: plain functions from a table to the next one, which raise a reason if they refuse."""
