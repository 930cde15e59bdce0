"""The second system: it turns observations into the devices' edges, and keeps their entities."""
