"""What each mood does to a face.

Lengths are in eye radii, with y up. An eye and a mouth are each the area between two arcs, whose middles are `top` and
`bottom` above their corners. A positive `slant` raises the end nearer the nose, or on a mouth the right-hand end.
"""

from typing import NamedTuple

import numpy as np

from stickstage.protocol.columns import Mood


class Expression(NamedTuple):
    eye_size: float = 1.0
    eye_top: float = 1.0  # 1 and -1 make a round eye
    eye_bottom: float = -1.0
    eye_slant: float = 0.0
    eye_white: float = 0.0  # the radius of the white around the pupil
    brow_height: float = 2.15
    brow_arch: float = 0.2
    brow_slant: float = 0.0
    brow_skew: float = 0.0  # raises one brow and lowers the other
    mouth_width: float = 1.15  # from the middle to a corner
    mouth_top: float = 0.0
    mouth_bottom: float = 0.0
    mouth_slant: float = 0.0


MOODS = {
    Mood.NEUTRAL: Expression(),
    Mood.HAPPY: Expression(brow_height=2.45, brow_arch=0.4, mouth_width=2.0, mouth_top=-0.1, mouth_bottom=-1.7),
    Mood.SAD: Expression(
        eye_top=0.6, eye_slant=0.25, brow_height=1.9, brow_arch=-0.15, brow_slant=0.5,
        mouth_width=1.5, mouth_top=0.85, mouth_bottom=0.85,
    ),
    Mood.ANGRY: Expression(
        eye_top=0.25, eye_slant=-0.35, brow_height=1.3, brow_arch=-0.05, brow_slant=-0.55,
        mouth_width=1.6, mouth_top=0.85, mouth_bottom=0.1,
    ),
    Mood.SURPRISED: Expression(
        eye_size=0.8, eye_white=1.6, brow_height=2.75, brow_arch=0.5,
        mouth_width=0.95, mouth_top=0.95, mouth_bottom=-0.95,
    ),
    Mood.SCARED: Expression(
        eye_size=0.55, eye_white=1.55, brow_height=2.55, brow_arch=-0.15, brow_slant=0.5,
        mouth_width=1.8, mouth_top=1.4, mouth_bottom=-0.15,
    ),
    Mood.CONFUSED: Expression(
        brow_height=2.15, brow_arch=0.25, brow_skew=0.6,
        mouth_width=1.15, mouth_top=0.2, mouth_bottom=0.2, mouth_slant=0.35,
    ),
    Mood.TIRED: Expression(
        eye_size=1.15, eye_top=0.0, eye_bottom=-0.45, eye_slant=0.12, brow_height=1.5, brow_arch=0.0, brow_slant=0.2,
        mouth_width=0.9, mouth_top=0.15, mouth_bottom=0.0,
    ),
    Mood.PROUD: Expression(
        eye_size=1.2, eye_top=0.6, eye_bottom=0.5, brow_height=2.3, brow_arch=0.3, brow_slant=-0.15,
        mouth_width=1.85, mouth_top=-0.75, mouth_bottom=-0.75, mouth_slant=0.2,
    ),
}  # fmt: skip

WINCE = Expression(
    eye_size=1.25, eye_top=0.2, eye_bottom=0.15, eye_slant=-0.35, brow_height=1.6, brow_arch=-0.1, brow_slant=0.35,
    mouth_width=1.6, mouth_top=0.7, mouth_bottom=-0.2, mouth_slant=-0.12,
)  # fmt: skip

TABLE = np.array([MOODS.get(mood, Expression()) for mood in Mood])

# What a clip adds to any mood by raising the brows, frowning, smiling and turning the mouth down.
ACTED = np.array([
    Expression(brow_height=2.85, brow_arch=0.45),
    Expression(brow_height=1.5, brow_arch=0.0, brow_slant=-0.45),
    Expression(mouth_width=1.8, mouth_top=-0.8, mouth_bottom=-0.8),
    Expression(mouth_width=1.45, mouth_top=0.8, mouth_bottom=0.8),
]) - np.array(Expression())  # fmt: skip
