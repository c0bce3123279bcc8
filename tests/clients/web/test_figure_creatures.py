"""Creatures in the figure editor."""

import io
import json
from pathlib import Path

import numpy as np
import pytest
from figure_editor import Editor
from PIL import Image
from playwright.sync_api import expect

from stickstage.clients.python.stack.warm import WarmStack
from stickstage.clients.web.figure.ops import CREATURE_SHOTS
from stickstage.formats.figure.creature.mounting import mount_creature
from stickstage.formats.figure.reading import read_figure
from stickstage.formats.figure.stk_writer import write_stk
from stickstage.library import catalog

EXAMPLES = Path(__file__).parents[3] / "examples"
PICTURE = "document.querySelector('.walk canvas').toDataURL()"


class Builder(Editor):
    def start(self, title):
        self.press("New")
        self.page.get_by_role("dialog").get_by_text(title, exact=True).click()
        expect(self.page.get_by_label("Name")).to_have_value(title.lower())

    def joint(self, name):
        return self.handle(f".joint-dot[data-joint='{name}']")

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)
        self.page.keyboard.press("Enter")
        self.page.get_by_role("application").focus()


def skeleton_of(stk):
    return mount_creature(read_figure(stk, "saved.stk")[0], "saved").layout.skeleton


def roles_of(stk):
    return sorted(chain.role for chain in skeleton_of(stk).chains.values() if chain.role not in ("spine", "neck"))


@pytest.mark.rotating
def test_legs_that_are_dragged_to_the_ground_walk_survive_a_reload_and_go_on_stage(page, stage):
    editor = Builder(page)
    editor.start("Creature")
    editor.drag(editor.joint("hip"), (70, -170))
    editor.drag((70, -170), (-10, -8))
    editor.drag((-10, 0), (70, 4))  # a foot
    editor.drag(editor.joint("chest"), (350, 10))  # which is given a knee
    editor.drag(editor.joint("hip"), (-120, -420))
    page.get_by_label("Part of").select_option("tail")
    editor.drag((-120, -420), (-140, -560))
    editor.press("Red")
    editor.type("Joint", "<b>tip</b>")
    editor.type("Height", "1.2")

    page.reload()
    expect(page.locator(".joints [aria-current=true]")).to_have_text("<b>tip</b>")
    stk = editor.save()
    skeleton = skeleton_of(stk)
    assert roles_of(stk) == ["leg"] * 4 + ["tail"]
    assert [(len(leg.joints), len(leg.sole)) for leg in skeleton.chains_of("leg")] == [(3, 1)] * 2 + [(3, 2)] * 2
    assert skeleton.chains["tail"].joints == ("hip", "tail_1", "<b>tip</b>")

    expect(page.locator(".walk")).to_have_attribute("aria-busy", "false")
    page.wait_for_function(f"(before) => {PICTURE} != before", arg=page.evaluate(PICTURE))
    editor.press("Put on stage")
    expect(page.get_by_text("is on the stage")).to_be_visible()
    assert (stage.picture(size=(640, 360)) == (0xE2, 0x55, 0x3F, 255)).all(axis=-1).any()


def test_one_is_built_by_keys_alone_shows_its_errors_and_is_undone_back_to_a_person(page):
    editor = Builder(page)
    editor.start("Creature")
    page.get_by_role("application").focus()
    editor.keys("l", "]", "l", "]", "l", "[", "s")
    assert roles_of(editor.save()) == ["leg"] * 6

    page.get_by_label("A left one and a right one").uncheck()
    assert roles_of(editor.save()) == ["leg"] * 5
    editor.keys("Shift+Delete", "]", "Delete")
    assert roles_of(editor.save()) == ["leg"] * 4

    editor.keys("n", "Shift+ArrowUp")
    page.get_by_label("Part of").select_option("wing")
    editor.type("Joint", "hip")
    expect(page.get_by_text("Another joint is called “hip”.")).to_be_visible()
    editor.keys("]")
    editor.type("Joint", "left_wing_1")
    expect(page.locator(".notices").get_by_role("alert")).to_contain_text('Mirroring makes "left_wing_1"')
    expect(page.locator(".joint-dot.faulty")).to_have_attribute("data-joint", "wing_1")
    editor.keys("Control+z")
    expect(page.locator(".notices").get_by_role("alert")).to_be_hidden()
    assert roles_of(editor.save()) == ["leg"] * 4 + ["wing"] * 2

    editor.keys(*["Control+z"] * 20)
    expect(page.get_by_label("Name")).to_have_value("hat")


