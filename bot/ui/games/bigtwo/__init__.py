"""Big Two's screens, commands and buttons."""
