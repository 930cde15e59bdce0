"""What pygame and tcod have in common: both are SDL."""
