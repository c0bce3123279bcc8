"""Gives the channels of the actors who are playing clips: their layers over each other, and any fade from the last."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.clips import BodyClip
from stickstage.kinematics.geometry.space import Y, about, norm
from stickstage.kinematics.joint_clips import JointClip, clip_leg
from stickstage.kinematics.solver.scalars import hermite
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Records
from stickstage.protocol.codec import Floats, Ints, Mask
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.records.acting import BLEND_S, CLIPS, PLAYING, SET_OUT, Playing
from stickstage.protocol.tables import ASSETS
from stickstage.protocol.world import World
from stickstage.services.rig import playing
from stickstage.services.rig.joint_clips.baking import bake
from stickstage.services.rig.joint_clips.channels import bones_in, overall_in, width_for
from stickstage.services.rig.joint_clips.fades import FADES, Fade
from stickstage.services.rig.posing.keys import BODY_LAYER, CARRY_LAYER, LAYERS

STEP_HEIGHT = 0.25  # of the way that a foot has to go, as a fade takes it back
HIGHEST_STEP = 0.15  # legs
_FROM_THE_BOTTOM = (BODY_LAYER, *range(CARRY_LAYER, LAYERS))  # a speaker's beats are for people's own joints


class Mixed(NamedTuple):
    """A row of `channels` for each of the `actors` who has a clip or a fade."""

    actors: Ints
    channels: Floats


@dataclass(frozen=True)
class Mixer:
    """For actors of one skeleton, in one tick. `yaws` are the gait's, of every actor. It adds to `records`."""

    world: World
    layout: Layout
    yaws: Floats
    records: Records

    def mix(self, actors: Ints) -> Mixed:
        world = self.world
        is_busy = (world[PLAYING][actors, :, 0].any(axis=1)) | world[playing.PLAYED][actors, :, 0].any(axis=1)
        fades = {world.rows[name]: fade for name, fade in world.records(FADES).items() if name in world.rows}
        actors = actors[is_busy | np.isin(actors, list(fades))]
        if not len(actors):
            return Mixed(actors, np.zeros((0, width_for(len(self.layout.rest)))))
        layers = playing.current_layers(world, actors)
        channels = self._sample(actors, layers, world[SET_OUT][actors])
        fades |= self._begin_fades(actors, layers, channels, fades)
        for index in np.flatnonzero(np.isin(actors, list(fades))).tolist():
            row = int(actors[index])
            if (left := self._left_of(fades[row], world.tick)) is None:
                self.records.setdefault(FADES.name, {})[world.names[row]] = None
            else:
                channels[index] += left
        return Mixed(actors, channels)

    def _begin_fades(self, actors: Ints, layers: Floats, channels: Floats, fades: dict[int, Fade]) -> dict[int, Fade]:
        """One for each actor whose clips have changed, from what its old clips and its old fade would have shown."""
        world, before = self.world, self.world[playing.PLAYED][actors]
        has_changed = (layers[..., playing.IDENTITY] != before[..., playing.IDENTITY]).any(axis=2)[:, _FROM_THE_BOTTOM]
        if not (changing := has_changed.any(axis=1)).any():
            return {}
        rows, old, new = actors[changing], before[changing], layers[changing]
        had_set_out, set_out = world[playing.HAD_SET_OUT][rows], world[SET_OUT][rows]
        offsets = self._sample(rows, old, had_set_out) - channels[changing]
        a_tick_ago = self._sample(rows, playing.a_tick_ago(old), had_set_out)
        a_tick_ago -= self._sample(rows, playing.a_tick_ago(new), set_out)
        was_asked = (has_changed[changing] & (world[PLAYING][rows, :, 0] == new[:, _FROM_THE_BOTTOM, 0])).any(axis=1)
        is_live = world.seconds > 0 or world.tick == 0
        durations = np.where(was_asked, world[BLEND_S][rows], playing.USUAL_BLEND_S) * is_live
        keeps_going = ~self._travel(old) & ~self._travel(new)  # or it would run on, and have to come back

        begun = {}
        for index, row in enumerate(rows.tolist()):
            offset, earlier = offsets[index], a_tick_ago[index]
            if row in fades and (left := self._left_of(fades[row], world.tick)) is not None:
                offset, earlier = offset + left, earlier + _faded(fades[row], world.tick - 1)
            if offset.any() or earlier.any() or row in fades:
                rate = (offset - earlier) * TICK_RATE * keeps_going[index]
                begun[row] = Fade(world.tick, float(durations[index]), offset, rate)
                self.records.setdefault(FADES.name, {})[world.names[row]] = begun[row]
        return begun

    def _left_of(self, fade: Fade, tick: int) -> Floats | None:
        """None for one that is over."""
        is_under_way = 0 <= tick - fade.began < fade.seconds * TICK_RATE
        return _faded(fade, tick) if is_under_way and len(fade.offset) == width_for(len(self.layout.rest)) else None

    def _travel(self, layers: Floats) -> Mask:
        find = self.world.derived(playing.clip_finder, ASSETS, CLIPS)
        return np.array([bool(key and (clip := find(key)) and clip.travels) for key in layers[:, BODY_LAYER, 0]], bool)

    def _sample(self, actors: Ints, layers: Floats, set_out: Floats) -> Floats:
        """Those who play one clip on one side are sampled together."""
        world, channels = self.world, np.zeros((len(actors), width_for(len(self.layout.rest))))
        find = world.derived(playing.clip_finder, ASSETS, CLIPS)
        kind_played = JointClip if self.layout.skeleton.is_humanoid else BodyClip
        for layer in _FROM_THE_BOTTOM:
            own = Playing(layers[:, layer])
            for key, swap in sorted({*zip(own.clip.tolist(), own.swap.tolist(), strict=True)}):
                if not key or not isinstance(clip := find(key), kind_played):
                    continue
                group = (own.clip == key) & (own.swap == swap)
                baked = bake(clip, self.layout, playing.source_of(world, key).strength, bool(swap))
                sampled = baked.sample(clip, playing.seconds_played(world, own)[group], own.cycles[group])
                if clip.travels and not self.layout.skeleton.is_humanoid:
                    self._measure_from_root(sampled, actors[group], own.origin[group, 0], set_out[group])
                channels[group] = _laid_over(channels[group], sampled)
        return channels

    def _measure_from_root(self, channels: Floats, actors: Ints, origins_x: Floats, set_out: Floats) -> None:
        """A clip that travels is keyed from where it set out, and the actor's root may since have been moved."""
        world, layout, yaws = self.world, self.layout, self.yaws[actors]
        gone = np.column_stack([origins_x - world[c.ROOT][actors, 0], 0 * yaws, world[c.DEPTH][actors] - set_out[:, 0]])
        shift = np.vecmat(gone, about(Y, yaws)) / (clip_leg(layout) * world[c.HEIGHT][actors, None])
        turns = set_out[:, 1] - yaws
        yaw, hip, feet = overall_in(channels, "yaw"), overall_in(channels, "hip"), bones_in(channels, "foot")
        yaw[:] = np.mod(yaw + turns + np.pi, 2 * np.pi) - np.pi
        hip[:] = shift + np.matvec(about(Y, turns), hip)
        for tip in (leg[-1] for leg in layout.chains("leg")):
            home, is_placed = (layout.rest[tip] - layout.rest[0]) / clip_leg(layout), bones_in(channels, "from_home")
            moved = shift + np.matvec(about(Y, turns), home + feet[:, tip]) - home
            feet[:, tip] += (moved - feet[:, tip]) * (is_placed - bones_in(channels, "carried"))[:, tip, None].clip(0)


def _laid_over(under: Floats, over: Floats) -> Floats:
    """Turns and places add up. Where the upper one points a bone, that wins."""
    both, wins = under + over, np.minimum(norm(bones_in(over, "aim")), 1.0)
    bones_in(both, "aim")[:] -= bones_in(under, "aim") * wins[..., None]
    return both


def _faded(fade: Fade, tick: int) -> Floats:
    """What is left of it. A foot that it moves is lifted on the way, so that it steps and does not slide."""
    share = (tick - fade.began) / (fade.seconds * TICK_RATE)
    left = fade.offset * hermite(1.0, 0.0, 0.0, 0.0, share) + fade.rate * hermite(0.0, fade.seconds, 0.0, 0.0, share)
    across, _, along = bones_in(fade.offset, "foot").T
    lift = np.minimum(STEP_HEIGHT * np.hypot(across, along), HIGHEST_STEP)
    bones_in(left, "foot")[:, 1] += lift * np.sin(np.pi * max(share, 0.0)) ** 2
    return left
