"""From a pad's gyro and accelerometer samples to turns, for evdev and for SDL alike. It is pure."""
