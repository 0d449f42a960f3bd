"""Each game's own screens, commands and buttons."""
