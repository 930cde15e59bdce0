"""Where observations come from: X11, evdev, drivers and MQTT."""
