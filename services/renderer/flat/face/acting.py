"""What each face is doing: its mood, its blink, its gaze, its lips and its brows."""

from typing import NamedTuple

import numpy as np

from stickstage.formats.figure import expressions
from stickstage.formats.figure.expressions import Expression
from stickstage.formats.speech.speaking import speaking_faces
from stickstage.kinematics.blinking import blink
from stickstage.kinematics.geometry.plane import vector
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats, Ints, Mask
from stickstage.services.renderer.flat.face.emblems import emblems, has_emblem
from stickstage.services.renderer.flat.face.features import GONE_AT, Faces, ahead_at, strokes
from stickstage.services.renderer.flat.face.pen import ALPHA
from stickstage.services.renderer.flat.parts.pose import Complexes, Pose, flat
from stickstage.services.renderer.gl import mesh
from stickstage.services.renderer.state import slots
from stickstage.services.renderer.state.figure_meshes import SIZE
from stickstage.services.renderer.state.moment import Moment

GONE_AT_NOD = (0.85, 0.97)  # the sine of the head's tilt towards the viewer, or away
ANGLE_STEP = 1e-3  # radians. A head that turns by less has not moved its face.
FADE_EYE_RADIUS_PX = (0.25, 0.7)  # a smaller face would be only a smudge
FINE_EYE_RADIUS_PX = (1.0, 2.0)  # and so would its teeth
CYCLE_S = 3.0  # in which a Z drifts away, or a drop runs down


class Drawn(NamedTuple):
    """Primitives in runs: each of the pose's `actors` has so many `counts` of them."""

    primitives: Floats
    actors: Ints
    counts: Ints

    @classmethod
    def of(cls, drawn: Floats, actors: Ints) -> "Drawn":
        """Takes (actor, stroke, primitive), and leaves out what is transparent."""
        is_seen = drawn[..., ALPHA] > 0
        return cls(drawn[is_seen], actors, is_seen.sum(axis=1))


NOTHING = Drawn.of(np.empty((0, 0, mesh.WIDTH)), np.empty(0, np.intp))


def faces(moment: Moment, pose: Pose, skin: Floats) -> tuple[Drawn, Drawn]:
    """The features, in the space of each head's bone, and the emblems, in the pose's."""
    layout = moment.cast.figures.face[pose.figure]
    eye_px = layout[:, SIZE] * pose.height_px
    (big,) = (eye_px > FADE_EYE_RADIUS_PX[0]).nonzero()
    if not len(big):
        return NOTHING, NOTHING
    felt = felt_by(moment, pose.rows[big])
    opacity = np.interp(eye_px[big], FADE_EYE_RADIUS_PX, (0, 1)) * (np.abs(pose.angle[big, slots.HEAD]) < GONE_AT)
    opacity *= np.interp(np.abs(pose.tilt[big, slots.HEAD]), GONE_AT_NOD, (1, 0))
    is_shown, has_emblems = opacity > 0, has_emblem(Expression(*felt.T)) > 0
    return (
        _features(moment, pose, big[is_shown], felt[is_shown], skin, opacity[is_shown]) if is_shown.any() else NOTHING,
        _emblems(moment, pose, big[has_emblems], felt[has_emblems]) if has_emblems.any() else NOTHING,
    )


def _features(moment: Moment, pose: Pose, shown: Ints, felt: Floats, skin: Floats, opacity: Floats) -> Drawn:
    rows, look, layout = pose.rows[shown], Expression(*felt.T), moment.cast.figures.face[pose.figure[shown]]
    angle = np.round(pose.angle[shown, slots.HEAD] / ANGLE_STEP) * ANGLE_STEP
    looking = gazing(moment, rows)
    heads = moment[c.BODY][rows, moment.cast.figures.landmarks[pose.figure[shown], slots.CROWN]]
    resting = vector(look.look_ahead * ahead_at(angle), look.look_up) * (1 - looking[:, None])
    shapes, flash = speaking_faces(moment.speech, rows, moment.tick, moment[c.SEED], moment[c.FACE][:, 1])
    doing = Faces(
        layout=layout,
        expression=felt,
        angle=angle,
        tip=moment[c.FACE][rows, 0],
        closed=eyes_closed(moment, rows),
        gaze=gaze_from(moment, rows, heads, pose.along[shown, slots.HEAD], looking) + resting,
        lips=shapes,
        flash=flash,
        cycle=cycle_of(moment, rows) * (look.tears + look.sweat > 0),
        skin=skin[shown],
        opacity=opacity,
        fine=np.interp(layout[:, SIZE] * pose.height_px[shown], FINE_EYE_RADIUS_PX, (0, 1)),
    )
    return Drawn.of(strokes(doing), shown)


