"""What a controls file can say: controls, chords, options and sequences."""
