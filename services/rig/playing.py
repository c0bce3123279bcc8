"""Works out which clips each actor is playing in this tick, and samples them."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.clips import Clip
from stickstage.kinematics.compiling.records import rows
from stickstage.kinematics.geometry.curves import clamp
from stickstage.kinematics.skeleton import HANDS
from stickstage.kinematics.solver.build import BUILD, Build
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats, Ints, Mask
from stickstage.protocol.columns import TICK_RATE, Column, Motion, State
from stickstage.protocol.records.acting import (
    AIM_DEPTH,
    BLEND_S,
    CLIPS,
    FOR_EVER,
    PLAYING,
    SET_OUT,
    ClipSource,
    Playing,
)
from stickstage.protocol.tables import ASSETS, CAST
from stickstage.protocol.world import World
from stickstage.services.rig.posing.actors import Cue
from stickstage.services.rig.posing.keys import BODY_LAYER, LAYERS, TALK_LAYER, Performance
from stickstage.services.rig.retargeting.baking import sample_keys
from stickstage.services.rig.retargeting.shape import Shape

TALK_FADE_S = 0.4
USUAL_BLEND_S = 0.4  # for the rig's own changes: talking, and a clip that has run out
TALK_CLIP = -1

PLAYED = Column("played", (LAYERS, Playing.width))  # last tick's layers
HAD_SET_OUT = Column("had_set_out", SET_OUT.shape)  # and its SET_OUT

READS = (PLAYING, SET_OUT, AIM_DEPTH, BLEND_S, c.TALKING, c.MOTION)
WRITES = (PLAYED, HAD_SET_OUT, c.TALK)
_FORGOTTEN = ClipSource()
_IDENTITY = slice(0, Playing.width - 2)  # all but the aim
_RUNNERS_LAYERS = [layer for layer in range(LAYERS) if layer != TALK_LAYER]


class Sampled(NamedTuple):
    """`performances` has a row of layers for each number that the cues give. `columns` are those that have changed."""

    performances: Floats
    columns: dict[Column, Floats]


def sample(world: World, cues: Floats) -> Sampled:
    """Also fills in what each actor's cue says of its clips."""
    is_busy = world[PLAYING][..., 0].any(axis=1) | world[PLAYED][..., 0].any(axis=1)
    is_busy |= (world[c.TALKING] > 0) | (world[c.TALK][:, 1] > 0)
    if not is_busy.any():
        return Sampled(np.zeros((1, LAYERS, Performance.width)), {})

    busy = np.flatnonzero(is_busy & (world[c.STATE] == float(State.ANIMATED)))
    layers, before = _layers(world, busy), world[PLAYED][busy]
    has_changed = (layers[..., _IDENTITY] != before[..., _IDENTITY]).any(axis=2)
    changing = has_changed.any(axis=1) & (world.seconds > 0 or world.tick == 0)
    Cue.field_in(cues, "playing")[busy] = 1 + np.arange(len(busy))
    if changing.any():
        was_asked = has_changed[:, _RUNNERS_LAYERS] & (world[PLAYING][busy, :, 0] == layers[:, _RUNNERS_LAYERS, 0])
        Cue.field_in(cues, "has_changed")[busy] = changing
        Cue.field_in(cues, "played")[busy[changing]] = 1 + len(busy) + np.arange(changing.sum())
        Cue.field_in(cues, "blend_s")[busy] = np.where(was_asked.any(axis=1), world[BLEND_S][busy], USUAL_BLEND_S)

    played, talk = np.zeros_like(world[PLAYED]), np.zeros_like(world[c.TALK])
    played[busy], talk[busy] = layers, _talk(world, busy, layers[:, TALK_LAYER, 0] != 0)
    actors = np.concatenate([busy, busy[changing]])
    set_out = np.vstack([world[SET_OUT][busy], world[HAD_SET_OUT][busy[changing]]])
    performances = _performances(world, actors, np.vstack([layers, before[changing]]), set_out)
    columns = {PLAYED: played, c.TALK: talk}
    if not np.array_equal(world[SET_OUT], world[HAD_SET_OUT]):
        columns[HAD_SET_OUT] = world[SET_OUT].copy()
    return Sampled(performances, columns)


