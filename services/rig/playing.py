"""Works out which clips each actor is playing in this tick, and samples them."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.clips import BodyClip, Clip
from stickstage.kinematics.compiling.records import rows
from stickstage.kinematics.joint_clips import JointClip
from stickstage.kinematics.skeleton import HANDS, Joint
from stickstage.kinematics.solver.build import BUILD, Build
from stickstage.kinematics.solver.side_view import PHYSICS, Physics
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats, Ints, Mask
from stickstage.protocol.columns import TICK_RATE, Column, Motion, State
from stickstage.protocol.records.acting import (
    AIM_DEPTH,
    BLEND_S,
    CLIPS,
    PLAYING,
    SET_OUT,
    ClipSource,
    Playing,
)
from stickstage.protocol.records.creatures import creature_rows
from stickstage.protocol.tables import ASSETS, CAST
from stickstage.protocol.world import World
from stickstage.services.rig import beats
from stickstage.services.rig.posing.keys import BODY_LAYER, CARRY_LAYER, LAYERS, TALK_LAYER, Performance
from stickstage.services.rig.posing.records import Cue
from stickstage.services.rig.retargeting.baking import sample_keys
from stickstage.services.rig.retargeting.fitted import leave_only_the_head
from stickstage.services.rig.retargeting.laden import held_span, with_hands_apart, with_left_hand_of
from stickstage.services.rig.retargeting.lunging import add_lunge
from stickstage.services.rig.retargeting.seats import with_feet_dangling
from stickstage.services.rig.retargeting.shape import Shape

USUAL_BLEND_S = 0.4  # for the rig's own changes: a speaker's beat, and a clip that has run out
SPAN_DECIMALS = 4  # so that actors of one figure share a fitted clip

PLAYED = Column("played", (LAYERS, Playing.width))  # last tick's layers
HAD_SET_OUT = Column("had_set_out", SET_OUT.shape)  # and its SET_OUT
WAS_FOOTLOOSE = Column("was_footloose")  # and its cue's `is_footloose`
BEAT_ENDS = Column("beat_ends")  # the tick at which the beat on its TALK_LAYER is let go

READS = (PLAYING, SET_OUT, AIM_DEPTH, BLEND_S, c.MOTION)
WRITES = (PLAYED, HAD_SET_OUT, WAS_FOOTLOOSE, BEAT_ENDS)
_RECALLED = 3  # performances, at a change of clips: the old ones, those a tick ago, and the new ones a tick ago
_FORGOTTEN = ClipSource()
IDENTITY = slice(0, Playing.width - 2)  # of a Playing: all but the aim
_OVER_THE_LEGS = [layer for layer in range(LAYERS) if layer != BODY_LAYER]
_RUNNERS_LAYERS = [layer for layer in range(LAYERS) if layer != TALK_LAYER]


class Sampled(NamedTuple):
    """`performances` has a row of layers for each number that the cues give. `columns` are those that have changed.

    `turns_joints` is whether any person is playing, or has just left, a clip that keys joints by name.
    """

    performances: Floats
    columns: dict[Column, Floats]
    turns_joints: bool = False


def sample(world: World, cues: Floats) -> Sampled:
    """Also fills in what each actor's cue says of its clips. Of a creature's, it only notes which they are."""
    beginning, is_busy = beats.beginning(world), np.zeros(len(world), bool)
    for column in filter(world.has_any, (PLAYING, PLAYED)):
        is_busy |= world[column][..., 0].any(axis=1)
    is_busy[list(beginning)] = True
    if not is_busy.any():
        return Sampled(np.zeros((1, LAYERS, Performance.width)), {})

    # One whom a collision has felled in this tick keeps its clips until physics takes over their pose and their speed.
    is_handed_off = (world[c.STATE] != float(State.ANIMATED)) & (Physics.field_in(world[PHYSICS], "is_down") > 0)
    played = np.zeros_like(world[PLAYED])
    if creatures := creature_rows(world):
        played[creatures], is_busy[creatures] = current_layers(world, np.array(creatures)), False
    busy = np.flatnonzero(is_busy & ~is_handed_off)
    layers, before = current_layers(world, busy), world[PLAYED][busy]
    beat_ends = _play_beats(world, busy, layers, beginning)
    has_changed = (layers[..., IDENTITY] != before[..., IDENTITY]).any(axis=2)
    footloose = Cue.field_in(cues, "is_footloose")
    Cue.field_in(cues, "was_footloose")[:] = world[WAS_FOOTLOOSE]
    # A gesture lets go of the hip as the actor leaps, and takes it again once it has landed.
    has_leapt = (footloose != world[WAS_FOOTLOOSE])[busy] & before[:, _OVER_THE_LEGS, 0].any(axis=1)
    changing = (has_changed.any(axis=1) | has_leapt) & (world.seconds > 0 or world.tick == 0)
    Cue.field_in(cues, "playing")[busy] = 1 + np.arange(len(busy))
    if changing.any():
        was_asked = has_changed[:, _RUNNERS_LAYERS] & (world[PLAYING][busy, :, 0] == layers[:, _RUNNERS_LAYERS, 0])
        Cue.field_in(cues, "has_changed")[busy] = changing
        Cue.field_in(cues, "played")[busy[changing]] = 1 + len(busy) + _RECALLED * np.arange(changing.sum())
        Cue.field_in(cues, "blend_s")[busy] = np.where(was_asked.any(axis=1), world[BLEND_S][busy], USUAL_BLEND_S)

    played[busy] = layers
    changed, old, new = busy[changing], before[changing], layers[changing]
    recalled = np.stack([old, a_tick_ago(old), a_tick_ago(new)], axis=1).reshape(-1, *layers.shape[1:])
    starts = np.stack([world[HAD_SET_OUT][changed], world[HAD_SET_OUT][changed], world[SET_OUT][changed]], axis=1)
    actors, set_out = np.append(busy, changed.repeat(_RECALLED)), np.vstack([world[SET_OUT][busy], *starts])
    performances = _performances(world, actors, np.vstack([layers, recalled]), set_out)
    columns = {PLAYED: played, WAS_FOOTLOOSE: footloose} | ({BEAT_ENDS: beat_ends} if beginning else {})
    if not np.array_equal(world[SET_OUT], world[HAD_SET_OUT]):
        columns[HAD_SET_OUT] = world[SET_OUT].copy()
    find, keys = world.derived(clip_finder, ASSETS, CLIPS), {*layers[..., 0].flat, *old[..., 0].flat} - {0}
    return Sampled(performances, columns, any(isinstance(find(key), JointClip) for key in keys))


def a_tick_ago(layers: Floats) -> Floats:
    """The same clips, a tick behind."""
    late = Playing(layers.reshape(-1, Playing.width).copy())
    late.start += 1
    return late.array.reshape(layers.shape)


def current_layers(world: World, actors: Ints) -> Floats:
    """What the runner has asked for and has not run out, and the beat that a speaker was playing."""
    layers, find = world[PLAYED][actors], world.derived(clip_finder, ASSETS, CLIPS)
    layers[:, _RUNNERS_LAYERS] = world[PLAYING][actors]
    flat = Playing(layers.reshape(-1, Playing.width))
    for key in sorted(set(flat.clip[flat.clip > 0].tolist())):
        clip, own = find(key), flat.clip == key
        is_over = own & (seconds_played(world, flat) > clip.length(flat.cycles) if clip else True)
        flat.array[is_over] = 0
    return layers


def _play_beats(world: World, actors: Ints, layers: Floats, beginning: dict[int, beats.Beat]) -> Floats:
    """Starts and ends beats among the `layers` of those actors. Returns the new BEAT_ENDS."""
    ends, talk = world[BEAT_ENDS].copy(), Playing(layers[:, TALK_LAYER])
    if not (beginning or talk.clip.any()):
        return ends
    find, free = world.derived(clip_finder, ASSETS, CLIPS), _free_hands(world, actors, layers)
    for key in set(talk.clip.tolist()) - {0}:
        talk.array[(talk.clip == key) & ((free < beats.hands_of(int(key))) | (ends[actors] <= world.tick))] = 0
    for place in np.flatnonzero(np.isin(actors, list(beginning)) & (free >= 0)):
        beat, carrying = beginning[actors[place]], Playing(layers[place, CARRY_LAYER, None])
        begun, key = Playing.zeros(1), beat.key(free[place])
        clip = find(key)
        assert clip is not None
        begun.clip, begun.start, begun.speed, begun.cycles = key, beat.stroke - round(clip.moment * TICK_RATE), 1, 1
        begun.swap = 1 - carrying.swap if carrying.clip[0] else beat.is_left
        talk.array[place], ends[actors[place]] = begun.array[0], beat.ends
    return ends


def _free_hands(world: World, actors: Ints, layers: Floats) -> Ints:
    """How many each has for a beat, or -1 for one whose clips would be spoilt even by a nod."""
    find, motion = world.derived(clip_finder, ASSETS, CLIPS), world[c.MOTION][actors]
    across, up = (world[c.JOINTS][actors, Joint.NECK] - world[c.JOINTS][actors, Joint.HIP]).T
    free = np.where(np.isin(motion, (Motion.STANDING, Motion.WALKING, Motion.TURNING)) & (up > np.abs(across)), 2, 0)
    for layer in _RUNNERS_LAYERS:
        keys = layers[:, layer, 0]
        for key in set(keys.tolist()) - {0}:
            if clip := find(key):
                free[keys == key] = np.minimum(free[keys == key], _left_free_by(clip, layer))
    return free


def _left_free_by(clip: Clip, layer: int) -> int:
    if clip.is_aimed or (layer == BODY_LAYER and not clip.is_posture):
        return -1
    if layer == BODY_LAYER:
        return 0 if clip.rests_on_hands else 2
    return int(layer == CARRY_LAYER and not (isinstance(clip, BodyClip) and clip.hands[0]))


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

    find, (shapes, shape_of) = world.derived(clip_finder, ASSETS, CLIPS), world.derived(_shapes, CAST)
    kinds, seconds = np.column_stack([playing.clip, shape_of[actors].repeat(LAYERS)]), seconds_played(world, playing)
    spared = np.zeros((len(flat), 2), bool)
    for key, shape in sorted(set(map(tuple, kinds[playing.clip != 0].tolist()))):
        if clip := find(key):
            group = (kinds == (key, shape)).all(axis=1)
            time = clip.time_at(seconds[group], playing.cycles[group])
            source = source_of(world, key)
            fitted = _fitted(world, clip, source, actors[group.argmax() // LAYERS])
            spared[group] = clip.spares in ("left", "both"), clip.spares in ("right", "both")
            keys = sample_keys(fitted, shapes[int(shape)], source.strength, seconds[group], playing.cycles[group])
            if source.lunge:
                add_lunge(keys, source.lunge, seconds[group], clip.moment)
            Performance.field_in(flat, "keys")[group] = keys
            Performance.field_in(flat, "has_left")[group] = clip.travels
            for hand, changes in clip.shapes.items():
                latest = np.searchsorted(list(changes), time, side="right")
                held = np.array([0, *(own + 1 for own in changes.values())])[latest]
                Performance.field_in(flat, "shapes", hand - HANDS.start)[group] = held
    if (is_seated := Playing(layers[:, BODY_LAYER]).seat[:, 2] > 0).any():
        seated = performances[1:, BODY_LAYER]
        seated[is_seated] = with_feet_dangling(seated[is_seated], world[BUILD][actors[is_seated]])
    leave_only_the_head(performances[1:])
    if spared.any() and layers[:, CARRY_LAYER, 0].any():
        _spare_full_hands(performances[1:], spared.reshape(-1, LAYERS, 2))
    return performances


def _fitted(world: World, clip: Clip, source: ClipSource, actor: int) -> Clip:
    """The clip as it is played with what that actor holds."""
    if not isinstance(clip, BodyClip):
        return clip
    if source.span:
        build = rows(world[BUILD], Build)[actor]
        span = held_span(source.span * build.height, build.half_shoulders, build.arm)
        return with_hands_apart(clip, round(float(span / build.arm), SPAN_DECIMALS))
    if source.off_hand:
        from stickstage.formats.motion.lookup import built_in_clip  # the YAML reader is slow to load

        return with_left_hand_of(clip, built_in_clip(source.off_hand))
    return clip


def _spare_full_hands(performances: Floats, spared: Mask) -> None:
    """Takes away the keys of each `spared` hand that is carrying. That is (actor, layer, the clip's left and right)."""
    swaps = Performance.field_in(performances, "swap").astype(np.intp)
    is_keyed = [Performance.field_in(performances, "keys", "arms", own, "is_keyed") for own in range(2)]
    carries = np.column_stack([own[:, CARRY_LAYER] > 0 for own in is_keyed])
    for own in range(2):
        in_carry_clip = own ^ swaps ^ swaps[:, CARRY_LAYER, None]
        yields = spared[..., own] & np.take_along_axis(carries, in_carry_clip, axis=1)
        is_keyed[own][yields] = 0
        Performance.field_in(performances, "shapes", own)[yields] = 0


def seconds_played(world: World, playing: Playing) -> Floats:
    """How far each has got, in its clip's own seconds."""
    return (world.tick - playing.start) / TICK_RATE * playing.speed


def _shapes(world: World) -> tuple[list[Shape], Ints]:
    """Each that an actor has, once, and which of them each actor has."""
    builds, indices = rows(world[BUILD], Build), dict[Shape, int]()
    of_actors = [indices.setdefault(Shape.of(builds[row]), len(indices)) for row in range(len(world))]
    return list(indices), np.array(of_actors, np.intp)


def source_of(world: World, key: float) -> ClipSource:
    """What a layer's key stands for."""
    return beats.source_of(int(key)) if key < 0 else world.records(CLIPS).get(str(int(key)), _FORGOTTEN)


def clip_finder(world: World) -> Callable[[float], Clip | None]:
    """What gives the clip of a layer's key, or None if that has been forgotten. It is for `World.derived`."""

    @cache
    def find(key: float) -> Clip | None:
        from stickstage.formats.motion.lookup import find_clip  # the YAML reader is slow to load

        source = source_of(world, key)
        return find_clip(source, world.records(ASSETS)) if source is not _FORGOTTEN else None

    return find
