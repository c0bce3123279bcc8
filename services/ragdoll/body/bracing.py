"""Chooses the reflex of each body that fights its fall, and works out what its motors are to do."""

from typing import NamedTuple

import numpy as np

from stickstage.kinematics.geometry.arcs import GRAVITY_M_S2
from stickstage.kinematics.geometry.curves import smoothstep
from stickstage.kinematics.geometry.plane import length, wrap
from stickstage.kinematics.solver.side_view import BELLY, CHEST, FEET, FOREARMS, HANDS, HEAD, PELVIS, UPPER_ARMS
from stickstage.protocol.codec import Floats, Ints, Mask
from stickstage.services.ragdoll import tuning
from stickstage.services.ragdoll.body import reflexes
from stickstage.services.ragdoll.body.anatomy import Anatomy, bends_of
from stickstage.services.ragdoll.body.reflexes import Reflex, Skid
from stickstage.services.ragdoll.body.slumping import Floor
from stickstage.services.ragdoll.space import ANGLE, POSITION, SPIN, VELOCITY

_SHOULDERS = list(UPPER_ARMS)


class Senses(NamedTuple):
    """What each body knows of its fall. Heights are above the ground, and speeds are as if it were 1.8 m tall."""

    lean: Floats  # of its trunk, forward, within half a turn
    overhang: Floats  # how far its weight is ahead of its feet, in legs
    speed: Floats  # ahead
    hip_height: Floats  # in legs
    neck_height: Floats
    head_speed: Floats  # downwards, in m/s whatever its size
    can_roll: Mask  # its arms are long enough to keep its head off the ground
    flight_s: Floats  # until its feet would land


def sense(floor: Floor, states: Floats, anatomy: Anatomy) -> Senses:
    centre, velocity = anatomy.mean(states[..., POSITION]), anatomy.mean(states[..., VELOCITY])
    ahead = centre.copy()
    ahead[:, 0] += tuning.LOOKS_AHEAD_S * velocity[:, 0]
    points = np.concatenate([anatomy.starts(states)[:, [PELVIS, HEAD]], centre[:, None], ahead[:, None]], axis=1)
    heights = (points[..., 1] - floor(points[..., 0], points[..., 1])).clip(max=tuning.FURTHEST_SEEN_M)
    drop, rising = np.maximum(heights[:, 2:].min(axis=1) - anatomy.leg, 0), velocity[:, 1]
    tempo, arm = np.sqrt(anatomy.scale), -anatomy.anchors[:, [FOREARMS[0], HANDS[0]], 1].sum(axis=1)
    return Senses(
        lean=wrap(states[:, BELLY, ANGLE]),
        overhang=(centre[:, 0] - states[:, list(FEET), 0].mean(axis=1)) / anatomy.leg,
        speed=velocity[:, 0] / tempo,
        hip_height=heights[:, 0] / anatomy.leg,
        neck_height=heights[:, 1] / anatomy.leg,
        head_speed=-states[:, HEAD, VELOCITY][:, 1],
        can_roll=anatomy.centres[:, HEAD, 1] + anatomy.radii[:, HEAD] < tuning.ROLLS_WITH_HEAD_UNDER * arm,
        flight_s=(rising + np.sqrt(rising**2 + 2 * GRAVITY_M_S2 * drop)) / GRAVITY_M_S2 / tempo,
    )


def next_reflexes(reflex: Ints, senses: Senses, supported: Mask, is_new: Mask) -> Ints:
    """`is_new` is those who have only begun to fall, and may yet find that it is the other way."""
    lean, is_fast = senses.lean, senses.can_roll & (senses.speed > tuning.ROLLS_FROM_M_S)
    heading = senses.overhang + tuning.HEADING_WITH_SPEED * senses.speed
    toppling = np.where(heading > 0, np.where(is_fast, Reflex.DIVING, Reflex.REACHING), Reflex.SITTING)
    hands_down = (reflex == Reflex.REACHING) & (senses.neck_height < tuning.HANDS_DOWN)
    has_rolled = (reflex == Reflex.ROLLING) & (lean < 0) & (lean > tuning.ROLLED_OVER)
    changes = [
        (reflex == Reflex.SAGGING, Reflex.SAGGING),
        (~supported & (senses.flight_s > tuning.LONG_FALL_S), Reflex.RIGHTING),
        ((reflex == Reflex.RIGHTING) & ~supported, Reflex.RIGHTING),
        ((reflex == Reflex.RIGHTING) & (np.abs(senses.speed) < tuning.LANDS_CROUCHED_M_S), Reflex.CROUCHING),
        (is_new | (reflex == Reflex.RIGHTING), toppling),
        ((reflex == Reflex.SITTING) & (lean > tuning.FALLEN_THE_OTHER_WAY), Reflex.REACHING),
        ((reflex == Reflex.REACHING) & (lean < -tuning.FALLEN_THE_OTHER_WAY / 2), Reflex.SITTING),
        (hands_down, Reflex.PROPPING),
        ((reflex == Reflex.PROPPING) & (lean > tuning.OVER_THE_HANDS), Reflex.ROLLING),
        ((reflex == Reflex.DIVING) & (lean > tuning.TUCKS_FROM), Reflex.ROLLING),
        ((reflex == Reflex.DIVING) & (senses.speed < tuning.ROLLS_FROM_M_S / 2), Reflex.PROPPING),
        (has_rolled, Reflex.CROUCHING),
        ((reflex == Reflex.CROUCHING) & (lean > tuning.ONTO_THE_HANDS), Reflex.PROPPING),
        ((reflex == Reflex.ROCKING) & (lean > tuning.ONTO_THE_HANDS) & (lean < tuning.OVER_THE_HANDS), Reflex.PROPPING),
        ((reflex == Reflex.SITTING) & (senses.hip_height < tuning.SEAT_DOWN), Reflex.ROCKING),
    ]
    chosen = reflex
    for applies, new in reversed(changes):
        chosen = np.where(applies, new, chosen)
    return chosen


