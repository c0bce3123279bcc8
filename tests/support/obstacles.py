"""Scenes of many actors, each with an obstacle of its own, and measures of how hands and feet meet things."""

from dataclasses import dataclass, field

import motion_rules
import numpy as np

LANE_M = 60.0
STILL_M = 0.004  # in a tick


@dataclass
class Course:
    """Each lane has the near side of its obstacle at its own x = 0. Lengths are in its actor's heights."""

    terrain: list = field(default_factory=lambda: [{"ground": [[-LANE_M, 0], [100 * LANE_M, 0]]}])
    actors: dict = field(default_factory=dict)
    props: dict = field(default_factory=dict)
    rules: list = field(default_factory=list)
    lanes: dict = field(default_factory=dict)

    def lane(self, name, height=1.8, way=1, figure="stick"):
        self.lanes[name] = Lane(self, name, LANE_M * len(self.lanes), height, way, figure)
        return self.lanes[name]

    @property
    def scene(self):
        return {"terrain": self.terrain, "actors": self.actors, "props": self.props, "rules": self.rules}


@dataclass
class Lane:
    course: Course
    name: str
    origin: float
    height: float
    way: int
    figure: str
    goal: list | None = None  # where its actor is to end

    def at(self, along, up=0.0):
        return [self.origin + self.way * along * self.height, up * self.height]

    def block(self, along, up, width, height):
        corner = min(self.at(along, up), self.at(along + width, up))
        self.course.terrain.append({"block": {"at": corner, "size": [width * self.height, height * self.height]}})
        return self

    def prop(self, kind, along, **keys):
        self.course.props[f"{self.name}_{kind}"] = {"type": kind, "at": self.at(along)[0], **keys}
        return self

    def does(self, start, *actions):
        facing = "right" if self.way > 0 else "left"
        entry = {"at": self.at(*start), "height": self.height, "figure": self.figure, "facing": facing}
        self.course.actors[self.name] = entry | {"do": list(actions)}
        return self

    def goes(self, start, end, action="walk_to", **arguments):
        self.goal = self.at(*end)
        return self.does(start, {action: {"target": self.goal, **arguments}})

    def interrupted(self, seconds, action):
        self.course.rules.append({"when": {"time": seconds}, "do": {self.name: action}})
        return self


def holds(track, joint, least_ticks=4):
    """Each place at which a joint stays still while the actor is posed, with the ticks that it stays for."""
    path = track.at(joint)
    is_still = (np.linalg.norm(np.diff(path, axis=0), axis=1) < STILL_M) & track.is_doing("posed")[1:]
    ticks = np.flatnonzero(is_still)
    runs = np.split(ticks, np.flatnonzero(np.diff(ticks) > 1) + 1)
    return [(np.median(path[run], axis=0), len(run)) for run in runs if len(run) >= least_ticks]


def ticks_on(track, joint, point, within=0.02):
    """For how many in a row a joint is so near to a point of the picture."""
    ticks = np.flatnonzero(np.linalg.norm(track.at(joint)[:, :2] - point, axis=1) <= within)
    return max(len(run) for run in np.split(ticks, np.flatnonzero(np.diff(ticks) > 1) + 1))


def touches(take, track, joint, within=0.02):
    """Whether, at each tick, a joint is so near to the terrain."""
    return motion_rules.clearance(track.at(joint)[:, :2], take.terrain) <= within
