"""Graphics on a real stage: their actions, their parts as targets, their pictures, and what `check` says of them."""

import json
from pathlib import Path

import numpy as np
import pytest
import takes
from live import kill
from PIL import Image

import stickstage
from stickstage.clients.python.checking import check_on
from stickstage.clients.python.films import render_on
from stickstage.clients.python.stack.warm import WarmStack
from stickstage.formats.graphics.props.contents import number_at
from stickstage.protocol.errors import InputError
from stickstage.protocol.scene.graphics import Change, CounterGraphic

EXAMPLES = Path(__file__).parents[2] / "examples"
SALES = {"type": "chart", "at": 0, "data": {"Jan": 3, "Feb": 8, "March": 14}}
PAGE = {"size": [320, 180], "background": "white", "floor": False, "camera": {"fixed": [-4, 4]}}
OF_TEXT = ("text_clipped", "text_small", "text_faint", "text_covered")


@pytest.fixture(scope="module")
def stack():
    with WarmStack() as stack:
        yield stack


@pytest.fixture
def play(stack):
    def play(scene):
        with stack.using() as services:
            return takes.record(services, scene)

    return play


@pytest.fixture
def draw(stack, tmp_path):
    def draw(scene, at=0.0):
        render_on(stack.playing(PAGE | scene), tmp_path / "out.png", at=at)
        return pixels(tmp_path / "out.png")

    return draw


def pixels(path):
    with Image.open(path) as picture:
        return np.array(picture.convert("RGB")).astype(int)


def ink(picture):
    """The left, top, right and bottom of all that is not white."""
    rows, columns = np.nonzero(picture.min(axis=2) < 200)
    return columns.min(), rows.min(), columns.max(), rows.max()


def tops(frame_terrain):
    return sorted((round(min(x for x, _ in own), 3), max(y for _, y in own)) for own in frame_terrain[1:])


def test_a_frame_drawn_alone_equals_that_frame_of_the_film(stack, draw, tmp_path):
    (tmp_path / "later.csv").write_text("Month,Sales\nFeb,9\nApril,20\n")
    props = {
        "sales": SALES | {"at": [-1.8, 0.5], "size": 3},
        "pie": SALES | {"kind": "pie", "at": [2.4, 1.6], "size": 2.4},
        "tips": {"type": "list", "items": ["One", "Two"], "at": [1, 0]},
        "total": {"type": "counter", "screen": "top_left", "font_size": 0.08},
        "clock": {"type": "timer", "value": 5, "screen": "bottom_right"},
        "sum": {"type": "formula", "text": r"\frac{a}{b}", "at": [0, 2.5], "hidden": True},
        "note": {"type": "text", "text": "Before", "at": [3, 0.6], "size": 1.5},
        "arrow": {"type": "connector", "from": "total", "to": "sales.Feb", "label": "look"},
        "knee": {"type": "angle", "joint": "ann.left_knee"},
    }
    beat = {
        "sales": {"set_data": str(tmp_path / "later.csv")},
        "tips": {"next": 2},
        "total": {"count_to": 900},
        "sum": {"show": "draw"},
        "note": {"set_text": {"text": "After", "duration": 1}},
        "ann": {"walk_to": 0},
    }
    scene = {"actors": {"ann": {"at": -3}}, "props": props, "script": [beat], "duration": 0.8, "fps": 10}
    render_on(stack.playing(PAGE | scene), tmp_path / "f%d.png")
    frames = [pixels(tmp_path / f"f{number}.png") for number in range(8)]
    assert len({frame.tobytes() for frame in frames}) == 8
    for number in (3, 7):
        assert (draw(scene, number / 10) == frames[number]).all()


@pytest.mark.parametrize("font_size", [1, 20])
def test_an_edge_is_as_sharp_at_any_zoom(draw, font_size):
    stem = {"type": "text", "text": "l", "font_size": font_size, "at": [0, 0.2 - 0.6 * font_size], "color": "black"}
    row = draw({"props": {"stem": stem}, "camera": {"fixed": [-1.2 - font_size / 8, 1.2 + font_size / 8]}})[120, :, 0]
    assert row.min() == 0
    assert ((row > 20) & (row < 235)).sum() <= 4


def test_a_plain_text_is_set_as_it_was_once_it_is_a_drawing(draw):
    plain = {"type": "text", "text": "Three short words", "size": [4, 2], "at": [0, 0]}
    as_sprite, as_drawing = (draw({"props": {"it": plain | keys}}) for keys in ({}, {"font": "sans"}))
    assert ink(as_drawing) == pytest.approx(ink(as_sprite), abs=1)


