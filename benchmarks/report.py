"""Turn the results of `frames` into tables and the chart in docs/. It exits with 1 if a goal is missed."""

import json
import sys
from pathlib import Path

from benchmarks.frames import RESULTS

LABELS = {
    "ours_on_pyglet": "the plugin on pyglet",
    "ours_beside_pyglet_handlers": "the same, beside the game's own handlers",
    "plain_pyglet": "plain pyglet",
    "ours_on_arcade": "the plugin on arcade",
    "arcades_input_manager": "arcade's InputManager",
    "ours_on_pygame": "the plugin on pygame-ce",
    "ours_on_pygame_with_a_ui": "the same, with `add_ui`",
    "plain_pygame": "plain pygame-ce",
    "ours_on_tcod": "the plugin on tcod",
    "plain_tcod": "plain tcod",
    "our_pads": "the plugin",
    "pygame_pads": "pygame-ce",
    "pyglet_pads": "pyglet",
    "bare_pads": "bare Python, with no rules",
}
MOUSE_LOADS = ("idle", "1 kHz mouse", "8 kHz mouse")
PAD_LOADS = ("4 pads, idle", "4 pads at 250 Hz", "4 pads at 1 kHz")
# Ours, its peer, the loads, and the least that the peer's cost over ours may be under each.
GOALS = (
    ("ours_on_arcade", "arcades_input_manager", MOUSE_LOADS, (0.85, 1.2, 1.85)),
    ("ours_on_pyglet", "plain_pyglet", MOUSE_LOADS, (0.7, 1.17, 1.88)),
    ("ours_on_pygame", "plain_pygame", MOUSE_LOADS, (0.53, 0.58, 0.8)),
    ("ours_on_tcod", "plain_tcod", MOUSE_LOADS, (0, 0, 0)),
    ("our_pads", "pygame_pads", PAD_LOADS, (0.68, 0.29, 0.39)),
)
COLOURS = {
    "ours_on_pyglet": "#48d6c4",
    "plain_pyglet": "#b492ff",
    "ours_on_arcade": "#8fe08a",
    "arcades_input_manager": "#d9925b",
    "ours_on_pygame": "#7fb8ff",
    "plain_pygame": "#ffc857",
}
BAR, GAP, LEFT, WIDTH = 16, 18, 310, 380


def chart(results):
    group = len(COLOURS) * BAR + GAP
    height = 44 + len(MOUSE_LOADS) * group
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 {height}" font-family="DejaVu Sans, sans-serif" '
        f'font-size="12" fill="#eef1fc"><rect width="760" height="{height}" rx="10" fill="#171c33"/>',
        '<text x="16" y="26">CPU time a frame. Shorter is better, and each load has its own scale.</text>',
    ]
    for row, load in enumerate(MOUSE_LOADS):
        top, longest = 46 + row * group, max(results[load][name][0] for name in COLOURS)
        parts.append(f'<text x="16" y="{top + 11}" font-weight="bold">{load}</text>')
        for place, (name, colour) in enumerate(COLOURS.items()):
            time, y = results[load][name][0], top + place * BAR
            width = WIDTH * time / longest
            parts += [
                f'<text x="{LEFT - 8}" y="{y + 11}" text-anchor="end" fill="{colour}">{LABELS[name]}</text>',
                f'<rect x="{LEFT}" y="{y}" width="{width:.0f}" height="{BAR - 3}" rx="2" fill="{colour}"/>',
                f'<text x="{LEFT + width + 6:.0f}" y="{y + 11}">{time:,.0f} µs</text>',
            ]
    return "\n".join([*parts, "</svg>\n"])


def table(header, rows):
    print(*(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)), "", sep="\n")


def cell(cost):
    return "{:,.1f} ({})".format(*cost) if cost else ""


def main():
    keys, pads = (json.loads((RESULTS / f"{job}.json").read_text()) for job in ("keys", "pads"))
    Path("docs/performance.svg").write_text(chart(keys))
    for job in (keys, pads):
        names = [name for name in LABELS if name in next(iter(job.values()))]
        rows = [[LABELS[name], *(cell(job[load].get(name)) for load in job)] for name in names]
        table(["µs a frame (Python calls)", *job], rows)
    results, missed = keys | pads, []
    for ours, peer, loads, goals in GOALS:
        ratios = [results[load][peer][0] / results[load][ours][0] for load in loads]
        cells = [f"{ratio:.2f}" + f" (goal {goal})" * bool(goal) for ratio, goal in zip(ratios, goals, strict=True)]
        table(["the peer's cost over ours", *loads], [[f"{LABELS[ours]}, against {LABELS[peer]}", *cells]])
        missed += [(LABELS[peer], load) for load, ratio, goal in zip(loads, ratios, goals, strict=True) if ratio < goal]
    print(f"Missed: {missed}" if missed else "Every goal is met.")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
