"""Figures such as users draw, each as the text of a file that says only which chains are legs, and seeded falls."""

import json
import random

from random_scenes import random_terrain


def _figure(height, joints, chains=()):
    """`joints` are (name, parent, x, y), as drawn from the side with y down. Each leg is mirrored."""
    skeleton = {"joints": {name: {"at": [x, y]} | ({"parent": up} if up else {}) for name, up, x, y in joints}}
    skeleton["chains"] = {own[-1]: {"role": role, "joints": own, "mirror": role == "leg"} for role, *own in chains}
    return json.dumps({"version": 2, "height": height, "skeleton": skeleton})


def _walker(height, hips_x, leg, tail=()):
    trunk = [(f"back_{index}", index and f"back_{index - 1}", x, -leg) for index, x in enumerate(hips_x)]
    joints, chains = [*trunk, ("head", trunk[-1][0], hips_x[-1] + 30, -leg - 25)], []
    for index, x in enumerate(hips_x):
        joints += [(f"knee_{index}", f"back_{index}", x + (-14 if index else 14), -leg / 2)]
        joints += [(f"foot_{index}", f"knee_{index}", x, 0)]
        chains.append(("leg", f"back_{index}", f"knee_{index}", f"foot_{index}"))
    if tail:
        joints += [("tail_tip", "back_0", *tail)]
        chains.append(("tail", "back_0", "tail_tip"))
    return _figure(height, joints, chains)


def _line(height, points):
    names = [*(f"joint_{index}" for index in range(len(points) - 1)), "head"]
    return _figure(height, [(name, up, *at) for name, up, at in zip(names, [None, *names], points, strict=False)])


OWN_FIGURES = {
    "hexapod": _walker(0.8, (0, 45, 90), 60),
    "goat": _walker(1.0, (0, 95), 75, tail=(-25, -95)),
    "lamp": _line(0.6, [(0, 0), (-25, -60), (10, -115), (45, -100)]),
    "snake": _line(0.25, [(0, 0), (40, 0), (80, 0), (120, 0), (160, 0), (180, -30), (205, -40)]),
}
HEIGHTS = {"dog": 0.75, "tabby": 0.42, "horse": 2.2, "bird": 0.28, "spider": 0.3, "hexapod": 0.8}
SPEEDS = (0.0, 0.8, 2.5, 7.5)  # in m/s for one a metre tall: standing, and each gait
GROUND = ("slope", "slope", "stairs", "step", "bump", "rough")


def write_figures(folder):
    """The path of each one's file, by its name."""
    for name, text in OWN_FIGURES.items():
        (folder / f"{name}.stk").write_text(text)
    return {name: str(folder / f"{name}.stk") for name in OWN_FIGURES}


def seeded_falls(seed, figure, height):
    """A scene in which one of that figure falls from each of the SPEEDS, on rough ground, at its own depth."""
    dice = random.Random(seed)
    terrain, end = random_terrain(dice, height, 30 * height, GROUND)
    actors, rules = {}, []
    for index, speed in enumerate(SPEEDS):
        name, way = f"faller_{index}", dice.choice((-1, 1))
        start = end / 2 - way * dice.uniform(2, 9) * height
        goal = {"target": start + way * 16 * height, "speed": speed * height**0.5}
        push = [dice.uniform(-3, 3), dice.uniform(0, 2)]
        fall = dice.choice(("ragdoll", {"ragdoll": {"push": push}}, {"stumble": [dice.choice((-5.0, 5.0)), 0.5]}))
        actors[name] = {
            "figure": figure,
            "at": start,
            "depth": 1.5 * height * index + index,
            "yaw": dice.uniform(-180, 180),
        }
        if speed:
            actors[name] |= {"yaw": 90 * way, "do": {"walk_to" if index == 1 else "run_to": goal}}
        rules.append({"when": {"time": round(dice.uniform(0.9, 1.5), 2)}, "do": {name: fall}})
    return {"terrain": terrain, "actors": actors, "rules": rules, "duration": 10}
