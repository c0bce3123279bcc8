"""Text on a rounded panel, which may have an outline and a tail: bubbles, labels and captions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from stickstage.protocol.codec import Floats
from stickstage.protocol.schemas import Color
from stickstage.services.renderer.gl import device
from stickstage.services.renderer.text import Block, Halo
from stickstage.services.renderer.text.spoken import Spoken

ATTRIBUTES = {"box": 4, "tail": 4, "base": 2, "trim": 2, "fill": 4, "outline": 4, "glyphs": 4, "text_px": 2}

# Text is rasterised at twice its size, so that it stays crisp while it glides between pixels. Large frames need not be.
SUPERSAMPLED_UP_TO_PX = 2048


class PanelStyle(NamedTuple):
    """How a panel and its text look. Lengths are in ems."""

    fill: Color
    ink: Color
    padding: tuple[float, float]
    corner: float
    outline: Color = (0.0, 0.0, 0.0, 0.0)
    outline_width: float = 0.0
    halo: Halo | None = None

    def half_size_px(self, blocks: Sequence[Block]) -> Floats:
        """Half the width and height of the panel for each block."""
        sizes = np.array([(block.width_px, block.height_px, block.em_px) for block in blocks]).reshape(-1, 3)
        half: Floats = sizes[:, :2] / 2 + sizes[:, 2:] * self.padding
        half[:, 0] = np.maximum(half[:, 0], np.minimum(half[:, 1], sizes[:, 2]))  # never narrower than a round badge
        return half


class Atlas:
    """A texture that holds pictures of text. It is packed in shelves, and emptied when it is full."""

    def __init__(self, frame_px: tuple[int, int]) -> None:
        self._zoom = 2 if max(frame_px) <= SUPERSAMPLED_UP_TO_PX else 1
        width, height = (max(side * self._zoom, 512) for side in frame_px)
        self.texture = device.context().texture((width, height), 4)
        self.empty()

    def empty(self) -> None:
        self._places: dict[tuple[Block | Spoken, PanelStyle], tuple[float, ...]] = {}
        self._x = self._y = self._shelf_height = 0

    def place(self, block: Block | Spoken, style: PanelStyle) -> tuple[float, ...] | None:
        """Stores a block's picture. Returns the shader's `glyphs` and `text_px`, or None if there is no room."""
        if (key := (block, style)) in self._places:
            return self._places[key]
        width, height = self.texture.size
        image = block.rasterise(self._zoom, style.ink, style.halo).convert("RGBa")
        half_px = np.array(image.size) / (2 * self._zoom)
        image.thumbnail((width, height))
        if self._x + image.width > width:
            self._x, self._y, self._shelf_height = 0, self._y + self._shelf_height, 0
        if self._y + image.height > height:
            return None
        self.texture.write(image.tobytes(), viewport=(self._x, self._y, *image.size))
        centre, half = np.array([self._x, self._y]) + np.array(image.size) / 2, (np.array(image.size) - 1) / 2
        self._x, self._shelf_height = self._x + image.width, max(self._shelf_height, image.height)
        self._places[key] = (*centre / (width, height), *half / (width, height), *half_px - 0.5 / self._zoom)
        return self._places[key]


class Panels:
    """Draws panels of text over a frame of a given size, and keeps their text in an atlas."""

    def __init__(self, frame_px: tuple[int, int]) -> None:
        self._frame_px = frame_px
        self._atlas = Atlas(frame_px)

    def draw(
        self,
        style: PanelStyle,
        blocks: Sequence[Block | Spoken],
        centres: Floats,
        scales: Floats,
        tails: Floats | None = None,
    ) -> None:
        """Draws a panel for each block. A tail is its root, its tip and half its base, in pixels from the centre."""
        plain = [own.block if isinstance(own, Spoken) else own for own in blocks]
        half = style.half_size_px(plain) * scales[:, None]
        em = np.array([block.em_px for block in plain]) * scales
        trim = np.outer(em, (style.corner, style.outline_width))
        trim[:, 0] = np.minimum(trim[:, 0], half.min(axis=1))
        colors = np.tile([*style.fill, *style.outline], (len(blocks), 1))
        tails = np.zeros((len(blocks), 6)) if tails is None else tails
        rows = np.hstack([centres, half, tails, trim, colors])

        while len(blocks):
            places: list[tuple[float, ...]] = []
            while len(places) < len(blocks) and (place := self._atlas.place(blocks[len(places)], style)):
                places.append(place)
            text = np.array(places).reshape(-1, 6)
            text[:, 4:] *= scales[: len(places), None]
            self._atlas.texture.use()
            device.quads("panel", "panel", **ATTRIBUTES).draw(np.hstack([rows[: len(places)], text]), self._frame_px)
            blocks, rows, scales = blocks[len(places) :], rows[len(places) :], scales[len(places) :]
            if len(blocks):
                self._atlas.empty()
