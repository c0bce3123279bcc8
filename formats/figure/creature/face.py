"""Puts a creature's eyes and mouth on its head."""

import numpy as np

from stickstage.formats.figure.creature.entries import FaceEntry, Point
from stickstage.formats.picture.color import read_color
from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.mounting.lumps import cast_onto
from stickstage.protocol.codec import Floats
from stickstage.protocol.creature_looks import BodyPart, CreatureFace, Vector
from stickstage.protocol.errors import InputError

# Of a face that leaves them out, in radii of the head. A place is up and ahead of its middle.
EYE_AT, MOUTH_AT = (0.15, 0.6), (-0.42, 0.66)
EYE_SIZE = 0.135
ABOUT_AS_LARGE = 0.8


def mount_face(entry: FaceEntry, layout: Layout, parts: list[BodyPart], origin: Floats, scale: float) -> CreatureFace:
    """The `parts` are in heights. `origin` and `scale` take the file's own unit there."""
    head = layout.neck[-1]
    on_head = [
        (head in part.bones, len(part.bones) == 1, lump.balls[:, 3].max(initial=0), number, index)
        for number, part in enumerate(parts)
        for index, lump in enumerate(part.lumps)
    ]
    is_on_head, is_rigid, radius, _, _ = max(on_head)
    # Of those that are about as large, as a shape and its outline are, the face is on the one in front.
    number, index = max(own[3:] for own in on_head if own[:3] >= (is_on_head, is_rigid, ABOUT_AS_LARGE * radius))
    if not is_on_head or not radius:
        raise InputError("a face needs something solid on the head's bone to be drawn on", ("face",))
    lump = parts[number].lumps[index]
    # On a lump that runs down the neck too, the head is the ball nearest to its joint.
    ball = lump.balls[(np.linalg.norm(lump.balls[:, :3] - layout.rest[head], axis=1) - 2 * lump.balls[:, 3]).argmin()]

    def on_surface(drawn: Point | None, usual: Point) -> Vector:
        at = ball[1:3] + ball[3] * np.array(usual) if drawn is None else ((-drawn[1], drawn[0]) - origin[1:]) * scale
        x, y, z = cast_onto(lump, at[None], axis=0, end=1).points[0].tolist()
        return x, y, z

    has_mouth = entry.mouth is not None or not layout.chains("jaw")
    return CreatureFace(
        part=number,
        lump=index,
        eye=on_surface(entry.eye, EYE_AT),
        size=float(EYE_SIZE * ball[3] if entry.size is None else entry.size * scale),
        mouth=on_surface(entry.mouth, MOUTH_AT) if has_mouth else None,
        color=None if entry.color is None else read_color(entry.color, ("face", "color")),
    )
