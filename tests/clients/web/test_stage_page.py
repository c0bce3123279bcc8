"""The stage page, in chromium."""

import json
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect
from ruamel.yaml import YAML
from shell import read_video, wait_until

from stickstage.kinematics.geometry.perspective import Perspective

MARKUP = "<img src=x onerror=alert(1)>"
PAIR = {"actors": {"ann": {"at": -2}, "bob": {"at": 2, "facing": "left"}}}
FAULTY = """# A remark.
size: [96, 64]
fps: 10
duration: 0.5
actors:
  ann: {color: tomatoe}
  bob: {figure: mine.stk, at: 1}
"""
MENDED = {MARKUP: {"color": "red"}, "bob": {"figure": "mine.stk", "at": 1}}
TO_WINDOW = """([x, y]) => {
    const sheet = document.querySelector(".sheet");
    const [{centre, size}, box] = [JSON.parse(sheet.dataset.camera), sheet.getBoundingClientRect()];
    const [across, down] = [0.5 + (x - centre[0]) / size[0], 0.5 - (y - centre[1]) / size[1]];
    return [box.x + across * box.width, box.y + down * box.height];
}"""
AT_REST = "body:not([aria-busy=true]) .viewport[aria-busy=false]"


class Desk:
    """The page as someone uses it. Points are the stage's, in metres."""

    def __init__(self, page):
        self.page = page
        self.outline, self.details = (page.get_by_role("complementary", name=name) for name in ("Outline", "Details"))
        page.set_viewport_size({"width": 1100, "height": 560})  # a small picture is soon drawn
        page.goto("/")
        self.rest()

    def rest(self):
        """Until the stage has the scene, and the picture is of the view that is wanted."""
        self.page.wait_for_selector(AT_REST)

    def press(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).click()

    def pick(self, *options):
        for option in options:
            self.press(option, "option")

    def type(self, label, text, within=None):
        (within or self.details).get_by_label(label, exact=True).fill(text)
        self.page.keyboard.press("Enter")

    def at(self, *point):
        self.rest()
        return self.page.evaluate(TO_WINDOW, list(point))

    def click(self, *point):
        self.page.mouse.click(*self.at(*point))

    def grip(self, **grip):
        """Handles are drawn afresh with each picture, so it is found and measured at once."""
        script = """(grip) => {
            const held = [...document.querySelectorAll("[data-grip]")].find((one) => one.dataset.grip == grip);
            const box = held?.querySelector("circle, path").getBoundingClientRect();
            return box && [box.x + box.width / 2, box.y + box.height / 2];
        }"""
        self.rest()
        return self.page.wait_for_function(script, arg=json.dumps(grip, separators=(",", ":"))).json_value()

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()

    def open(self, name, text):
        with self.page.expect_file_chooser() as choosing:
            self.press("Open")
        choosing.value.set_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})

    def load(self, scene):
        self.open("scene.json", json.dumps(scene))
        expect(self.page.locator(".title")).to_have_text("scene.json")
        self.rest()

    def save(self):
        self.rest()
        with self.page.expect_download() as saving:
            self.press("Save")
        return saving.value.path().read_text("utf-8")

    @property
    def scene(self):
        return YAML(typ="safe").load(self.save())


@pytest.fixture
def desk(page):
    return Desk(page)


@pytest.mark.rotating
def test_a_theme_and_a_style_of_captions_are_chosen_and_then_spelt_out(desk, page):
    desk.load({"actors": {"ann": {}}})
    desk.type("Theme", "comic")
    desk.rest()
    desk.details.get_by_text("More scene keys").click()
    desk.details.get_by_label("Captions", exact=True).select_option("pill")
    assert (desk.scene["theme"], desk.scene["captions"]) == ("comic", "pill")
    desk.press("Show every key of theme")
    desk.type("Ink", "navy")
    assert desk.scene["theme"] == {"like": "comic", "ink": "navy"}

    desk.type("Like", "nonesuch")
    expect(desk.details).to_contain_text('unknown theme "nonesuch"')


