"""A list of moves with their marks on the stage, and the Stunt that comes of it."""

import math
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from msgspec import structs

from stickstage.formats.motion.lookup import built_in_clip
from stickstage.formats.motion.stunts import fitted_clip
from stickstage.kinematics.clips import BodyClip
from stickstage.kinematics.geometry.plane import wrap
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.records.solids import Vector
from stickstage.protocol.records.stunts import Fit, Opening, Part, Stride, Stunt
from stickstage.protocol.scene.values import Point
from stickstage.services.action_runner.stunts import tuning
from stickstage.services.action_runner.stunts.fitting import Paths, fit_paths
from stickstage.services.action_runner.stunts.site import Site

DECIMALS = 6
RUNNING_ENDS = ("squat_dash", "vault")  # the moves that end in a running step
CLIMBS_FROM = 0.5  # in legs: the root of a stunt that ends so much higher or lower goes up and down with the hip


@dataclass
class Routine:
    """Moves are keyed with the left foot ahead. A routine that `is_mirrored` has the right."""

    site: Site
    is_mirrored: bool = False
    hurry: float = 1.0
    parts: list[Part] = field(default_factory=list)

    def add(
        self,
        clip: str,
        marks: dict[str, Point] | None = None,
        *,
        mirrored: bool = False,
        turn: float = 0.0,
        slope: float = 0.0,
        deeper: float = 0.0,
    ) -> Self:
        """Adds a move. Its `marks` are points of the stage, so many metres `deeper` than the site."""
        tempo = float(np.clip(math.sqrt(tuning.KEYED_LEG_M / self.site.build.leg), *tuning.TEMPO_RANGE))
        places = {name: self.site.place_of(point, deeper) for name, point in (marks or {}).items()}
        part = Part(
            clip=clip,
            marks=places,
            is_mirrored=mirrored != self.is_mirrored,
            turn=-turn if self.is_mirrored else turn,
            slope=slope,
            speed=min(tempo * self.hurry, tuning.QUICKEST),
        )
        self.parts.append(part)
        return self

    def add_backwards(self, other: "Routine") -> Self:
        """Adds another's moves, played from its end to its start."""
        self.parts += [structs.replace(part, is_reversed=not part.is_reversed) for part in reversed(other.parts)]
        return self

    def blank(self) -> "Routine":
        """Another of the same kind, with no moves yet."""
        return Routine(self.site, self.is_mirrored, self.hurry)

    def planned(self, opening: Opening | None, way_out: Stunt | None = None, hold: str = "") -> Stunt:
        """Without an `opening` it goes on from a hold. With a `way_out` its last move is a loop, to stay in."""
        site, build = self.site, self.site.build
        fit = Fit(
            parts=self.parts, opening=opening, grip_depth=max(build.arm_radius - tuning.GRIP_GAP_M, 0) / build.leg
        )
        clip = fitted_clip(fit, built_in_clip)
        paths = fit_paths(site, clip, opening)
        points = site.on_stage(paths.places)
        ticks = round((clip.loop[0] if clip.loop else clip.duration) * TICK_RATE)
        feet = [np.array(keys[-1].place) * (out, 1, 1) for keys, out in zip(clip.feet, (1, -1), strict=True)]
        yaw, lead = float(clip.number_at("yaw", np.array([clip.duration]))[0]), int(feet[1][2] > feet[0][2])
        runs_on = self.parts[-1].clip in RUNNING_ENDS
        x, y, _ = site.on_stage(feet[lead] if runs_on else (feet[0] + feet[1]) / 2).tolist()
        end = site.ground((x, y))
        return Stunt(
            fit=structs.replace(fit, paths=paths.places.astype(np.float32).tobytes()),
            origin=site.origin,
            heading=site.heading,
            depth=site.depth,
            ticks=ticks,
            roots=self._roots(points[: ticks + 1], end),
            landings=_landings(paths, points[:, 0]),
            end=way_out.end if way_out else end,
            yaw=way_out.yaw if way_out else site.heading + yaw,
            lead=lead,
            stride=self._stride(clip, points, 1 - lead) if runs_on else None,
            way_out=way_out,
            hold=hold,
        )

    def _roots(self, points: Floats, end: Point) -> list[Point]:
        """The ground under the hip, or while it climbs, a level that goes with the hip from start to end."""
        (x, y, _), site = points[:, 0].T, self.site
        first = site.ground((float(x[0]), float(points[0, 1:, 1].min())))[1]
        climbs = min(abs(y[-1] - y[0]), abs(end[1] - first)) > CLIMBS_FROM * site.build.leg
        progress = np.clip((y - y[0]) / (y[-1] - y[0]), 0, 1) if climbs else np.linspace(0, 1, len(y))
        levels = np.maximum(first + (end[1] - first) * progress, site.terrain.floor(x, y + site.build.ankle_height))
        return [(along, level) for along, level in np.column_stack([x, levels]).round(DECIMALS).tolist()]

    def _stride(self, clip: BodyClip, points: Floats, rear: int) -> Stride:
        now = points[-2] + (0, self.site.build.ankle_height, 0)
        velocities = (points[-2] - points[-3]) * TICK_RATE
        pitch = clip.number_at(f"{('left', 'right')[rear]}_foot.pitch", np.array([clip.duration]))
        return Stride(
            hip=_vector(now[0]),
            velocity=_vector(velocities[0]),
            rear_ankle=_vector(now[1 + rear]),
            rear_velocity=_vector(velocities[1 + rear]),
            rear_pitch=float(wrap(pitch)[0]),
        )


def keyed_mark(clip: str, name: str) -> float:
    """How far ahead of its start a move has that mark, in legs."""
    move = built_in_clip(clip)
    assert isinstance(move, BodyClip)
    return move.marks[name][2]


def _landings(paths: Paths, hips: Floats) -> list[tuple[int, float]]:
    """The ticks at which a foot is planted after a flight, if the hip is falling fast then."""
    is_down, falling = paths.is_planted[:, 0] | paths.is_planted[:, 1], -np.diff(hips[:, 1]) * TICK_RATE
    ticks = np.flatnonzero(is_down[1:] & ~is_down[:-1] & (falling > tuning.SOFTEST_LANDING_M_S))
    return [(tick + 1, round(float(falling[tick]), 3)) for tick in ticks.tolist()]


def _vector(values: Floats) -> Vector:
    x, y, z = values.tolist()
    return x, y, z
