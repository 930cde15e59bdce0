"""SDL, through pygame-ce, as a reference for what the one plugged pad reads."""

HEADLESS = {
    "SDL_VIDEODRIVER": "dummy",
    "SDL_JOYSTICK_DISABLE_UDEV": "1",
    "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1",
    "SDL_JOYSTICK_HIDAPI": "0",
}


class Sdl:
    def __init__(self, monkeypatch):
        for name, value in HEADLESS.items():
            monkeypatch.setenv(name, value)
        import pygame
        from pygame._sdl2 import controller

        self._pygame, self._controllers = pygame, controller
        pygame.display.init()
        controller.init()
        self.controller = controller.Controller(0) if controller.get_count() and controller.is_controller(0) else None
        self.guid = self.controller and self.controller.as_joystick().get_guid()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._controllers.quit()
        self._pygame.quit()

    def reading(self):
        """The 15 buttons, then both sticks with y up, then the triggers."""
        self._pygame.event.get()
        signs = enumerate((1, -1, 1, -1, 1, 1))
        axes = [sign * self.controller.get_axis(number) / 32767 for number, sign in signs]
        return [bool(self.controller.get_button(number)) for number in range(15)] + axes
