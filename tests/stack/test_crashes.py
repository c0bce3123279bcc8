"""A live stage whose processes are killed, and the journal that brings it back."""

import asyncio
import io
import json
import lzma
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from journals import STORED, lay_out, stored_version_2
from live import Wire, free_ports, kill, service, up
from shell import PATIENCE_S, Shell, read_video, wait_until

import stickstage
from stickstage.clients.python.live.connection import IN_FLIGHT

SERVICES = ("facade", "action_runner", "locomotion", "ragdoll", "rig", "renderer", "mannequin", "studio", "voice")
SCENE = {
    "size": [96, 64],
    "actors": {
        "ann": {"at": 0, "do": [{"walk_to": 3}, {"speak": "Here"}]},
        "bob": {"at": -3, "do": [{"ragdoll": {"push": [-3, 3]}}, {"walk_to": -2}]},
    },
}


@pytest.fixture
def shell(tmp_path):
    with Shell(tmp_path) as shell:
        yield shell


def replayed(data):
    trace = io.BytesIO()
    stickstage.replay(data, trace)
    lines = [json.loads(line) for line in trace.getvalue().splitlines()[1:]]
    return [{"skeletons": lines[0].get("skeletons", {})} | line for line in lines]  # as `frame` gives each


def test_any_process_can_be_killed_while_actors_walk_and_fall_and_the_journal_replays_it_all(shell):
    with up(shell, "--clock=manual", "--data=data") as stage:
        events = stage.events()
        stage.load(SCENE)
        stage.play()
        seen = [stage.frame()]
        for name in SERVICES * 2:
            kill(stage, name)
            assert stage.frame() == seen[-1]
            for _ in range(12):
                stage.step()
                seen.append(stage.frame())
        stage.step(600)
        seen.append(stage.frame())
        assert [seen[-1]["actors"][name]["root"][0] for name in ("ann", "bob")] == pytest.approx([3, -2], abs=0.02)
        assert stage.screenshot().startswith(b"\x89PNG")

        stage.spawn("last")
        heard = []
        while (event := next(events))["event"] != "spawned":
            heard.append(event)
        assert [event["seq"] - heard[0]["seq"] for event in heard] == list(range(len(heard)))
        endings = [(event["actor"], event["action"]) for event in heard if event["event"] == "action_done"]
        assert sorted(endings) == [("ann", "speak"), ("ann", "walk_to"), ("bob", "ragdoll"), ("bob", "walk_to")]

    again = replayed(shell.folder / "data")
    assert [again[line["tick"]] for line in seen] == seen
    shell.run("replay", "data", "-o", "again.mp4", "--fps", 10)
    assert len(read_video(shell.folder / "again.mp4")[3]) == pytest.approx(len(again) / 6, abs=1)


def test_no_command_is_lost_or_applied_twice_while_the_facade_and_the_runner_keep_dying(shell):
    with up(shell) as stage, ThreadPoolExecutor(1) as threads:
        ann = stage.spawn("ann")
        stage.play()
        killing = threads.submit(lambda: [kill(stage, name) for name in ("facade", "action_runner") * 2])
        sent = 0
        while not killing.done():
            sent += 1
            ann.wait(1000 + sent)
        killing.result()
        assert [entry.args["seconds"] - 1000 for entry in ann.queue()] == list(range(1, sent + 1))


def test_a_request_sent_again_gets_the_same_reply_even_from_a_new_facade(shell):
    with up(shell) as stage:
        ann = stage.spawn("ann")
        replies = []
        for _ in range(2):
            with Wire(stage.address) as wire:
                replies += [wire.ask("act", id="once", actor="ann", do=["jump"]) for _ in range(2)]
            kill(stage, "facade")
        assert replies == [replies[0]] * 4
        assert [entry.id for entry in ann.queue()] == replies[0]["result"]


def test_the_clock_holds_while_a_required_service_is_away_and_status_says_which(shell):
    with up(shell) as stage:
        stage.load(SCENE)
        stage.play()
        pid = service(stage, "locomotion").pid
        os.kill(pid, signal.SIGSTOP)
        wait_until(lambda: stage.status().waiting_for == ["locomotion"])
        tick = stage.status().tick
        said = shell.start("status", "--stage", stage.address)
        assert "the clock holds, waiting for locomotion" in said.communicate()[0]
        assert (said.returncode, stage.status().tick) == (1, tick)
        os.kill(pid, signal.SIGKILL)
        wait_until(lambda: stage.status().tick > tick)


def test_a_late_clock_gives_every_waiting_client_a_turn_before_it_ticks_again(shell):
    shell.at_startup("from stickstage.services.facade import live; live.CLIENTS_SHARE_S, live.LONGEST_ROUND_S = 0, 999")
    with up(shell) as stage, ExitStack() as opened:
        stage.load(SCENE)
        stage.play()
        arrivals, wires = stage.events("spawned"), [opened.enter_context(Wire(stage.address)) for _ in range(8)]
        stage.actor("ann").walk_to(900, when="now")
        os.kill(pid := service(stage, "locomotion").pid, signal.SIGSTOP)
        wait_until(lambda: stage.status().waiting_for == ["locomotion"])
        for number, wire in enumerate(wires):
            wire.post("spawn", name=f"a{number}")
            wire.ask("status")  # answered out of turn, so the stage has the spawn
        os.kill(pid, signal.SIGCONT)
        assert len({next(arrivals)["tick"] for _ in wires}) == 1


