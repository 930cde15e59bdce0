"""The `Gamepad`, `Joystick`, `Motion` and `Touchpad` components."""