def test_each_action_ends_in_the_picture_of_what_it_was_given(draw):
    def props(text, value, items, sign):
        return {
            "text": {"type": "text", "text": text, "font_size": 0.4, "size": [2, 1], "at": [-2.5, 2]},
            "total": {"type": "counter", "value": value, "size": [2, 1], "font_size": 0.5, "at": [0, 2]},
            "tips": {"type": "list", "items": ["a", "b", "c"], "shown": items, "at": [-2, 0]},
            "sign": {"type": "billboard", "text": sign, "at": [2, 0], "size": 2},
            "clock": {"type": "timer", "value": value / 10, "kind": "digits", "running": False, "at": [2.5, 2.2]},
        }

    beat = {
        "text": {"set_text": "New"},
        "total": {"count_to": 70},
        "tips": ["next", "next"],
        "sign": {"set_text": "Shut"},
    }
    beat["clock"] = ["start", {"wait": 1}, "pause"]
    changed = draw({"props": props("Old", 80, 0, "Open"), "script": [beat]}, at=2)
    assert (changed == draw({"props": props("New", 70, 2, "Shut")})).all()


def test_a_connector_follows_both_ends_and_goes_with_either(draw):
    ball = {"type": "shape", "kind": "circle", "size": 0.4, "color": "white"}
    props = {
        "a": ball | {"at": [-3, 0]},
        "b": ball | {"at": [-1, 0]},
        "line": {"type": "connector", "from": "a", "to": "b"},
    }
    script = [{"a": {"move_to": [0, 0]}, "b": {"move_to": [3, 2]}}, {"b": {"hide": "none"}}, {"a": {"wait": 1}}]
    scene = {"props": props, "script": script}
    left, _, right, _ = ink(draw(scene))
    assert (left, right) == pytest.approx((160 - 2.7 * 40, 160 - 1.3 * 40), abs=3)
    left, top, right, bottom = ink(draw(scene | {"script": script[:1]}, at=1.9))
    assert (left, right, bottom - top) == pytest.approx((170, 270, 68), abs=5)
    assert draw(scene, at=2).min() > 200


@pytest.mark.rotating
def test_a_presenter_climbs_the_bars_and_rides_one_as_it_changes(play):
    script = [
        {"ann": {"climb": "sales.Feb"}},
        {"sales": {"set_data": {"Feb": 12}}},
        {"sales": {"set_data": {"April": 15}}},
        {"ann": {"walk_to": "sales.april"}},
    ]
    props = {
        "sales": SALES | {"solid": True, "size": [4.5, 3]},
        "ball": {"type": "ball", "at": [0.8, 2], "loose": True},
    }
    take = play({"actors": {"ann": {"at": -2.8}}, "props": props, "script": script})
    assert not take.warnings
    assert not take.events("action_failed")
    climbed, risen = take.ticks("action_done", action="climb")[0], take.ticks("action_done", action="set_data")[0]
    heights = [take.frames[tick]["actors"]["ann"]["root"][1] for tick in (climbed, risen + 2, -1)]
    first = sorted({top for _, top in tops(take.terrain)})
    per_unit = (first[-1] - first[-2]) / (14 - 8)
    assert heights == pytest.approx([first[-2], first[-2] + 4 * per_unit, first[-2] + 7 * per_unit], abs=0.01)
    assert take.prop("ball")[risen, 1] > heights[1]


def test_a_presenter_points_at_the_bar_that_is_named(play):
    def aim(part):
        take = play({"actors": {"ann": {"at": -3}}, "props": {"sales": SALES}, "script": [{"ann": {"point_at": part}}]})
        body = take.frames[70]["actors"]["ann"]["body"]
        x, y, _ = np.subtract(body["right_wrist"], body["right_shoulder"])
        return np.degrees(np.arctan2(y, x))

    assert aim("sales.Jan") < aim("sales.March") - 10


@pytest.mark.rotating
def test_a_part_is_a_target_for_any_action_that_takes_one(play):
    own = ["walk_to", "run_to", "jump", "climb", "hang", "face", "look_at", "reach", "punch", "kick", "push", "throw"]
    actions = [{action: "sales.Feb"} for action in own] + [{"sit": {"on": "sales.Jan"}}, {"chase": "tips.2"}]
    actions += [{"carry": {"target": "box", "to": "sales.Jan"}}, {"pick_up": "tips.1"}, {"drop": "sales.Jan"}]
    actors = {f"a{number}": {"at": -0.6, "depth": number / 50, "do": action} for number, action in enumerate(actions)}
    props = {"sales": SALES, "tips": {"type": "list", "items": ["a", "b"], "at": 3}, "box": {"type": "box", "at": -2}}
    props |= {f"in_{name}": {"type": "apple", "held_by": name} for name in ("a11", "a16")}
    script = [
        {
            "camera": [{"close_up": "sales.Feb"}, {"follow": "tips.1"}, {"pan": "sales.Jan"}],
            "box": {"move_to": "tips.2"},
        }
    ]
    take = play({"actors": actors, "props": props, "script": script, "duration": 2.5})
    assert len({event["actor"] for event in take.events("action_started")}) == len(actors) + 2


