"""Standings: the leaderboard, statistics, seasons, and what admins decide about them."""
