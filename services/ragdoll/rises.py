"""Starts each fallen actor getting up, and has compiled code move them all on."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from stickstage.kinematics.clips import BodyClip, FootKey, HandKey, Origin
from stickstage.kinematics.compiling.records import Many, blanks, rows
from stickstage.kinematics.geometry.plane import vector
from stickstage.kinematics.solver.build import BUILD, Build, Offset
from stickstage.kinematics.solver.controls import Controls
from stickstage.kinematics.solver.ground import ground_of
from stickstage.kinematics.solver.side_view import FOOTED, PELVIS, SideView
from stickstage.kinematics.terrain import terrain_of
from stickstage.library import catalog
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.world import World
from stickstage.services.ragdoll import tuning
from stickstage.services.ragdoll.body.anatomy import Anatomy, bends_of, swept
from stickstage.services.ragdoll.poses.clearing import Obstacle
from stickstage.services.ragdoll.poses.linkage import Linkage
from stickstage.services.ragdoll.poses.records import Hurt, Recovery, Routine
from stickstage.services.ragdoll.poses.rising import Risers, Scratch, Surroundings, rise_all
from stickstage.services.ragdoll.poses.tuning import DRIFT_S
from stickstage.services.ragdoll.space import POSITION, SPIN, VELOCITY
from stickstage.services.ragdoll.state import Fall


def begin(fall: Fall, anatomy: Anatomy, views: Floats) -> Floats:
    """The Recovery, as yet unplanned, of each of these ragdolls, which are shown in those side views."""
    recoveries, states, turns = np.zeros((len(fall), Recovery.width)), fall.states, SideView.field_in(views, "turns")
    hip, bends, limits = (
        SideView.field_in(views, "hip") * vector(fall.way, 1.0),
        bends_of(turns),
        anatomy.widened(turns),
    )
    rates = (np.clip(bends + bends_of(states[..., SPIN]) * DRIFT_S, limits[..., 0], limits[..., 1]) - bends) / DRIFT_S
    pelvis = states[:, PELVIS]
    bends[:, PELVIS], rates[:, PELVIS] = turns[:, PELVIS], pelvis[:, SPIN]
    hip_velocity = pelvis[:, VELOCITY] + swept(hip - pelvis[:, POSITION], pelvis[:, SPIN])

    loops = np.searchsorted(tuning.LOOPS_FROM_M_S, fall.hardness)
    given = {
        "way": fall.way,
        "fallen": np.column_stack([hip, bends]),
        "drift": np.column_stack([hip_velocity, rates]),
        "hurt": np.where(loops, fall.hurt, Hurt.NOTHING),
        "pace": np.interp(fall.hardness, *tuning.PACE_BY_HARDNESS) / anatomy.scale**tuning.PACE_WITH_SIZE,
        "loops": loops,
    }
    for name, values in given.items():
        Recovery.field_in(recoveries, name)[:] = values
    return recoveries


def advance(
    world: World, recoveries: Floats, risers: Ints, anatomy_of: Callable[[int], Anatomy], obstacles: Floats
) -> None:
    """Moves those rows of `recoveries` on by a tick, or plans them if they are new. `obstacles` are the loose props."""
    if not len(risers):
        return
    own, linkages = recoveries[risers], np.array([anatomy_of(row).linkage for row in risers.tolist()])
    builds, footed = rows(world[BUILD][risers], Build), rows(world[FOOTED][risers], Controls)
    surroundings = Surroundings(ground_of(terrain_of(world)), rows(obstacles, Obstacle), routines())
    rise_all(Risers(builds, rows(linkages, Linkage), footed, rows(own, Recovery)), surroundings, blanks(Scratch))
    recoveries[risers] = own


@cache
def routines() -> Many[Routine]:
    """The ways of getting up in the library."""
    from stickstage.formats.motion.clip import read_clip  # it is slow to load, and most scenes have no falls

    names = catalog.names("recoveries")
    found = blanks(Routine, len(names))
    for index, name in enumerate(names):
        clip = read_clip(catalog.path_of("recoveries", name))
        if not isinstance(clip, BodyClip) or clip.loop is None:
            raise ValueError(f"the way of getting up {name} must be a version 2 clip with a loop")
        _fill(found[index], clip)
    return found


def _fill(routine: Routine, clip: BodyClip) -> None:
    """Every key of the clip places both hands and both feet. What it says across the plane is left out."""
    times = np.array([key.time for key in clip.feet[0]])
    routine.key_count, routine.duration, (routine.loop_start, routine.loop_end) = len(times), clip.duration, clip.cycle
    for index, time in enumerate(times.tolist()):
        key, at = routine.keys[index], times[index : index + 1]
        _, up, ahead = clip.hip_at(at)[0]
        key.time, key.hip = time, Offset(ahead, up)
        key.lean, key.curl, key.nod = (float(clip.number_at(name, at)[0]) for name in ("lean", "curl", "nod"))
        for side, name in enumerate(("left", "right")):
            hand, hands, foot, feet = key.hands[side], clip.hands[side], key.feet[side], clip.feet[side]
            hand.place, hand.leaves_at = _place(hands[index]), _leaves_at(hands, index)
            hand.planted, hand.clutches = hands[index].origin is Origin.GROUND, hands[index].origin is Origin.TARGET
            foot.place, foot.leaves_at = _place(feet[index]), _leaves_at(feet, index)
            foot.pitch = float(clip.number_at(f"{name}_foot.pitch", at)[0])
            foot.is_home = foot.leaves_at == clip.duration


def _place(key: HandKey | FootKey) -> Offset:
    _, up, ahead = key.place
    return Offset(ahead, up)


def _leaves_at(keys: Sequence[HandKey | FootKey], index: int) -> float:
    while index + 1 < len(keys) and keys[index + 1].place == keys[index].place:
        index += 1
    return keys[index].time
