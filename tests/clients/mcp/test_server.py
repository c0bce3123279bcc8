"""`stickstage mcp` as a process, driven by the SDK's own client."""

import base64
import io
import json
import re
import signal
from contextlib import contextmanager

import numpy as np
import pytest
from anyio.from_thread import start_blocking_portal
from live import limit_files
from mcp import Client, StdioServerParameters
from PIL import Image
from shell import PATIENCE_S, SHORT, STICKSTAGE, Shell, read_video, wait_until

import stickstage

BROKEN = "actors:\n  ann: {color: tomatoe}\nscript:\n  - ann: {wlak_to: 3}\n"


class Agent:
    def __init__(self, shell, portal, client):
        self.shell, self.folder, self.portal, self.client = shell, shell.folder, portal, client

    def call(self, tool, *, fails=False, **arguments):
        """Its text, and then any pictures."""
        result = self.portal.call(self.client.call_tool, tool, arguments)
        text = "\n".join(own.text for own in result.content if own.type == "text")
        assert result.is_error == fails, text
        images = (Image.open(io.BytesIO(base64.b64decode(own.data))) for own in result.content if own.type == "image")
        return text, *(np.array(image.convert("RGB")) for image in images)

    def refusal(self, tool, **arguments):
        return self.call(tool, fails=True, **arguments)[0]

    def live(self, *commands, **arguments):
        text, *pictures = self.call("live", commands=[{"op": op, "args": args} for op, args in commands], **arguments)
        return json.loads(text), *pictures


@contextmanager
def serving(folder, *options):
    with Shell(folder) as shell:
        server = StdioServerParameters(command=STICKSTAGE, args=["mcp", str(shell.folder), *options], env=shell.env)
        with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as client:
            yield Agent(shell, portal, client)
        wait_until(lambda: shell.leftovers() == [])


@pytest.fixture(scope="module")
def agent(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("agent")) as own:
        yield own


def examples(guide):
    return re.findall(r"```yaml\n(.*?)```", guide, re.DOTALL)


def test_the_tools_are_few_and_every_argument_is_described(agent):
    tools = agent.portal.call(agent.client.list_tools).tools
    names = [tool.name for tool in tools]
    assert names == [
        "learn",
        "check",
        "sheet",
        "preview_clip",
        "render",
        "pose",
        "export",
        "live",
    ]
    for tool in tools:
        assert tool.description
        assert all(own["description"] for own in tool.input_schema["properties"].values())


@pytest.mark.rotating
def test_it_teaches_the_page_in_the_docs_whose_examples_play_cleanly(agent, pytestconfig):
    [guide] = agent.call("learn")
    assert guide in (pytestconfig.rootpath / "docs/for-models.md").read_text("utf-8")
    assert len(examples(guide)) == 4
    for example in examples(guide):
        assert re.fullmatch(r"No errors. It plays for [\d.]+ s.", agent.call("check", scene=example)[0])
    assert "\nwave: " in agent.call("learn", topic="Gesture")[0]
    assert '"speed"' in agent.call("learn", topic="walk-to")[0]
    assert "| `kind` | bar / line / pie |" in agent.call("learn", topic="chart")[0]
    assert "\nmarker: " in agent.call("learn", topic="fonts")[0]
    assert 'did you mean "props"' in agent.refusal("learn", topic="porps")


@pytest.mark.parametrize(("tool", "more"), [("check", {"save_as": "no.yaml"}), ("render", {"output": "no/no.mp4"})])
def test_every_error_comes_at_once_with_its_line_and_remedy(agent, tool, more):
    text = agent.refusal(tool, scene=BROKEN, **more)
    assert 'scene:2: actors.ann.color: unknown colour "tomatoe"; did you mean "tomato"?' in text
    assert 'did you mean "walk_to"?\n  line 4 is: - ann: {wlak_to: 3}\n  `learn` with the topic "actions"' in text
    assert list(agent.folder.glob("no*")) == []


def test_a_scene_is_saved_seen_rendered_and_exported_on_one_stack(agent):
    assert "saved as films/walk.yaml" in agent.call("check", scene=SHORT, save_as="films/walk.yaml")[0]
    assert (agent.folder / "films/walk.yaml").read_text() == SHORT
    processes = set(agent.shell.processes())
    _, sheet = agent.call("sheet", scene="films/walk.yaml", frames=4)
    assert sheet.shape[0] * sheet.shape[1] >= 4 * 96 * 64
    assert sheet.std() > 10
    [text] = agent.call("render", scene="films/walk.yaml", output="films/walk.mp4")
    assert str(agent.folder / "films/walk.mp4") in text
    assert len(read_video(agent.folder / "films/walk.mp4")[3]) == 5
    agent.call("export", scene={"duration": 0.1, "actors": {"ann": {}}}, format="openpose", output="poses")
    assert len(list((agent.folder / "poses").iterdir())) == 3
    assert set(agent.shell.processes()) == processes


def test_a_long_render_reports_progress_and_can_be_cancelled(agent):
    shares = []

    async def note(share, *_):
        shares.append(share)

    order = {"scene": "endless.yaml", "output": "endless.mp4", "end": 150, "fps": 240}
    running = agent.portal.start_task_soon(lambda: agent.client.call_tool("render", order, progress_callback=note))
    wait_until(lambda: shares)
    running.cancel()
    assert agent.call("check", scene=SHORT)[0].startswith("No errors")
    assert not (agent.folder / "endless.mp4").exists()


