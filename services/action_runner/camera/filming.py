"""Chooses the camera's subjects from what is going on, and moves it."""

from dataclasses import replace

import numpy as np

from stickstage.formats.scene.props.resizing import as_given
from stickstage.kinematics.geometry.curves import lerp, smoothstep
from stickstage.kinematics.geometry.perspective import Perspective
from stickstage.kinematics.geometry.plane import length, vector
from stickstage.kinematics.skeleton import Joint
from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats, Mask
from stickstage.protocol.columns import Column, Motion, State
from stickstage.protocol.records.acting import PROP_POSES, PropPoses
from stickstage.protocol.records.platforms import CARRIED, PLATFORMS
from stickstage.protocol.records.stunts import STUNTS, rows_in_stride
from stickstage.protocol.records.tweens import Entrance
from stickstage.protocol.records.vehicles import VEHICLES
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.protocol.scene.graphics import Follower
from stickstage.protocol.tables import CAMERA, ONLY, PROPS, SETTINGS, Camera, Table
from stickstage.protocol.world import World
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions.fighting.bout import BOUTS
from stickstage.services.action_runner.camera import framing
from stickstage.services.action_runner.camera.creatures import with_creatures
from stickstage.services.action_runner.camera.framing import CameraState
from stickstage.services.action_runner.camera.headroom import ceiling_of, yet_to_appear
from stickstage.services.action_runner.queues.director import TASK_WATCH, TaskWatch
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.locations import depth_of, exists, pose_of, prop_rows, size_of, whole_of
from stickstage.services.action_runner.state.ongoing.doors import unframed_rows
from stickstage.services.action_runner.state.ongoing.knock_outs import KNOCK_OUTS, rows_out_of_it
from stickstage.services.action_runner.state.shots import SHAKE, SHOT, VIEWPOINT, CameraShot

CAMERA_STATE: Table[CameraState] = Table("dolly", CameraState)
LEAST_PART_M = 0.8  # a close-up of a short bar or of a point shows at least this round it

SUBJECT = Column("subject", (), 1.0)  # the camera stays with the last who acted, and starts on everyone
LEAST_CHANGE_OF_LEVEL = 0.3  # in heights, that the camera gets ready for
DROP_FORESIGHT_S, CLIMB_FORESIGHT_S, DESCENT_FORESIGHT_S = 0.6, 0.65, 1.2


def move_camera(board: Blackboard) -> bool:
    """Moves the camera on by a tick. Returns whether it is still moving."""
    world, settings = board.world, board.world.record(SETTINGS)
    aspect, shot = settings.size[0] / settings.size[1], board.get(SHOT, ONLY) or CameraShot()
    if shot.subject and not exists(world, shot.subject):
        shot = CameraShot()
    # The opening shot is framed for whoever acts first.
    before = world.records(CAMERA_STATE).get(ONLY) if world.tick and SHOT.name not in board.changes.records else None
    state = _next_state(board, shot, before, aspect)
    glided = smoothstep(np.array((world.tick - shot.tick) / c.TICK_RATE / shot.seconds if shot.seconds else 1.0))
    place = tuple(lerp(np.array(shot.was), np.array(state.place), glided).tolist()) if glided < 1 else state.place
    seen, shake = framing.picture(place, aspect), board.get(SHAKE, ONLY)
    if shake:
        x, y = (seen.centre + shake.offset(world.tick) * seen.size[1]).tolist()
        seen = Camera((x, y), seen.size)
    moved = seen != world.records(CAMERA).get(ONLY)
    if moved or state != before:
        board.put(CAMERA_STATE, ONLY, state)
        board.put(VIEWPOINT, ONLY, place)
        board.put(CAMERA, ONLY, seen)
    if before is None or glided < 1 or (shake and shake.offset(world.tick).any()):
        return True
    return state != before


