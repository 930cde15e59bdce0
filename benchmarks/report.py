"""Turn the results of `frames` into a table, and into the chart in docs/."""

import json
from pathlib import Path

from benchmarks.frames import RESULTS

COLOURS = {"ours": "#48d6c4", "pygame": "#ffc857", "pyglet": "#b492ff"}
LABELS = {"ours": "esper-input", "pygame": "pygame-ce", "pyglet": "plain pyglet"}
BAR, GAP, LEFT, WIDTH = 13, 14, 240, 430


def chart(results):
    height = 56 + len(results) * (3 * BAR + GAP)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 {height}" font-family="DejaVu Sans, sans-serif" '
        f'font-size="12" fill="#eef1fc"><rect width="760" height="{height}" rx="10" fill="#171c33"/>',
        '<text x="16" y="26">CPU a frame; each load has its own scale</text>',
        *(
            f'<text x="{400 + 110 * n}" y="26" fill="{COLOURS[name]}">{LABELS[name]}</text>'
            for n, name in enumerate(COLOURS)
        ),
    ]
    for row, (load, times) in enumerate(results.items()):
        top = 48 + row * (3 * BAR + GAP)
        parts.append(f'<text x="16" y="{top + 23}">{load}</text>')
        for place, (name, time) in enumerate(times.items()):
            width, y = WIDTH * time / max(times.values()), top + place * BAR
            parts.append(
                f'<rect x="{LEFT}" y="{y}" width="{width:.0f}" height="{BAR - 2}" rx="2" fill="{COLOURS[name]}"/>'
            )
            parts.append(f'<text x="{LEFT + width + 6:.0f}" y="{y + 10}" font-size="11">{time:,.0f} µs</text>')
    return "\n".join([*parts, "</svg>\n"])


if __name__ == "__main__":
    results = {
        load: times
        for job in ("keys", "pads")
        for load, times in json.loads((RESULTS / f"{job}.json").read_text()).items()
    }
    Path("docs/performance.svg").write_text(
        chart({load: t for load, t in results.items() if not load.startswith("1 pad")})
    )
    print("| load | ours | pygame-ce | pyglet | pygame-ce / ours | pyglet / ours |\n|---|---|---|---|---|---|")
    for load, times in results.items():
        ours, pygame, pyglet = times.values()
        print(f"| {load} | {ours:,.0f} | {pygame:,.0f} | {pyglet:,.0f} | {pygame / ours:.2f} | {pyglet / ours:.2f} |")
    ours, pygame, pyglet = results["idle"].values()
    print(f"| idle: what we add to pyglet | {ours - pyglet:.0f} | {pygame:.0f} | | {pygame / (ours - pyglet):.2f} | |")