def skid(reflex: Ints, senses: Senses) -> Ints:
    """Each one's Skid. One who is going over its hands into a roll needs their grip."""
    props = _props(reflex)
    is_too_fast = (props | (reflex == Reflex.DIVING)) & (senses.speed > tuning.SKIDS_FROM_M_S)
    return np.where(is_too_fast, Skid.ALL_OVER, props * Skid.ON_HANDS)


def _props(reflex: Ints) -> Mask:
    """Who means to take its weight on its hands, with its head held up."""
    props: Mask = (reflex == Reflex.REACHING) | (reflex == Reflex.PROPPING)
    return props


def have_stopped(reflex: Floats, states: Floats) -> Mask:
    """Whether each has all but stopped its trunk. One that has come up into a crouch need not wait for that."""
    is_up = (reflex == Reflex.CROUCHING) & (
        np.abs(wrap(states[:, BELLY, ANGLE]) - reflexes.LEANS[Reflex.CROUCHING]) < tuning.CROUCHED_WITHIN
    )
    speeds = length(states[:, [PELVIS, CHEST, HEAD], VELOCITY]).max(axis=1)
    stopped: Mask = speeds < np.where(is_up, tuning.CROUCHED_REST_M_S, tuning.BRACED_REST_M_S)
    return stopped


def drives(reflex: Ints, senses: Senses, states: Floats, anatomy: Anatomy, fallen_s: Floats) -> tuple[Floats, Floats]:
    """By body and segment, the rate and the greatest torque of its motor, as `Doll.drive` takes them.

    A muscle is a damped spring to its stance, up to its strength. They come in over a moment's surprise.
    """
    scale, turns = anatomy.scale[:, None], states[..., ANGLE]
    wanted, tempo = reflexes.BENDS[reflex], np.sqrt(scale)
    wanted[:, _SHOULDERS] -= (reflexes.AIMS[reflex] * wrap(turns[:, CHEST]))[:, None]
    flailing = (reflex == Reflex.RIGHTING) * np.sin(tuning.FLAILING_RAD_S * fallen_s / tempo[:, 0])
    wanted += reflexes.FLAILS * flailing[:, None]
    # A joint that bends the other way than a person's takes the mirror image of the stance.
    least, most = anatomy.limits[..., 0], anatomy.limits[..., 1]
    wanted = np.where((least * most == 0) & (wanted * (least + most) < 0), -wanted, wanted).clip(least, most)

    errors, damping_s = wanted - bends_of(turns), reflexes.DAMPING_S * tempo
    strain = np.abs(errors) + damping_s * np.abs(bends_of(states[..., SPIN])) + tuning.MUSCLE_TONE
    rates, torques = errors / damping_s, np.minimum(reflexes.STIFFNESS_N_M * strain, reflexes.STRENGTH_N_M)

    # A head that is being tucked under is let down onto the ground, and not thrown at it.
    is_tucking = (reflex == Reflex.ROLLING) & (senses.lean > 0)
    gentleness = np.where(is_tucking, np.interp(senses.head_speed, tuning.TUCKS_BETWEEN_M_S, (1, -0.5)), 1)
    rates[:, [BELLY, CHEST, HEAD]] = np.minimum(
        rates[:, [BELLY, CHEST, HEAD]], tuning.TUCKING_RAD_S * gentleness[:, None]
    )

    righting = np.clip(tuning.RIGHTING_PER_S * (reflexes.LEANS[reflex] - senses.lean), *tuning.RIGHTING_RAD_S)
    is_plunging = _props(reflex) & (senses.lean > 0)
    righting = np.minimum(righting, np.where(is_plunging, np.interp(senses.head_speed, *tuning.PLUNGING_RAD_S), np.inf))
    rates[:, PELVIS] = (
        np.where(reflex == Reflex.ROLLING, tuning.ROLLING_RAD_S * gentleness.clip(min=0), righting) / tempo[:, 0]
    )
    if (sags := reflex == Reflex.SAGGING).any():
        rates[sags], torques[sags] = _sagging(senses.lean[sags], states[sags])
    torques[:, PELVIS] = reflexes.TURNING_N_M[reflex]
    return rates, torques * scale * smoothstep(fallen_s[:, None] / tuning.SURPRISE_S)


def _sagging(lean: Floats, states: Floats) -> tuple[Floats, Floats]:
    """Rates and torques. The joints only brake, and the trunk is lowered the way that it leans."""
    spins = np.abs(bends_of(states[..., SPIN]))
    torques = reflexes.STRENGTH_N_M * np.minimum(spins / tuning.SAGS_AGAINST_RAD_S, 1) + tuning.JOINT_FRICTION_N_M
    rates, left = np.zeros_like(spins), np.copysign(reflexes.LEANS[Reflex.SAGGING], lean) - lean
    rates[:, PELVIS] = np.clip(tuning.RIGHTING_PER_S * left, -tuning.SAGGING_RAD_S, tuning.SAGGING_RAD_S)
    return rates, torques