def _next_state(board: Blackboard, shot: CameraShot, before: CameraState | None, aspect: float) -> CameraState:
    world, settings = board.world, board.world.record(SETTINGS)
    if shot.kind == "pan":
        return framing.towards(None, np.array(shot.place), 0)
    if shot.kind == "auto" and before and (settings.fixed_camera or settings.loop):
        return before
    if shot.kind == "auto" and settings.fixed_camera:
        return framing.towards(None, framing.fixed(terrain_of(world), settings.fixed_camera, board[c.ROOT], aspect), 0)
    framed = np.ones(len(world), bool)
    framed[unframed_rows(board)] = False
    if (len(world) and not framed.any() and shot.kind == "auto") or not framed[_row_of(world, shot.subject)].all():
        return _waiting(board, before, aspect)
    if shot.kind == "close_up" or whole_of(world, shot.subject) in prop_rows(world):
        return framing.towards(before, _on_one(board, shot, aspect), world.seconds, tuning.URGENCY)
    if shot.kind == "wide" or not len(world):
        return framing.towards(before, _on_all(board, aspect, framed), world.seconds)
    framed = _without_the_beaten(board, framed)
    actors = with_creatures(board, _filmed_actors(board, aspect, framed))
    if shot.kind == "follow":
        actors = actors.only(world.rows[shot.subject])
    elif settings.loop:
        actors = replace(actors, sprawl=actors.sprawl + tuning.LOOP_SPRAWL, subjects=np.ones(len(world), bool))
    if shot.kind != "follow" and not framed.all():
        actors = actors.among(framed)
    return framing.follow(before, actors, aspect, world.seconds, may_cut=SUBJECT.name in board.changes.columns)


def _without_the_beaten(board: Blackboard, framed: Mask) -> Mask:
    """Leaves out those who have been knocked out in a fight, unless something is being done by them or to them."""
    if not (rows := rows_out_of_it(board)) or board.world.stage_mode.mode != "play":
        return framed
    watch, kept = TaskWatch(board[TASK_WATCH]), framed.copy()
    fighters = [board.world.rows.get(name) for bout in board.records(BOUTS).values() for name in bout.callers]
    is_acting = watch.acting > 0
    is_acting[[row for row in fighters if row is not None]] = False
    kept[[row for row in rows if not (is_acting[row] or row in watch.aimed_at[is_acting])]] = False
    return kept if kept.any() else framed


def _row_of(world: World, name: str) -> list[int]:
    return [world.rows[name]] if name in world.rows else []


def _waiting(board: Blackboard, before: CameraState | None, aspect: float) -> CameraState:
    """While whoever it would film is off the stage or at the picture's edge, it comes to rest.

    An opening shot then shows the props, and the places where the actors will stand.
    """
    if before:
        return framing.towards(before, np.array(before.aim), board.world.seconds)
    if board.world.tick and (viewpoint := board.get(VIEWPOINT, ONLY)):
        return framing.towards(None, np.array(viewpoint), 0)
    return framing.towards(None, _on_all(board, aspect, np.ones(len(board.world), bool)), 0)


def _on_one(board: Blackboard, shot: CameraShot, aspect: float) -> Floats:
    world, depth = board.world, depth_of(board.world, shot.subject)
    if (row := world.rows.get(shot.subject)) is None:
        prop = world.records(PROPS).get(shot.subject)
        size = prop.size if prop else np.maximum(size_of(world, shot.subject), LEAST_PART_M)
        least = np.multiply(size, tuning.PROP_CLOSE_UP)
        least = least if shot.kind == "close_up" else np.maximum(least, (0, tuning.SHOT_HEIGHT * DEFAULT_HEIGHT_M))
        return framing.centred(np.array(pose_of(world, shot.subject)[:2]), depth, least, aspect)
    head, height = board[c.JOINTS][row, Joint.HEAD], board[c.HEIGHT][row]
    lead = board[c.JOINT_VELOCITY][row, Joint.HIP, 0] * tuning.LAG_S / tuning.URGENCY * bool(board[c.GOAL_SPEED][row])
    eyes = head + np.array([lead + np.sin(board[c.YAW][row]) * height / 16, 0])
    return framing.centred(eyes, depth, np.multiply(tuning.CLOSE_UP, height), aspect, tuning.CLOSE_UP_EYE_LINE)


def _on_all(board: Blackboard, aspect: float, framed: Mask) -> Floats:
    terrain, present = terrain_of(board.world), framed & (TaskWatch(board[TASK_WATCH]).lost == 0)
    reach = vector(0.4, 1 + tuning.HEAD_ROOM) * board[c.HEIGHT][present, None]
    roots, (props, prop_depths, _) = board[c.ROOT][present], _prop_boxes(board, all_of_them=True)
    boxes = np.vstack([np.stack([roots - reach * (1, 0), roots + reach], axis=1), props])
    depths = np.concatenate([board[c.DEPTH][present], prop_depths])
    if not len(boxes):
        return framing.fixed(terrain, tuning.EMPTY_STAGE_M, roots, aspect)

    ceiling = ceiling_of(board)

    def frame(view: Perspective) -> Floats:
        corners = framing.as_seen(boxes, depths, view).reshape(-1, 2)
        (left, bottom), (right, top) = corners.min(axis=0), corners.max(axis=0)
        floor = float(terrain.floor(np.array((left + right) / 2), bottom + tuning.PROP_ROOM_M))
        bottom = floor if bottom - floor < tuning.SHOT_HEIGHT * DEFAULT_HEIGHT_M else bottom
        least = max((right - left) / aspect, (top - bottom) / (1 - framing.ground_line(aspect)))
        size, rise = framing.under_ceiling(top - bottom, least, ceiling, aspect)
        return np.array([(left + right) / 2, bottom + rise * tuning.WIDE_MARGIN, np.log(size * tuning.WIDE_MARGIN)])

    return framing.in_perspective(frame, aspect, bool(depths.any()))