def test_neither_a_scene_that_fails_midway_nor_a_dead_stack_spoils_the_next_call(agent):
    stuck = "size: 96x64\nactors: {ann: {do: [{wait: 0.2}, {wait_for: {signal: never}}]}}"
    assert "never" in agent.refusal("render", scene=stuck, output="stuck.mp4")
    _, before = agent.call("sheet", scene=SHORT, frames=2)
    [supervisor] = [own for own in agent.shell.processes() if "stack" in own.cmdline() and own.children()]
    services = supervisor.children()
    services[-1].kill()
    wait_until(lambda: not any(own.is_running() for own in services))
    assert (agent.call("sheet", scene=SHORT, frames=2)[1] == before).all()


def test_it_poses_the_mannequin(agent):
    [example] = examples(agent.call("learn", topic="studio")[0])
    text, picture = agent.call("pose", scene=example, size="200x160", output="pose.png")
    assert "warning" not in text
    with Image.open(agent.folder / "pose.png") as kept:
        assert (np.array(kept) == picture).all()
    text, _ = agent.call("pose", scene={"ik": {"handL": {"target": [0.4, 1.7, 0.2]}}}, size="64x64", view="left")
    [joints] = json.loads(text)["joints_in_metres"].values()
    assert joints["wristL"] == [0.4, 1.7, 0.2]
    assert 'did you mean "elbowL"' in agent.refusal("pose", scene="elbwL: {bend: 90}")


def test_files_outside_the_folder_are_neither_read_nor_written(agent):
    outside = agent.folder.parent
    (outside / "other.yaml").write_text(SHORT)
    (agent.folder / "link").symlink_to(outside)
    (agent.folder / "talk.srt").symlink_to(outside / "talk.srt")
    agent.shell.write("ann.json", '{"figure": "../other.stk"}')
    before = set(outside.iterdir())
    for tool, arguments in [
        ("check", {"scene": "../other.yaml"}),
        ("check", {"scene": "link/other.yaml"}),
        ("check", {"scene": "actors: {ann: ../other.yaml}"}),
        ("check", {"scene": "actors: {ann: ann.json}"}),
        ("check", {"scene": SHORT, "save_as": "../new.yaml"}),
        ("sheet", {"scene": {"actors": {"ann": {"figure": "..\\other.stk"}}}}),
        ("render", {"scene": SHORT, "output": str(outside / "new.mp4")}),
        ("render", {"scene": SHORT, "output": "talk.mp4"}),
        ("pose", {"scene": "t-pose", "size": "32x32", "output": "link/new.png"}),
        ("export", {"scene": SHORT, "format": "coco", "output": "link/new"}),
        ("live", {"commands": [{"op": "spawn", "args": {"name": "x", "figure": "../other.stk"}}]}),
        ("live", {"seconds": 1, "record": "../new.mp4"}),
    ]:
        assert "is outside the folder" in agent.refusal(tool, **arguments)
    assert set(outside.iterdir()) == before


def test_its_own_live_stage_moves_only_when_asked(agent):
    walk = "act", {"actor": "ann", "do": [{"walk_to": 1}]}
    report, picture = agent.live(("load", {"scene": "size: 160x90\nactors: {ann: {at: -1}}"}), walk, seconds=0.5)
    assert picture.shape == (90, 160, 3)
    assert (report["actors"]["ann"]["doing"], report["actors"]["ann"]["actions_left"]) == ("walking", 1)
    assert agent.live(picture=False)[0]["actors"] == report["actors"]
    [report] = agent.live(until_idle=True, picture=False, record="take.mp4")
    assert report["actors"]["ann"]["at"] == pytest.approx([1, 0], abs=0.03)
    assert "arrived" in [event["event"] for event in report["events"]]
    assert len(read_video(agent.folder / "take.mp4")[3]) > 30
    commands = [{"op": "spawn", "args": {"name": "bob"}}, {"op": "act", "args": {"actor": "bbo", "do": "wave"}}]
    assert re.search(r'commands\[1\].*did you mean "bob".*The 1 before it', agent.refusal("live", commands=commands))


@pytest.mark.rotating
def test_it_drives_the_users_stage_and_a_signal_ends_it_well(tmp_path):
    with stickstage.launch(timeout=PATIENCE_S) as stage, serving(tmp_path, "--stage", stage.address) as agent:
        agent.live(("spawn", {"name": "ann", "at": 2}), seconds=0.1, picture=False)
        assert (stage.status().mode, stage.actor("ann").state()["root"][0]) == ("play", pytest.approx(2))
        limit_files(stage, 0)
        assert "the disk is full" in agent.refusal("live", commands=[{"op": "spawn", "args": {"name": "bob"}}])
        assert "the disk is full" in agent.live(seconds=0.1, picture=False)[0]["cannot_save"]
        [server] = agent.shell.processes()
        agent.call("learn", topic="actions")
        server.send_signal(signal.SIGTERM)
        wait_until(lambda: agent.shell.leftovers() == [])
        assert stage.status().actors == ["ann"]


def test_a_model_is_told_when_the_film_is_not_as_written(agent):
    lost = SHORT + "terrain: [{ground: [[-1, 0], [0.1, 0]]}]\n"
    for text in (agent.call("check", scene=lost)[0], agent.call("render", scene=lost, output="lost.mp4")[0]):
        assert "NOT as written" in text
        assert "\nfault: scene:5: actors.ann.do[0]: ann's walk_to failed" in text
    assert (agent.folder / "lost.mp4").exists()