def test_a_reply_does_not_wait_for_a_later_request_of_its_round_that_is_held_up(shell):
    shell.at_startup("from stickstage.services.facade import live; live.LONGEST_ROUND_S = 999")
    with up(shell, "--clock=manual") as stage, ExitStack() as opened:
        stage.load(SCENE)
        pauses = stage.events("paused")
        stepping, early, late = (opened.enter_context(Wire(stage.address)) for _ in range(3))
        rig, runner = (service(stage, name).pid for name in ("rig", "action_runner"))
        os.kill(rig, signal.SIGSTOP)
        stepping.post("set_mode", mode="play")
        wait_until(lambda: stage.status().waiting_for == ["rig"])
        early.post("pause", id="early")
        early.ask("status")
        late.post("act", id="late", actor="ann", do=["wave"])
        late.ask("status")
        os.kill(runner, signal.SIGSTOP)
        os.kill(rig, signal.SIGCONT)
        assert early.reply()["id"] == "early"
        assert next(pauses)["event"] == "paused"
        assert next(stage.frames()).mode == "play"
        assert not late.socket.poll(0)
        os.kill(runner, signal.SIGCONT)
        assert late.reply()["ok"]


def test_status_is_answered_behind_any_number_of_requests_that_are_held_up(shell):
    async def crowd_in(address, runner):
        async with stickstage.connect_async(address, timeout=PATIENCE_S) as stage:
            os.kill(runner, signal.SIGSTOP)
            waits = [stage.request("act", {"actor": "ann", "do": {"wait": 1}}) for _ in range(IN_FLIGHT + 5)]
            waiting = asyncio.gather(*waits)
            while not (await stage.status()).waiting_for:
                await asyncio.sleep(0.05)
            os.kill(runner, signal.SIGCONT)
            return await waiting

    with up(shell) as stage:
        stage.spawn("ann")
        assert len(asyncio.run(crowd_in(stage.address, service(stage, "action_runner").pid))) == IN_FLIGHT + 5


def test_a_stage_that_is_slow_to_open_again_is_not_taken_for_empty(shell):
    shell.at_startup("from stickstage.services.facade import live; live.OVERDUE_S = 0")
    with up(shell) as stage, ThreadPoolExecutor(1) as threads:
        stage.spawn("ann")
        os.kill(rig := service(stage, "rig").pid, signal.SIGSTOP)
        kill(stage, "facade")
        finding = threads.submit(stage.actor, "ann")
        wait_until(lambda: stage.status().waiting_for == ["rig"])
        os.kill(rig, signal.SIGCONT)
        assert finding.result().name == "ann"


@pytest.mark.rotating
def test_a_stage_that_has_come_back_still_rewinds_to_where_play_began(shell):
    with up(shell, "--clock=manual") as stage:
        stage.load(SCENE)
        opening = stage.frame()["actors"]
        stage.play()
        for _ in range(2):
            stage.step(125)
            kill(stage, "facade")
        assert stage.frame()["actors"] != opening
        stage.edit()
        assert stage.frame()["actors"] == opening


@pytest.mark.parametrize("version", [1, 2])
def test_a_journal_of_an_older_version_replays_plays_on_and_rewinds(shell, version):
    """Ann is walking from -1 to 4. There is a checkpoint at tick 119, and Bob was spawned after it."""
    stored = {
        1: {"journal.sqlite": lzma.decompress((STORED / "journal-1.sqlite.xz").read_bytes())},
        2: stored_version_2(),
    }
    data = lay_out(stored[version], shell.folder / "data")
    last = replayed(data)[-1]
    assert (last["tick"], list(last["actors"])) == (139, ["ann", "bob"])
    with up(shell, "--data=data", "--clock=manual") as stage:
        for name, actor in last["actors"].items():
            assert stage.actor(name).state()["root"] == pytest.approx(actor["root"], abs=0.3)  # Ann set off afresh
        stage.step(300)
        kill(stage, "facade")
        assert stage.actor("ann").state()["root"] == pytest.approx([4, 0], abs=0.02)
        stage.edit()
        assert stage.actor("ann").state()["root"] == pytest.approx([-1, 0])


def test_a_data_folder_keeps_the_stage_and_a_client_reconnects_by_itself(shell):
    port = free_ports()
    with up(shell, "--data=data", "--clock=manual", port=port) as stage:
        patient = stickstage.connect(stage.address, timeout=120)
        stage.load(SCENE)
        stage.play()
        turn = patient.actor("ann").face("left")
        stage.step(50)
        before = stage.frame()
    with patient, up(shell, "--data=data", "--clock=manual", port=port):
        assert patient.frame() == before
        patient.step(400)
        turn.wait()


def test_a_second_stage_may_share_neither_port_nor_folder(shell):
    with up(shell, "--data=data") as stage:
        for options, complaint in (
            (["--port", stage.address.rpartition(":")[2]], "Address already in use"),
            (["--port", free_ports(), "--data=data"], "another stage is using data"),
        ):
            second = shell.start("up", "--web-port=0", *options)
            assert complaint in second.communicate()[1]
            assert second.returncode == 1


@pytest.mark.parametrize(
    ("content", "complaint"), [(None, "there is no journal here"), ("text " * 99, "not a journal")]
)
def test_what_is_no_journal_is_not_replayed(shell, content, complaint):
    if content:
        shell.write("data", content)
    assert complaint in shell.run("replay", "data", "-o", "out.mp4", status=2).stderr


def test_a_studio_op_that_takes_long_holds_up_no_tick_of_a_figure_in_three_dimensions(shell):
    with up(shell, "--clock=manual") as stage, Wire(stage.address) as artist:
        ann = stage.spawn("ann", figure="mannequin/female-average")
        stage.play()
        os.kill(studio := service(stage, "studio").pid, signal.SIGSTOP)
        artist.post("studio_presets")
        ann.wave()
        stage.step(3)
        assert service(stage, "mannequin").alive
        assert not artist.socket.poll(0)
        os.kill(studio, signal.SIGCONT)
        assert artist.reply()["result"]["bodies"]
