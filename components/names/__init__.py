"""Keys, buttons and axes, their labels, and looking a name up."""