def _prop_boxes(board: Blackboard, *, all_of_them: bool = False) -> tuple[Floats, Floats, Mask]:
    """The lower left and upper right corners of the visible props, their depths, and which are graphics.

    By default it is only those with words or a picture, those in groups, and those that have been drawn on.
    A graphic or a group's member counts from the start, so that it does not appear half out of the picture.
    """
    world = board.world
    if not prop_rows(world) or ONLY not in world.records(PROP_POSES):
        return np.empty((0, 2, 2)), np.empty(0), np.empty(0, bool)
    poses, (half, on_stage, featured) = PropPoses(world.record(PROP_POSES)), world.derived(_measure_props, PROPS)
    is_seen = (poses.presence > 0) & (poses.opacity > 0)
    is_seen[yet_to_appear(board)] = True
    rows = on_stage & (featured | all_of_them | (poses.effect == Entrance.DRAW)) & is_seen & (poses.holder < 0)
    half = half * poses.scale / poses.pulse[:, None]
    low, high = poses.middle - half - (tuning.PROP_ROOM_M, 0), poses.middle + half + tuning.PROP_ROOM_M
    return np.stack([low, high], axis=1)[rows], poses.depth[rows], world.derived(_graphics, PROPS)[rows]


def _graphics(world: World) -> Mask:
    return np.array([prop.graphic is not None for prop in world.records(PROPS).values()], bool)


def _measure_props(world: World) -> tuple[Floats, Mask, Mask]:
    """Half of each prop's size, whether it is on the stage and not the screen, and whether it is there to be read."""
    props = world.records(PROPS).values()
    half = np.array([as_given(prop).extent for prop in props]) / 2
    on_stage = np.array([not (prop.screen or prop.members or isinstance(prop.graphic, Follower)) for prop in props])
    return (
        half,
        on_stage,
        np.array([bool(prop.text or prop.graphic or prop.group) or "." in prop.kind for prop in props]),
    )


def _filmed_actors(board: Blackboard, aspect: float, framed: Mask) -> framing.FilmedActors:
    """A walker is filmed by its root, which does not bob. One that is off its feet is filmed by its body."""
    roots, height, hips = board[c.ROOT], board[c.HEIGHT], board[c.JOINTS][:, Joint.HIP]
    fallen, posed = board[c.STATE] != float(State.ANIMATED), board[c.POSED] > 0
    loose = fallen | (board[c.MOTION] == float(Motion.AIRBORNE))
    feet, velocity = np.array(roots, order="F"), np.zeros(roots.shape, order="F")  # quick to work on by axis
    if fallen.any():
        feet[fallen] = vector(hips[:, 0], np.maximum(roots[:, 1], hips[:, 1] - height / 2))[fallen]
    if posed.any():  # one who sits or lies, or whom a clip is taking along, is not over its root
        near_hips = hips[:, 0] - np.clip(hips[:, 0] - feet[:, 0], -height / 8, height / 8)
        feet[posed, 0] = near_hips[posed]
    is_travelling = (board[c.STATE] != float(State.RECOVERING)) & ~posed
    is_travelling[rows_in_stride(board.world)] = True
    velocity[:, 0] = board[c.JOINT_VELOCITY][:, Joint.HIP, 0] * is_travelling
    if loose.any():
        # One in the air is filmed with the ground below it, as long as that is near.
        ground = np.empty(len(feet))
        for terrain, rows in terrain_of(board.world).by_depth(board[c.DEPTH]):
            ground[rows] = terrain.floor(feet[rows, 0], feet[rows, 1] + height[rows] / 2)
        _, landing, leaps = board[c.LEAPING].T  # one who leaps a gap is not bound for its bottom
        drop = np.minimum(feet[:, 1] - np.where(leaps > 0, landing, ground), tuning.SEES_GROUND * height)
        velocity[:, 1] = -(loose * np.maximum(drop, 0)) / tuning.LOOK_AHEAD_S
    sprawl, subjects = np.where(fallen, tuning.SPRAWL, 0.0), _subjects(board, loose, aspect, framed)
    beaten = [row for name in board.records(KNOCK_OUTS) if (row := board.world.rows.get(name)) is not None]
    velocity[beaten, 0] = 0  # or it would run ahead of one who is sent flying, and leave the winner behind
    _foresee_drops(board, feet, velocity)
    _foresee_climbs(board, feet)
    _film_the_borne(board, feet, velocity, sprawl)
    ceiling = ceiling_of(board)
    return framing.FilmedActors(feet, velocity, board[c.DEPTH], height, sprawl, subjects, *_prop_boxes(board), ceiling)


