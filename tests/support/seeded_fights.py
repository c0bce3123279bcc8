"""Fights between all sorts, by seed: one in five is of one against three, and one fighter in four holds something."""

import random

FIGURES = ["stick"] * 6 + ["athlete", "child", "heavy", "suit", "robot", "wizard"]
HEIGHTS = [1.8, 1.8, 1.5, 2.0, 1.2]
WEAPONS = ["sword", "sword", "bat", "hammer", "umbrella", "bottle", "box"]


def seeded_fight(seed):
    """The scene, and its `fight`, which is ann's."""
    luck = random.Random(seed)
    foes, side = ["bob", "cy", "dan"][: 3 if seed % 5 == 4 else 1], luck.choice([-1, 1])
    places = [0, *(side * (1.2 + 1.2 * turn + luck.uniform(0, 1 if turn else 3)) for turn in range(len(foes)))]
    actors, props = {}, {}
    for name, x in zip(["ann", *foes], places, strict=True):
        actors[name] = {"at": x, "facing": luck.choice(["left", "right", "forward"]), "stay_down": luck.random() < 0.3}
        actors[name] |= {"figure": luck.choice(FIGURES), "height": luck.choice(HEIGHTS)}
        if luck.random() < 0.25:
            kind = luck.choice(WEAPONS)
            hand = {} if kind == "box" else {"hand": luck.choice(["left", "right"])}
            props[f"{name}_weapon"] = {"type": kind, "held_by": name, **hand}
    fight = {"target": foes, "duration": 6 + len(foes), "winner": luck.choice(["ann", "ann", "bob"])}
    actors["ann"]["do"] = {"fight": fight}
    scene = {"seed": seed, "actors": actors, "props": props}
    if seed % 7 == 6:
        slope = luck.uniform(-0.2, 0.2)
        scene["terrain"] = [{"ground": [[-30, -30 * slope], [30, 30 * slope]]}]
    return scene, fight