@pytest.mark.rotating
def test_a_creature_is_placed_at_its_own_size_and_has_no_markers(desk, page, stage):
    desk.press("Add actor")
    desk.pick("dog")
    page.mouse.move(*desk.at(0, 0.3))
    expect(page.locator(".handles .ghost image")).to_be_visible()
    desk.click(0, 0.3)
    expect(desk.details.get_by_label("Name")).to_have_value("dog")
    assert desk.scene["actors"]["dog"].keys() == {"at", "figure"}
    page.mouse.click(*desk.grip(facing="left"))
    wait_until(lambda: stage.frame()["actors"]["dog"]["facing"] == "left")
    assert stage.frame()["actors"]["dog"]["height"] == 0.75
    expect(page.locator("[data-grip*=marker], [data-grip*=lean]")).to_have_count(0)


@pytest.mark.rotating
def test_a_scene_is_set_and_posed_in_edit_and_each_step_can_be_undone(desk, page, stage):
    assert stage.status().actors == ["ann", "bob"]
    desk.press("New")
    desk.pick("An empty stage")
    desk.press("Add actor")
    desk.pick("hat")
    page.mouse.move(*desk.at(-2, 1))
    expect(page.locator(".handles .ghost image")).to_be_visible()
    desk.click(-2, 1)
    expect(desk.details.get_by_label("Name")).to_have_value("ann")
    placed = desk.scene["actors"]["ann"]
    assert (placed["figure"], placed["at"]) == ("hat", pytest.approx(-2, abs=0.06))

    expect(page.locator("[data-grip*=marker]")).to_have_count(6)
    page.mouse.click(*desk.grip(facing="left"))
    wait_until(lambda: stage.frame()["actors"]["ann"]["facing"] == "left")
    expect(page.locator(".facing.picked")).to_have_attribute("data-grip", '{"facing":"left"}')
    desk.drag(desk.grip(marker="right_hand"), desk.at(-2.4, 1.7))
    expect(page.get_by_role("button", name="Back to the figure's own pose")).to_be_enabled()
    posed, wrist = desk.scene, stage.frame()["actors"]["ann"]["joints"]["right_wrist"]
    assert wrist == pytest.approx([-2.4, 1.7], abs=0.06)
    page.keyboard.press("Control+z")
    assert desk.scene["actors"]["ann"] == placed | {"facing": "left"}
    page.keyboard.press("Control+Shift+z")
    assert desk.scene == posed
    assert stage.frame()["actors"]["ann"]["joints"]["right_wrist"] == pytest.approx(wrist, abs=0.005)

    page.keyboard.press("b")
    expect(page.locator(".handles .line.ghost")).to_be_visible()
    desk.drag(desk.at(1, 0), desk.at(2.5, 0.5))
    page.keyboard.press("p")
    page.get_by_role("combobox", name="Search").fill("ball")
    page.keyboard.press("Enter")
    desk.click(2, 0.52)
    scene = desk.scene
    block = scene["terrain"][-1]["block"]
    assert (*block["at"], *block["size"]) == pytest.approx((1, 0, 1.5, 0.5), abs=0.06)
    assert 0.5 < stage.frame()["props"]["ball"]["at"][1] < 0.9

    page.reload()
    expect(page.locator(".title")).to_have_text("scene.yaml")
    desk.press("Add stairs")
    desk.click(-1, 0)
    page.reload()
    expect(page.locator(".title .badge")).to_have_text("unsaved")
    kept = desk.scene
    assert (list(kept["terrain"].pop()), kept) == (["stairs"], scene)


@pytest.mark.rotating
def test_beats_and_a_rule_are_written_in_direct_and_then_play(desk, page, stage):
    desk.load(PAIR)
    desk.press("Direct", "radio")
    desk.click(-1.5, 0)
    beat = desk.details.get_by_role("group", name="Beat 1")
    beat.get_by_role("button", name="Add an action for ann").click()
    expect(desk.page.locator(".picker h3")).to_contain_text(["Actions", "Explaining", "Postures", "Exercise"])
    desk.pick("speak")
    desk.type("Text", MARKUP)
    beat.get_by_role("button", name="Move speak", exact=True).press("ArrowUp")
    expect(beat.locator(".action b")).to_have_text(["speak", "walk to"])
    expect(beat).to_contain_text(MARKUP)

    desk.press("Add a beat")
    desk.pick("bob", "wait")
    desk.type("Seconds", "-1")
    seconds = desk.details.locator(".field", has_text="Seconds")
    expect(seconds.get_by_role("alert")).to_be_visible()
    expect(page.get_by_role("list", name="Problems")).to_contain_text("script[1].bob")
    desk.type("Seconds", "0.1")
    expect(seconds.get_by_role("alert")).to_be_hidden()
    boxes = [desk.details.get_by_role("button", name=f"Move beat {n}", exact=True).bounding_box() for n in (2, 1)]
    desk.drag(*((box["x"] + 5, box["y"] + 5) for box in boxes))
    expect(beat).to_contain_text("wait")

    desk.press("Add a rule")
    rule = desk.outline.get_by_role("group", name="Rule 1")
    rule.get_by_label("Event", exact=True).select_option("action_done")
    desk.type("Action", "wait", rule)
    assert desk.scene == PAIR | {
        "script": [
            {"bob": [{"wait": 0.1}]},
            {"ann": [{"speak": MARKUP}, {"walk_to": pytest.approx(-1.5, abs=0.06)}]},
        ],
        "rules": [{"when": {"event": "action_done", "action": "wait"}, "do": {"$actor": [{"speak": "Ouch!"}]}}],
    }

    desk.press("Play", "radio")
    events = page.get_by_role("list", name="Events")
    expect(events).to_contain_text(MARKUP)
    expect(events.get_by_role("listitem").filter(has_text="Ouch!").first).to_contain_text("bob")
    expect(page.locator("main img")).to_have_count(0)


