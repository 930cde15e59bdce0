"""The action map: its vocabulary, parsing, options and layers."""
