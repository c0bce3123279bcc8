"""A creature whose skeleton an SVG gives through its marks."""

from pathlib import Path

import numpy as np
import pytest

from stickstage.formats.figure.creature.mounting import mount_creature
from stickstage.formats.figure.lookup import natural_height
from stickstage.formats.figure.reading import read_figure
from stickstage.formats.figure.skeletons import built_in_skeleton
from stickstage.formats.figure.stk_writer import write_stk
from stickstage.formats.figure.svg.creature_template import creature_template
from stickstage.protocol.errors import InputError

BODY = '<polyline id="bones_body" points="100,100 200,100 240,60"/>'
LEGS = '<g id="Bones hind legs"><path d="M100 110L120 150L100 200"/></g>'


def read(*elements):
    return read_figure(f'<svg viewBox="0 0 300 300">{"".join(elements)}</svg>'.encode(), "own.svg")


@pytest.mark.parametrize("name", ["dog", "tabby", "horse", "bird", "spider"])
def test_a_template_is_a_figure_of_its_skeletons_build_and_imports(name):
    data = creature_template(name, natural_height(name, {})).encode()
    file, warnings = read_figure(data, "own.svg")
    own, original = mount_creature(file, "own").layout.skeleton, built_in_skeleton(name)
    assert (warnings, natural_height("own.svg", {"own.svg": data})) == ([], natural_height(name, {}))
    assert sorted(chain.role for chain in own.chains.values()) == sorted(c.role for c in original.chains.values())
    assert len(own.joints) == len(original.joints)
    assert file.face
    assert read_figure(write_stk(file), "own.stk") == (file, [])


def test_lines_hang_from_the_nearest_joint_and_dots_name_theirs():
    tail = '<polyline id="bones_tail" points="101,100 60,80"/>'
    file, _ = read(f'<g style="display:none">{BODY}{LEGS}{tail}<circle id="joint_knee" cx="120" cy="150" r="3"/></g>')
    skeleton = mount_creature(file, "own").layout.skeleton
    assert skeleton.chains["tail"].joints == ("hip", "tail_1")
    assert skeleton.chains["right_hind_leg"].joints == ("right_hind_leg_0", "right_knee", "right_hind_leg_2")
    assert skeleton.joints["right_hind_leg_0"].parent == "hip"


def test_layers_are_parts_and_what_is_in_none_is_warned_of():
    leg = '<g id="Hind legs_2"><path d="M100 110L100 190" stroke="#5b8fd9" stroke-width="20"/></g>'
    fin = '<g id="body"><path id="flat fin" d="M100 100L150 40L200 100Z"/></g>'
    file, warnings = read(BODY, LEGS, leg, fin, '<circle r="5"/>')
    assert {name: [(s.color, s.flat) for s in part.shapes] for name, part in file.parts.items()} == {
        "hind_leg": [(None, False)],
        "body": [("#000000", True)],
    }
    assert ["outside the bones' layers" in warning for warning in warnings] == [True]


def test_a_shape_with_a_line_round_it_is_a_solid_within_a_larger_one():
    file, _ = read(BODY, '<circle id="head" cx="240" cy="60" r="30" fill="red" stroke="black" stroke-width="6"/>')
    [head] = mount_creature(file, "own").figure.creature.parts
    outer, inner = (lump.balls[:, 3].max() for lump in head.lumps)
    assert outer / inner == pytest.approx(33 / 27, rel=0.02)


def test_the_example_lamp_has_no_legs_and_its_joints_names():
    file, warnings = read_figure((Path(__file__).parents[3] / "examples" / "lamp.svg").read_bytes(), "lamp.svg")
    layout = mount_creature(file, "lamp").layout
    assert (warnings, file.height, layout.soles) == ([], 0.5, [])
    assert list(layout.rows) == ["hip", "ankle", "elbow", "neck", "head"]
    assert np.isfinite(layout.rest).all()


@pytest.mark.parametrize(
    ("elements", "message"),
    [
        ([LEGS], 'needs a line named "bones_body"'),
        ([BODY, BODY], "two lines"),
        ([BODY, '<path id="bones_legs" d="M100 100V200"/>'], "3 joints or more"),
        ([BODY, '<path id="height_2_cm" d="M0 0H9"/>'], "from 0.1 to 100 m"),
    ],
)
def test_a_mistake_is_named(elements, message):
    with pytest.raises(InputError, match=rf"^own\.svg.*{message}"):
        read(*elements)
