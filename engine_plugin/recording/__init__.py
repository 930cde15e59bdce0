"""Recording a game's input, and playing it back."""
