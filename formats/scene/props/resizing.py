"""A prop at another size, with its grip, its seat and all its other points where the larger drawing has them."""

from msgspec.structs import replace

from stickstage.protocol.records.tweens import LEAST_SCALE
from stickstage.protocol.scene.moving_parts import MovingPart
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.scene.rideables import Door, Rests, Rideable, Wheel
from stickstage.protocol.scene.values import Box, Point


def scale_for(size: float | Point, usual: Point) -> Point:
    """What takes the `usual` width and height to a size. One number is the longer side."""
    across, up = (size[0] / usual[0], size[1] / usual[1]) if isinstance(size, tuple) else (size / max(usual),) * 2
    return max(across, LEAST_SCALE), max(up, LEAST_SCALE)


def as_given(prop: Prop) -> Prop:
    """At the size for which its drawing is made, which `scale` in PropPoses counts from."""
    return resized(prop, (1.0, 1.0))


def resized(prop: Prop, scale: Point) -> Prop:
    """`scale` is of the size that the scene gave it. It keeps its mass, so that whoever holds it still can."""
    if scale == prop.scale:
        return prop
    stretch = _Stretch(scale[0] / prop.scale[0], scale[1] / prop.scale[1])
    across, up = stretch.across, stretch.up
    return replace(
        prop,
        scale=scale,
        size=stretch.point(prop.size),
        grip=stretch.point(prop.grip),
        span=prop.span * across,
        seat=prop.seat and stretch.point(prop.seat),
        bar=prop.bar and stretch.point(prop.bar),
        top=prop.top and (prop.top[0] * across, prop.top[1] * across, prop.top[2] * up),
        base=prop.base and (prop.base[0] * across, prop.base[1] * across, prop.base[2] * min(across, up)),
        lettering=prop.lettering and stretch.box(prop.lettering),
        doorway=prop.doorway and stretch.box(prop.doorway),
        parts=tuple(map(stretch.part, prop.parts)),
        rideable=prop.rideable and stretch.rideable(prop.rideable),
    )


class _Stretch:
    """Multiplies lengths by so much across, and by so much up."""

    def __init__(self, across: float, up: float) -> None:
        self.across, self.up = across, up

    def point(self, point: Point) -> Point:
        return point[0] * self.across, point[1] * self.up

    def box(self, box: Box) -> Box:
        return *self.point(box[:2]), *self.point(box[2:])

    def part(self, part: MovingPart) -> MovingPart:
        return replace(part, grip=self.point(part.grip), hinge=self.point(part.hinge), shift=self.point(part.shift))

    def rests(self, rests: Rests) -> Rests:
        return Rests(self.point(rests.at), rests.apart * self.up)

    def rideable(self, own: Rideable) -> Rideable:
        door = own.door
        return replace(
            own,
            saddle=self.point(own.saddle),
            settings=(self.point(own.settings[0]), self.point(own.settings[1])),
            footrests=self.rests(own.footrests),
            handholds=own.handholds and self.rests(own.handholds),
            crank=own.crank * self.up,
            wheels=tuple(Wheel(self.point(wheel.at), wheel.radius * self.up) for wheel in own.wheels),
            width=own.width * self.up,
            roof=own.roof and own.roof * self.up,
            door=door and Door(door.edge * self.across, door.hinge * self.across, door.handle * self.up),
        )