def _emblems(moment: Moment, pose: Pose, shown: Ints, felt: Floats) -> Drawn:
    radii = moment.cast.figures.skull[pose.figure[shown], 2]
    return Drawn.of(emblems_at(moment, pose.rows[shown], felt, pose.skull[shown], radii), shown)


def emblems_at(moment: Moment, rows: Ints, felt: Floats, skulls: Complexes, radii: Floats) -> Floats:
    """(actor, stroke, primitive), beside heads that have those middles and radii."""
    ahead = ahead_at(np.arcsin(np.sin(moment[c.YAW][rows])))[:, None]
    drawn = emblems(Expression(*felt.T[..., None]), ahead, cycle_of(moment, rows)[:, None])
    radius, middle = radii[:, None, None], skulls[:, None]
    for end in (mesh.A, mesh.B):
        drawn[..., end] = drawn[..., end] * radius + vector(middle.real, middle.imag)
    drawn[..., mesh.DETAIL] *= radius
    return drawn


def felt_by(moment: Moment, rows: Ints) -> Floats:
    """(actor, field of Expression): its mood, with what clips do to it, or the wince of one who is knocked down."""
    felt = expressions.felt(
        moment[c.MOOD][rows], moment[c.MOOD_BEFORE][rows], moment[c.MOOD_STRENGTH][rows], moment.tick
    )
    felt = expressions.acted(felt, *moment[c.EXPRESSION][rows, 1:].T)
    felt[~_is_up(moment, rows)] = expressions.named("wince")
    return felt


def eyes_closed(moment: Moment, rows: Ints) -> Floats:
    """1 for each who is in the middle of a blink, has them shut by a clip, or is dead."""
    blinking = blink(moment.seconds, moment[c.SEED][rows], moment.reel.loop_ticks / c.TICK_RATE) * _is_up(moment, rows)
    closed: Floats = np.maximum.reduce([blinking, moment.cast.dead[rows], np.minimum(moment[c.EXPRESSION][rows, 0], 1)])
    return closed


def gazing(moment: Moment, rows: Ints) -> Floats:
    """1 for each who looks at something."""
    return moment[c.GAZING][rows] * _is_up(moment, rows)


def cycle_of(moment: Moment, rows: Ints) -> Floats:
    """From 0 to 1, over and over, at each actor's own phase. A film that loops holds a whole number of cycles."""
    loop_s = moment.reel.loop_ticks / c.TICK_RATE
    cycle_s = loop_s / max(round(loop_s / CYCLE_S), 1) if loop_s else CYCLE_S
    return (moment.seconds / cycle_s + moment[c.SEED][rows] + 0.25) % 1


def gaze_from(moment: Moment, rows: Ints, heads: Floats, upright: Complexes, looking: Floats) -> Floats:
    """The way to what each looks at, as the viewer sees it in face space, or zero for one who is not `looking`.

    `heads` are in metres, and `upright` is the way up each face on the picture.
    """
    if not looking.any():
        return np.zeros((len(rows), 2))
    sight = flat(moment[c.GAZE][rows] - heads[:, :2]) * 1j * upright.conj()
    distance = np.hypot(np.abs(sight), moment[c.GAZE_DEPTH][rows] + heads[:, 2])
    toward: Floats = (sight * looking / np.maximum(distance, 1e-9))[:, None].view(float)
    return toward


def _is_up(moment: Moment, rows: Ints) -> Mask:
    is_up: Mask = moment[c.STATE][rows] != c.State.RAGDOLL.value
    return is_up
