"""How creatures are drawn."""

import json
from dataclasses import replace

import numpy as np
import pytest

from stickstage.library import catalog
from stickstage.protocol.columns import Mood
from stickstage.services.renderer.flat.figures import head_boxes, rows_in_view
from stickstage.services.renderer.flat.picture import Picture
from stickstage.services.renderer.gl.painter import Painter
from stickstage.services.renderer.pose_data.stage import PoseFiles
from tests.support.menagerie import Menagerie
from tests.support.tableau import BLUE, GREEN, RED, figure_of, shape

YAWS = range(0, 360, 45)
SLAB = {"closed": True, "points": [[0, -700], [600, -700], [600, -400], [0, -400]]}
BALL = {"points": [[0, -570]], "width": 600}


def own(**parts):
    """The keys for a figure that has only these parts, on the dog's skeleton."""
    tree = {"skeleton": "dog", "width": 0, "parts": {name: {"shapes": shapes} for name, shapes in parts.items()}}
    return {"figure": "own.stk", "file": json.dumps(tree).encode()}


def stage(px_per_m=100):
    return Menagerie((3 * px_per_m, 2 * px_per_m), px_per_m=px_per_m)


def painted(picture):
    return (picture[..., :3] < 250).any(axis=2)


def has(picture, color):
    return (np.abs(picture - np.multiply(color, 255)) < 40).all(axis=2)


@pytest.mark.parametrize("name", catalog.names("creatures"))
def test_a_built_in_covers_its_skeleton_at_every_yaw(name):
    row = Menagerie((len(YAWS) * 180, 120), centre=(10.5, 0.5), px_per_m=60)
    for place, yaw in enumerate(YAWS):
        row.add_creature(name, (3 * place, 0), yaw)
    picture, layout = painted(row.draw()), row.moment().cast.creatures[0].layout
    limbs = [joint for rows in layout.chains("leg") for joint in rows[1:-1]]
    for columns in row.rows.values():
        assert all(picture[row.pixel(x, y)] for x, y, _ in columns["body"][[*layout.spine, *layout.neck, *limbs]])


def test_a_body_that_is_drawn_flat_keeps_its_girth_as_it_turns():
    for yaw, length in ((90, 60), (0, 30), (180, 30)):
        rows, columns = painted(stage().add_creature(yaw=yaw, **own(body=[SLAB])).draw()).nonzero()
        assert (np.ptp(columns), np.ptp(rows)) == pytest.approx((length, 30), abs=2)


def test_turning_changes_the_picture_little_by_little():
    areas = [painted(stage(60).add_creature("dog", yaw=yaw).draw()).sum() for yaw in range(-90, 91, 10)]
    assert np.abs(np.diff(areas)).max() < 0.16 * max(areas)
    assert areas == pytest.approx(areas[::-1], rel=0.02)


def test_a_marking_goes_round_with_its_lump_and_stays_within_it():
    spot = {"points": [[0, -570]], "width": 300, "color": "lime", "paint": "front"}
    plain, shown = painted(stage().add_creature(**own(waist=[BALL])).draw()), []
    for yaw in (0, 60, 90, 180):
        picture = stage().add_creature(yaw=yaw, color=RED, **own(waist=[BALL, spot])).draw()
        is_green = picture[..., 1] > picture[..., 0] + 100
        assert painted(picture).sum() == pytest.approx(plain.sum(), rel=0.01)
        shown.append(is_green.sum())
    assert shown[0] == pytest.approx(np.pi * 15**2, rel=0.1)
    assert shown[0] > shown[1] > shown[2] > shown[3] == 0


def test_far_legs_are_darker_and_behind_the_trunk():
    leg = {"points": [[560, -570], [560, 0]], "width": 80}
    keys = own(body=[{"points": [[0, -570], [560, -570]], "width": 300, "color": "lime"}], foreleg=[leg])
    turned = stage().add_creature(color=RED, turns={"left_elbow": (60, 0, 0)}, **keys)
    picture = turned.draw()
    near, far = (picture[turned.pixel(*at)] for at in ((0.56, 0.2), (0.27, 0.39)))
    assert (near[0], far[0] < 220, far[1]) == (255, True, 0)
    assert has(picture, RED)[turned.pixel(0.56, 0.5)]
    assert has(picture, GREEN)[turned.pixel(0.43, 0.48)]


