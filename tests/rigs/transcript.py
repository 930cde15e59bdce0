"""Every query of every component, in every frame and step, as JSON. It uses only names that every release has."""

import json

import esper

from engine_plugin import Actions, MouseButton, PadAxis
from tests.rigs.random_play import BUTTONS, KEYS
from tests.rigs.timeline import Call, edges


def buttons(component, controls):
    found = {}
    for control in controls:
        found[control] = f"{edges(component, control)} {component.presses(control) or ''}".strip()
        found[f"step.{control}"] = edges(component.step, control)
    return found | {"just_pressed": component.just_pressed}


def device_queries(plugin):
    keyboard, pointer, app, clock = plugin.keyboard, plugin.pointer, plugin.app, plugin.clock
    yield "clock", {"tick": clock.tick, "alpha": clock.alpha}
    yield "app", {"unfocused": not app.focused, "suspended": app.suspended, "size": app.size, "messages": app.messages}
    yield "keyboard", buttons(keyboard, KEYS[:-1]) | {"text": keyboard.text}
    moved = {name: getattr(pointer, name) for name in ("position", "delta", "scroll", "inside")}
    yield "pointer", buttons(pointer, MouseButton) | moved
    for pad in plugin.gamepads:
        analog = {name: getattr(pad, name) for name in ("left_stick", "right_stick", "left_trigger", "right_trigger")}
        facts = {"connected": pad.connected, "raw": pad.raw(PadAxis.LEFT_STICK)}
        yield f"pad {pad.serial}", buttons(pad, BUTTONS) | analog | facts | {"battery": pad.battery.percent + 1}
    for stick in plugin.joysticks:
        yield "joystick", buttons(stick, stick.device.buttons) | {"axes": stick.axes, "hat": stick.hats[0]}


def action_queries(actions):
    names = actions.map.actions()
    found = buttons(actions, names) | {"events": actions.events, "last_device": repr_of(actions.last_device)}
    for name in names:
        found[f"vector {name}"], found[f"value {name}"] = actions.vector(name), actions.value(name)
        found[f"held_for {name}"], found[f"within {name}"] = actions.held_for(name), actions.pressed_within(name, 0.1)
        if "crouch" in names:  # a map that only later releases can read
            found[f"progress {name}"], found[f"direction {name}"] = actions.progress(name), actions.direction(name)
    return found


def repr_of(device):
    return device and type(device).__name__ + getattr(device, "serial", "")


def rounded(value):
    if isinstance(value, list | tuple):
        return [rounded(each) for each in value]
    return round(value, 6) + 0.0 if isinstance(value, float) else value


def transcribe(plugin, lines):
    """Append a dict to `lines` in each of the current world's frames and steps. What is at rest is left out."""

    def note(view):
        players = [(f"actions {entity}", action_queries(each)) for entity, each in sorted(esper.get_component(Actions))]
        line = {"view": view}
        for owner, answers in (*device_queries(plugin), *players):
            for query, answer in answers.items():
                answer = rounded(answer)
                if any(answer) if isinstance(answer, list) else answer:
                    line[f"{owner}: {query}"] = answer
        lines.append(json.loads(json.dumps(line)))

    esper.add_processor(Call(lambda: note("frame")))
    plugin.add_fixed_processor(Call(lambda: note("step")))
    return lines
