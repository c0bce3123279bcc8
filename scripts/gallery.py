"""Writes docs/gallery.md from the built-in gestures, styles, props, sets and sounds. `--pictures` also draws them."""

import io
import json
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

import stickstage
from stickstage.clients.python import vocabulary
from stickstage.clients.python.films import render_on
from stickstage.clients.python.stack.warm import WarmStack
from stickstage.formats.motion.lookup import built_in_clip
from stickstage.formats.motion.style import built_in_style
from stickstage.formats.scene.graphics.keys import FOLLOWERS, GROUP_KEYS, STARTERS
from stickstage.formats.scene.props.prop_types import prop_type
from stickstage.library import catalog

DOCS = Path(__file__).parents[1] / "docs"
CAPTION_PX = 20
IN_STRIDE_S = 1.3
LANE_M = 3
INTRODUCTIONS = {
    "gestures": "Each is an [action](actions.md#gestures-and-postures). The picture has them in the tables' order.",
    "styles": "Each is a [`style`](styles.md) of walking.",
    "props": "Each is a [prop's](scene-file.md#props) `type`.",
    "sets": "Each is a `background`.",
    "sounds": "Each is for `sound: {play: NAME}`.",
}
Shots = dict[str, tuple[dict[str, object], float]]


def gesture_shots() -> Shots:
    def shot(name: str) -> tuple[dict[str, object], float]:
        first, last = built_in_clip(name).cycle
        actor = {"color": "tomato", "do": name, "at": 0.3 * (name == "lie")}
        return {"camera": {"fixed": [-1.15, 1.15]}, "actors": {"ann": actor}}, 0.55 * first + 0.45 * last

    return {name: shot(name) for family in catalog.gesture_families().values() for name in family}


def style_shots() -> Shots:
    """Each is shown in its stride, when a knee is furthest ahead."""

    def walker(name: str) -> dict[str, object]:
        walk = {"target": -9 if built_in_style("styles", name).moving.backward else 9, "style": name}
        return {"color": "tomato", "at": 0, "do": {"walk_to": walk}}

    def shot(name: str) -> tuple[dict[str, object], float]:
        joints = {tick["time"]: tick["actors"][name]["joints"] for tick in ticks if tick["time"] > IN_STRIDE_S}
        at = max(joints, key=lambda time: joints[time]["left_knee"][0] - joints[time]["hip"][0])
        x = joints[at]["hip"][0]
        return {"camera": {"fixed": [x - 1.15, x + 1.15]}, "actors": {name: walker(name)}}, at

    lanes = {name: walker(name) | {"depth": LANE_M * row} for row, name in enumerate(catalog.names("styles"))}
    stickstage.simulate({"duration": 2 * IN_STRIDE_S, "actors": lanes}, trace := io.BytesIO())
    ticks = [json.loads(line) for line in trace.getvalue().splitlines()[1:]]
    return {name: shot(name) for name in lanes}


def group_of(kind: str) -> dict[str, object]:
    """A group of that kind, with its members."""
    types = ["heart", "bulb", "apple", "cup"][: 4 if kind == "grid" else 3]
    members: dict[str, dict[str, object]] = {name: {"type": name, "size": 0.42} for name in types}
    if kind == "group":
        for member, at in zip(members.values(), ([-0.4, 0], [0.05, 0.55], [0.4, 0.1]), strict=True):
            member["at"] = at
    return {**members, "it": {"type": kind, "members": types, "at": [0, 0.05]}}


def prop_shots() -> Shots:
    def shot(name: str) -> dict[str, object]:
        prop = {"type": name, "at": [0, 0], "size": 1.4, "text": "Text" if prop_type(name).lettering else ""}
        if name in FOLLOWERS:
            joint = {"joint": "ann.right_knee", "size": 0.5, "font_size": 0.25}
            actors = {"ann": {"at": -0.2, "posture": "sit"}} if name == "angle" else {}
            it = {"type": name, **STARTERS.get(name, joint)}
            return {"camera": {"fixed": [-1, 1]}, "actors": actors, "props": {"it": it}}
        if name in GROUP_KEYS:
            return {"camera": {"fixed": [-1, 1]}, "props": group_of(name)}
        if name in STARTERS:
            prop = {**prop, "text": "", **STARTERS[name], **({"grows": False} if name == "chart" else {})}
        return {"camera": {"fixed": [-1, 1]}, "props": {"it": prop}}

    return {name: (shot(name), 0.0) for name in catalog.names("props")}


def set_shots() -> Shots:
    return {name: ({"background": name, "actors": {"ann": {"color": "tomato"}}}, 0.0) for name in catalog.names("sets")}


def draw(stack: WarmStack, kind: str, shots: Shots, size: tuple[int, int], columns: int) -> None:
    width, height = size[0], size[1] + CAPTION_PX
    sheet = Image.new("RGB", (width * columns, height * -(-len(shots) // columns)), "white")
    with tempfile.TemporaryDirectory() as folder:
        for index, (name, (scene, at)) in enumerate(shots.items()):
            render_on(
                stack.playing({"background": "white", "duration": 9} | scene),
                file := Path(folder, "a.png"),
                size=size,
                at=at,
            )
            x, y = index % columns * width, index // columns * height
            with Image.open(file) as picture:
                sheet.paste(picture, (x, y))
            ImageDraw.Draw(sheet).text((x + width / 2, y + size[1] + 2), name, "black", anchor="ma", font_size=13)
    sheet.quantize(256, dither=Image.Dither.NONE).save(DOCS / "images" / f"{kind}.png", optimize=True)


def table(entries: dict[str, str]) -> list[str]:
    return ["| Name | Is |", "|---|---|", *(f"| `{name}` | {about} |" for name, about in entries.items())]


def gesture_tables(entries: dict[str, str]) -> list[str]:
    lines = []
    for family, members in catalog.gesture_families().items():
        lines += ["", f"### {family}", "", *table({name: entries[name] for name in members})]
    return lines[1:]


def page(stack: WarmStack) -> str:
    lines = ["# Gestures, styles, props, sets and sounds", "", "`stickstage list KIND` prints these too."]
    for kind, introduction in INTRODUCTIONS.items():
        lines += ["", f"## {kind.title()}", "", introduction, ""]
        lines += [f"![The {kind}](images/{kind}.png)", ""] * (kind != "sounds")
        entries = vocabulary.listing(kind, stack.ask)  # type: ignore[arg-type]
        lines += gesture_tables(entries) if kind == "gestures" else table(entries)
    return "\n".join([*lines, ""])


def main() -> None:
    with WarmStack() as stack:
        text = page(stack)
        if "--check" in sys.argv:
            sys.exit(0 if text == (DOCS / "gallery.md").read_text("utf-8") else "gallery.md is out of date")
        (DOCS / "gallery.md").write_text(text, "utf-8")
        if "--pictures" in sys.argv:
            draw(stack, "gestures", gesture_shots(), (116, 152), 10)
            draw(stack, "styles", style_shots(), (130, 170), 9)
            draw(stack, "props", prop_shots(), (116, 116), 10)
            draw(stack, "sets", set_shots(), (390, 220), 3)


if __name__ == "__main__":
    main()
