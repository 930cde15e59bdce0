"""Telling the player which control to use: in words, and in pictures."""
