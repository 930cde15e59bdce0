"""The `ActionMap` that an `Actions` is made with: layers, slots and the player's options."""
