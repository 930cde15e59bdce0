"""Pads that are played with text tokens: drivers and MQTT."""
