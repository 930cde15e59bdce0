"""The conditions that a binding's options ask for. Each is a stage between its chord and its action."""
