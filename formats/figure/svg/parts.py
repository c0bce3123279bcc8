"""Gathers the front, side and back views of each part and each springy chain, in the SVG's own coordinates."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from stickstage.formats.figure.svg import names
from stickstage.formats.figure.svg.joints import Ends
from stickstage.formats.figure.svg.layers import SpringLayer, ViewLayers
from stickstage.formats.figure.svg.names import BACK, FRONT, SIDE
from stickstage.kinematics.mounting.drawing import PART_NAMES, DrawnSpring, Part, Shape, SpringView
from stickstage.protocol import limits
from stickstage.protocol.codec import Floats
from stickstage.protocol.errors import InputError
from stickstage.protocol.scene.values import Point


@dataclass(frozen=True)
class ModelSheet:
    """`views` and `ends` are by view, and then `ends` by part. What is read from them is rounded to `decimals`."""

    views: Mapping[str, ViewLayers]
    ends: Mapping[str, Mapping[str, Ends]]
    decimals: int

    def parts(self) -> dict[str, Part]:
        """Those that are drawn from the front or the side. One that has only a side view shows it from every way."""
        parts = {}
        for name in PART_NAMES:
            front, side = self._part(name, FRONT), self._part(name, SIDE) or self._part(names.twin(name), SIDE)
            if front:
                parts[name] = replace(front, side=side, back=self._part(name, BACK))
            elif side:
                parts[name] = replace(side, back=self._part(name, BACK))
        return parts

    def springs(self, parts: Mapping[str, Part]) -> dict[str, DrawnSpring]:
        """Those that show in any view. `parts` is what `parts()` gave."""
        by_name: dict[str, dict[str, SpringLayer]] = {}
        for view, layers in self.views.items():
            for name, layer in layers.springs.items():
                if layer.shapes:
                    by_name.setdefault(name, {})[view] = layer
        return {name: self._spring(name, layers, parts) for name, layers in by_name.items()}

    def point(self, point: Floats | Point) -> Point:
        return round(float(point[0]), self.decimals), round(float(point[1]), self.decimals)

    def _part(self, name: str, view: str) -> Part | None:
        if not (shapes := self.views[view].shapes.get(name)):
            return None
        anchor, tip = self.ends[view][name]
        return Part(shapes=[self._rounded(shape) for shape in shapes], anchor=self.point(anchor), tip=self.point(tip))

    def _spring(self, name: str, layers: Mapping[str, SpringLayer], parts: Mapping[str, Part]) -> DrawnSpring:
        first_view, first = next(iter(layers.items()))
        for view, layer in layers.items():
            if cause := self._fault(layer, view, first, parts):
                raise InputError(f'the spring "{name}" {cause}', line=layer.line)
        part = parts[first.part]
        onto = {FRONT: part, SIDE: part.side or part, BACK: part.back or part}
        views = {view: self._spring_view(layer, view, onto[view]) for view, layer in layers.items()}
        return DrawnSpring(
            part=first.part,
            front=self._spring_view(first, first_view, part),
            side=views.get(SIDE) if first_view == FRONT else None,
            back=views.get(BACK),
            stiffness=first.settings.stiffness,
            wraps=first.settings.wraps,
        )

    def _fault(self, layer: SpringLayer, view: str, first: SpringLayer, parts: Mapping[str, Part]) -> str | None:
        """What is wrong with a spring's layer in a view, if anything. `first` is its layer in the first view."""
        count = len(layer.joints)
        if not 2 <= count <= limits.SPRING_POINTS:
            return f"needs a chain of straight lines through 2 to {limits.SPRING_POINTS} points, not {count}"
        if count != len(first.joints):
            return f"has a chain of {count} points in the {view} view, and of {len(first.joints)} in another"
        if layer.part != first.part:
            return f"is in the layer {layer.part} in the {view} view, and in {first.part} in another"
        if layer.part not in parts or layer.part not in self.ends[view]:
            return f"has nothing to hang from: draw {layer.part} in the {view} view"
        return None

    def _spring_view(self, layer: SpringLayer, view: str, onto: Part) -> SpringView:
        """The layer of a spring in `view`, moved from its part's anchor there to that of `onto`."""
        shift = np.subtract(onto.anchor or 0.0, self.point(self.ends[view][layer.part][0]))
        return SpringView(
            points=(layer.joints + shift).round(self.decimals),
            shapes=[self._rounded(shape, shift) for shape in layer.shapes],
        )

    def _rounded(self, shape: Shape, shift: Floats | float = 0.0) -> Shape:
        points, *holes = ((ring + shift).round(self.decimals) for ring in (shape.points, *shape.holes))
        return replace(shape, points=points, holes=holes, width=round(shape.width, self.decimals))
