"""Whole commands beside Manim, beside the encoder alone and beside bare imports; kits; and memory over a long film."""

import json
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import av
import numpy as np
from measuring import Report, peak_mib, side_by_side, timed

import stickstage
from stickstage.library import catalog
from stickstage.protocol.client.video_formats import VIDEO_FORMATS
from stickstage.services.renderer.encode.video import VideoEncoder

STICKSTAGE = Path(sys.executable).with_name("stickstage")
MANIM = Path(__file__).parents[1] / ".venv" / "manim" / "bin" / "python"
SECONDS, FPS = 30, 30
SHORT_S, LONG_S = 60, 600
KIT_SECONDS = 20
THEME_SECONDS = 15


def stroll(walkers: int, seconds: float, width_m: float, **keys: object) -> dict[str, object]:
    """All walk to and fro inside the picture, each at a height and a pace of its own."""
    chance, reach = np.random.default_rng(0), 0.45 * width_m
    actors = {
        f"a{row}": {
            "at": x,
            "height": chance.uniform(1.5, 1.95),
            "do": [{"walk_to": side * reach} for side in (1, -1)[:: 1 if x < 0 else -1]] * int(seconds // 10 + 1),
        }
        for row, x in enumerate(np.linspace(-0.9 * reach, 0.9 * reach, walkers).tolist())
    }
    return {"duration": seconds, "camera": {"fixed": [-width_m / 2, width_m / 2]}, "actors": actors, **keys}


def command(*arguments: object) -> float:
    return timed(lambda: subprocess.run(list(map(str, arguments)), check=True, stdout=subprocess.DEVNULL))


def encoding_alone(video: Path, output: Path) -> float:
    """The seconds that it takes to turn each of a video's frames from RGBA to YUV, and encode it as we do."""
    with av.open(video) as file:
        stream = file.streams.video[0]
        encoder, spent = VideoEncoder(output, (stream.width, stream.height), FPS), 0.0
        for frame in file.decode(stream):
            pixels = frame.to_ndarray(format="rgba")
            began = time.perf_counter()
            encoder.encode(encoder.converted(pixels))
            spent += time.perf_counter() - began
    return spent + timed(encoder.finish)


def against_manim(report: Report, folder: Path, walkers: int, width_m: float, least: float) -> None:
    scene, video, trace, joints = (folder / name for name in ("a.json", "a.mp4", "a.jsonl", "a.npy"))
    scene.write_text(json.dumps(stroll(walkers, SECONDS, width_m)))
    stickstage.simulate(scene, trace)
    ticks = (json.loads(line)["actors"].values() for line in trace.read_bytes().splitlines()[1::2])
    np.save(joints, [[list(actor["joints"].values()) for actor in actors] for actors in ticks])
    manim = partial(command, MANIM, Path(__file__).with_name("manim_scene.py"), joints, width_m, folder)
    runs = {"Stickstage": partial(command, STICKSTAGE, "render", scene, "-o", video)}
    runs["encoding alone"] = partial(encoding_alone, video, folder / "again.mp4")
    if MANIM.exists():
        our_settings = json.dumps(VIDEO_FORMATS["mp4"].codec_options)
        runs |= {"Manim": manim, "Manim, with our encoder settings": partial(manim, our_settings)}
    ours, alone, *theirs = report.spans(f"{walkers} actors", side_by_side(runs), "s")
    if theirs:
        report.target("Manim over Stickstage", theirs[0] / ours, "times", least=least)
        report.figure("the same at equal encoder settings", theirs[1] / ours, "times")
    else:
        report.missing("Manim is not installed; scripts/benchmark does that")
    if walkers == 10:
        report.target("Stickstage over encoding alone", ours / alone, "times", most=1.75)


def from_cold(report: Report, folder: Path) -> None:
    (scene := folder / "a.json").write_text(json.dumps(stroll(2, 1, 8)))
    runs = {
        "one PNG": partial(command, STICKSTAGE, "render", scene, "-o", folder / "a.png"),
        "the imports alone": partial(command, sys.executable, "-c", "import numpy, zmq, moderngl, pymunk, av"),
    }
    ours, imports = report.spans("from cold", side_by_side(runs, rounds=9), "s")
    report.target("one PNG over the imports", ours / imports, "times", most=3)


def kit_figures(report: Report, folder: Path) -> None:
    scene = stroll(10, KIT_SECONDS, 12)
    for row, actor in enumerate(scene["actors"].values()):
        actor["figure"] = f"human/0{row % 8 + 1}"
    (file := folder / "a.json").write_text(json.dumps(scene))
    command(STICKSTAGE, "render", file, "-o", folder / "a.png")  # the kit is built on first use
    runs = {f"{KIT_SECONDS} s of them": partial(command, STICKSTAGE, "render", file, "-o", folder / "a.mp4")}
    [ours] = report.spans("10 kit figures", side_by_side(runs), "s")
    report.target("faster than they play", KIT_SECONDS / ours, "times", least=1)


def themes(report: Report, folder: Path) -> None:
    """Two of the cast who talk and walk in an office, with some furniture, as the camera follows them."""
    line = "This is an ordinary scene, in every theme."
    lap = [{"together": [{"walk_to": 5}, {"speak": line}]}, {"together": [{"walk_to": -5}, {"speak": line}]}]
    actors = {"ann": {"figure": "hair", "at": -5, "do": lap}, "bob": {"figure": "suit", "at": -3, "do": lap}}
    props = {kind: {"type": kind, "at": x} for x, kind in enumerate(("desk", "chair", "plant", "box", "lamp"), -2)}
    scene, runs = {"background": "office", "duration": THEME_SECONDS, "actors": actors, "props": props}, {}
    for name in catalog.names("themes"):
        (file := folder / f"{name}.json").write_text(json.dumps(scene | {"theme": name}))
        runs[name] = partial(command, STICKSTAGE, "render", file, "-o", folder / "a.mp4", "--lenient")
    slowest = max(report.spans(f"{THEME_SECONDS} s in each theme", side_by_side(runs), "s"))
    report.target("the slowest, faster than it plays", THEME_SECONDS / slowest, "times", least=1)


def memory(report: Report, folder: Path) -> None:
    short, long = (
        peak_mib(partial(stickstage.render, stroll(2, own, 8), folder / "a.mp4")) for own in (SHORT_S, LONG_S)
    )
    report.figure(f"peak memory of all services, {SHORT_S} s", short, "MiB")
    report.figure(f"peak memory of all services, {LONG_S} s", long, "MiB")
    crowded = peak_mib(partial(stickstage.render, stroll(100, SECONDS, 24), folder / "a.mp4"))
    report.target("the same with 100 actors", crowded, "MiB", most=600)
    report.target("the longer over the shorter", long / short, "times", most=1.1)


PARTS = {
    "ten": partial(against_manim, walkers=10, width_m=12, least=1.5),
    "hundred": partial(against_manim, walkers=100, width_m=24, least=4),
    "cold": from_cold,
    "kits": kit_figures,
    "themes": themes,
    "memory": memory,
}


def main() -> None:
    report = Report(f"Rendering at 720p and {FPS} frames/s")
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or PARTS:
            PARTS[name](report, Path(folder))
    report.end()


if __name__ == "__main__":
    main()
