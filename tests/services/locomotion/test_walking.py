import numpy as np
import pytest

STEADY = slice(120, 380)


def going(action, *, terrain=None, **actor):
    return {"terrain": terrain, "actors": {"ann": {"at": 0, "do": action, **actor}}}


def is_still(path):
    return np.abs(np.diff(path, axis=0)).max(axis=1) < 1e-5


def forward_angle(start, end):
    x, y = (end - start).T
    return np.degrees(np.arctan2(x, -y))


@pytest.fixture(scope="module")
def walk(play):
    take = play(going({"walk_to": 9}))
    assert take.faults == []
    return take["ann"]


def test_the_default_walk_has_its_pace_and_no_style(walk):
    assert np.diff(walk.hip[STEADY, 0]).mean() * 60 == pytest.approx(1.2, rel=0.01)
    assert walk.spells("style") == [None]


def test_a_foot_strikes_with_its_heel_and_leaves_from_its_toes(walk):
    sole = (walk.left_ball - walk.left_heel)[STEADY]
    pitch, is_down = np.degrees(np.arctan2(sole[:, 1], sole[:, 0])), walk.left_heel[STEADY, 1] < 1e-6
    assert pitch[is_down].max() == pytest.approx(24, abs=3)
    assert pitch[walk.left_ball[STEADY, 1] < 1e-6].min() < -45
    assert walk.left_toe[:, 1].min() > -1e-5


def test_each_arm_swings_against_the_leg_on_its_side(walk):
    hand, foot = (walk.left_wrist - walk.neck)[STEADY, 0], (walk.left_ankle - walk.hip)[STEADY, 0]
    assert np.corrcoef(hand, foot)[0, 1] < -0.8


def test_it_starts_and_stops_gradually_and_never_backs_up(walk):
    speed = np.diff(walk.root[:, 0]) * 60
    assert np.abs(np.diff(speed)).max() * 60 < 6
    assert speed.min() > -1e-4
    assert walk.root[-1] == pytest.approx([9, 0], abs=0.002)


def test_a_run_leans_bends_its_arms_and_leaves_the_ground(play):
    take = play(going({"run_to": 20}))
    run, steady = take["ann"], slice(100, 260)
    assert take.faults == []
    assert np.diff(run.hip[steady, 0]).mean() * 60 == pytest.approx(4, rel=0.02)
    assert forward_angle(run.neck, run.hip)[steady].max() < -7
    assert np.linalg.norm(run.left_wrist - run.left_shoulder, axis=1)[steady].max() < 0.5
    assert (run.body[steady, :, 1].min(axis=1) > 0.01).mean() > 0.25


def test_default_speeds_scale_with_height_and_given_ones_do_not(play):
    cast = {
        "usual": {"at": 0, "height": 0.9, "do": {"walk_to": 4}},
        "told": {"at": 0, "depth": 2, "height": 0.9, "do": {"walk_to": {"target": 6, "speed": 1.0}}},
    }
    take = play({"actors": cast})
    speeds = [np.diff(take[name].root[100:260, 0]).mean() * 60 for name in cast]
    assert speeds == pytest.approx([0.6, 1.0], rel=0.02)


@pytest.mark.rotating
def test_any_distance_at_any_speed_ends_at_the_point(play):
    trips = [(x, speed) for x in (0.01, -0.1, 0.25, -0.4, 0.7, 1.3, -2.2) for speed in (0.3, 1.2, 2.0, 4.0, 8.0)]
    cast = {
        f"a{i}": {"at": 0, "depth": 2 * i, "do": {"walk_to": {"target": x, "speed": v}}}
        for i, (x, v) in enumerate(trips)
    }
    take = play({"actors": cast})
    assert (take.faults, take.warnings) == ([], [])
    assert [take[name].root[-1, 0] for name in cast] == pytest.approx([x for x, _ in trips], abs=0.02)


@pytest.mark.rotating
@pytest.mark.parametrize("degrees", [15, 39.5])
def test_slopes_are_walked_and_run_both_ways(play, degrees):
    hill = [{"ground": [[-3, 0], [1, 0], [4, 3 * np.tan(np.radians(degrees))], [9, 3 * np.tan(np.radians(degrees))]]}]
    cast = {
        f"{action}{start}": {"at": start, "do": {action: 6 - start}}
        for action in ("walk_to", "run_to")
        for start in (0, 6)
    }
    take = play({"terrain": hill, "actors": cast})
    assert (take.faults, take.warnings, take.events("landed")) == ([], [], [])
    assert len(take.events("arrived")) == 4


def test_one_under_an_overhang_stays_under_it(play):
    terrain = [{"ground": [[-2, 0], [9, 0]]}, {"block": {"at": [2, 1.9], "size": [3, 0.2]}}]
    take = play(going({"walk_to": 3.5}, terrain=terrain))
    assert take.faults == []
    assert take["ann"].root[-1] == pytest.approx([3.5, 0], abs=0.01)


def test_every_turn_takes_time_and_ends_facing_as_told(play):
    ways = ["left", "right", "forward", "left", "forward", "right"]
    take = play(going([{"face": way} for way in ways]))
    ann = take["ann"]
    assert take.faults == []
    assert ann.facing[take.ticks("action_done")].tolist() == ways
    assert np.abs(np.diff(ann.yaw)).max() < 10
    assert min(np.diff(take.ticks("action_done"))) > 20
    assert np.ptp(ann.root[:, 0]) < 1e-6


def test_idle_actors_breathe_out_of_step_with_their_feet_still(play):
    take = play({"duration": 5, "actors": {"ann": {"at": 0}, "bob": {"at": 0}}})
    ann, bob = take["ann"], take["bob"]
    assert 0.005 < np.ptp(ann.neck[:, 0]) < 0.06
    assert np.abs(ann.neck - bob.neck).max() > 0.005
    assert is_still(ann.left_ankle).all()


def test_a_figure_stands_in_its_own_pose(play, tmp_path):
    (tmp_path / "f.stk").write_text('{"pose": {"left_hand": [200, -500], "right_foot": [150, 250], "lean": 10}}')
    take = play(
        {
            "duration": 1,
            "actors": {
                name: {"at": 0, "facing": name, "figure": str(tmp_path / "f.stk")} for name in ("right", "left")
            },
        }
    )
    scale = 1.8 / (400 + 391.5 + 90)
    for name, way in (("right", 1), ("left", -1)):
        actor = take[name]
        assert (actor.left_wrist - actor.hip)[0] == pytest.approx([way * 200 * scale, 500 * scale], abs=0.03)
        assert actor.right_ankle[-1] == pytest.approx([way * 150 * scale, 150 * scale], abs=0.02)
        assert way * forward_angle(actor.neck, actor.hip)[-1] == pytest.approx(-10, abs=2)
