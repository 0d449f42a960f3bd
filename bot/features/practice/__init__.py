"""Practice: deals against computers, which can be taken back and tried again."""
