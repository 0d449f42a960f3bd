"""Trains the expert, and the plainer network that it is measured against, by self-play."""