@pytest.mark.rotating
def test_in_play_a_click_walks_a_drag_flings_and_leaving_rewinds(desk, page, stage):
    desk.load(PAIR | {"camera": {"fixed": [-4, 4]}})
    picture = "document.querySelector('canvas').toDataURL()"
    plain = page.evaluate(picture)
    desk.press("Overlay")
    page.get_by_role("checkbox", name="Bones").check()
    page.wait_for_function(f"(plain) => {picture} != plain", arg=plain)
    page.get_by_role("checkbox", name="Bones").uncheck()
    page.wait_for_function(f"(plain) => {picture} == plain", arg=plain)

    desk.press("Play", "radio")
    states, events = (page.get_by_role("list", name=name) for name in ("States", "Events"))
    expect(states.locator(".badge")).to_have_text(["standing", "standing"])
    desk.click(-1, 0)
    expect(events).to_contain_text("ann arrived")
    assert stage.frame()["actors"]["ann"]["root"][0] == pytest.approx(-1, abs=0.1)
    desk.drag(desk.at(2, 1), desk.at(3, 1.5))
    expect(states.get_by_role("button", name="bob").locator(".badge")).to_have_text("ragdoll")
    wait_until(lambda: stage.frame()["actors"]["bob"]["root"][0] > 2.5)
    desk.press("Pause")
    wait_until(lambda: stage.status().paused)

    page.keyboard.press("Escape")
    expect(page.get_by_role("radio", name="Edit")).to_be_checked()
    assert desk.scene["actors"] == PAIR["actors"]
    assert [actor["root"] for actor in stage.frame()["actors"].values()] == [[-2, 0], [2, 0]]


def test_a_file_is_mended_while_the_gateway_comes_and_goes_and_is_saved_and_rendered(desk, page, gateway, excused):
    excused.append("WebSocket connection")
    desk.open("broken.yaml", "actors: [\n")
    expect(page.get_by_role("alert").filter(has_text="broken.yaml")).to_be_visible()
    desk.open("tiny.yaml", FAULTY)
    problems = page.get_by_role("list", name="Problems")
    expect(problems).to_contain_text('"mine.stk" is missing')
    desk.open("mine.stk", (Path(__file__).parents[3] / "examples/patchwork.stk").read_text("utf-8"))
    expect(problems).not_to_contain_text("mine.stk")
    problems.get_by_role("button", name="actors.ann.color").click()
    expect(desk.details.locator(".field", has_text="Colour").get_by_role("alert")).to_contain_text('"tomato"')
    desk.type("Colour", "red")
    desk.rest()

    gateway.stop()
    try:
        expect(page.locator(".banner")).to_contain_text("The connection is lost")
        desk.type("Name", MARKUP)
        expect(desk.outline).to_contain_text(MARKUP)
    finally:
        gateway.start()
    expect(page.locator(".banner")).to_be_hidden()
    expect(page.locator(".handles .name")).to_have_text(MARKUP)
    text = desk.save()
    assert (text.splitlines()[0], YAML().load(text)["actors"]) == ("# A remark.", MENDED)

    desk.press("Render a video")
    dialog = page.get_by_role("dialog")
    with page.expect_download() as rendering:
        dialog.get_by_role("button", name="Render").click()
        expect(dialog.get_by_role("progressbar")).to_be_visible()
    expect(dialog.get_by_role("status")).to_contain_text("Done: 0.5 s")
    codec, _, _, frames = read_video(rendering.value.path())
    assert (rendering.value.suggested_filename, codec, np.shape(frames)) == ("tiny.mp4", "h264", (5, 64, 96, 3))
    assert (frames[0].astype(int) @ (1, -1, 0)).max() > 60


