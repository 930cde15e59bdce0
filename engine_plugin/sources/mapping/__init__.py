"""From a controller's numbered inputs to a gamepad's or a joystick's controls, for evdev and for SDL alike."""
