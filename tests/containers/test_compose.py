"""The stack in real containers. They take minutes, so they run only when asked for: scripts/test-containers."""

import io
import textwrap

import pytest
from containers import NEEDS_DOCKER, Stack, compose_commands, inspect, run
from gateway import ask
from live import service
from PIL import Image
from shell import PATIENCE_S, wait_until
from voices import write_voice

import stickstage
from stickstage.protocol.transport.access import Keys

SERVICES = (
    "facade",
    "action_runner",
    "locomotion",
    "ragdoll",
    "rig",
    "mannequin",
    "studio",
    "voice",
    "renderer",
    "gateway",
)
NETWORKS = {"facade": {"bus", "clients"}, "gateway": {"clients"}, "voice": {"bus", "downloads"}}
SECRET = "a secret that only these tests use"
COMPOSES = compose_commands()

pytestmark = [NEEDS_DOCKER, pytest.mark.timeout(1200)]  # building the image compiles every kernel


@pytest.fixture(scope="module", params=COMPOSES)
def stack(request, tmp_path_factory):
    (voices := tmp_path_factory.mktemp("voices")).chmod(0o755)
    write_voice(voices, "mine", ["ann", "bob"])
    with Stack(request.param, STICKSTAGE_SECRET=SECRET, STICKSTAGE_VOICES=str(voices)) as stack:
        stack.compose("build")
        # The facade comes last, to services that have been waiting for it.
        stack.compose("up", "--detach", *SERVICES[1:])
        stack.compose("up", "--detach")
        stack.wait_until_healthy(*SERVICES)
        yield stack


@pytest.fixture
def stage(stack):
    with stickstage.connect(f"127.0.0.1:{stack.port}", secret=SECRET, timeout=PATIENCE_S) as stage:
        stage.load({"actors": {"ann": {"at": 0}, "bob": {"at": -3}}})
        stage.play()
        yield stage


def test_no_container_is_root_and_only_the_facade_and_the_gateway_face_out_and_only_to_loopback(stack):
    assert inspect(f"{stack.project}_bus")["Internal"]
    for name in SERVICES:
        container = inspect(stack.container(name))
        assert run("docker", "exec", container["Id"], "id", "-u") != b"0\n"
        assert container["HostConfig"]["RestartPolicy"]["Name"] == "unless-stopped"
        hosts = {bound["HostIp"] for port in container["NetworkSettings"]["Ports"].values() for bound in port or ()}
        networks = {network.rpartition("_")[2] for network in container["NetworkSettings"]["Networks"]}
        assert hosts == ({"127.0.0.1"} if name in ("facade", "gateway") else set())
        assert networks == NETWORKS.get(name, {"bus"})


def test_the_gateway_serves_the_pages_and_drives_the_stage_for_whoever_has_the_token(stack, stage):
    token = run("docker", "exec", stack.container("gateway"), "stickstage", "token").decode().strip()
    assert token == Keys.of(SECRET).web_token
    assert b"<title>" in ask(stack.web_port, "/").body
    assert ask(stack.web_port, "/api/status", {}).status == 401
    assert ask(stack.web_port, "/", headers={"Host": "elsewhere.example"}).status == 403
    headers = {"Authorization": f"Bearer {token}"}
    assert ask(stack.web_port, "/api/spawn", {"name": "cy"}, headers=headers).json["ok"]
    assert "cy" in stage.status().actors
    # This is drawn in the gateway's own container.
    assert ask(stack.web_port, "/api/figure_walk", {"figure": {}}, headers=headers).json["result"]["frames"]


def test_a_client_container_drives_it_and_fetches_a_screenshot_but_cannot_reach_the_bus(stack, stage):
    source = """
        import socket, sys, stickstage
        assert socket.socket().connect_ex(("facade", 7410)) != 0
        with stickstage.connect(timeout=120) as stage:
            stage.spawn("cy", at=2, color="#ff0000").walk_to(3).wait()
            assert "cy" in next(stage.frames()).actors
            sys.stdout.buffer.write(stage.screenshot(size=(320, 180)))
    """
    with Image.open(io.BytesIO(stack.client(textwrap.dedent(source)))) as picture:
        assert (255, 0, 0) in [color for _, color in picture.convert("RGB").getcolors(320 * 180)]
    assert stage.actor("cy").state()["root"] == pytest.approx([3, 0], abs=0.02)


@pytest.mark.parametrize("name", ["ragdoll", "facade"])
def test_queues_go_on_after_a_container_is_restarted(stack, stage, name):
    walk, fall = stage.actor("ann").walk_to(4), stage.actor("bob").ragdoll(push=(-3, 3))
    wait_until(lambda: stage.actor("bob").state()["state"] == "ragdoll")
    run("docker", "restart", "--time=0", stack.container(name))
    walk.wait(PATIENCE_S)
    fall.wait(PATIENCE_S)
    assert stage.actor("ann").state()["root"] == pytest.approx([4, 0], abs=0.02)


def test_the_clock_holds_while_a_container_is_cut_off_and_then_goes_on(stack, stage):
    walk, link = stage.actor("ann").walk_to(4), (f"{stack.project}_bus", stack.container("locomotion"))
    run("docker", "network", "disconnect", *link)
    wait_until(lambda: service(stage, "locomotion").problem == "it is not running")
    held = stage.status()
    assert (held.waiting_for, walk.done) == (["locomotion"], False)
    assert stage.status().tick == held.tick
    run("docker", "network", "connect", *link)
    walk.wait(PATIENCE_S)


def test_the_volume_keeps_the_stage_when_the_containers_are_replaced(stack, stage):
    stage.spawn("kept", at=5)
    stack.compose("down")
    stack.compose("up", "--detach")
    assert [actor.name for actor in stage.actors()] == ["ann", "bob", "kept"]


@pytest.mark.parametrize("name", ["facade", "gateway"])
def test_published_beyond_loopback_without_a_secret_it_refuses_to_start(stack, name):
    # `run` publishes no ports, so nothing is really opened.
    with (
        Stack(stack.kind, STICKSTAGE_HOST="0.0.0.0") as exposed,
        pytest.raises(AssertionError, match="without a secret"),
    ):
        exposed.compose("run", "--rm", "-T", name)


def test_a_voice_in_the_users_folder_speaks(stage):
    with pytest.raises(stickstage.InputError, match="unknown speaker"):
        stage.spawn("cy", voice="mine/cy")
    stage.spawn("cy", voice="mine/bob").speak("Hi.").wait()
