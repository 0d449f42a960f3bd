"""Views of a deal, turned into text. Knows nothing of Discord but its markdown."""