@pytest.mark.rotating
def test_a_render_with_a_fault_is_saved_and_says_so(desk, page):
    desk.open("troll.yaml", "{size: [96, 64], fps: 10, duration: 0.2, actors: {ann: {figure: troll/01}}}")
    expect(page.get_by_role("list", name="Problems")).to_contain_text('Not as written: "troll/01" is not installed')
    desk.press("Render a video")
    dialog = page.get_by_role("dialog")
    with page.expect_download():
        dialog.get_by_role("button", name="Render").click()
    expect(dialog.get_by_role("status")).to_contain_text("Saved, but not as written")
    expect(dialog).to_contain_text("actors.ann.figure")


@pytest.mark.rotating
def test_handles_follow_depth_and_the_knobs_set_yaw_and_depth(desk, page, stage):
    def seen(point, depth):
        camera = json.loads(page.locator(".sheet").get_attribute("data-camera"))
        return desk.at(*Perspective.of(camera["centre"], camera["size"]).project(point, depth).tolist())

    desk.load({"actors": {"ann": {"at": -2, "depth": 3, "facing": "left"}, "bob": {"at": 2}}})
    page.mouse.click(*seen(stage.frame()["actors"]["ann"]["joints"]["neck"], 3))
    expect(desk.details.get_by_label("Name")).to_have_value("ann")
    hip = stage.frame()["actors"]["ann"]["joints"]["hip"]
    assert desk.grip(marker="torso") == pytest.approx(seen(hip, 3), abs=1)

    desk.drag(desk.grip(marker="right_hand"), seen([-2.4, 1.7], 3))
    expect(page.get_by_role("button", name="Back to the figure's own pose")).to_be_enabled()
    desk.rest()
    assert stage.frame()["actors"]["ann"]["joints"]["right_wrist"] == pytest.approx([-2.4, 1.7], abs=0.06)

    for grip, pixels, key, value in (({"yaw": True}, (40, 0), "yaw", -30), ({"depth": True}, (0, 50), "depth", 1)):
        start = desk.grip(**grip)
        desk.drag(start, np.add(start, pixels).tolist())
        wait_until(lambda key=key, value=value: stage.frame()["actors"]["ann"][key] == pytest.approx(value))
    assert desk.scene["actors"]["ann"].keys() == {"at", "depth", "yaw", "markers"}
    page.mouse.click(*desk.grip(facing="right"))
    wait_until(lambda: stage.frame()["actors"]["ann"]["yaw"] == 90)
    assert "yaw" not in desk.scene["actors"]["ann"]


@pytest.mark.rotating
def test_a_chart_is_added_and_its_form_has_only_its_own_keys(desk, page):
    desk.load({"actors": {"ann": {"at": -3}}, "props": {"box": {"type": "box", "at": -1}}})
    desk.press("Add prop")
    desk.pick("chart")
    desk.click(1, 0)
    expect(desk.details.get_by_label("Kind", exact=True).locator("option")).to_have_text(["–", "bar", "line", "pie"])
    expect(desk.details.get_by_label("Items", exact=True)).to_have_count(0)
    desk.type("Data", "Jan: 3, New York: 4.5")
    assert desk.scene["props"]["chart"]["data"] == {"Jan": 3, "New York": 4.5}
    desk.click(-1, 0.2)
    expect(desk.details.get_by_label("Type", exact=True)).to_have_value("box")
    expect(desk.details.get_by_label("Data", exact=True)).to_have_count(0)


@pytest.mark.rotating
def test_any_action_has_fields_for_when_it_starts(desk, page):
    desk.load({"actors": {"ann": {"at": 0}}, "script": [{"ann": ["stand"]}]})
    desk.press("Direct", "radio")
    desk.details.get_by_role("group", name="Beat 1").locator("button.item", has_text="stand").click()
    desk.type("After", "1.5")
    expect(desk.details.get_by_label("At word", exact=True)).to_be_visible()
    assert desk.scene["script"] == [{"ann": [{"stand": {"after": 1.5}}]}]
