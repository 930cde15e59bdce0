"""The files that users type or keep: controls, profiles, mapping rows and recordings."""
