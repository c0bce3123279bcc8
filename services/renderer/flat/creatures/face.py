"""Creatures' faces: people's eyes, brows and mouth, each set on its own spot of a solid head."""

import math
from typing import NamedTuple

import numpy as np

from stickstage.formats.figure.expressions import Expression
from stickstage.formats.speech.lips import Lips
from stickstage.formats.speech.speaking import speaking_faces
from stickstage.kinematics.geometry.curves import clamp, lerp, smoothstep
from stickstage.kinematics.geometry.plane import vector
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.services.renderer.flat.creatures.pose import CreaturePose, jaw_angles
from stickstage.services.renderer.flat.face import acting, marks
from stickstage.services.renderer.flat.face.acting import NOTHING, Drawn
from stickstage.services.renderer.flat.face.emblems import has_emblem
from stickstage.services.renderer.flat.face.eyes import GAZE_TRAVEL, brows, eyes
from stickstage.services.renderer.flat.face.features import LIGHT_INK_BELOW_LUMA, ahead_at
from stickstage.services.renderer.flat.face.mouth import mouth
from stickstage.services.renderer.flat.face.pen import ALPHA, PAIR, Pen, arcs, feature
from stickstage.services.renderer.flat.parts.pose import Complexes, unit
from stickstage.services.renderer.gl import mesh
from stickstage.services.renderer.gl.palette import CHALK, INK, WHITE, luma
from stickstage.services.renderer.state.creatures.model import FaceModel
from stickstage.services.renderer.state.moment import Moment

WIDEST_JAW = math.radians(36)  # in speech
MOOD_JAW = math.radians(13)  # for each eye radius by which a mood opens the mouth
AT_THE_RIM = (0.05, 0.42)  # a feature grows to its size as its spot comes to face the viewer by these cosines
CLEAR_OF_RIM = 1.5  # in an eye's radii: how far its middle keeps from the head's outline
SLIDES_LATE = 5  # the power of its side's nearness by which a feature goes to where it is drawn from that side
MOUTH_SIZE = 0.82  # of a person's, for the same eyes
BROWS_FROM_PX = 0.6  # the radius of an eye
BROW_WEIGHT = 0.62  # of a person's, whose eyes are smaller for its head
GLINT_AT, GLINT_RADIUS = (0.3, 0.36), 0.28  # in an eye's radii
EYES, MOUTHS = [1, 0], [2, 3]  # among a face's features. The right eye is first, as it is on the screen's left.


class Acting(NamedTuple):
    """What each face is doing."""

    felt: Floats
    lips: Floats
    flash: Floats

    @classmethod
    def of(cls, moment: Moment, pose: CreaturePose) -> "Acting":
        gapes = moment[c.FACE][:, 1].copy()
        if pose.model.face and pose.model.face.has_mouth:  # which opens with the jaw
            gapes[pose.rows] = np.maximum(gapes[pose.rows], jaw_angles(pose) / WIDEST_JAW)
        lips, flash = speaking_faces(moment.speech, pose.rows, moment.tick, moment[c.SEED], gapes)
        return cls(acting.felt_by(moment, pose.rows), lips, flash)

    @property
    def jaw(self) -> Floats:
        """How far it is open, in radians."""
        look, lips = Expression(*self.felt.T), Lips(*self.lips.T)
        gape = np.maximum(look.mouth_top - look.mouth_bottom, 0) * (1 - look.lower_teeth / 2)
        wanted: Floats = MOOD_JAW * gape * (1 - lips.speaking) + WIDEST_JAW * lips.opening
        return np.minimum(wanted, WIDEST_JAW)


def features(moment: Moment, pose: CreaturePose, doing: Acting, skins: Floats, height_px: Floats) -> Drawn:
    """In each one's heights from its hip. `skins` is the colour that the face is drawn on."""
    face, rows = pose.model.face, pose.rows
    if face is None or (eye_px := face.size * height_px).max() <= acting.FADE_EYE_RADIUS_PX[0]:
        return NOTHING
    left, up, ahead = pose.axes(face.bone)
    upright = unit(_flat(up) + 1j * (_flat(left) * ahead[2] - _flat(ahead) * left[2]), 1j)
    (spots, sizes, outwards), across = _spots(pose, face, left[2]), -1j * upright * face.size

    ink = pose.model.looks.face and pose.model.looks.face.color
    inks = np.where(luma(skins)[:, None] < LIGHT_INK_BELOW_LUMA, ink or CHALK, ink or INK)
    fine = np.interp(eye_px, acting.FINE_EYE_RADIUS_PX, (0, 1))[:, None]
    pen = Pen(inks[:, None], fine, ahead_at(np.arcsin(clamp(-left[2], -1, 1)))[:, None], left[2, :, None] ** 2)
    look, gazing = Expression(*doing.felt.T[..., None]), acting.gazing(moment, rows)
    resting = vector(look.look_ahead * pen.ahead, look.look_up)[:, 0] * (1 - gazing[:, None])
    heads = moment[c.BODY][rows, face.bone]
    gaze = acting.gaze_from(moment, rows, heads, upright, gazing) + resting

    closed, sockets = acting.eyes_closed(moment, rows)[:, None], np.zeros((len(rows), 2, 2))
    about_eyes = [eyes(look, pen, sockets, gaze, closed)]
    if look.blush.any() or look.nausea.any():
        about_eyes.insert(0, marks.cheeks(look, pen, sockets - vector(marks.CHEEK_OUT * PAIR, 0.0)))
    if eye_px.max() > BROWS_FROM_PX:
        brow_spots = outwards[:, EYES] + upright[:, None] * look.brow_height * face.size * sizes[:, EYES]
        on_the_head = smoothstep(2 * (face.radius - np.abs(brow_spots)) / face.size)
        about_eyes.append(_brows(look, pen, gaze, closed, doing.flash[:, None], on_the_head))
        about_eyes.append(_glints(look, pen, sockets + gaze[:, None] * GAZE_TRAVEL, closed))
    if look.tears.any():
        about_eyes.append(marks.tears(look, sockets, acting.cycle_of(moment, rows)[:, None]))
    drawn = [_placed(np.concatenate(about_eyes, axis=2), spots[:, EYES], sizes[:, EYES], across)]
    if face.has_mouth:
        nearer = np.take(MOUTHS, left[2] < 0)[:, None]
        spot, size = np.take_along_axis(spots, nearer, axis=1), np.take_along_axis(sizes, nearer, axis=1)
        lips = mouth(look, pen, sockets[:, :1], Lips(*doing.lips.T[..., None]))
        drawn.append(_placed(lips, spot, size, MOUTH_SIZE * across))
    strokes = np.concatenate(drawn, axis=1)
    strokes[..., ALPHA] *= np.interp(eye_px, acting.FADE_EYE_RADIUS_PX, (0, 1))[:, None]
    return Drawn.of(strokes, np.arange(len(rows)))


