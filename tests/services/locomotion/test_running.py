"""Running, skidding and the shape of a jump, as plain functions over one actor."""

import random

import numpy as np
import pytest
from watched_actor import WatchedActor

STEADY = slice(150, 290)
SOLES = [f"{side}_{joint}" for side in ("left", "right") for joint in ("heel", "ball", "toe")]


def forward_angle(start, end):
    x, y = (end - start)[:, :2].T
    return np.degrees(np.arctan2(x, -y))


def lean_of(track):
    return -forward_angle(track.at("neck"), track.at("hip"))


def speed_of(track):
    return np.diff(track.at("hip")[:, 0]) * 60


def stairs(way):
    treads = [(6 + 0.3 * step, way * 0.17 * (step + edge)) for step in range(10) for edge in (0, 1)]
    return [(-9, 0), *treads, (40, way * 1.7)]


@pytest.fixture(scope="module")
def runs():
    tracks = {}
    for name, speed in (("jog", 2.5), ("run", 4.0), ("sprint", 8.0)):
        actor = WatchedActor()
        actor.send(5.5 * speed, speed=speed, runs=True)
        actor.play(460)
        assert actor.faults() == []
        assert speed_of(actor.track())[STEADY].mean() == pytest.approx(speed, rel=0.03)
        tracks[name] = actor.track()
    return tracks


def test_a_jog_a_run_and_a_sprint_differ_in_every_part(runs):
    def form(track):
        flight = (track.body[STEADY, :, 1].min(axis=1) > 0.002).mean()
        thigh = forward_angle(track.at("left_hip"), track.at("left_knee"))[STEADY]
        arm = forward_angle(track.at("left_shoulder"), track.at("left_elbow"))[STEADY]
        assert np.corrcoef(thigh, arm)[0, 1] < -0.8
        return flight, thigh.max(), track.knee_bend("left")[STEADY].max(), np.ptp(arm), lean_of(track)[STEADY].mean()

    jog, run, sprint = (np.array(form(track)) for track in runs.values())
    assert (jog > (0.2, 40, 85, 45, 6)).all()
    assert (run > 1.1 * jog).all()
    assert (sprint[1:] > 1.05 * run[1:]).all()
    assert min(run[0], sprint[0]) > 0.5


def test_a_run_floats_in_a_held_split_and_sinks_under_its_weight(runs):
    track = runs["run"]
    left, right = (forward_angle(track.at(f"{side}_hip"), track.at(f"{side}_knee")) for side in ("left", "right"))
    is_aloft = track.body[STEADY, :, 1].min(axis=1) > 0.002
    assert np.median(np.abs(left - right)[STEADY][is_aloft]) > 80
    assert 0.15 < np.ptp(track.at("hip")[STEADY, 1]) < 0.25


def test_the_hip_does_not_sag_while_a_sprinter_gathers_speed(runs):
    assert runs["sprint"].at("hip")[: STEADY.stop, 1].min() > 0.69


def test_a_foot_lands_under_the_body_and_the_leg_then_drives_straight(runs):
    for track in runs.values():
        is_down = np.minimum(track.at("left_heel"), track.at("left_ball"))[STEADY, 1] < 1e-4
        ahead = (track.at("left_ankle") - track.at("hip"))[STEADY, 0]
        assert ahead[is_down].max() < 0.33
        assert track.knee_bend("left")[STEADY][ahead < -0.25].min() < 25


def test_a_sprinter_stays_on_the_balls_of_its_feet_and_a_jogger_does_not(runs):
    assert runs["sprint"].at("left_heel")[STEADY, 1].min() > 0.015
    assert runs["jog"].at("left_heel")[STEADY, 1].min() < 1e-4


def test_a_start_leans_in_and_a_stop_leans_back(runs):
    lean, speed = lean_of(runs["run"]), speed_of(runs["run"])
    assert lean[:50].max() > lean[STEADY].mean() + 10
    assert lean[1:][speed > 1].min() < -3
    assert runs["run"].root[-1, 0] == pytest.approx(22, abs=0.003)


@pytest.mark.parametrize("at_tick", [100, 120])
def test_reversing_at_a_run_is_a_skid_and_a_pivot_on_either_foot(at_tick):
    actor = WatchedActor()
    actor.send(30, speed=5, runs=True)
    actor.play(at_tick)
    actor.send(-30, speed=5, runs=True)
    actor.play(130)
    track = actor.track()
    is_sliding = (track.body[1:, track.rows(SOLES), 1].min(axis=1) < 1e-4) & (speed_of(track) > 0.5)
    is_sliding &= np.abs(np.diff(track.body[:, track.rows(SOLES), 0], axis=0)).min(axis=1) > 0.005
    assert actor.faults() == []
    assert set(track.motion[at_tick:]) == {"running"}
    assert is_sliding.sum() > 12
    assert lean_of(track)[1:][is_sliding].min() < -15
    assert speed_of(track)[-1] < -4


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("speed", [4, 8])
def test_a_runner_s_feet_stay_on_the_treads(way, speed):
    actor = WatchedActor(stairs(way))
    actor.send(13, speed=speed, runs=True)
    actor.play(400)
    track = actor.track()
    assert actor.faults() == []
    assert track.root[-1] == pytest.approx([13, way * 1.7], abs=0.003)
    for side in ("left", "right"):
        ball, toe = track.at(f"{side}_ball")[:, :2], track.at(f"{side}_toe")[:, :2]
        is_planted = np.abs(np.diff(ball, axis=0)).max(axis=1) < 1e-6
        assert ball[1:, 1][is_planted] == pytest.approx(actor.terrain.surface(ball[1:, 0][is_planted], 9), abs=0.005)
        assert not actor.terrain.contains((toe[1:] + toe[:-1]) / 2 + (0, 0.01)).any(), "it clips a step between ticks"


@pytest.mark.parametrize("seed", [*range(3), *(pytest.param(seed, marks=pytest.mark.long) for seed in range(3, 40))])
def test_a_runner_can_be_sent_elsewhere_or_stopped_at_any_tick(seed):
    dice = random.Random(seed)
    height = dice.uniform(0.9, 2.6)
    actor = WatchedActor(height=height, figure=dice.choice(("stick", "child", "heavy")))
    for _ in range(8):
        speed = dice.choice((0, 1.2, 2.5, 4, 6, 8)) * height / 1.8
        actor.send(dice.uniform(-12, 12), dice.choice((0, 0, dice.uniform(-5, 5))), speed, runs=speed > height)
        actor.play(dice.randint(5, 110))
    assert actor.faults() == []


def test_a_jump_gathers_stretches_tucks_and_settles():
    actor = WatchedActor()
    actor.leap(0, 0, 0.5)
    actor.play(130)
    track = actor.track()
    crouch, air, landing = (np.flatnonzero(track.motion == motion) for motion in ("posed", "airborne", "landing"))
    knees, hip, hand = track.knee_bend("right"), track.hip[:, 1], track.right_wrist - track.neck
    assert actor.faults() == []
    assert knees[crouch].max() > 80
    assert hand[crouch, 0].min() < -0.3
    assert knees[air[:6]].min() < 20
    assert hand[air, 1].max() > 0.2
    assert np.abs(track.at("left_wrist") - track.at("right_wrist"))[air[-1], 2] > 0.8, "its arms are out for balance"
    assert knees[air].max() > 100 > 45 > knees[air[-1]]
    assert hip[landing].min() < hip[0] - 0.2
    assert hip[landing].argmin() < len(landing) / 3
