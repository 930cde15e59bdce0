"""The second system: it reasons observations into the devices' edges, and keeps their entities."""
