"""A creature's `.stk` file, from its text to a mounted figure."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from stickstage.formats.figure.lookup import natural_height
from stickstage.formats.figure.reading import read_figure
from stickstage.formats.figure.skeletons import built_in_skeleton
from stickstage.formats.figure.stk_writer import write_stk
from stickstage.formats.scene.reading import read_scene
from stickstage.kinematics.mounting import lumps
from stickstage.library import catalog
from stickstage.protocol.errors import InputError
from stickstage.services.rig.catalog import load_figure

DOCS = Path(__file__).parents[3] / "docs" / "creature-figures.md"
BEETLE, SPOTTED_DOG = map(json.loads, re.findall(r"```json\n(.*?)```", DOCS.read_text("utf-8"), re.DOTALL))
HEIGHTS = {"dog": 0.75, "tabby": 0.42, "horse": 2.2, "bird": 0.28, "spider": 0.3}


def mounted(tree, name="own.stk"):
    return load_figure(name, {name: json.dumps(tree).encode()})


def flat(joints, chains=None, **keys):
    """Each joint is its parent and its place."""
    joints = {name: {"parent": parent, "at": at} for name, (parent, *at) in joints.items()}
    return {"version": 2, "skeleton": {"joints": joints, "chains": chains or {}}, **keys}


def pivot(names=("a", "b", "c", "d"), **keys):
    """Four legs, drawn from two joints."""
    joints, chains = {"hip": (None, 0, 0), "chest": ("hip", 60, 0), "head": ("chest", 80, -20)}, {}
    for name, (root, x) in zip(names, (("chest", 66), ("chest", 54), ("hip", 6), ("hip", -6)), strict=True):
        joints |= {f"{name}_knee": (root, x + 5, 25), f"{name}_foot": (f"{name}_knee", x, 50)}
        chains[name] = {"role": "leg", "joints": [root, f"{name}_knee", f"{name}_foot"]}
    return flat(joints, chains, **keys)


def box_of(figure):
    corners = np.concatenate([lumps.box(lump) for part in figure.creature.parts for lump in part.lumps])
    return corners.min(axis=0), corners.max(axis=0)


def on_dog(part, *shapes):
    """The lumps of that part, with no others."""
    tree = {"version": 2, "skeleton": "dog", "width": 0, "parts": {part: {"shapes": shapes}}}
    return [lump for own in mounted(tree).figure.creature.parts for lump in own.lumps]


@pytest.mark.parametrize("name", catalog.names("creatures"))
def test_a_built_in_has_its_size_a_face_and_a_thickness_for_every_bone(name):
    kind, data = name.removeprefix("stick_"), catalog.path_of("creatures", name).read_bytes()
    own, (file, warnings) = load_figure(name, {}), read_figure(data, name)
    assert (warnings, write_stk(file)) == ([], data)
    assert (natural_height(name, {}), own.layout.skeleton) == (HEIGHTS[kind], built_in_skeleton(kind))
    assert own.figure.creature.face
    assert (own.figure.creature.radii > 0).all()
    assert (own.figure.creature.coat is None) == name.startswith("stick_")
    (_, bottom, _), (_, top, _) = box_of(own.figure)
    assert (bottom, top) == (pytest.approx(0, abs=0.01), pytest.approx(1, abs=0.07))
    assert name in catalog.figure_summaries()


def test_an_actor_has_its_figures_height_unless_it_is_given_one():
    files = {"beetle.stk": json.dumps(BEETLE).encode(), "plain.stk": json.dumps(pivot()).encode()}
    actors = {name: {"figure": name} for name in ("Dog", "cat", *files)} | {"pony": {"figure": "horse", "height": 1.8}}
    heights = [actor.height for actor in read_scene({"actors": actors}, files).actors.values()]
    assert heights == [0.75, 1.8, 0.5, 1.0, 1.8]


def test_the_docs_beetle_has_six_legs_and_stands_one_tall():
    assert json.loads((DOCS.parents[1] / "examples" / "beetle.stk").read_bytes()) == BEETLE
    beetle = mounted(BEETLE)
    feet = beetle.layout.rest[[sole[0] for sole in beetle.layout.soles]]
    assert (np.sign(feet[:, 0]).tolist(), feet[:, 1].tolist()) == ([1, -1] * 3, [0] * 6)
    assert feet[0::2] == pytest.approx(feet[1::2] * (-1, 1, 1))
    assert np.diff(feet[0::2, 2]).max() < 0
    assert np.array(box_of(beetle.figure))[:, 1] == pytest.approx([0, 1])
    assert beetle.figure.rest == pytest.approx(beetle.layout.rest)


def test_the_unit_and_the_origin_do_not_matter():
    moved = pivot()
    for joint in moved["skeleton"]["joints"].values():
        joint["at"] = [0.01 * value + 7 for value in joint["at"]]
    assert mounted(moved).layout.rest == pytest.approx(mounted(pivot()).layout.rest)


def test_legs_take_turns_at_left_and_right_unless_their_names_say():
    def sides(names):
        layout = mounted(pivot(names)).layout
        return [np.sign(layout.rest[layout.rows[f"{name}_foot"], 0]) for name in names]

    assert sides("abcd") == [1, -1, 1, -1]
    assert sides(["fore_R", "leftFore", "right hind", "hind.L"]) == [-1, 1, -1, 1]


def test_joints_in_three_dimensions_may_be_mirrored():
    joints = {"hip": (None, 0, 5, 0), "head": ("hip", 0, 6, 3), "knee": ("hip", -2, 3, 1), "foot": ("knee", -3, 0, 0)}
    layout = mounted(flat(joints, {"leg": {"role": "leg", "joints": ["hip", "knee", "foot"], "mirror": True}})).layout
    left, right = (layout.rest[layout.rows[f"{side}_foot"]] for side in ("left", "right"))
    assert left[0] > 0
    assert left == pytest.approx(right * (-1, 1, 1))


def test_a_wing_that_is_drawn_raised_rests_spread_with_its_part():
    joints = {"hip": (None, 0, 0), "head": ("hip", 40, -20), "elbow": ("hip", 0, -30), "tip": ("elbow", -10, -70)}
    chains = {"wing": {"role": "wing", "joints": ["hip", "elbow", "tip"], "mirror": True}}
    feathers = {"closed": True, "points": [[0, 0], [-10, -70], [-40, -20]]}
    bird = mounted(flat(joints, chains, parts={"wing": {"shapes": [feathers]}}))
    sheets = [lump.sheet[0] for part in bird.figure.creature.parts for lump in part.lumps if lump.sheet]
    for rows, sheet in zip(bird.layout.chains("wing"), sheets, strict=True):
        root, tip = bird.layout.rest[[rows[0], rows[-1]]]
        assert (tip[1], abs(tip[0]) > 1) == (pytest.approx(root[1]), True)
        assert sheet[:2] == pytest.approx(np.array([root, tip]))


def test_one_with_no_legs_rests_on_what_is_drawn():
    snake = mounted(flat({"a": (None, 0, 0), "b": ("a", 50, 0), "c": ("b", 100, 0), "d": ("c", 120, -30)}, width=10))
    assert snake.layout.rest[0, 1] == pytest.approx(5 / 40)
    assert {"hip", "head"} <= snake.layout.rows.keys()


def test_two_files_skeletons_do_not_clash_with_each_other_or_a_built_in():
    names = ("dog.stk", "art/dog.stk")
    assert [mounted(pivot(name="dog"), name).figure.skeleton for name in names] == list(names)


def test_a_shape_that_lies_on_another_is_painted_on_both_its_flanks():
    [body] = on_dog("body", *SPOTTED_DOG["parts"]["body"]["shapes"])
    assert [(own.axis, own.end) for own in body.markings] == [(0, 1), (0, -1)]
    assert body.markings[0].points == pytest.approx(np.array([[0.6, 0.25]]))
    apart = {"points": [[250, -900]], "width": 140}
    assert len(on_dog("body", SPOTTED_DOG["parts"]["body"]["shapes"][0], apart)) == 2


def test_a_polygon_is_as_deep_as_it_is_round_unless_it_is_flat():
    slab = {"closed": True, "points": [[0, -700], [600, -700], [600, -400], [0, -400]]}
    (left, bottom, back), (right, top, front) = lumps.box(*on_dog("body", slab))
    assert (right - left, top - bottom, front - back) == pytest.approx((0.3, 0.3, 0.6), abs=0.005)
    assert np.ptp(lumps.box(*on_dog("body", slab | {"flat": True})), axis=0)[0] == 0


def test_a_limb_that_would_stand_clear_of_a_thin_trunk_is_joined_to_it():
    parts = {"body": {"shapes": [{"points": [[0, -570], [560, -570]], "width": 30}]}}
    parts["foreleg"] = {"shapes": [{"points": [[560, -570], [560, -20]], "width": 30}]}
    figure = mounted({"version": 2, "skeleton": "dog", "width": 0, "parts": parts}).figure
    spans = [lump.balls[:, 0].tolist() for part in figure.creature.parts for lump in part.lumps]
    assert sum(np.allclose(np.abs(span), (0.075, 0)) for span in spans) == 2


def test_a_file_without_a_version_is_a_creatures_if_its_skeleton_is():
    assert mounted({"skeleton": "horse"}).figure.creature
    assert not mounted({"version": 2, "skeleton": "person"}).figure.creature


def test_a_persons_key_is_warned_of():
    _, warnings = read_figure(json.dumps(pivot(proportions={})).encode(), "own.stk")
    assert ["proportions" in warning for warning in warnings] == [True]


def upside_down():
    tree = pivot()
    for joint in tree["skeleton"]["joints"].values():
        joint["at"][1] *= -1
    return tree


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        ({"skeleton": "dgo"}, 'skeleton: unknown skeleton "dgo"; did you mean "dog"'),
        (upside_down(), "measure y down"),
        (flat({"a": (None, 0, 0), "b": ("a", 1, 1, 1)}), "skeleton.joints.b.at: .* 2 numbers"),
        (flat({"a": (None, 0, 0), "b": ("c", 1, 1)}), 'skeleton.joints.b.parent: .*unknown joint "c"'),
        (pivot(width=0), "nothing is drawn"),
        (pivot(height=0), "height: "),
        (pivot(parts={"haed": {"shapes": []}}), 'parts.haed: .*did you mean "head"'),
        (pivot(parts={"head": {"shapes": [{"points": [[0, 0]], "paint": "side"}]}}), "comes after the solid"),
        (pivot(parts={"head": {"shapes": [{"points": [[0, 0]], "width": [1, 2]}]}}), "one for each of the 1 points"),
        (pivot(parts={"head": {"shapes": [{"points": [[0, 0]]}] * 201}}), "limit of 200 shapes"),
        (pivot(width=0, face={}, parts={"a": {"shapes": [{"points": [[0, 0]]}]}}), "face: .*on the head's bone"),
    ],
)
def test_a_mistake_is_named_with_its_place(tree, message):
    with pytest.raises(InputError, match=rf"^own\.stk.*{message}"):
        mounted(tree)
