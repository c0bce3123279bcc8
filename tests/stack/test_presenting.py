"""An actor who draws a prop with a pen, or leans on one."""

import numpy as np
import pytest

from stickstage.formats.scene.props.pen_paths import pen_path
from stickstage.formats.scene.props.prop_types import drawing


def body(take, actor, joint):
    return np.array([frame["actors"][actor]["body"][joint][:2] for frame in take.frames])


def shown(take, prop):
    return np.array([frame["props"][prop].get("shown", np.nan) for frame in take.frames])


@pytest.mark.parametrize(("start", "height"), [(-3, 1.8), pytest.param(3, 1.3, marks=pytest.mark.rotating)])
def test_the_hand_follows_the_stroke_along_a_wide_drawing_and_the_actor_then_stands_clear(play, start, height):
    arrow = {"type": "arrow", "at": [0, 0.45 * height], "size": [3, 0.7]}
    take = play(
        {"actors": {"ann": {"at": start, "height": height, "do": {"draw": "arrow"}}}, "props": {"arrow": arrow}}
    )
    path, shares = pen_path(drawing("props", "arrow")), shown(take, "arrow")
    is_drawing = shares < path.times[-1]
    tips = np.array([path.tip_at(share) for share in shares[is_drawing]]) * (3, 0.7) + take.prop("arrow")[0]
    gaps = np.hypot(*(tips - body(take, "ann", "right_hand")[is_drawing]).T)
    assert np.median(gaps) < 0.25
    assert gaps.max() < 0.5 * height
    assert np.ptp(body(take, "ann", "hip")[is_drawing, 0]) > 1.5
    assert (take.frames[0]["props"]["arrow"].get("hidden"), take.frames[-1]["props"]["arrow"].get("hidden")) == (
        True,
        None,
    )
    assert abs(take.frames[-1]["actors"]["ann"]["root"][0]) > 1.6
    assert (take.faults, take.warnings) == ([], [])


@pytest.mark.rotating
def test_what_is_too_high_or_on_the_screen_is_drawn_all_the_same_and_an_interruption_holds_the_stroke(play):
    props = {"high": {"type": "heart", "at": [1, 6]}, "title": {"type": "bulb", "screen": "top"}}
    actors = {"ann": {"do": {"draw": {"target": "high", "duration": 1}}}, "bob": {"at": 4, "do": {"draw": "title"}}}
    rule = {"when": {"time": 1.5}, "do": {"bob": {"wait": 1}}}
    take = play({"actors": actors, "props": props, "rules": [rule]})
    assert take.story("ann")[-1] == take.story("bob")[-1] == "draw done"
    assert np.isfinite(shown(take, "high")).sum() == pytest.approx(60, abs=2)
    assert 0 < shown(take, "title")[90] == shown(take, "title")[150] < 1
    assert take.frames[-1]["actors"]["bob"]["root"] == pytest.approx([4, 0], abs=0.05)
    assert (take.faults, take.warnings) == ([], [])


def test_a_hand_meets_the_top_of_what_is_low_and_the_side_of_what_is_tall_until_the_actor_leaves(play):
    props = {"low": {"type": "box", "at": 0, "size": 0.95}, "tall": {"type": "box", "at": 6, "size": [1, 2.5]}}
    actors = {"ann": {"at": -2}, "bob": {"at": 9, "height": 1.5}}
    script = [{"ann": {"lean_on": "low"}, "bob": {"lean_on": "tall"}}, {"ann": {"wait": 1}}, {"ann": {"walk_to": -3}}]
    take = play({"actors": actors, "props": props, "script": script})
    leaning = slice(*(take.ticks(f"action_{event}", action="wait")[0] for event in ("started", "done")))
    assert np.abs(body(take, "ann", "left_wrist")[leaning] - (-0.44, 0.98)).max() < 0.03
    assert np.abs(body(take, "bob", "right_wrist")[leaning.start :, 0] - 6.52).max() < 0.03
    assert take.frames[-1]["actors"]["ann"]["root"] == pytest.approx([-3, 0], abs=0.02)
    assert (take.faults, take.warnings) == ([], [])


def test_nobody_leans_on_what_is_over_its_head(play):
    take = play({"actors": {"ann": {"do": {"lean_on": "sky"}}}, "props": {"sky": {"type": "box", "at": [1, 3]}}})
    assert take.events("action_failed", reason="unreachable")


@pytest.mark.rotating
def test_a_presenter_writes_a_word_leans_on_its_letters_and_a_prop_rides_a_bar(play):
    props = {
        "word": {"type": "text", "text": "HILL", "font_size": 1.2, "at": [0, 0]},
        "sales": {"type": "chart", "kind": "bar", "data": {"May": 4, "June": 2}, "at": 8, "grows": False},
        "cup": {"type": "trophy", "attach": "sales.may"},
    }
    script = [{"ann": [{"draw": "word"}, {"lean_on": "word"}], "sales": {"set_data": {"May": 1, "June": 4}}}]
    take = play({"actors": {"ann": {"at": -3}}, "props": props, "script": script})
    wrists = np.array([body(take, "ann", f"{side}_wrist")[-1] for side in ("left", "right")])
    assert (np.abs(wrists - take.prop("word")[-1]) < (1.3, 0.6)).all(axis=1).sum() == 1
    assert take.prop("cup")[0, 1] - take.prop("cup")[-1, 1] > 0.8
    assert (take.faults, take.warnings) == ([], [])
