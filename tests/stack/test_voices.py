"""What a user sees of voices that cannot be had, and that nothing but fetching one uses the network."""

import re
import subprocess
import sys

import no_network
import pytest
from live import service, up
from shell import STICKSTAGE, Shell, wait_until
from voices import mock_hub, write_voice

import stickstage

SCENE = "{size: 64x36, fps: 2, actors: {ann: {voice: %s, do: [{speak: Hi}]}}}"
HUB_VOICE = "en_US-one-low"
EVERY_CLIENT = """
    import sys

    import anyio
    from mcp import Client, StdioServerParameters

    import stickstage

    async def ask_over_mcp():
        async with Client(StdioServerParameters(command=sys.argv[1], args=["mcp", "."])) as client:
            assert not (await client.call_tool("learn", {})).is_error

    stickstage.batch(["scene.yaml"], "films", workers=1)
    with stickstage.launch() as stage:
        stage.spawn("ann", voice=sys.argv[2])
    anyio.run(ask_over_mcp)
"""

needs_namespaces = pytest.mark.skipif(
    subprocess.run(" ".join([*no_network.UNSHARE, "true"]), shell=True, capture_output=True).returncode != 0,
    reason="needs Linux's unshare, and leave to make a network namespace",
)


@pytest.fixture
def hub():
    with mock_hub() as hub:
        yield hub


@pytest.fixture
def shell(tmp_path, hub):
    """A new user's, with a hub on loopback. It has few variables, since a build server's turn telemetry off anyway."""
    with Shell(tmp_path) as shell:
        shell.home = tmp_path / "home"
        shell.env = {name: shell.env[name] for name in ("PATH", "TMPDIR")} | {
            "LANG": "C.UTF-8",
            "HOME": str(shell.home),
            "HF_HUB_CACHE": str(tmp_path / "hub"),
            "HF_ENDPOINT": hub.url,
            "STICKSTAGE_VOICES": str(shell.folder),
        }
        shell.write("scene.yaml", SCENE % HUB_VOICE)
        yield shell


@needs_namespaces
def test_nothing_but_the_first_fetch_of_a_voice_goes_beyond_loopback(shell, hub):
    def attempts(*command, status=0):
        return int(shell.run(*command, program=no_network.PROGRAM, status=status).stdout)

    del shell.env["HF_ENDPOINT"]
    assert attempts(STICKSTAGE, "simulate", "scene.yaml", status=1) > 0
    shell.run("simulate", "scene.yaml", env={"HF_ENDPOINT": hub.url})
    assert {path.partition("/resolve/")[0] for path, _ in hub.requests} == {"/rhasspy/piper-voices"}

    assert attempts(sys.executable, shell.write("use.py", EVERY_CLIENT), STICKSTAGE, HUB_VOICE) == 0
    assert (shell.folder / "films" / "scene.mp4").exists()
    stored = [path for path in shell.home.rglob("*") if path.is_file()]
    assert [path for path in stored if not re.search(r"/(stickstage|mesa_shader_cache\w*)/", str(path))] == []


@pytest.mark.rotating
def test_a_live_stage_refuses_a_voice_that_it_cannot_have_and_goes_on_speaking(shell, hub):
    for name, settings in {"choir": {}, "bare": {}, "thai": {"phoneme_type": "thai"}}.items():
        write_voice(shell.folder, name, ["ann", "bob"], **settings)
    (shell.folder / "bare.onnx.json").unlink()
    hub.status = 503
    with up(shell) as stage:
        ann = stage.spawn("ann", voice="choir/ann")
        for voice, message in {"bare": "bare.onnx.json", "thai": "phonemiser", "choir/cy": "unknown speaker"}.items():
            with pytest.raises(stickstage.InputError, match=message):
                ann.update(voice=voice)
        with pytest.raises(stickstage.ServiceError, match=r"^the voice .* cannot be fetched"):
            stage.spawn("bob", voice=HUB_VOICE)
        hub.status = 200
        bob = stage.spawn("bob", voice=HUB_VOICE)
        stage.play()
        bob.speak("Hi.").wait()
        (shell.folder / "choir.onnx").write_text("damaged while in use")
        warnings = []
        stage.on("warning", warnings.append)
        ann.speak("Hi.").wait()
        wait_until(lambda: any("is silent" in str(warning) and "choir.onnx" in str(warning) for warning in warnings))
        assert service(stage, "voice").alive
