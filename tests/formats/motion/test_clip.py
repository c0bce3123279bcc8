import numpy as np
import pytest

from stickstage.formats.document.tree import parse_document, read_document
from stickstage.formats.document.values import coerce
from stickstage.formats.motion.clip import ClipFile, read_clip
from stickstage.formats.motion.clip_writing import clip_yaml
from stickstage.formats.motion.lookup import read_clip_file
from stickstage.kinematics.clips import Origin
from stickstage.kinematics.skeleton import Marker
from stickstage.library import catalog
from stickstage.protocol.errors import InputError

CLIP = """\
version: 1
keys:
  - {time: 0, lean: 0, left_hand: [0, -1], left_foot: [0, 0], planted: left_foot}
  - {Time: "0.5", ease: Linear, Left-Hand: [1, 0]}
  - {time: 2, lean: 90}
"""


def read(tmp_path, text):
    (tmp_path / "c.yaml").write_text(text)
    return read_clip(tmp_path / "c.yaml")


def test_each_marker_has_a_track_of_its_own_keys(tmp_path):
    clip = read(tmp_path, CLIP)
    assert clip.duration == 2
    assert set(clip.markers) == {Marker.LEFT_HAND, Marker.LEFT_FOOT}
    assert clip.markers[Marker.LEFT_HAND].sample(np.array([0, 0.5, 2])).tolist() == [[0, -1], [1, 0], [1, 0]]
    assert clip.lean.sample(np.array(1.0)) == pytest.approx(-np.pi / 4)
    assert clip.planted[Marker.LEFT_FOOT] == {0}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version: 1", "version: 3\nnovelty: 1", "c.yaml:1: version: this clip is version 3"),
        ("time: 2", "time: 0.2", r"c.yaml:5: keys\[2\].time: must be later"),
        ("planted: left_foot", "planted: right_foot", "c.yaml:3: .*right_foot is planted"),
        ("lean: 90", "laen: 90", 'c.yaml:5: .*did you mean "lean"'),
    ],
)
def test_errors_name_the_line_and_the_cause(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, CLIP.replace(old, new))


BODY_CLIP = """\
version: 2
keys:
  - {time: 0, lean: 0, hands: {at: [0, -1], roll: 10}, left_hand: {at: [1, 0, 0.5], From: Head, palm: up}}
  - {time: 1, lean: 10, ease: overshoot, feet: [0.2, 0]}
  - {time: 2, like: 0, left_hand: [0.5, 0.5], ease: anticipate}
"""


def test_one_side_overrides_both_and_a_place_brings_its_own_origin(tmp_path):
    clip = read(tmp_path, BODY_CLIP)
    left, right = clip.hands
    assert [(key.place, key.origin) for key in left] == [((0.5, 0, 1), Origin.HEAD), ((0, 0.5, 0.5), Origin.SHOULDER)]
    assert [key.palm for key in left] == [(0, 1, 0)] * 2
    assert [key.place for key in right] == [(0, -1, 0)] * 2
    assert set(clip.numbers) == {"lean", "right_hand.roll"}
    assert clip.feet[0] == clip.feet[1]


def test_eases_go_past_a_key_and_draw_back_before_one(tmp_path):
    leans = np.degrees(read(tmp_path, BODY_CLIP).number_at("lean", np.linspace(0, 2, 201)))
    assert leans[[0, 100, 200]] == pytest.approx([0, 10, 0])
    assert [leans[:100].max(), leans[100:].max(), leans.min()] == pytest.approx([11, 11, 0], abs=0.01)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("From: Head", "from: haed", 'c.yaml:3: .*did you mean "head"'),
        ("palm: up", "palm: up, roll: 5", 'c.yaml:3: .*left_hand has both "palm" and "roll"'),
        ("palm: up", "palm: [0, 0, 0]", "c.yaml:3: .*cannot be all zeros"),
        ("feet: [0.2, 0]", "feet: {pitch: 5}", "c.yaml:4: .*no key says where left_foot is"),
        ("feet: [0.2, 0]", "hands: {palm: up}", 'c.yaml:4: .*needs its "at"'),
        ("feet: [0.2, 0]", "hands: {at: [0, 0], from: other_hand}", "c.yaml:4: .*only one hand at a time"),
        ("[0.2, 0]", "[0.2]", "c.yaml:4: "),
    ],
)
def test_errors_of_version_2_name_the_line_and_the_cause(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, BODY_CLIP.replace(old, new))


@pytest.mark.parametrize("name", ["clap", "jumping_jack"])
def test_a_written_clip_reads_back_the_same(name):
    tree = read_document(catalog.path_of("gestures", name), "clip").tree
    file = coerce(tree, ClipFile)
    text = clip_yaml(tree, "A clip.")
    assert text.startswith("# A clip.\nversion: 2\n")
    assert coerce(parse_document(text.encode(), "c.yaml", "clip").tree, ClipFile) == file


def test_a_clip_that_lacks_only_its_version_is_told_so():
    with pytest.raises(InputError, match=r"mine\.yaml:1: lag: .* so write version: 2"):
        read_clip_file(b"lag: {head: 0.05}\nkeys: [{time: 0, twist: 10}]", "mine.yaml")
