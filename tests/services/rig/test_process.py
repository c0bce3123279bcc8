import numpy as np
import pytest
from first_update import BONE_LENGTH, first_update
from solo import Solo

from stickstage.kinematics.solver.controls import Drive
from stickstage.protocol.bus import Prepare, Tick, Update
from stickstage.protocol.scene.actors import Actor


def test_alone_it_measures_a_figure_and_solves_what_drives_it():
    with Solo("rig") as solo:
        world = first_update(solo.manifest, bone_length=0, build=0)
        prepared, solved = solo.ask(Prepare(world)), solo.ask(Tick(Update(tick=0), 0.0))
        drive = world.columns["drive"].copy()
        for place in (("hip",), ("feet", 0, "ankle"), ("feet", 1, "ankle")):
            Drive.field_in(drive, "controls", *place)[:, 0] += 0.1
        moved = solo.ask(Tick(Update(tick=1, columns={"drive": drive}), 1 / 60))
    assert prepared.columns["bone_length"][0] == pytest.approx(BONE_LENGTH)
    assert (list(prepared.records["figures"]), list(prepared.records["skeletons"])) == (["stick"], ["person"])
    assert solved.columns["body"] == pytest.approx(world.columns["body"], abs=1e-6)
    assert moved.columns["joint_velocity"][0] == pytest.approx(np.tile([6, 0], (11, 1)), abs=1e-4)


def test_an_unknown_figure_is_refused_with_its_key_path():
    with Solo("rig") as solo:
        problem = solo.ask(Prepare(first_update(solo.manifest, {"cast": {"ann": Actor(figure="robbot")}}))).problem
    assert (problem.path, problem.message) == (
        ("actors", "ann", "figure"),
        'actors.ann.figure: unknown figure "robbot"; did you mean "robot"?',
    )