@pytest.mark.parametrize(
    ("props", "beat", "message"),
    [
        ({}, {"ann": {"point_at": "sales.Marsh"}}, 'did you mean "March"'),
        ({}, {"sales": "next"}, "this is for a list"),
        ({}, {"sales": {"set_text": "a"}}, "changed with set_data"),
        ({}, {"sales": {"set_data": {"Jan": "many"}}}, "expected a number"),
        ({"f": {"type": "formula", "text": "x"}}, {"f": {"set_text": "x^"}}, "does not parse"),
        ({"sales": SALES | {"solid": True}}, {"sales": {"move_to": 3}}, "stays where it is"),
        ({"k": {"type": "angle", "joint": "ann.left_nee"}}, {}, 'did you mean "left_knee"'),
        ({"k": {"type": "angle", "joint": "ann.head"}}, {}, "has no angle"),
    ],
)
def test_what_is_wrong_is_refused_before_it_plays(play, props, beat, message):
    with pytest.raises(InputError, match=message):
        play({"actors": {"ann": {}}, "props": {"sales": SALES} | props, "script": [beat]})


def test_the_camera_keeps_a_presenter_below_a_list_on_the_screen(draw):
    tips = {
        "type": "list",
        "screen": "top",
        "items": ["One", "Two", "Three", "Four"],
        "color": "black",
        "bullet": "none",
    }
    picture = draw(
        {"size": [180, 320], "camera": None, "actors": {"ann": {"color": "red"}}, "props": {"tips": tips}}, at=0.5
    )
    is_red, is_black = (picture == (255, 0, 0)).all(axis=2), picture.max(axis=2) < 40
    assert np.nonzero(is_red)[0].min() > np.nonzero(is_black[:150])[0].max()


def test_the_camera_has_room_for_a_graphic_before_it_appears(draw):
    scene = {"camera": None, "actors": {"ann": {"at": -3, "color": "red"}}, "props": {"sales": SALES}}
    waiting = draw(scene | {"script": [{"sales": {"show": {"effect": "fade", "after": 3}}}]}, at=1.5)
    columns = [np.nonzero((own == (255, 0, 0)).all(axis=2))[1].mean() for own in (waiting, draw(scene, at=1))]
    assert columns[0] == pytest.approx(columns[1], abs=2)


def test_a_list_has_only_so_many_items(play):
    take = play({"props": {"tips": {"type": "list", "items": ["a"]}}, "script": [{"tips": ["next", "next"]}]})
    assert [event["reason"] for event in take.events("action_failed")] == ["no_more_items"]


def test_check_finds_text_that_is_hard_to_read_with_its_line_and_time(stack, tmp_path):
    (tmp_path / "scene.yaml").write_text("""camera: {fixed: [-4, 4]}
duration: 2
actors: {ann: {at: -2}}
props:
  fine: {type: text, text: Fine, at: [0, 2.5], font_size: 0.3}
  cut: {type: text, text: Over the edge, at: [3.8, 2], font_size: 0.3}
  tiny: {type: list, items: [Small print], at: [1, 1], font_size: 0.06}
  faint: {type: text, text: Faint, at: [1, 1.6], size: 1.5, color: "#ddd"}
  behind: {type: text, text: Behind her, at: [-2, 1.45], font_size: 0.3, hidden: true}
  away: {type: counter, at: [30, 1]}
  card: {type: text, text: White on blue, at: [2, 0.2], font_size: 0.3, fill: navy}
script:
  - behind: {show: {effect: none, after: 0.9}}
""")
    findings = check_on(stack, tmp_path / "scene.yaml").findings
    assert sorted((own.line, own.code, own.message[:8]) for own in findings) == [
        (6, "text_clipped", "at 0.0 s"),
        (7, "text_small", "at 0.0 s"),
        (8, "text_faint", "at 0.0 s"),
        (9, "text_covered", "at 1.0 s"),
        (10, "text_clipped", "from 0.0"),
    ]


def test_check_goes_by_the_picture_behind_a_text_and_finds_what_the_screen_hides(stack, tmp_path):
    picture = Image.new("RGB", (160, 90), "white")
    picture.paste("black", (0, 0, 80, 90))
    picture.save(tmp_path / "halves.png")
    (tmp_path / "scene.yaml").write_text("""background: halves.png
camera: {fixed: [-4, 4]}
duration: 1
actors: {ann: {at: 0}}
props:
  lost: {type: text, text: Black, color: black, screen: top_left}
  plain: {type: text, text: Black, color: black, screen: top_right}
  heart: {type: heart, screen: center, size: 0.4}
  under: {type: text, text: One over, color: black, screen: bottom_right}
  over: {type: text, text: the other, color: black, screen: [0.87, 0.09]}
""")
    findings = check_on(stack, tmp_path / "scene.yaml").findings
    assert sorted((own.path, own.code) for own in findings) == [
        ("props.heart", "face_covered"),
        ("props.lost", "text_faint"),
        ("props.under", "text_covered"),
    ]


