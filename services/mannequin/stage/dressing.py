"""Gives a body to each actor whose figure is a mannequin or a kit's, and poses it every tick."""

import numpy as np

from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Changes, Records
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.records.bodies import PROPORTIONS, SKIN_POSES, SKINS, skin_key
from stickstage.protocol.records.effects import HIT_STOPS, STOPPED_SKINS
from stickstage.protocol.records.landmarks import LANDMARKS
from stickstage.protocol.tables import CAST
from stickstage.protocol.world import World
from stickstage.services.mannequin.kits.face_motion import face_poses
from stickstage.services.mannequin.skeleton import Posed
from stickstage.services.mannequin.stage.following import Bodies, Follower
from stickstage.services.mannequin.stage.memory import MEMORY, Memory, remembered
from stickstage.services.mannequin.stage.wardrobe import wearers

# In statures.
GROUND_ABOVE = 0.04  # a surface that is higher than this over a joint is a wall beside it
NO_GROUND_BELOW = 2.0


def dress(world: World) -> Changes:
    """Before the rig measures anyone. What is known already is not sent again, and what nobody wears is dropped."""
    worn = [(world.records(CAST)[world.names[row]], wearer) for row, wearer in wearers(world).items()]
    proportions = {actor.figure: wearer.follower.proportions for actor, wearer in worn}
    marks = {actor.figure: wearer.landmarks for actor, wearer in worn}
    skins, known = {skin_key(actor): wearer.skin for actor, wearer in worn}, world.records(SKINS)
    new = {key: skin for key, skin in skins.items() if key not in known or known[key].model.digest != skin.model.digest}
    records: Records = {
        PROPORTIONS.name: dict.fromkeys(world.records(PROPORTIONS).keys() - proportions.keys()) | proportions,
        LANDMARKS.name: dict.fromkeys(world.records(LANDMARKS).keys() - marks.keys()) | marks,
        SKINS.name: dict.fromkeys(known.keys() - skins.keys()) | new,
        SKIN_POSES.name: dict.fromkeys(world.records(SKIN_POSES).keys() - {world.names[row] for row in wearers(world)}),
    }
    return Changes(records=records, busy=bool(worn))


def pose(world: World) -> Changes:
    """All who have one build are posed together."""
    cast, worn, memory = world.records(CAST), wearers(world), remembered(world)
    faces = face_poses(world, np.array(list(worn), np.intp))
    poses: dict[str, Floats | None] = {}
    builds: dict[Follower, list[int]] = {}
    for row, wearer in worn.items():
        name = world.names[row]
        poses[name] = wearer.by_itself(world, row, memory, faces[row]) if cast[name].scenery else None
        if poses[name] is None:
            builds.setdefault(wearer.follower, []).append(row)
    for follower, rows in builds.items():
        scales = world[c.HEIGHT][rows] / follower.body.height
        bodies = _bodies(world, memory, np.array(rows), scales)
        rotations, positions, memory.wrists[rows] = follower.follow(bodies)
        for row, scale, *posed in zip(rows, scales, rotations, positions, strict=True):
            name = world.names[row]
            poses[name] = bones = worn[row].following(Posed(*posed), faces[row])
            bones[:, :3] *= scale
    records: Records = {SKIN_POSES.name: poses}
    if stopped := _stopped_skins(world):
        records[STOPPED_SKINS.name] = stopped
    return Changes(columns={MEMORY.name: memory.array}, records=records, busy=bool(poses))


def _stopped_skins(world: World) -> dict[str, Floats | None]:
    """Keeps the last tick's pose of each whose hit-stop begins in this one, until that is over."""
    stops, poses = world.records(HIT_STOPS), world.records(SKIN_POSES)
    over = {name: None for name in world.records(STOPPED_SKINS) if name not in stops}
    return {**over, **{name: poses[name] for name, stop in stops.items() if stop.tick == world.tick and name in poses}}


def _bodies(world: World, memory: Memory, rows: Ints, scales: Floats) -> Bodies:
    """On the stage, each actor is so many times the size of its mannequin."""
    positions, statures = world[c.BODY][rows], world[c.HEIGHT][rows, None]
    x, y = positions[..., 0], positions[..., 1]
    above_ground = np.minimum(y - terrain_of(world).floor(x, y + GROUND_ABOVE * statures), NO_GROUND_BELOW * statures)
    return Bodies(
        positions=positions / scales[:, None, None],
        rotations=world[c.ROTATIONS][rows],
        above_ground=above_ground / scales[:, None],
        hand_shapes=memory.hand_shapes[rows],
        wrists=memory.wrists[rows],
        elapsed=memory.elapsed[rows],
    )
