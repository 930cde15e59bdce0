"""Spark Arena: a small game for one to four players. It uses only the public surface of the plugin."""