def test_the_coat_is_the_actors_colour_or_else_its_own():
    natural, blue = (stage().add_creature("dog", color=color) for color in (None, BLUE))
    assert natural.draw()[natural.pixel(0.3, 0.48)].tolist() == [0xDC, 0x9A, 0x50, 255]
    assert has(blue.draw(), BLUE)[blue.pixel(0.3, 0.48)]


def test_eyes_are_seen_from_the_front_and_the_side_but_not_from_behind():
    def eyes(yaw):
        open_, shut = (stage(200).add_creature("stick_dog", yaw=yaw, expression=(own, 0, 0)).draw() for own in (0, 1))
        return (open_ != shut).any(axis=2).sum()

    assert eyes(0) > 1.5 * eyes(90) > eyes(180) == 0


@pytest.mark.parametrize("keys", [{"face": (0, 1)}, {"mood": Mood.HAPPY}])
def test_the_jaw_opens(keys):
    shut, open_ = (painted(stage(200).add_creature("stick_dog", **own).draw()) for own in ({}, keys))
    chin, _ = stage(200).pixel(0.9, 0.7)
    rows, _ = (open_ & ~shut).nonzero()
    assert np.count_nonzero(rows > chin) > 100


def test_the_heads_box_is_round_the_head():
    both = stage().add(at=(-1, 0)).add_creature("dog").moment()
    person, dog = head_boxes(both, both.view((300, 200))) / 100 - (1.5, 0.5)
    assert person.mean(axis=0) == pytest.approx((-1, 0.9), abs=0.01)
    assert dog == pytest.approx(np.array([(0.57, 0.66), (1.03, 1)]), abs=0.03)


def test_one_whose_tail_alone_is_in_the_picture_is_drawn():
    moment = stage().add_creature("tabby", (1.7, 0)).add_creature("tabby", (9, 0)).moment()
    assert rows_in_view(moment, moment.view((300, 200))).tolist() == [0]


def test_people_and_creatures_are_drawn_in_one_call_in_their_order(monkeypatch):
    mixed, calls, paint = stage(), [], Painter.paint_runs
    mixed.add_creature("horse", color=RED).add(at=(0.2, 0), color=GREEN).add_creature("dog", (0, 0.2), color=BLUE)
    monkeypatch.setattr(Painter, "paint_runs", lambda *args: (calls.append(1), paint(*args)))
    picture = mixed.draw(overlay=("bones",))
    assert len(calls) == 1
    assert [has(picture, color).any() for color in (RED, GREEN, BLUE)] == [True] * 3


def test_a_rider_has_a_leg_on_either_side():
    def seen(astride):
        legs = {"left_upper_leg": GREEN, "right_upper_leg": BLUE}
        figure = figure_of({name: [shape([(0, 0), (0.2, 0)], color, 0.06)] for name, color in legs.items()})
        both = stage().add(figure=figure, facing=1).add_creature(at=(0, -0.2), color=RED, **own(waist=[BALL]))
        picture = Picture(both.size, keep_alpha=True).draw(replace(both.moment(), astride=astride))
        return [has(picture, color).any() for color in legs.values()]

    assert (seen({}), seen({0: 1})) == ([False, False], [False, True])


def test_a_folded_wing_lies_along_the_flank():
    fold = {"elbow": 75, "wrist": -150, "wing_tip": 140}
    sides = {"left": 1, "right": -1}
    turns = {f"{side}_{joint}": (0, way * y, 0) for side, way in sides.items() for joint, y in fold.items()}
    spread, folded = (painted(stage().add_creature("bird", yaw=0, turns=own).draw()) for own in (None, turns))
    assert np.ptp(spread.nonzero()[1]) > 200
    assert 50 < np.ptp(folded.nonzero()[1]) < 70


def test_a_creature_has_no_keypoints_but_hides_a_persons(tmp_path):
    moment = stage().add().add_creature(at=(0, 0.25), **own(waist=[BALL])).moment()
    for kind in ("openpose", "coco", "depth", "controlnet"):
        (tmp_path / kind).mkdir()
        PoseFiles(kind, (300, 200), tmp_path / kind).write(moment)
    poses, coco = (json.loads(next((tmp_path / kind).iterdir()).read_bytes()) for kind in ("openpose", "coco"))
    [person] = coco["annotations"]
    assert len(poses["people"]) == 1
    assert (person["keypoints"][2], person["keypoints"][-1]) == (1, 2)  # the nose is hidden, and an ankle is seen
