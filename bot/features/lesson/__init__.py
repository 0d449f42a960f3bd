"""The lesson: prepared positions that each bring one idea, and then a whole deal."""
