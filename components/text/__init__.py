"""Editing a line of text, with no regard to where the keys came from."""
