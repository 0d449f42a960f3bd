"""Screens are functions of state: none keeps a callback or remembers anything."""
