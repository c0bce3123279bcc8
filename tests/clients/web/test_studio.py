"""The pose studio's page, in chromium."""

import io
import json
import math
from pathlib import Path

import numpy as np
import pytest
import trimesh
from PIL import Image
from playwright.sync_api import expect

EXAMPLES = Path(__file__).parents[3] / "examples/studio"
MARKUP = "<img src=x onerror=alert(1)>"


class Studio:
    """The page as someone uses it. What it reads, it reads once all that was done has taken effect."""

    def __init__(self, page):
        self.page = page

    def call(self, name, *args):
        return self.page.evaluate(f"(args) => poseStudio.{name}(...args)", list(args))

    @property
    def state(self):
        return self.call("settled")

    @property
    def scene(self):
        return self.state["scene"]

    @property
    def look(self):
        return self.page.evaluate("() => poseStudio.viewer.look")

    def rest(self):
        """Until the picture on show, and so its handles, are those of the scene."""
        state = self.state
        expect(self.page.locator(".viewport")).to_have_attribute("data-picture", "full")
        return state

    def load(self, scene):
        self.call("loadScene", scene)
        return self.rest()

    def press(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).click()

    def grip(self, name):
        box = self.page.locator(f"[data-grip='{name}']").bounding_box()
        return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])

    def drag(self, start, by, *, lift=True):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*np.add(start, by, dtype=float), steps=3)
        if lift:
            self.page.mouse.up()

    def slider(self, joint, name):
        return self.page.get_by_role("group", name=joint, exact=True).get_by_role("slider", name=name, exact=True)

    def download(self, button):
        with self.page.expect_download() as download:
            button.click()
        return download.value.suggested_filename, download.value.path().read_bytes()


@pytest.fixture
def studio(page):
    page.set_viewport_size({"width": 1000, "height": 560})  # a small picture is soon drawn
    page.goto("/studio")
    return Studio(page)


@pytest.mark.rotating
def test_a_dragged_hand_follows_the_pointer_and_locks_its_sliders_until_released(studio, page):
    before = studio.rest()["scene"]
    start = studio.grip("f1/handR")
    studio.drag(start, (-35, -60))
    [figure] = studio.rest()["figures"]
    assert studio.call("viewer.toPixels", figure["joints"]["wristR"]) == pytest.approx(np.add(start, (-35, -60)), abs=2)
    pinned = studio.scene
    assert pinned["figures"][0]["pose"] == {"preset": "contrapposto", "ik": {"handR": figure["pose"]["ik"]["handR"]}}
    bend = studio.slider("Right elbow", "Bend")
    expect(bend).to_be_disabled()
    assert float(bend.input_value()) == pytest.approx(figure["pose"]["elbowR"]["bend"], abs=0.6)
    page.keyboard.press("Control+z")
    assert studio.scene == before
    page.keyboard.press("Control+Shift+z")
    assert studio.rest()["scene"] == pinned

    studio.drag(studio.grip("f1/handR"), (40, 0), lift=False)
    page.keyboard.press("Escape")
    page.mouse.up()
    assert studio.rest()["scene"] == pinned
    for _ in range(3):
        page.keyboard.press("ArrowUp")
    assert studio.state["figures"][0]["targets"]["handR"][1] == pytest.approx(
        figure["targets"]["handR"][1] + 0.03, abs=2e-3
    )

    wrist = studio.state["figures"][0]["joints"]["wristR"]
    studio.press("Release")
    expect(bend).to_be_enabled()
    assert studio.state["figures"][0]["joints"]["wristR"] == pytest.approx(wrist, abs=0.01)
    assert "ik" not in studio.scene["figures"][0]["pose"]