@pytest.mark.rotating
def test_a_built_in_animal_is_saved_as_it_was_and_its_drawing_follows_its_joints(page):
    original = json.loads(catalog.path_of("creatures", "dog").read_bytes())
    editor = Builder(page)
    editor.start("Dog")
    assert json.loads(editor.save()) == original | {"name": "dog"}

    editor.keys("b")
    editor.drag(editor.joint("neck"), editor.joint("neck") - (0, 200))
    editor.keys("a")
    editor.drag(editor.joint("waist"), (200, 0))
    stk = editor.save()
    saved = json.loads(stk)
    assert roles_of(stk) == ["ear"] * 2 + ["jaw"] + ["leg"] * 6 + ["tail"]
    assert saved["parts"].keys() == original["parts"].keys()
    assert saved["parts"]["tail"] == original["parts"]["tail"]
    for place in (lambda file: file["face"]["eye"], lambda file: file["parts"]["ear"]["shapes"][0]["points"][2]):
        assert np.subtract(place(saved), place(original)) == pytest.approx((0, -200), abs=5)

    editor.click(editor.joint("tail_base").tolist())
    editor.keys("Delete")
    assert json.loads(editor.save())["parts"].keys() == original["parts"].keys() - {"tail"}


def test_every_creature_keeps_its_body_when_flattened_and_still_mounts_after_any_one_edit(page):
    files = [catalog.path_of("creatures", name) for name in ("dog", "tabby", "horse", "bird", "spider")]
    opened = [
        read_figure(file.read_bytes(), file.name)[0]
        for file in (*files, EXAMPLES / "beetle.stk", EXAMPLES / "lamp.svg")
    ]
    Editor(page)
    script = """async (figures) => {
        const names = ["anatomy", "editing", "flattening", "limbs"];
        const modules = await Promise.all(names.map((name) => import(`/pages/figure/creature/${name}.js`)));
        const all = Object.assign({}, ...modules);
        const edits = [
          all.withSplit,
          (figure, joint) => all.withoutJoints(figure, [joint]),
          (figure, joint) => all.withJointNamed(figure, joint, "constructor"),
          (figure, joint) => all.withRole(figure, joint, null),
          (figure, joint) => all.withMove(figure, joint, [3, -2], {isWithBranch: false}),
          (figure, joint) => all.withSegment(figure, joint, all.onwardFrom(figure, joint, 9)),
        ];
        return figures.map(all.flattened).map((flat) => [
          flat,
          ...all.inOrder(flat).slice(1).map((joint, index) => edits[index % edits.length](flat, joint)[0]),
        ].map((figure) => JSON.stringify(figure)));
    }"""
    results = page.evaluate(script, [json.loads(write_stk(file)) for file in opened])
    for file, (flat, *edited) in zip(opened, results, strict=True):
        before, after = (
            mount_creature(file, "before").layout,
            mount_creature(read_figure(flat.encode(), "f")[0], "after").layout,
        )
        assert (len(after.rest), len(after.soles)) == (len(before.rest), len(before.soles))
        assert np.linalg.norm(after.rest[:, None] - before.rest, axis=2).min(axis=1).max() < 0.08
        for text in edited:
            read_figure(text.encode(), "edited.stk")


@pytest.mark.rotating
def test_a_preview_has_the_whole_creature_in_every_frame_and_a_stride_loops_whatever_its_size():
    beetle = json.loads((EXAMPLES / "beetle.stk").read_bytes())
    cases = [("walk", 0.1), ("run", 0.5), ("walk", 40), ("fall", 0.5), ("turn", 0.5)]
    with WarmStack() as stack:
        for shown, height in cases:
            shot = CREATURE_SHOTS[shown](read_figure(json.dumps(beetle | {"height": height}).encode(), "beetle.stk")[0])
            with stack.playing(shot.scene) as player:
                player.load()
                frames = [Image.open(io.BytesIO(png)) for png in shot.draw(player).frames]
            boxes = np.array([frame.getchannel("A").point(lambda alpha: alpha > 200).getbbox() for frame in frames])
            width, tall = frames[0].size
            assert len({frame.tobytes() for frame in frames}) > 5, shown
            assert boxes[:, :2].min() > 0, shown
            assert (boxes[:, 2:] < (width, tall)).all(), shown
            assert (boxes[:, 3] - boxes[:, 1]).max() > 0.3 * tall, shown
            if shown in ("walk", "run"):
                covered = np.array([frame.getchannel("A") for frame in frames], int)
                seam, *steps = np.abs(covered - np.roll(covered, 1, axis=0)).sum(axis=(1, 2))
                assert seam < 1.5 * max(steps), shown
