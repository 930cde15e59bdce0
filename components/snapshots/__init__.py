"""Snapshots of `Actions`, for bots and netcode."""