def _layers(world: World, actors: Ints) -> Floats:
    """What the runner has asked for and has not run out, and a speaker's own gestures."""
    layers, find = world[PLAYED][actors], world.derived(_finder, ASSETS, CLIPS)
    layers[:, _RUNNERS_LAYERS] = world[PLAYING][actors]
    flat = Playing(layers.reshape(-1, Playing.width))
    leaves_hands_free = flat.clip == 0
    for key in sorted(set(flat.clip[flat.clip > 0].tolist())):
        clip, own = find(key), flat.clip == key
        is_over = own & (_seconds_played(world, flat) > clip.length(flat.cycles) if clip else True)
        flat.array[is_over] = 0
        leaves_hands_free |= is_over | (own & bool(clip and clip.is_posture))

    gestures = (world[c.TALKING][actors] > TALK_FADE_S) & (world[c.MOTION][actors] == float(Motion.STANDING))
    gestures &= leaves_hands_free.reshape(-1, LAYERS)[:, BODY_LAYER]
    talk = Playing(layers[:, TALK_LAYER])
    if (begins := gestures & (talk.clip == 0)).any():
        begun = Playing.zeros(1)
        begun.clip, begun.start, begun.speed, begun.cycles = TALK_CLIP, world.tick, 1, FOR_EVER
        talk.array[begins] = begun.array
    talk.array[~gestures] = 0
    return layers


def _talk(world: World, actors: Ints, is_talking: Mask) -> Floats:
    clock, fade = world[c.TALK][actors].T
    fade = clamp(fade + np.where(is_talking, 1, -1) * world.seconds / TALK_FADE_S, 0, 1)
    return np.column_stack([np.where(fade > 0, clock + world.seconds, 0), fade])


def _performances(world: World, actors: Ints, layers: Floats, set_out: Floats) -> Floats:
    """A row that plays nothing, and then one for each of `layers`. Those who play one clip are sampled together."""
    performances = np.zeros((1 + len(actors), LAYERS, Performance.width))
    flat, playing = performances[1:].reshape(-1, Performance.width), Playing(layers.reshape(-1, Playing.width))
    Performance.field_in(flat, "swap")[:] = playing.swap
    Performance.field_in(flat, "aim")[:] = playing.aim
    Performance.field_in(flat, "origin")[:, :2] = playing.origin
    Performance.field_in(performances, "origin")[1:, BODY_LAYER, 2] = -set_out[:, 0]
    Performance.field_in(performances, "heading")[1:, BODY_LAYER] = set_out[:, 1]
    Performance.field_in(flat, "seat")[:] = playing.seat[:, :2]
    Performance.field_in(flat, "has_seat")[:] = playing.seat[:, 2]
    Performance.field_in(performances, "aim_depth")[1:, _RUNNERS_LAYERS] = world[AIM_DEPTH][actors]

    find, (shapes, shape_of) = world.derived(_finder, ASSETS, CLIPS), world.derived(_shapes, CAST)
    kinds, seconds = np.column_stack([playing.clip, shape_of[actors].repeat(LAYERS)]), _seconds_played(world, playing)
    for key, shape in sorted(set(map(tuple, kinds[playing.clip != 0].tolist()))):
        if clip := find(key):
            group = (kinds == (key, shape)).all(axis=1)
            time = clip.time_at(seconds[group], playing.cycles[group])
            strength = _source(world, key).strength
            keys = sample_keys(clip, shapes[int(shape)], strength, seconds[group], playing.cycles[group])
            Performance.field_in(flat, "keys")[group] = keys
            Performance.field_in(flat, "has_left")[group] = clip.travels
            for hand, changes in clip.shapes.items():
                latest = np.searchsorted(list(changes), time, side="right")
                held = np.array([0, *(own + 1 for own in changes.values())])[latest]
                Performance.field_in(flat, "shapes", hand - HANDS.start)[group] = held
    return performances


def _seconds_played(world: World, playing: Playing) -> Floats:
    return (world.tick - playing.start) / TICK_RATE * playing.speed


def _shapes(world: World) -> tuple[list[Shape], Ints]:
    """Each that an actor has, once, and which of them each actor has."""
    builds, indices = rows(world[BUILD], Build), dict[Shape, int]()
    of_actors = [indices.setdefault(Shape.of(builds[row]), len(indices)) for row in range(len(world))]
    return list(indices), np.array(of_actors, np.intp)


def _source(world: World, key: float) -> ClipSource:
    return ClipSource(name="talk") if key == TALK_CLIP else world.records(CLIPS).get(str(int(key)), _FORGOTTEN)


def _finder(world: World) -> Callable[[float], Clip | None]:
    @cache
    def find(key: float) -> Clip | None:
        from stickstage.formats.motion.lookup import find_clip  # the YAML reader is slow to load

        source = _source(world, key)
        return find_clip(source, world.records(ASSETS)) if source is not _FORGOTTEN else None

    return find
