"""What each face is doing: its mood, its blink, its gaze and its lips."""

import numpy as np

from stickstage.formats.speech.lips import REST, lips
from stickstage.kinematics.blinking import blink
from stickstage.kinematics.geometry.curves import lerp, smoothstep
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats, Ints
from stickstage.services.renderer.flat import expressions
from stickstage.services.renderer.flat.features import FEATURES, GONE_AT, Faces, strokes
from stickstage.services.renderer.flat.parts.pose import Pose, flat
from stickstage.services.renderer.gl import mesh
from stickstage.services.renderer.state import slots
from stickstage.services.renderer.state.figure_meshes import SIZE
from stickstage.services.renderer.state.moment import Moment

MOOD_CHANGE_S = 0.2
GONE_AT_NOD = (0.85, 0.97)  # the sine of the head's tilt towards the viewer, or away
ANGLE_STEP = 1e-3  # radians. A head that turns by less has not moved its face.
FADE_EYE_RADIUS_PX = (0.25, 0.7)  # a smaller face would be only a smudge


def faces(moment: Moment, pose: Pose, skin: Floats) -> tuple[Floats, Ints]:
    """(face, feature, primitive), and which of the pose's actors those faces belong to."""
    layout, angle = moment.cast.figures.face[pose.figure], pose.angle[:, slots.HEAD]
    opacity = np.interp(layout[:, SIZE] * pose.height_px, FADE_EYE_RADIUS_PX, (0, 1)) * (np.abs(angle) < GONE_AT)
    opacity *= np.interp(np.abs(pose.tilt[:, slots.HEAD]), GONE_AT_NOD, (1, 0))
    (shown,) = opacity.nonzero()
    if not len(shown):
        return np.empty((0, FEATURES, mesh.WIDTH)), shown
    rows = pose.rows[shown]

    awake = moment[c.STATE][rows] != c.State.RAGDOLL.value
    eyes_shut, brows, smile = moment[c.EXPRESSION][rows].T
    doing = Faces(
        layout=layout[shown],
        expression=np.where(awake[:, None], _acted(_expressions(moment, rows), brows, smile), expressions.WINCE),
        angle=np.round(angle[shown] / ANGLE_STEP) * ANGLE_STEP,
        tip=moment[c.FACE][rows, 0],
        closed=np.maximum(
            blink(moment.seconds, moment[c.SEED][rows], moment.reel.loop_ticks / c.TICK_RATE) * awake,
            np.maximum(moment.cast.dead[rows], np.minimum(eyes_shut, 1)),
        ),
        gaze=_gaze(moment, pose, shown, gazing=moment[c.GAZING][rows] * awake),
        lips=_lips(moment, rows),
        skin=skin[shown],
        opacity=opacity[shown],
    )
    return strokes(doing), shown


def _acted(moods: Floats, brows: Floats, smile: Floats) -> Floats:
    """The moods' expressions, with what clips do to the brows and the mouth."""
    amounts = np.maximum(np.column_stack([brows, -brows, smile, -smile]), 0)
    return moods + np.minimum(amounts, 1) @ expressions.ACTED


def _expressions(moment: Moment, rows: Ints) -> Floats:
    before, changed = moment[c.MOOD_BEFORE][rows].T
    now = expressions.TABLE[moment[c.MOOD][rows].astype(np.intp)]
    progress = (moment.tick - changed) / (MOOD_CHANGE_S * c.TICK_RATE)
    if progress.min() >= 1:
        return now
    return lerp(now, expressions.TABLE[before.astype(np.intp)], 1 - smoothstep(progress)[:, None])


def _gaze(moment: Moment, pose: Pose, shown: Ints, gazing: Floats) -> Floats:
    """The way to what each looks at, as the viewer sees it in face space, or zero for one who looks at nothing."""
    if not gazing.any():
        return np.zeros((len(shown), 2))
    rows = pose.rows[shown]
    head = moment[c.BODY][rows, moment.cast.figures.landmarks[pose.figure[shown], slots.CROWN]]
    sight = flat(moment[c.GAZE][rows] - head[:, :2]) * 1j * pose.along[shown, slots.HEAD].conj()
    distance = np.hypot(np.abs(sight), moment[c.GAZE_DEPTH][rows] + head[:, 2])
    toward: Floats = (sight * gazing / np.maximum(distance, 1e-9))[:, None].view(float)
    return toward


def _lips(moment: Moment, rows: Ints) -> Floats:
    shapes = np.full((len(moment[c.HEIGHT]), 2), REST)
    for row, speech in moment.speech.items():
        shapes[row] = lips(speech, moment.tick)
    shapes[:, 0] = np.maximum(shapes[:, 0], moment[c.FACE][:, 1])
    return shapes[rows]
