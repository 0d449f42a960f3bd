"""The finished deals: their list, their replays, and exports."""
