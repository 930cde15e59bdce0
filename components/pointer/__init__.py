"""The pointer: where it is in a game's picture, and its clicks and drags."""
