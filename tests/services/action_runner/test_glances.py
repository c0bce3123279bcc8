"""Eyes that go to whoever speaks."""

import numpy as np
import pytest

from stickstage.kinematics.skeleton import Joint
from stickstage.protocol import codec
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Update
from stickstage.protocol.scene.actors import Actor
from stickstage.protocol.scene.settings import Settings
from stickstage.protocol.tables import ONLY, SPEECH, Reel, Speech
from stickstage.protocol.world import World
from stickstage.services.action_runner.actions.speech import count_down_talking
from stickstage.services.action_runner.queues.glances import glance_at_speakers
from stickstage.services.action_runner.service import ActionRunner
from stickstage.services.action_runner.state.blackboard import Blackboard

LINE_TICKS = 90


def watch(actors, lines, loop_ticks=0):
    """Each actor is its x and any other columns, and each line its speaker and text, by tick.

    Returns, tick by tick, the x that each actor looks at or NaN, and the share of that turn which its head makes.
    """
    manifest, names = ActionRunner.manifest, list(actors)
    own = (*manifest.reads, *(claim.column for claim in manifest.writes))
    columns = {column.name: np.full((len(names), *column.shape), column.default) for column in own}
    columns["height"][:], columns["seed"][:] = 1.7, np.linspace(0.1, 0.9, len(names))
    for row, (x, more) in enumerate(actors.values()):
        columns["root"][row, 0] = columns["joints"][row, Joint.HEAD, 0] = x
        for name, value in more.items():
            columns[name][row] = value
    records = {
        "cast": dict.fromkeys(names, Actor()),
        "settings": {ONLY: Settings(loop=bool(loop_ticks))},
        "reel": {ONLY: Reel(loop_ticks=loop_ticks)},
    }
    world, looks, shares = World(), [], []
    world.receive(codec.decode(codec.encode(Update(tick=0, names=names, columns=columns, records=records)), Update))
    for world.tick in range(300):
        world.seconds, board = 1 / 60, Blackboard(world)
        count_down_talking(board)
        if line := lines.get(world.tick):
            board.put(SPEECH, line[0], Speech(line[1], world.tick, world.tick + LINE_TICKS))
            board.edit(c.TALKING)[names.index(line[0])] = LINE_TICKS / 60
        glance_at_speakers(board)
        world.keep(board.changes)
        looks.append(np.where(world[c.GAZING], world[c.GAZE][:, 0], np.nan))
        shares.append(world[c.GAZING] * (1 - world[c.GAZE_BY_EYES]))
    return (dict(zip(names, np.transpose(own), strict=True)) for own in (looks, shares))


def test_bystanders_eyes_go_to_the_speaker_each_in_its_own_time_and_then_a_little_of_the_head():
    crowd = {f"p{number}": (1 + number / 2, {}) for number in range(8)}
    looks, heads = watch({"ann": (0, {})} | crowd, {10: ("ann", "Hello")})
    first = np.array([np.flatnonzero(looks[name] == 0)[[0, -1]] for name in crowd])
    assert ((first[:, 0] >= 20) & (first[:, 0] <= 37)).all()
    assert ((first[:, 1] >= 130) & (first[:, 1] <= 190)).all()
    assert len(set(first[:, 0])) > 4
    assert [np.flatnonzero(heads[name])[0] for name in crowd] == list(first[:, 0] + 8)
    assert heads["p0"].max() == pytest.approx(0.4)


def test_orders_sleep_and_distance_come_first():
    actors = {
        "ann": (0, {}),
        "sleeper": (1, {"mood": c.Mood.ASLEEP}),
        "fallen": (1, {"state": c.State.RAGDOLL}),
        "ahead": (1, {"looks_ahead": 1}),
        "far": (20, {}),
        "watcher": (1, {"gazing": 1, "gaze": (7, 0)}),
        "turned": (1, {"yaw_is_set": 1}),
        "walker": (1, {"motion": c.Motion.WALKING}),
    }
    looks, heads = watch(actors, {10: ("ann", "Hello")})
    assert np.isnan([looks[name] for name in ("sleeper", "fallen", "ahead", "far")]).all()
    assert (looks["watcher"] == 7).all()
    assert looks["turned"][60] == looks["walker"][60] == 0
    assert not heads["turned"].any()
    assert not heads["walker"].any()


@pytest.mark.parametrize(("text", "facing", "x"), [("Hi", 1, 1), ("Hi", -1, -2), ("Hi, Cy!", 1, 3), ("Hi", 0, np.nan)])
def test_a_speaker_looks_at_whom_it_names_or_else_faces(text, facing, x):
    actors = {"ann": (0, {"goal_facing": facing}), "bob": (1, {}), "cy": (3, {}), "di": (-2, {})}
    looks, _ = watch(actors, {10: ("ann", text)})
    assert looks["ann"][11:100] == pytest.approx([x] * 89, nan_ok=True)


def test_an_answer_goes_to_the_one_who_asked_and_the_others_eyes_go_straight_across():
    actors = {"ann": (0, {}), "bob": (1, {}), "cy": (3, {"goal_facing": -1})}
    looks, _ = watch(actors, {10: ("ann", "Who?"), 110: ("cy", "Me.")})
    assert (looks["cy"][40:200] == 0).all()
    assert set(looks["bob"][40:200]) == {0, 3}


def test_in_a_film_that_loops_only_the_eyes_move_and_not_at_the_seam():
    looks, heads = watch({"ann": (0, {"goal_facing": 1}), "bob": (1, {})}, {0: ("ann", "Hello")}, LINE_TICKS)
    assert (looks["ann"][50], looks["bob"][50]) == (1, 0)
    assert np.isnan([own[[0, LINE_TICKS - 1]] for own in looks.values()]).all()
    assert not np.any(list(heads.values()))
