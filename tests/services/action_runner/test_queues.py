import pytest

from stickstage.protocol.errors import InputError

PAIR = {"ann": {"at": 0}, "bob": {"at": 4}}


def say(text, seconds):
    return {"speak": {"text": text, "duration": seconds}}


def test_a_beat_ends_when_all_in_it_are_done_and_the_scene_a_second_after_the_last(play):
    take = play(
        {
            "actors": PAIR,
            "script": [{"ann": {"wait": 0.5}, "bob": [{"wait": 0.5}, say("a", 0.5)]}, {"ann": say("b", 1)}],
        }
    )
    assert [(event["actor"], event["tick"]) for event in take.events("action_started")] == [
        ("ann", 0),
        ("bob", 0),
        ("bob", 30),
        ("ann", 60),
    ]
    assert len(take) == 180


def test_an_actors_own_queue_runs_whenever_no_beat_needs_it(play):
    cast = {"ann": {"at": 0}, "bob": {"at": 4, "do": [{"wait": 1}]}}
    take = play({"actors": cast, "script": [{"bob": {"signal": "x"}}, {"ann": {"wait": 0.5}}, {"bob": say("a", 1)}]})
    assert take.story("bob")[2:] == [
        "wait started",
        "wait paused",
        "speak started",
        "speak done",
        "wait resumed",
        "wait done",
    ]
    assert take.ticks("action_done", actor="bob", action="wait") == [120]


def test_a_longer_line_stays_up_longer(play):
    lines = {"a": "Hi.", "b": "This line takes a good while longer to read.", "c": "这句话也需要相当长的时间来阅读"}
    take = play({"actors": {name: {"do": {"speak": text}} for name, text in lines.items()}})
    short, long, wide = (take.ticks("spoke", actor=name)[0] / 60 for name in lines)
    assert 1.2 < short < 2 < 3 < min(long, wide) < 5


def test_walking_to_someone_stops_at_talking_distance_facing_them_even_if_they_come_too(play):
    cast = {**PAIR, "cy": {"at": 20}, "di": {"at": 26, "facing": "left"}}
    take = play(
        {"actors": cast, "script": [{"bob": {"walk_to": "ann"}, "cy": {"walk_to": "di"}, "di": {"walk_to": "cy"}}]}
    )
    assert take["bob"].root[-1, 0] == pytest.approx(1.19, abs=0.02)
    assert 0.6 < take["di"].root[-1, 0] - take["cy"].root[-1, 0] < 1.3
    assert [take[name].facing[-1] for name in ("bob", "cy", "di")] == ["left", "right", "left"]
    assert take.events("arrived", actor="bob")[0]["other"] == "ann"


def test_walking_to_a_prop_stops_short_of_it(play):
    take = play(
        {
            "actors": {"ann": {"at": 0, "do": {"walk_to": "crate"}}},
            "props": {"crate": {"type": "box", "at": 4, "size": 2}},
        }
    )
    assert take["ann"].root[-1, 0] == pytest.approx(2.4, abs=0.02)


def test_a_name_that_reads_as_a_direction_is_reached_through_a_map(play):
    cast = {"left": {"at": 5}, "ann": {"at": 0, "do": [{"face": "left"}, {"face": {"target": {"actor": "left"}}}]}}
    assert play({"actors": cast})["ann"].spells("facing") == ["right", "forward", "left", "forward", "right"]


def test_a_chase_ends_on_contact_or_when_its_time_is_up(play):
    cast = {
        "prey": {"at": 4, "do": {"walk_to": 12}},
        "fast": {"at": 0, "do": {"chase": "prey"}},
        "late": {"at": -40, "do": {"chase": {"target": "prey", "duration": 2}}},
    }
    take = play({"actors": cast})
    [caught] = take.ticks("arrived", actor="fast", other="prey")
    assert caught < 240
    assert abs(take["prey"].root[caught, 0] - take["fast"].root[caught, 0]) < 0.7
    assert take.ticks("action_done", actor="late") == [120]
    assert take.faults == []


@pytest.mark.long
def test_wandering_stays_in_its_range_and_follows_the_seed(play):
    scene = {"actors": {"ann": {"at": 0, "do": {"wander": {"between": [-1.5, 1.5], "duration": 9}}}}}
    first, second = (play({**scene, "seed": seed}) for seed in (1, 2))
    assert first.ticks("action_done") == [540]
    assert abs(first["ann"].root[:, 0]).max() <= 1.5
    assert {"left", "right"} <= set(first["ann"].facing)
    assert first["ann"].root[400, 0] != second["ann"].root[400, 0]


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ({"wlak_to": 1}, r'script\[0\].ann: unknown action "wlak_to"; did you mean "walk_to"\?'),
        ({"walk_to": "bbo"}, 'unknown target "bbo"; did you mean "bob"'),
        ({"face": "lfet"}, 'did you mean "left"'),
        ({"walk_to": "ann"}, "ann cannot walk_to itself"),
        ({"walk_to": 1e6}, "100 km"),
        ({"ragdoll": {"push": [50, 50]}}, "limit of 60 m/s"),
        ({"speak": "x" * 2001}, "2,?000"),
        ({"feel": "hapy"}, 'did you mean "happy"'),
        ([{"wait": 9000}, {"wait": 9000}], r"script\[0\].ann\[1\]: .* limit of 4 hours"),
        ({"wait_for": {"event": "landde"}}, 'did you mean "landed"'),
    ],
)
def test_bad_actions_are_refused_before_the_first_tick(play, action, message):
    with pytest.raises(InputError, match=message):
        play({"actors": PAIR, "script": [{"ann": action}]})


def test_a_wander_in_a_together_strolls_as_it_does_alone(play):
    wander = {"wander": {"between": [-0.5, 0.5], "duration": 4}}
    alone, part = (play({"actors": {"ann": {"at": 0, "do": do}}}) for do in (wander, {"together": [wander]}))
    assert [frame["actors"] for frame in part.frames] == [frame["actors"] for frame in alone.frames]
