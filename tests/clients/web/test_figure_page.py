"""The figure editor."""

import json
from pathlib import Path

import numpy as np
import pytest
from figure_editor import Editor
from playwright.sync_api import expect

from stickstage.formats.figure.reading import read_figure
from stickstage.formats.figure.stk_writer import write_stk
from stickstage.kinematics.mounting.drawing import FOOT_NAMES, PART_NAMES
from stickstage.kinematics.mounting.placement import mount_part
from stickstage.kinematics.skeleton import DEFAULT_PROPORTIONS_PX
from stickstage.library import catalog

EXAMPLES = Path(__file__).parents[3] / "examples"
HIP_TO_NECK_PX = 391.5
KEEP_SIZE = ("head", *FOOT_NAMES)


def mounted(stk, bone):
    drawing, _ = read_figure(stk, "saved.stk")
    return mount_part(drawing.parts[bone], bone, 0 if bone in KEEP_SIZE else drawing.bone_length(bone))


def turned(points, degrees):
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return points @ np.array([[cos, sin], [-sin, cos]])


@pytest.mark.rotating
def test_a_figure_is_drawn_over_the_guide_survives_a_reload_walks_and_goes_on_stage(page, stage):
    editor = Editor(page)
    editor.press("New")
    editor.press("Blank")
    expect(page.locator(".part path")).to_have_count(0)

    page.keyboard.press("s")
    editor.press("Red")
    editor.click((-80, 0), (80, 0), (0, -400), (-80, 0))
    page.keyboard.press("v")
    editor.drag((80, 0), (120, -20))
    editor.drag((-40, -200), (-100, -200))  # from the middle of an edge, which adds a point

    editor.press("Head")
    page.keyboard.press("l")
    page.get_by_label("Colour", exact=True).fill("blurple")
    page.keyboard.press("Enter")
    expect(page.locator(".field", has_text="Colour")).to_contain_text('"blurple" is not a colour')
    page.get_by_label("Colour", exact=True).fill("navy")
    page.get_by_label("Width value").first.fill("40")
    editor.drag((-50, -450), (-25, -500), (0, -550), (50, -450))
    editor.click((0, -420))
    page.keyboard.press("Enter")
    page.keyboard.press("Control+z")
    page.get_by_label("Name").fill("<b>Ann</b>")
    page.keyboard.press("Enter")

    page.reload()
    expect(page.locator(".walk")).to_have_attribute("aria-busy", "false")
    stk = editor.save()
    [body], [hair] = mounted(stk, "torso"), mounted(stk, "head")
    assert (json.loads(stk)["name"], body.closed, hair.closed, hair.width) == ("<b>Ann</b>", True, False, 40)
    assert [shape["color"] for part in json.loads(stk)["parts"].values() for shape in part["shapes"]] == [
        "#e2553f",
        "#000080",
    ]
    assert -body.points == pytest.approx(np.array([(-80, 0), (120, -20), (0, -400), (-100, -200)]), abs=4)
    assert hair.points - (0, HIP_TO_NECK_PX) == pytest.approx(np.array([(-50, -450), (0, -550), (50, -450)]), abs=4)

    picture = "document.querySelector('.walk canvas').toDataURL()"
    page.wait_for_function(f"(before) => {picture} != before", arg=page.evaluate(picture))
    editor.press("Put on stage")
    expect(page.get_by_text("is on the stage")).to_be_visible()
    assert (stage.picture(size=(320, 180)) == (0xE2, 0x55, 0x3F, 255)).all(axis=-1).any()


def test_a_part_that_is_turned_and_scaled_by_hand_is_mounted_as_it_was_shown(page):
    editor, original = Editor(page), json.loads((EXAMPLES / "patchwork.stk").read_bytes())
    original["parts"]["left_lower_leg"]["shapes"][0]["points"][0] = {"x": 400, "y": 500, "note": "kept"}
    editor.open("patchwork.stk", json.dumps({**original, "author": "kept"}).encode())
    expect(page.get_by_label("Name")).to_have_value("patchwork")
    page.keyboard.press("a")
    editor.press("Left lower leg")
    before, knee, hanging = editor.shown("left_lower_leg"), editor.handle(".bone circle:first-of-type"), -12

    knob = editor.handle(".knob")
    editor.drag(knob, knee + turned(knob - knee, -40))
    assert editor.shown("left_lower_leg") - knee == pytest.approx(turned(before - knee, -40), abs=3)
    corner = editor.handle("[data-scales=both]")
    editor.drag(corner, knee + 1.5 * (corner - knee))
    assert editor.shown("left_lower_leg") - knee == pytest.approx(1.5 * turned(before - knee, -40), abs=8)

    stk = editor.save()
    assert {"anchor", "tip"} <= json.loads(stk)["parts"]["left_lower_leg"].keys()
    on_the_board = knee + turned(mounted(stk, "left_lower_leg")[0].points, hanging)
    assert on_the_board == pytest.approx(editor.shown("left_lower_leg"), abs=0.02)
    assert stk.count(b'"kept"') == 2

    editor.open("notes.stk", b'{\n"parts": {"head": 3}}')
    expect(page.locator(".figure-panel").get_by_role("alert")).to_contain_text("notes.stk:2: parts.head")
    assert editor.save() == stk


