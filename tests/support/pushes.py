"""Scenes in which many actors are each pushed once: from both sides, at phases of three gaits, on three bodies."""

import itertools

import numpy as np

BODIES = ({"figure": "stick"}, {"figure": "child", "height": 1.2}, {"figure": "heavy", "height": 2.0})
GAITS = {None: (0, 1.0), "walk_to": (3.5, 1.15), "run_to": (9, 0.7)}  # how far it goes, and the seconds of a cycle
PHASES = 16
APART_M = 40
STAYS_DOWN_EVERY = 7


def scene(m_s, phases=range(PHASES), seed=0):
    """Every seventh actor is to stay down."""
    cast, rules = {}, []
    for index, (body, gait, way, phase) in enumerate(itertools.product(BODIES, GAITS, (1, -1), phases)):
        name, x, (distance, cycle_s) = f"a{index}", APART_M * index, GAITS[gait]
        cast[name] = {"at": x, "do": [{gait: x + distance}] if gait else [], **body}
        cast[name]["stay_down"] = index % STAYS_DOWN_EVERY == 0
        pushed = [{"stumble": [way * m_s, 0]}, "clear_reactive_actions"]
        rules.append({"when": {"time": 0.9 + cycle_s * phase / PHASES}, "do": {name: pushed}})
    return {"seed": seed, "actors": cast, "rules": rules}


def head_speed_near_the_ground(actor):
    """Downwards, when it first gets within 0.14 of its height, or 0 if it never does."""
    head = actor.at("head")[:, 1]
    near = np.flatnonzero(head < 0.14 * actor.height[0])
    return 60 * (head[near[0] - 1] - head[near[0]]) if len(near) else 0
