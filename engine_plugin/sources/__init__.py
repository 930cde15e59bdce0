"""Where observations come from: X11, evdev, drivers, MQTT and recordings."""
