"""The rules and the flow of Big Two."""
