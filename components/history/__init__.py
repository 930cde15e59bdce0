"""The log of edges that the systems write, and the views of it that queries read."""
