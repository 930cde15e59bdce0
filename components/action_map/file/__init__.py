"""The player's file: laying it over a map, and saving to it."""
