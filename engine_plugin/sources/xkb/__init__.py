"""The X server's keymap and the user's Compose sequences, through libxkbcommon."""
