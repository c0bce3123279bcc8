"""Lays an actor's style, mood and loads over one another, each by its weight."""

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.compiling.records import Record, numbers_of
from stickstage.kinematics.solver.scalars import lerp, smoothstep
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.records.styles import Unstyled
from stickstage.services.locomotion.state import Orders
from stickstage.services.locomotion.style import Style, StyleRow
from stickstage.services.locomotion.styling.table import Styles

BLEND_S = 0.45  # from one style or mood to the next
LADEN_FROM = 0.15  # the weight of a load from which a walk is called laden
CROUCHED_FROM = 0.006  # in legs. The knees of one whose hip is so much lower are bent by 13°.
SETTLED = 1e-3  # a stillness this near to 0 or to 1 counts as that

_PLAIN, _LADEN, _CROUCHED = int(Unstyled.PLAIN), int(Unstyled.LADEN), int(Unstyled.CROUCHED)


@compiled
def style_of(styles: Styles, orders: Orders, stillness: float, seconds: float) -> Style:
    """An actor's style at that time on the stage's clock. It is good only until this is next called.

    `stillness` goes from 0 on the move to 1 at a stand. The upper body blends from the last style, but the legs take
    the new one with their next step.
    """
    plain, mixed = styles.named[0], styles.mixed[0]
    new_style, new_mood = _arrived(seconds, orders.style_changed_at), _arrived(seconds, orders.mood_changed_at)
    has_style = orders.style != 0 or (orders.last_style != 0 and new_style < 1)
    has_mood = orders.mood != 0 or (orders.last_mood != 0 and new_mood < 1)
    if not (has_style or has_mood or _heaviest(orders) > 0):
        return plain.moving

    styles.mixed[0] = plain.moving
    if has_style:
        _lay(mixed.stepping, plain.moving.stepping, styles.named[orders.style].moving.stepping, 1.0)
        _lay_bearing(mixed, plain, styles.named[orders.style], new_style, stillness)
        _lay_bearing(mixed, plain, styles.named[orders.last_style], 1 - new_style, stillness)
    if has_mood:
        _lay_whole(mixed, plain, styles.moods[orders.mood], new_mood * orders.mood_strength, stillness)
        _lay_whole(mixed, plain, styles.moods[orders.last_mood], (1 - new_mood) * orders.last_mood_strength, stillness)
    for load in range(len(orders.loads)):
        _lay_whole(mixed, plain, styles.loads[load], orders.loads[load], stillness)
    return mixed


@compiled
def shown_style(orders: Orders, style: Style, is_moving: bool, seconds: float) -> int:
    """What the trace calls an actor's style: a key of STYLES, or an Unstyled."""
    if orders.style:
        return orders.style
    if orders.last_style and _arrived(seconds, orders.style_changed_at) < 1:
        return orders.last_style
    if is_moving and _heaviest(orders) >= LADEN_FROM:
        return _LADEN
    legs = style.stepping.legs
    lowered = style.bearing.body.crouch + (max(legs[0].dip, legs[1].dip) if is_moving else 0.0)
    return _CROUCHED if lowered >= CROUCHED_FROM else _PLAIN


@compiled
def _arrived(seconds: float, changed_at: float) -> float:
    """From 0 to 1: how far the blend has come that began at that tick."""
    return smoothstep((seconds - changed_at / TICK_RATE) / BLEND_S)


@compiled
def _heaviest(orders: Orders) -> float:
    return max(orders.loads[0], orders.loads[1], orders.loads[2])


@compiled
def _lay_whole(mixed: Style, plain: StyleRow, layer: StyleRow, weight: float, stillness: float) -> None:
    _lay(mixed.stepping, plain.moving.stepping, layer.moving.stepping, weight)
    _lay_bearing(mixed, plain, layer, weight, stillness)


@compiled
def _lay_bearing(mixed: Style, plain: StyleRow, layer: StyleRow, weight: float, stillness: float) -> None:
    still = 0.0 if stillness < SETTLED else 1.0 if stillness > 1 - SETTLED else stillness
    _lay(mixed.bearing, plain.standing, layer.moving.bearing, weight * (1 - still))
    _lay(mixed.bearing, plain.standing, layer.standing, weight * still)


@compiled
def _lay(mixed: Record, plain: Record, layer: Record, weight: float) -> None:
    """A number that is 1 in the plain walk is a factor, and one that is 0 is added."""
    if weight == 0:
        return
    numbers, is_factor, own = numbers_of(mixed), numbers_of(plain), numbers_of(layer)
    for index in range(len(numbers)):
        if is_factor[index]:
            least = min(own[index], 1.0) ** 2  # which a weight above 1 might otherwise take below 0
            numbers[index] *= max(lerp(1.0, own[index], weight), least)
        else:
            numbers[index] += own[index] * weight
