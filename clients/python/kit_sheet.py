"""A kit's review sheet, from what the renderer draws of it."""

import io
import math
from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageDraw

from stickstage.clients.python.stack.local import LocalStack
from stickstage.formats.model.kit import likeness
from stickstage.formats.model.kit.figure import NONE, KitFigure
from stickstage.formats.model.kit.gate import LEAST_UNLIKENESS
from stickstage.formats.model.kit.kit import Kit
from stickstage.formats.model.kit.manifest import CLIPS, DEATH, IDLE
from stickstage.kinematics.geometry.space import about_y, affine
from stickstage.protocol.client.studio import DrawSolids, Rendered
from stickstage.protocol.records.bodies import Outfit
from stickstage.protocol.records.solids import Camera3D, Shot, Thing
from stickstage.protocol.schemas import Color

WIDTH_PX, HEADING_PX, CAPTION_PX = 1600, 30, 20
HEAD_PX, FIGURE_PX = (200, 220), (200, 280)
FRAMES = 8
TINTS: dict[str, Color] = {"violet": (0.56, 0.2, 0.86, 1.0), "green": (0.3, 0.7, 0.25, 1.0)}
PAPER, INK = (238, 240, 244), (30, 34, 44)

Cells = list[tuple[str, Image.Image]]


def review_sheet(kit: Kit, stack: LocalStack) -> Image.Image:
    rows = list(_Review(kit, stack).rows())
    placed, y = list[tuple[str, Image.Image | None, int, int]](), 0
    for heading, cells in rows:
        placed.append((heading, None, 8, y + 8))
        x, y, tallest = 0, y + HEADING_PX, 0
        for caption, cell in cells:
            if x + cell.width > WIDTH_PX:
                x, y, tallest = 0, y + tallest, 0
            placed.append((caption, cell, x, y))
            x, tallest = x + max(cell.width, HEAD_PX[0]), max(tallest, cell.height + CAPTION_PX)
        y += tallest
    sheet = Image.new("RGB", (WIDTH_PX, y), PAPER)
    draw = ImageDraw.Draw(sheet)
    for text, picture, x, y in placed:
        if picture:
            sheet.paste(picture, (x, y))
        draw.text((x + 4, y + picture.height + 2) if picture else (x, y), text, INK, font_size=13 if picture else 17)
    return sheet


class _Review:
    """Every figure is shown at the same stature."""

    def __init__(self, kit: Kit, stack: LocalStack) -> None:
        self._kit, self._stack = kit, stack
        self._figures = {face: KitFigure(kit, face) for face in kit.faces}

    def rows(self) -> Iterator[tuple[str, Cells]]:
        kit, figures = self._kit, self._figures
        for view, yaw in (("front", 0), ("side", 90)):
            yield f"Heads, from the {view}", [(face, self._head(figure, yaw)) for face, figure in figures.items()]
        for distance in LEAST_UNLIKENESS:
            yield f"Faces at {distance} m", [(face, self._afar(figure, distance)) for face, figure in figures.items()]
        for clip in CLIPS:
            if (duration := (figure := KitFigure(kit, kit.faces[0])).duration(clip)) is not None:
                times = np.linspace(0, duration, FRAMES, endpoint=clip == DEATH).tolist()
                yield clip, [(f"{time:.2f} s", self._whole(figure, clip, time, 65)) for time in times]
        usual = tuple(kit.manifest.heads[kit.faces[0]].wear) if kit.manifest.heads else ()
        outfits = {"no clothes": Outfit(hair=NONE, wear=())}
        outfits |= {name: Outfit(wear=(name,) if name in usual else (*usual, name)) for name in kit.manifest.wear}
        darkest = min(kit.faces, key=lambda face: sum(kit.colors.get(face, {}).get("skin", (1.0,))))
        dressed = {name: KitFigure(kit, kit.faces[0], outfit) for name, outfit in outfits.items()}
        dressed |= {f"{darkest}, {name}": KitFigure(kit, darkest, Outfit(tint=tint)) for name, tint in TINTS.items()}
        yield "Clothes and tints", [(name, self._whole(figure, IDLE, 0, 25)) for name, figure in dressed.items()]

    def _head(self, figure: KitFigure, yaw: float) -> Image.Image:
        middle, span = (1.63, 0.42) if figure.head else (1.3, 1.4)
        return self._draw(figure, yaw, HEAD_PX, _camera(middle, span))

    def _afar(self, figure: KitFigure, distance: float) -> Image.Image:
        """Pixel for pixel as in a picture of 1,080 lines."""
        height = min(round(0.9 * likeness.px_per_m(distance)), HEAD_PX[1])
        span = height / likeness.px_per_m(distance)
        return self._draw(figure, 0, (HEAD_PX[0], height), _camera(1.84 - span / 2, span, distance))

    def _whole(self, figure: KitFigure, clip: str, time: float, yaw: float) -> Image.Image:
        back = 0.0
        if figure.duration(clip) is not None:
            figure.hold(clip, time)
            back = figure.fallen_back * (clip == DEATH) * min(time / (figure.duration(clip) or 1) * 1.6, 1)
        span = 3.0 if clip == DEATH else 2.05
        return self._draw(figure, yaw, FIGURE_PX, _camera(span / 2 - 0.12, span), back)

    def _draw(
        self, figure: KitFigure, yaw: float, size: tuple[int, int], camera: Camera3D, back: float = 0.0
    ) -> Image.Image:
        turn = about_y(math.radians(yaw)) * likeness.STATURE_M / figure.height
        thing = Thing(model=0, bones=affine(turn, turn[:, 2] * back) @ figure.bones(), outline=True)
        order = DrawSolids([figure.model], [Shot(size=size, camera=camera, things=[thing])])
        return Image.open(io.BytesIO(self._stack.request("draw_solids", order, Rendered).files[0]))


def _camera(middle: float, span: float, distance: float = 5.0) -> Camera3D:
    fov = math.degrees(2 * math.atan(span / 2 / distance))
    return Camera3D(position=(0, middle + 0.05 * distance, distance), look_at=(0, middle, 0), fov=fov)
