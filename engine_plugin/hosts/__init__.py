"""Thin adapters for the libraries that own a game's window. Each is imported only when it is used."""