def emblems(moment: Moment, pose: CreaturePose, doing: Acting) -> Drawn:
    """The signs that float beside the head, in the same space."""
    (shown,) = (has_emblem(Expression(*doing.felt.T)) > 0).nonzero()
    if not len(shown) or pose.model.face is None:
        return NOTHING
    skulls, radii = _flat(pose.moved(pose.model.head_points[:1]))[shown, 0], pose.model.head_radii[:1]
    return Drawn.of(acting.emblems_at(moment, pose.rows[shown], doing.felt[shown], skulls, radii), shown)


def _brows(look: Expression, pen: Pen, gaze: Floats, closed: Floats, flash: Floats, opacity: Floats) -> Floats:
    """Shorter and finer than a person's."""
    short = pen._replace(narrowed=np.ones_like(pen.narrowed))
    drawn = brows(look, short, np.zeros((len(gaze), 2, 2)), gaze, closed, flash)
    drawn[..., mesh.RADIUS] *= BROW_WEIGHT
    drawn[..., ALPHA] *= opacity[..., None]
    return drawn


def _glints(look: Expression, pen: Pen, pupils: Floats, closed: Floats) -> Floats:
    """A spot of light in each dark eye that is wide open."""
    openness = np.minimum(look.eye_top, -look.eye_bottom) * (1 - closed) * (1 - look.eye_squint - look.eye_hearts)
    opacity = smoothstep(4 * openness - 2.5) * pen.fine * (luma(pen.ink) < LIGHT_INK_BELOW_LUMA)
    spots, radius = pupils + look.eye_size[..., None] * np.array(GLINT_AT), GLINT_RADIUS * look.eye_size
    return feature(arcs(spots, 0.0, 0.0, 0.0, 0.0, WHITE, radius=radius, opacity=opacity))


def _spots(pose: CreaturePose, face: FaceModel, left_nearness: Floats) -> tuple[Complexes, Floats, Complexes]:
    """(actor, feature): where each is, its share of its size, and the way to it from the middle of the head.

    One slides back as its side comes round.
    """
    moved = pose.moved(face.features).reshape(3, len(pose.rows), 2, 2, -1)
    share = (np.maximum(left_nearness[:, None] * (1, -1, 1, -1), 0) ** SLIDES_LATE)[:, None]
    points, normals = lerp(moved[..., 0, :], moved[..., 1, :], share).transpose(2, 0, 1, 3)
    sizes, outwards = smoothstep((normals[2] - AT_THE_RIM[0]) / (AT_THE_RIM[1] - AT_THE_RIM[0])), _flat(normals)
    overhang = np.maximum((np.abs(outwards) - 1) * face.radius + CLEAR_OF_RIM * face.size * sizes, 0)
    inset = unit(outwards) * overhang
    return _flat(points) - inset, sizes, outwards * face.radius - inset


def _placed(strokes: Floats, spots: Complexes, sizes: Floats, across: Complexes) -> Floats:
    """From (face, feature, stroke, primitive) in face space, to (face, stroke, primitive) on the picture.

    `across` is where each face takes an eye's radius along its x.
    """
    strokes, sizes = np.ascontiguousarray(strokes), sizes[..., None, None]
    ends = strokes.view(complex)[..., :2]
    ends[:] = spots[..., None, None] + across[:, None, None, None] * sizes * ends
    strokes[..., mesh.DETAIL] *= sizes * np.abs(across)[:, None, None, None]
    strokes[..., ALPHA] *= smoothstep(3 * sizes[..., 0] - 0.5)
    return strokes.reshape(len(strokes), -1, mesh.WIDTH)


def _flat(points: Floats) -> Complexes:
    flat: Complexes = points[0] + 1j * points[1]
    return flat
