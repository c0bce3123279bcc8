"""A prop in the colour that an animation has given it."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from PIL import Image

from stickstage.protocol.codec import Floats
from stickstage.protocol.records.tweens import Channel
from stickstage.protocol.schemas import Color
from stickstage.services.renderer.flat.sprites import Look, PropLook
from stickstage.services.renderer.state.moment import Moment

BLEND_STEPS = 48  # between two colours, each of which is rasterised only once
LEVELS = 255


class _Blend(NamedTuple):
    was: Look
    to: Look
    share: float

    def drawn(self, size: tuple[int, int]) -> Image.Image:
        return Image.blend(_drawn(self.was, size), _drawn(self.to, size), self.share)


def repainted(look: PropLook, paint: Floats, share: float) -> PropLook:
    """`paint` and `share` are as in PropPoses. A picture that has no colour to change is tinted instead."""
    if share <= 0:
        return look
    if not look.takes_color:
        return look._replace(tint=_rounded(np.append(paint[:3] / share, share)))
    own = np.array(look.prop.color or look.ink)
    return look._replace(prop=replace(look.prop, color=_rounded(own * (1 - share) + paint)))


def changing_look(moment: Moment, row: int, plain: PropLook) -> Look | None:
    """For a prop that is between two colours, a blend of its pictures in each. `plain` is in its own colour."""
    tweens = moment.tweens.get(Channel.COLOR)
    if tweens is None or not tweens.start[row] <= moment.tick < tweens.start[row] + tweens.ticks[row]:
        return None
    own = tweens[np.array([row])]
    was, to = (repainted(plain, values[0, :4], values[0, 4]) for values in (own.was, own.to))
    return _Blend(was, to, round(float(own.shares(moment.tick).clip(0, 1)[0]) * BLEND_STEPS) / BLEND_STEPS)


def _rounded(color: Floats) -> Color:
    red, green, blue, alpha = (np.round(color.clip(0, 1) * LEVELS) / LEVELS).tolist()
    return red, green, blue, alpha


@lru_cache(maxsize=128)
def _drawn(look: Look, size: tuple[int, int]) -> Image.Image:
    return look.drawn(size)
