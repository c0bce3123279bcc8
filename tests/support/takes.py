"""A scene played on a real stack, and its trace in a form that is easy to measure."""

import warnings
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import motion_rules
import msgspec
import numpy as np

from stickstage.clients.python.stack.player import Player

LONGEST_TAKE_TICKS = 6000


def record(stack, scene):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        player = Player(stack, scene)
        header = player.load().trace_header.encode()
        stretches = list(player.play(LONGEST_TAKE_TICKS, trace=True))
    assert stretches[-1].ended, "the scene did not end"
    lines = (header + b"".join(stretch.trace for stretch in stretches)).splitlines()
    return Take(lines, [str(warning.message) for warning in caught])


@dataclass
class Take:
    lines: list
    warnings: list

    @cached_property
    def frames(self):
        return [msgspec.json.decode(line) for line in self.lines[1:]]

    @cached_property
    def terrain(self):
        return msgspec.json.decode(self.lines[0])["terrain"]

    @cached_property
    def skeletons(self):
        return {name: skeleton for frame in self.frames for name, skeleton in frame.get("skeletons", {}).items()}

    @cached_property
    def all_events(self):
        return [event | {"tick": frame["tick"]} for frame in self.frames for event in frame["events"]]

    @cached_property
    def faults(self):
        """Of each scene alone, since a cut is a jump."""
        return [
            f"{actor}: {fault}"
            for frames in (list(own) for _, own in groupby(self.frames, lambda frame: frame.get("scene")))
            for actor, track in _tracks(frames, self.skeletons, self.terrain).items()
            for fault in motion_rules.faults(track)
        ]

    @cached_property
    def tracks(self):
        return _tracks(self.frames, self.skeletons, self.terrain)

    def __len__(self):
        return len(self.lines) - 1

    def __getitem__(self, actor):
        return self.tracks[actor]

    def prop(self, name):
        return np.array([frame["props"][name]["at"] for frame in self.frames])

    def events(self, name, **fields):
        wanted = {"event": name, **fields}
        return [event for event in self.all_events if wanted.items() <= event.items()]

    def ticks(self, name, **fields):
        return [event["tick"] for event in self.events(name, **fields)]

    def story(self, actor):
        """What became of each of an actor's actions, in order, as in "walk_to started"."""
        own = (event for event in self.all_events if event.get("actor") == actor and "action" in event)
        return [f"{event['action']} {event['event'].removeprefix('action_')}" for event in own]


def _tracks(frames, skeletons, terrain):
    """`terrain` holds until a frame gives another."""
    tracks = defaultdict(list)
    for frame in frames:
        terrain = frame.get("terrain", terrain)
        impacts = [event for event in frame["events"] if event["event"] in motion_rules.IMPACTS]
        struck = {event.get(party) for event in impacts for party in ("actor", "other")}
        for name, actor in frame["actors"].items():
            more = {"tick": frame["tick"], "struck": name in struck, "terrain": terrain}
            tracks[name].append({"carried": False} | actor | more)
    return {name: motion_rules.Track(own, skeletons[own[0]["skeleton"]]) for name, own in tracks.items()}