def _foresee_drops(board: Blackboard, feet: Floats, velocity: Floats) -> None:
    """One who is about to leap down is filmed with where it will land, since it falls faster than a camera pans."""
    if not (board.world.has_any(c.GOAL_LEAP) or board.world.has_any(c.LEAPING)):
        return
    (_, planned, plans), (_, landing, leaps), height = board[c.GOAL_LEAP].T, board[c.LEAPING].T, board[c.HEIGHT]
    run_up_m = board[c.GOAL_SPEED] * DROP_FORESIGHT_S
    is_about_to = (plans > 0) & (np.abs(board[c.GOAL][:, 0] - feet[:, 0]) < run_up_m)
    drop = board[c.ROOT][:, 1] - np.where(leaps > 0, landing, planned)
    rows = ((leaps > 0) | is_about_to) & (drop > LEAST_CHANGE_OF_LEVEL * height)
    velocity[rows, 1] = -np.minimum(drop, tuning.SEES_GROUND * height)[rows] / tuning.LOOK_AHEAD_S


def _foresee_climbs(board: Blackboard, feet: Floats) -> None:
    """One who climbs up or down is filmed at the level that it will have got to by the time that the camera has."""
    world = board.world
    for name, stunt in world.records(STUNTS).items():
        row, (_, first), (_, last) = world.rows.get(name), stunt.roots[0], stunt.roots[-1]
        if row is not None and abs(last - first) > LEAST_CHANGE_OF_LEVEL * board[c.HEIGHT][row]:
            lead = round((CLIMB_FORESIGHT_S if last > first else DESCENT_FORESIGHT_S) * c.TICK_RATE)
            _, feet[row, 1] = stunt.roots[min(max(world.tick - stunt.start, 0) + lead, len(stunt.roots) - 1)]


def _film_the_borne(board: Blackboard, feet: Floats, velocity: Floats, sprawl: Floats) -> None:
    """A rider is filmed with all of its vehicle, and it and those on a platform with where they are heading."""
    world = board.world
    if world.records(PLATFORMS):
        velocity += board[CARRIED][:, :2] * c.TICK_RATE
    for name, vehicle in world.records(VEHICLES).items():
        if (row := world.rows.get(vehicle.rider or "")) is not None:
            feet[row] += (vehicle.base[:2] - feet[row]) * vehicle.seated
            velocity[row, 0] = board[c.JOINT_VELOCITY][row, Joint.HIP, 0] * vehicle.seated
            sprawl[row] = world.records(PROPS)[name].size[0] / 2 / board[c.HEIGHT][row] * vehicle.seated


def _subjects(board: Blackboard, loose: Mask, aspect: float, framed: Mask) -> Mask:
    if board.world.stage_mode.mode != "play":
        return np.ones(len(loose), bool)
    watch = TaskWatch(board[TASK_WATCH])
    subjects: Mask = ((watch.acting > 0) | (loose & (board[c.SETTLED] == 0))) & (watch.lost == 0) & framed
    # Someone who is being walked to shares the shot, once the two are near enough for both to be seen well.
    if len(seekers := np.flatnonzero((watch.acting > 0) & (watch.aimed_at >= 0) & framed)):
        sought = watch.aimed_at[seekers].astype(np.intp)
        gaps = length(board[c.ROOT][seekers] - board[c.ROOT][sought])
        two_shot_range = tuning.TWO_SHOT_RANGE * min(aspect / tuning.WIDE_ASPECT, 1) * board[c.HEIGHT][seekers]
        subjects[sought[gaps < two_shot_range]] = True
        subjects &= framed
    if not subjects.any():
        before: Mask = framed & (board[SUBJECT] >= board[SUBJECT][framed].max())  # or everyone, if those have gone
        return before
    if (subjects != board[SUBJECT]).any():
        board.edit(SUBJECT)[:] = subjects
    return subjects