@pytest.mark.rotating
def test_edits_to_a_mirrored_turned_figure_go_where_they_are_seen_and_keep_the_files_spelling(studio, page):
    goal = {"target": [1.2, 1.1, 0.4], "space": "world"}
    pose = {"Mirror": True, "hand_l": "point", "IK": {"handL": goal}}
    figure = {"Params": "male-average", "position": [1, 0], "yaw": 40, "pose": pose}
    studio.load({"figures": [figure], "view": {"lod": "primitives"}})
    start = studio.grip("f1/handR")
    studio.drag(start, (-20, -30))
    studio.rest()
    assert studio.grip("f1/handR") == pytest.approx(np.add(start, (-20, -30)), abs=1.5)

    studio.press("Trunk", "radio")
    studio.slider("Chest", "Twist").fill("20")
    studio.press("Right hand", "radio")
    expect(studio.slider("Right hand", "Index")).to_have_value("0")
    studio.slider("Right hand", "Middle").fill("0.2")
    studio.slider("Right hand", "Curl").fill("0.6")
    expect(studio.slider("Right hand", "Index")).to_have_value("0.6")
    studio.press("Body", "tab")
    page.get_by_role("slider", name="Height").fill("190")
    expect(page.locator(".stats")).to_contain_text("190.0 cm")
    [figure], [written] = studio.state["figures"], studio.scene["figures"]
    assert (figure["pose"]["chest"], written["pose"]["chest"]) == ({"twist": 20}, {"twist": -20})
    assert written["pose"]["hand_l"] == {"shape": "point", "curl": 0.6}
    assert written["Params"] == {"preset": "male-average", "height": 190}
    assert (list(written["pose"]["IK"]), written["pose"]["IK"]["handL"]["space"]) == (["handL"], "world")


@pytest.mark.rotating
def test_figures_and_props_are_picked_added_and_removed_and_contacts_are_counted(studio, page):
    figures = [{"name": MARKUP, "position": [-0.6, 0]}, {"name": "Olle", "position": [0.6, 0]}]
    state = studio.load({"figures": figures, "view": {"view": "front", "lod": "primitives"}})
    expect(page.get_by_role("group", name="Figures").get_by_role("button").first).to_have_text(MARKUP)
    page.mouse.click(*studio.call("viewer.toPixels", state["figures"][1]["joints"]["kneeL"]))
    assert studio.state["selected"] == "f2"
    expect(page.get_by_role("radio", name="Left leg")).to_be_checked()
    studio.press("Mirror")
    studio.press("Add seat")
    expect(page.get_by_role("group", name="The selected prop")).to_be_visible()
    [seat] = studio.rest()["props"]
    studio.drag(studio.grip("prop/place"), (-30, 0))
    [moved] = studio.state["props"]
    assert (moved["figure"], moved["position"][1]) == ("f2", seat["position"][1])
    assert moved["position"][0] < seat["position"][0] - 0.1

    studio.call("select", 0)
    studio.press("Remove the figure")
    assert ([figure["id"] for figure in studio.state["figures"]], studio.state["props"]) == (["f2"], [moved])
    studio.press("Add figure")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Figure 3")
    status = page.get_by_role("status", name="Scene status")
    expect(status).to_contain_text("No open contacts")
    page.get_by_label("X", exact=True).first.fill("5000")
    page.keyboard.press("Enter")
    expect(page.get_by_text("The most is 1000.")).to_be_visible()
    page.get_by_label("X", exact=True).first.fill("0.62")
    page.keyboard.press("Enter")
    expect(status).to_contain_text(f"{len(studio.state['contacts'])} open contacts")
    studio.press("Off", "radio")
    expect(status).to_contain_text("Collisions are off")
    studio.call("select", "Olle")
    page.keyboard.press("Delete")
    assert (len(studio.scene["figures"]), studio.scene["props"]) == (1, [])


@pytest.mark.rotating
def test_the_camera_keys_and_unapplied_text_outlast_a_reload(studio, page):
    scene = studio.load({"figures": [{"pose": "walking"}], "view": {"lod": "primitives"}})["scene"]
    for key, lod in (("s", "skeleton"), ("b", "simplified"), ("p", "primitives")):
        page.keyboard.press(key)
        assert studio.look["lod"] == lod
    page.keyboard.press("3")
    page.wait_for_function("() => Math.abs(poseStudio.viewer.camera.position[2]) < 0.3")
    left = studio.look["camera"]
    assert (studio.look["view"], left["position"][0] > 2) == ("left", True)
    box = page.locator(".viewport").bounding_box()
    studio.drag((box["x"] + 20, box["y"] + 20), (100, 0))
    page.wait_for_function("() => poseStudio.viewer.camera.position[2] > 1")
    page.mouse.wheel(0, 200)
    distance = "Math.hypot(...poseStudio.viewer.camera.position.map((x, i) => x - poseStudio.viewer.camera.look_at[i]))"
    framed = math.dist(left["position"], left["look_at"])
    page.wait_for_function(f"() => {distance} > {1.3 * framed}")
    page.keyboard.press("f")
    page.wait_for_function(f"() => {distance} < {1.1 * framed}")

    studio.press("JSON", "tab")
    text = page.get_by_label("The scene as JSON")
    typed = '{"figures": [\n  {"pose": {"elbowL": {"bent": 70}}}\n]}'
    text.fill(typed)
    studio.press("Apply")
    expect(page.get_by_role("tabpanel").get_by_role("alert")).to_contain_text("Line 2: figures[0].pose.elbowL")
    look = studio.look
    page.reload()
    assert (studio.scene, studio.look) == (scene, look)
    expect(text).to_have_value(typed)
    text.fill(typed.replace('bent": 70', 'bend": 700'))
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("tabpanel")).to_contain_text("outside its range of 0 to 150")
    expect(page.get_by_label("Solved pose")).to_contain_text('"elbowL": {"bend": 150}')