def test_light_text_on_the_dark_part_of_a_pale_set_is_legible(stack):
    chalk = {"type": "text", "text": "Chalk", "color": "white", "at": [0, 1.6], "font_size": 0.25}
    scene = {"background": "classroom", "duration": 1, "actors": {"ann": {"at": -2}}, "props": {"chalk": chalk}}
    assert check_on(stack, scene).findings == []


def test_on_an_upright_screen_the_camera_keeps_a_face_below_a_corner(stack):
    tips = {"type": "list", "items": ["Start early", "Save often", "Keep the fees low"], "screen": "top_left"}
    props = {"title": {"type": "text", "text": "Tips", "screen": "top"}, "tips": tips}
    assert check_on(stack, {"size": "vertical", "duration": 1, "actors": {"ann": {}}, "props": props}).findings == []


def test_one_part_of_a_chart_can_be_highlighted(stack, tmp_path):
    def lit_columns(part):
        script = [{"sales": {"highlight": {"part": part, "color": "lime"}}}]
        scene = PAGE | {"props": {"sales": SALES | {"grows": False}}, "script": script}
        render_on(stack.playing(scene), tmp_path / "lit.png", at=0.7)
        red, green, blue = np.array(Image.open(tmp_path / "lit.png").convert("RGB"), int).T
        return np.flatnonzero(((green > 240) & (red + blue < 140)).any(axis=1))

    assert lit_columns("jan").max() < 160 < lit_columns("March").min()
    with pytest.raises(InputError, match='did you mean "March"'):
        lit_columns("Marhc")


def test_a_counter_counts_with_an_ease():
    counter = CounterGraphic(size=(1, 1))
    quarters = [number_at(counter, Change(0, 100, 0.0, 8.0, ease), 25) for ease in (None, "linear")]
    assert quarters == [1.25, 2]


@pytest.mark.rotating
@pytest.mark.parametrize("size", ["720p", "vertical"])
def test_by_default_every_type_is_legible_in_every_theme(stack, size):
    kinds = [
        {"type": "chart", "data": {"Jan": {"a": 3, "b": 1}, "Feb": {"a": 8, "b": 2}}, "text": "Title"},
        {"type": "chart", "data": {"Rent": 3, "Food": 1}, "kind": "pie"},
        {"type": "list", "items": ["One thing", "Another"], "bullet": "number"},
        {"type": "counter", "value": 5, "text": "caption"},
        {"type": "formula", "text": "x^2"},
    ]
    scenes = [
        {
            "theme": theme,
            "duration": 1.8,
            "actors": {"ann": {"at": -2.8}},
            "props": {"it": keys, "knee": {"type": "angle", "joint": "ann.left_knee"}},
        }
        for theme, keys in zip(("flat", "whiteboard", "blackboard", "comic", "night"), kinds, strict=True)
    ]
    assert [own.text for own in check_on(stack, {"size": size, "scenes": scenes}).findings] == []


@pytest.mark.long
@pytest.mark.parametrize("name", [path.stem for path in EXAMPLES.glob("*.yaml") if "text:" in path.read_text()])
def test_check_finds_no_fault_with_the_text_of_an_example(stack, name):
    assert [own.text for own in check_on(stack, EXAMPLES / f"{name}.yaml").findings if own.code in OF_TEXT] == []


@pytest.mark.rotating
def test_on_a_live_stage_they_change_outlive_a_service_and_are_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("sales.csv").write_text("Month,Sales\nJan,3\nMay,30\n")
    props = {"sales": SALES, "tips": {"type": "list", "items": ["a", "b"], "screen": "left"}}
    with stickstage.launch(clock="manual") as stage:
        stage.load(PAGE | {"actors": {"ann": {"at": -3}}, "props": props})
        whole = stage.picture()
        stage.play()
        stage.step(10)
        assert (stage.picture() != whole).any()
        stage.step(60)
        stage.prop("sales").set_data("sales.csv")
        stage.prop("tips").next()
        stage.step(30)
        midway = stage.picture()
        kill(stage, "renderer")
        kill(stage, "action_runner")
        assert (stage.picture() == midway).all()
        pointing = stage.actor("ann").point_at("sales.May")
        stage.step(200)
        pointing.wait()
        stage.edit()
        assert (stage.picture() == whole).all()
        stage.actor("ann").point_at("sales.Feb")
        stage.save("saved.json")
    saved = json.loads(Path("saved.json").read_text())
    assert saved["props"] == props
    assert "sales.Feb" in json.dumps(saved["actors"])
