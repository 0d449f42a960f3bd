"""Reviews: what the expert makes of one person's finished deal."""