@pytest.mark.rotating
def test_files_go_in_and_come_out(studio, page):
    studio.call("viewer.setLod", "primitives")
    with page.expect_file_chooser() as chooser:
        studio.press("Open")
    chooser.value.set_files(EXAMPLES / "pair.json")
    expect(page.get_by_role("group", name="Figures")).to_contain_text("Ines")
    name, saved = studio.download(page.get_by_role("button", name="Save"))
    assert (name, json.loads(saved)) == ("pair.json", json.loads((EXAMPLES / "pair.json").read_text()))

    studio.press("Export")
    dialog, files = page.get_by_role("dialog"), {}
    for label, px in (("Width", "120"), ("Height", "96")):
        dialog.get_by_label(label).fill(px)
        dialog.get_by_label(label).blur()
    expect(dialog.locator("canvas")).to_have_js_property("height", 260)
    expect(dialog.get_by_role("alert")).to_be_hidden()
    for kind in ("color", "depth", "normal", "openpose", "glb"):
        dialog.get_by_label("Kind").select_option(kind)
        name, files[name] = studio.download(dialog.get_by_role("button", name="Download"))
    assert len(trimesh.load(io.BytesIO(files.pop("pair.glb")), file_type="glb").geometry) >= 2
    assert list(files) == ["pair.png", "pair-depth.png", "pair-normal.png", "pair-openpose.png"]
    color, depth, normal, sticks = (np.array(Image.open(io.BytesIO(file))) for file in files.values())
    assert color.shape == sticks.shape == (96, 120, 3)
    assert (depth.any(axis=2) == normal.any(axis=2)).all()
    assert 0 < sticks.any(axis=2).mean() < depth.any(axis=2).mean() < color.any(axis=2).mean()


@pytest.mark.rotating
def test_a_script_need_not_wait_between_calls_and_a_refused_one_changes_nothing(studio, page):
    page.evaluate("""() => {
        poseStudio.viewer.setLod("primitives");
        poseStudio.loadScenePreset("palms");
        poseStudio.select("Olle");
        poseStudio.loadScene({elbowL: {bend: 70}});
        poseStudio.applyPose("squat", 0);
    }""")
    scene = studio.scene
    assert [figure["pose"] for figure in scene["figures"]] == ["squat", {"elbowL": {"bend": 70}}]
    refusal = page.evaluate("() => poseStudio.applyPose({elbow: {}}).catch((error) => error.message)")
    assert ('"elbow"' in refusal, studio.call("sceneToJSON")) == (True, scene)

    keyframes = [{"time": 0, "pose": "rest"}, {"time": 2, "pose": "squat"}]
    standing = studio.call("loadScene", {"keyframes": keyframes, "figures": [{}]})["figures"][0]["joints"]["head"]
    expect(page.get_by_role("button", name="Mirror")).to_be_disabled()
    page.get_by_role("slider", name="Time").fill("2")
    assert studio.state["figures"][0]["joints"]["head"][1] < standing[1] - 0.3
    studio.press("Add figure")
    assert studio.scene["keyframes"][1] == {"time": 2, "f1": {"pose": "squat"}}


def test_a_drag_made_while_the_gateway_is_away_is_drawn_when_it_is_back(studio, page, gateway, excused):
    excused.append("WebSocket")
    studio.load({"figures": [{}], "view": {"lod": "primitives"}})
    gateway.stop()
    try:
        expect(page.locator(".banner")).to_contain_text("lost")
        studio.slider("Spine", "Bend").fill("30")
        _, saved = studio.download(page.get_by_role("button", name="Save"))
    finally:
        gateway.start()
    assert json.loads(saved)["figures"] == [{"pose": {"spine": {"bend": 30}}}]
    page.wait_for_function("() => poseStudio.state.figures[0].pose.spine?.bend === 30")
