"""The pictures, drawn from shapes alone. They hold no words, so one serves every language."""