@pytest.mark.rotating
def test_hands_feet_widths_views_and_a_spring_are_added_to_a_version_1_figure(page):
    editor = Editor(page)
    editor.open("patchwork.stk", (EXAMPLES / "patchwork.stk").read_bytes())
    expect(page.get_by_label("Name")).to_have_value("patchwork")
    page.get_by_label("Shoulders").fill("150")
    page.get_by_label("Hands that point").check()
    editor.press("Left foot")
    ankle = editor.handle(".bone.chosen circle:first-of-type")
    page.keyboard.press("e")
    editor.drag(ankle - (30, 0), np.add(ankle, (70, 36)))

    editor.press("Torso")
    page.keyboard.press("3")
    editor.drag((-20, -220), (20, -180))
    page.keyboard.press("2")
    editor.drag((-20, -220), (20, -180))
    editor.press("Remove this view")

    editor.press("Add a spring")
    page.get_by_label("Called").fill("cape")
    page.get_by_label("Stiff value").fill("20")
    page.get_by_label("Joints value").fill("3")
    page.get_by_role("radio", name="Side").click()
    end = editor.handle("[data-joint]")
    editor.drag(end, end - (90, 0))

    drawing, warnings = read_figure(editor.save(), "saved.stk")
    torso, foot, cape = drawing.parts["torso"], drawing.parts["left_foot"], drawing.springs["cape"]
    assert (warnings, drawing.proportions["shoulders"], drawing.hands.color) == ([], 150, None)
    assert np.ptp(foot.shapes[0].points, axis=0) == pytest.approx((100, 36), abs=4)
    assert (torso.side, len(torso.back.shapes)) == (None, len(torso.shapes) + 1)
    assert (cape.part, cape.stiffness, len(cape.front.points), cape.back) == ("torso", 0.2, 3, None)
    assert (cape.side.points != cape.front.points).any(axis=1).tolist() == [False, False, True]

    page.get_by_role("radio", name="Turn round").click()
    expect(page.locator(".walk")).to_have_attribute("aria-busy", "false")
    picture = "document.querySelector('.walk canvas').toDataURL()"
    before = page.evaluate(picture)
    page.get_by_label("Yaw", exact=True).fill("180")
    page.wait_for_function(f"(before) => {picture} != before", arg=before)


def test_a_version_2_figure_with_its_own_skeleton_is_saved_as_it_was_opened(page):
    whole = json.loads(catalog.path_of("figures", "wizard").read_bytes())
    own = json.loads(catalog.path_of("skeletons", "person").read_bytes())
    own["joints"]["tail_end"] = {"parent": "hip", "at": [0, 0.4, -0.3]}
    own["chains"]["tail"] = {"role": "tail", "joints": ["hip", "tail_end"]}
    whole["parts"]["tail"] = {"shapes": [{"points": [[0, 0], [0, 90]], "width": 20}]}
    stk = json.dumps(whole | {"version": 2, "skeleton": own | {"name": "imp"}}).encode()
    editor = Editor(page)
    editor.open("imp.stk", stk)
    editor.press("Tail")
    for key in "23a21":
        page.keyboard.press(key)
    assert editor.save() == write_stk(read_figure(stk, "imp.stk")[0])


def test_any_part_is_shown_as_it_mounts_and_any_adjustment_mounts_as_it_was_meant(page):
    random, proportions = np.random.default_rng(9), DEFAULT_PROPORTIONS_PX | {"hand": 80, "ankle": 40}

    def case(bone):
        part = {"shapes": [{"points": random.uniform(-150, 150, (4, 2)).tolist(), "closed": True}]}
        keys = {
            "rotation": random.choice([0, 90, 180, random.uniform(-400, 400)]),
            "scale": dict(zip("xy", (random.uniform(0.5, 2, 2) * random.choice([1, 1, -1], 2)).tolist(), strict=True)),
            "anchor": random.uniform(-99, 99, 2).tolist(),
            "tip": random.uniform(-99, 99, 2).tolist(),
        }
        part |= {key: value for key, value in keys.items() if random.random() < 0.6}
        width, length = random.choice([1, -1, 0.4, 2.5]), random.choice([1, 1.7])
        change = {"turn": random.choice([0, 90, 180, -33.3, 150]), "width": width, "length": length, "shift": [7, -9]}
        return {
            "bone": bone,
            "figure": {"version": 2, "proportions": proportions, "parts": {bone: part}},
            "change": change,
        }

    cases = json.loads(json.dumps([case(bone) for bone in PART_NAMES * 20], default=float))
    page.goto("/view?size=16x16")
    script = """async (cases) => {
        const {adjusted} = await import("/pages/figure/adjusting.js");
        const {mapOf} = await import("/pages/figure/views.js");
        (await import("/pages/figure/skeleton.js")).stage.proportions = cases[0].figure.proportions;
        return cases.map(({bone, figure, change}) => [
          figure.parts[bone].shapes[0].points.map(mapOf(figure, {bone, view: "front"}).toBoard),
          JSON.stringify(adjusted(figure, {bone, view: "front"}, change)),
        ]);
    }"""
    for one, (shown, changed) in zip(cases, page.evaluate(script, cases), strict=True):
        bone, change = one["bone"], one["change"]
        [before], [after] = mounted(json.dumps(one["figure"]).encode(), bone), mounted(changed.encode(), bone)
        assert before.points == pytest.approx(np.array(shown), abs=1e-6)
        upright = turned(before.points, -one["figure"]["parts"][bone].get("rotation", 0) if bone in KEEP_SIZE else 0)
        meant = turned(upright * (change["width"], change["length"]), change["turn"]) + change["shift"]
        assert after.points == pytest.approx(meant, abs=0.1), one
