"""A presenter, a chart and moving labels at 720p: faster than it plays, and no dearer a prop as they multiply."""

import json
import math
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from measuring import Report, side_by_side, timed

STICKSTAGE = Path(sys.executable).with_name("stickstage")
SECONDS, BEAT_S = 20, 2
LABELS = 30
MONTHS = ("Jan", "Feb", "March", "April", "May", "June")


def explainer(labels: int, theme: str = "flat") -> dict[str, object]:
    """In every beat each label moves and turns, the chart takes new values, and the presenter points at a bar."""

    def place(label: int, beat: int) -> list[float]:
        turn = label * 2.4 + beat
        return [4 * math.cos(turn), 2 + 1.7 * math.sin(1.3 * turn)]

    def data(beat: int) -> dict[str, int]:
        return {month: 10 + (7 * number + 11 * beat) % 30 for number, month in enumerate(MONTHS)}

    props: dict[str, object] = {"sales": {"type": "chart", "at": 1, "text": "Sales", "data": data(0)}}
    props |= {
        f"l{n}": {"type": "text", "text": f"Label {n}", "font_size": 0.22, "at": place(n, 0)} for n in range(labels)
    }
    script = [
        {"ann": {"point_at": f"sales.{MONTHS[beat % len(MONTHS)]}"}, "sales": {"set_data": data(beat)}}
        | {
            f"l{n}": {"animate": {"at": place(n, beat), "angle": 10 * (-1) ** beat, "duration": BEAT_S}}
            for n in range(labels)
        }
        for beat in range(1, SECONDS // BEAT_S + 1)
    ]
    scene = {"theme": theme, "duration": SECONDS, "camera": {"fixed": [-5, 5]}, "actors": {"ann": {"at": -3}}}
    return scene | {"props": props, "script": script}


def render(scene: dict[str, object], folder: Path) -> float:
    """The seconds that the whole command takes."""
    (folder / "scene.json").write_text(json.dumps(scene))
    command = [STICKSTAGE, "render", folder / "scene.json", "-o", folder / "film.mp4"]
    return timed(lambda: subprocess.run(command, check=True, capture_output=True))


def main() -> None:
    report = Report(f"Graphics: {SECONDS} s at 720p")
    scenes = {
        f"{LABELS} labels": explainer(LABELS),
        f"{10 * LABELS} labels": explainer(10 * LABELS),
        f"{LABELS} labels, on a whiteboard": explainer(LABELS, "whiteboard"),
    }
    with tempfile.TemporaryDirectory() as folder:
        runs = {name: partial(render, scene, Path(folder)) for name, scene in scenes.items()}
        few, many, _ = report.spans("render", side_by_side(runs), "s")
    report.target("times as fast as it plays", SECONDS / few, "x", least=1)
    report.target("cost of ten times the labels", many / few, "x", most=10)
    report.end()


if __name__ == "__main__":
    main()
