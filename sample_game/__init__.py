"""Sample game."""
