"""Seeded scenes that mix terrain, heights, styles, gestures, props, sitting and falls, and interrupt them all."""

import random

from random_scenes import random_terrain

from stickstage.library import catalog
from stickstage.protocol.columns import Mood

ACTORS = 3
DURATION_S = 11
SEATS = ("chair", "stool", "bench", "sofa", "office_chair")
THINGS = ("cup", "book", "briefcase", "bat", "box", "ball", "umbrella", "phone", "dumbbell")
POSTURES = ("sit", "lie", "kneel", "crouch", "plank")
TERRAIN_FEATURES = ("slope", "slope", "stairs", "step", "bump", "gap", "ledge", "rough")
LINES = ("Well, I never.", "That is NOT what I ordered!", "Did anybody see where the others went?")


def mixed_scene(seed):
    """Everyone starts on the level ground left of x = 0, where the props are. The terrain lies to the right."""
    dice = random.Random(seed)
    smallest = dice.choice((1.8, 1.6, dice.uniform(0.9, 2.2)))
    terrain, end = random_terrain(dice, smallest, 4 * smallest, TERRAIN_FEATURES)
    names = [f"a{index}" for index in range(ACTORS)]
    actors, props, rules = {}, {}, []
    for index, name in enumerate(names):
        x = -1.6 * smallest * index
        part = _Part(dice, name, [other for other in names if other != name], (-4 * smallest, end))
        props[part.seat] = {"type": dice.choice(SEATS), "at": x - 0.5 * smallest, "depth": dice.choice((0, 1))}
        props[part.thing] = {"type": dice.choice(THINGS), "at": x + 0.4 * smallest}
        if dice.random() < 0.3:
            props[part.thing] = {"type": props[part.thing]["type"], "held_by": name}
        actors[name] = {
            "at": x,
            "height": round(smallest * dice.uniform(1, 1.2), 2),
            "yaw": dice.choice((90, -90, 0, dice.randrange(-180, 180))),
            "figure": dice.choice(("stick", dice.choice(catalog.names("figures")))),
            "do": [action for _ in range(6) for action in part.business()],
        }
        for _ in range(dice.randint(0, 3)):
            rules.append({"when": {"time": round(dice.uniform(0.1, 8), 2)}, "do": {name: part.interruption()}})
    scene = {"seed": seed, "duration": DURATION_S, "terrain": terrain}
    return scene | {"actors": actors, "props": props, "rules": rules}


class _Part:
    """Draws things for one actor to do."""

    def __init__(self, dice, name, others, floor):
        self.dice, self.others, self.floor = dice, others, floor
        self.seat, self.thing = f"{name}_seat", f"{name}_thing"

    def business(self):
        kinds = (
            self.travel,
            self.travel,
            self.gesture,
            self.busy_walk,
            self.rest,
            self.handling,
            self.fall,
            self.aside,
        )
        return self.dice.choice(kinds)()

    def interruption(self):
        return self.dice.choice((self.travel, self.gesture, self.gesture, self.fall, self.aside))()

    def travel(self):
        goal = round(self.dice.uniform(*self.floor), 2)
        styled = {"target": goal, "style": self.dice.choice(catalog.names("styles"))}
        return [self.dice.choice(({"walk_to": goal}, {"run_to": goal}, {"walk_to": styled}))]

    def gesture(self):
        name = self.dice.choice([name for name in catalog.names("gestures") if name not in POSTURES])
        manner = self.dice.choice(({}, {}, {"hand": "left"}, {"speed": 1.3}, {"speed": 0.7, "strength": 0.6}))
        return [{name: manner}]

    def busy_walk(self):
        return [{"together": [*self.travel(), *self.gesture()]}]

    def rest(self):
        posture = self.dice.choice(({"sit": {"on": self.seat}}, self.dice.choice(POSTURES)))
        return [posture, *self.gesture(), *self.dice.choice(([], ["stand"]))]

    def handling(self):
        other = self.dice.choice(self.others)
        use = self.dice.choice(("drop", {"throw": other}, {"give": other}, *self.travel(), *self.gesture()))
        return [{"pick_up": self.thing}, use]

    def fall(self):
        return [{"ragdoll": {"push": [round(self.dice.uniform(-5, 5), 1), round(self.dice.uniform(0, 3), 1)]}}]

    def aside(self):
        dice, other = self.dice, self.dice.choice(self.others)
        choices = (
            "jump",
            {"turn": dice.randrange(-180, 180)},
            {"speak": dice.choice(LINES)},
            {"feel": dice.choice(list(Mood)).name.lower()},
            {"look_at": other},
            {"point_at": other},
            {"wait": round(dice.uniform(0.05, 0.6), 2)},
        )
        return [dice.choice(choices)]
