"""A lone actor whose every tick is kept, to be held to the rules of motion."""

import json
from pathlib import Path

import motion_rules
import numpy as np
from lone_actor import LoneActor

from stickstage.protocol.columns import Motion
from stickstage.services.locomotion.state import NO_LEAP, Leap

_JOINTS = json.loads((Path(__file__).parents[2] / "library/skeletons/person.json").read_text())["joints"]
_BONES = [(joint["parent"], name) for name, joint in _JOINTS.items() if "parent" in joint]
_SOLES = [[f"{side}_{joint}" for joint in ("heel", "ball", "toe")] for side in motion_rules.SIDES]


class WatchedActor(LoneActor):
    def __init__(self, *ground, **keys):
        self._frames, self._bodies = [], []
        super().__init__(*ground, **keys)

    def leap(self, x, y, clearance):
        """Orders a jump from a stand, and plays its first tick."""
        self.orders.speed, self.orders.leap = 0, Leap(x, y, clearance)
        self.play(1)
        self.orders.leap = NO_LEAP

    def track(self):
        track = motion_rules.Track(self._frames, {"joints": self.names, "bones": _BONES, "soles": _SOLES})
        track.body = np.array(self._bodies)
        return track

    def faults(self):
        outlines = [
            [*own.top, (own.top[-1][0], own.bottom), (own.top[0][0], own.bottom)] for own in self.terrain.solids
        ]
        for frame in self._frames:
            frame |= {"terrain": outlines, "carried": False}
        return motion_rules.faults(self.track())

    def _step(self, time_passes):
        self._bodies.append(super()._step(time_passes))
        report = self.report
        frame = {"tick": self.ticks, "state": "animated", "height": self.build.height, "root": tuple(report.root)}
        frame["style"] = report.style
        self._frames.append(frame | {"motion": Motion(report.motion).name.lower(), "struck": bool(report.touchdown)})
        return self._bodies[-1]
