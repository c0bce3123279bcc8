"""What a body can be told to do follows from its skeleton, and all else is refused with the reason."""

import numpy as np
import pytest
from own_creatures import write_figures

from stickstage.formats.document.values import coerce
from stickstage.formats.figure.skeletons import built_in_skeleton
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Changes, Update
from stickstage.protocol.errors import InputError
from stickstage.protocol.records.skeletons import ACTORS_SKELETONS, SKELETONS
from stickstage.protocol.scene.settings import Settings
from stickstage.protocol.tables import ONLY, SETTINGS
from stickstage.protocol.world import World
from stickstage.services.action_runner.actions import registry
from stickstage.services.action_runner.actions.needs import Unable

ANY_BODY = {"face", "turn", "look_at", "feel", "speak", "think", "stand", "ragdoll", "stumble", "recover", "together"}
ANY_BODY |= {"wait", "wait_for", "signal", "clear_reactive_actions", "nod", "shake_head", "play"}
LEGS = {"walk_to", "run_to", "chase", "follow", "wander", "step", "jump", "trip", "enter", "exit"}
LEGS |= {"sit", "lie", "stretch", "sniff"}
JAW = {"pick_up", "drop", "give", "catch", "carry", "eat", "bark", "graze", "peck"}
ALL_ANIMALS = ANY_BODY | LEGS | JAW | {"wag"}
CAN = dict.fromkeys(("dog", "tabby", "horse", "spider"), ALL_ANIMALS | {"beg", "rear"}) | {
    "bird": ALL_ANIMALS | {"fly_to"}
}
ARGUMENTS = {
    "play": {"clip": "nod"},
    "pose": {"markers": "hands-on-hips"},
    "exit": {},
    "enter": {},
    "target": "it",
    "between": [0, 1],
    "mood": "happy",
    "text": "Hm.",
    "seconds": 1,
    "what": "go",
    "name": "go",
    "actions": [],
}


def able(figure):
    """The names of all the actions that pass for an actor with that skeleton."""
    world, found = World(), set()
    world.receive(Update(tick=0, names=["me"]))
    records = {SKELETONS.name: {figure: built_in_skeleton(figure)}, ACTORS_SKELETONS.name: {"me": figure}}
    world.keep(Changes(columns={c.HEIGHT.name: np.ones(1)}, records=records | {SETTINGS.name: {ONLY: Settings()}}))
    for name, offer in registry.offers().items():
        required = {field: ARGUMENTS[field] for field in offer.schema.get("required", ()) if field in ARGUMENTS}
        try:
            if "." not in name:
                coerce(ARGUMENTS.get(name, required), registry.ACTIONS[name]).check_body(world, "me", name)
                found.add(name)
        except Unable:
            continue
    return found


@pytest.mark.parametrize("figure", CAN)
def test_each_creature_can_do_just_what_its_body_allows(figure):
    assert able(figure) == CAN[figure]


def test_a_person_can_do_all_but_what_is_an_animals_own():
    of_actors = {name for name in registry.ACTIONS if "." not in name}
    assert of_actors - able("person") == {"fly_to", "wag", "bark", "sniff", "beg", "rear", "graze", "peck"}


CAST = {"ann": {}, "dobbin": {"figure": "horse", "at": 4}, "rex": {"figure": "dog", "at": -3}}
PROPS = {"cup": {"type": "cup", "at": 2}, "door": {"type": "door", "at": 8}}


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"script": [{"dobbin": "wave"}]}, r"script\[0\].dobbin: dobbin cannot do this: a horse has no hand to wave"),
        ({"script": [{"dobbin": {"together": ["nod", "clap"]}}]}, r"together\[1\]: .*no hand to clap"),
        ({"script": [{"ann": {"fly_to": 3}}]}, "a person has no wings to fly_to"),
        ({"script": [{"ann": "wag"}]}, "a person has no tail to wag"),
        ({"script": [{"everyone": {"fly_to": 3}}]}, "has no wings"),
        ({"script": [{"ann": {"hug": "rex"}}]}, "hug takes another person, and rex is a dog"),
        ({"script": [{"ann": {"ride": "rex"}}]}, r"rex is too small for ann to ride: .*`height` of 1\.\d"),
        ({"script": [{"rex": {"walk_to": {"target": 1, "style": "sneak"}}}]}, "a dog has no styles"),
        ({"script": [{"rex": {"pick_up": {"target": "cup", "hand": "left"}}}]}, "no hand to pick_up with"),
        ({"script": [{"rex": {"turn": {"head": 30}}}]}, "a dog turns as a whole"),
        ({"script": [{"rex": {"exit": "door"}}]}, "no hand to open a door"),
        ({"script": [{"rex": {"sit": "cup"}}]}, "make cup `solid`"),
        ({"rules": [{"when": {"event": "landed", "actor": "rex"}, "do": {"$actor": "cheer"}}]}, r"rules\[0\].*no hand"),
        ({"actors": {"rex": {"figure": "dog", "posture": "meditate"}}}, r"posture: .*a dog has no hand"),
        ({"props": {own: {"type": "cup", "held_by": "rex"} for own in "ab"}}, r"props.b.held_by: .*only one"),
    ],
)
def test_what_a_body_cannot_do_is_an_error_that_says_where_and_why(play, more, message):
    with pytest.raises(InputError, match=message):
        play({"actors": CAST, "props": PROPS} | more)


def test_a_figure_of_ones_own_can_do_what_its_chains_allow(play, tmp_path):
    figures = write_figures(tmp_path)
    for figure, action, message in (
        ("lamp", {"walk_to": 2}, "a lamp has no legs to walk_to"),
        ("goat", {"pick_up": "cup"}, "a goat has no hand or jaw to pick_up"),
        ("hexapod", "wag", "a hexapod has no tail to wag"),
    ):
        with pytest.raises(InputError, match=message):
            play({"actors": {"it": {"figure": figures[figure], "do": action}}, "props": PROPS})


def test_everyone_is_those_who_can_and_a_rule_that_casts_one_who_cannot_fails(play):
    script = [{"everyone": [{"wave": {"speed": 10}}, {"wag": {"speed": 10}}]}]
    rules = [{"when": {"event": "action_done", "action": "wag"}, "do": {"$actor": "clap"}, "once": True}]
    take = play({"actors": CAST, "script": script, "rules": rules, "duration": 0.8})
    done = {(event["actor"], event["action"]) for event in take.events("action_done")}
    assert done == {("ann", "wave"), ("dobbin", "wag"), ("rex", "wag")}
    [failure] = take.events("action_failed", reason="unable")
    assert "has no hand to clap" in failure["detail"]


def test_a_scenes_own_gesture_wins_over_a_creatures(play, tmp_path):
    (tmp_path / "own.yaml").write_text(
        "version: 2\nkeys: [{time: 0, nod: 0}, {time: 0.1, nod: 9}, {time: 0.2, nod: 0}]"
    )
    actors = {"ann": {"do": "wag"}, "rex": {"figure": "dog", "at": 2, "do": "wag"}}
    take = play({"actors": actors, "gestures": {"wag": str(tmp_path / "own.yaml")}, "duration": 0.4})
    assert take.ticks("action_done", action="wag") == [12, 12]
