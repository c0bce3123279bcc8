"""The docs' commands and samples, run as they are written, beside copies of the examples that are cut short."""

import json
import re
import shutil
import sys
from pathlib import Path

import playwright
import pytest
import trotter
import walker
from glb import packed
from live import free_ports, up
from own_creatures import OWN_FIGURES
from ruamel.yaml import YAML
from shell import PATIENCE_S, SHORT, STICKSTAGE, Shell

from stickstage.formats.document.tree import parse_document
from stickstage.formats.figure.stk import read_stk
from stickstage.formats.studio.reading import read_studio
from stickstage.library import catalog

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]

# These install, run until stopped, or need other machines. Each has a test of its own.
TESTED_ELSEWHERE = re.compile(r".*(scripts/|docker compose|dask |--scheduler|pip install|stickstage (up|watch)).*")
NEEDS_A_STAGE = re.compile(r"\.connect\(|stickstage (send|status|replay)")
NODE = Path(playwright.__file__).parent / "driver" / "node"
PAGES_AT = "localhost:7480"
SECRET = "a secret that only these tests use"
CUT_SHORT = {"size": [96, 54], "duration": 0.2}


def samples(*languages):
    fences = {page.stem: re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.S | re.M) for page in PAGES}
    return {
        f"{page}-{number}": (language, text)
        for page, found in fences.items()
        for number, (language, text) in enumerate(found)
        if language in languages
    }


PROGRAMS = samples("sh", "python", "js")
WEB = [name for name, (_, text) in PROGRAMS.items() if PAGES_AT in text]
LIVE = [name for name, (_, text) in PROGRAMS.items() if NEEDS_A_STAGE.search(text)]
ALONE = [name for name in PROGRAMS if name not in LIVE and "stickstage" in TESTED_ELSEWHERE.sub("", PROGRAMS[name][1])]
# Not a row of a batch, a service for compose, or a picture of what the product writes.
FILES = {name: text for name, (_, text) in samples("yaml").items() if not re.search(r"\$color|^services:", text, re.M)}


def cases(names):
    """Batches, kits and the guide for models have quick tests elsewhere."""
    slow = ("batches", "kits", "for-models")
    return [pytest.param(name, marks=[pytest.mark.long] if name.startswith(slow) else []) for name in names]


def unspoken(node):
    """Without the lines and the later scenes, since it would be a fault to cut those off."""
    if isinstance(node, list):
        return list(map(unspoken, node))
    if not isinstance(node, dict):
        return node
    if node.keys() & {"speak", "think"}:
        return {"wait": 0}
    return {key: unspoken(value[:1] if key == "scenes" else value) for key, value in node.items()}


def add_captures(folder, text):
    """Those that the sample names."""
    if "dance.bvh" in text:
        (folder / "dance.bvh").write_bytes(walker.bvh(walker.perform()))
    if "trot.bvh" in text:
        (folder / "trot.bvh").write_text(trotter.trot())
    if "moves.glb" in text:
        document, buffer = walker.gltf({"Roll": walker.tumble(walker.X, 1, leap=1.0)}, buffer="moves.bin")
        tree = json.loads(document) | {"buffers": [{"byteLength": len(buffer)}]}
        (folder / "moves.glb").write_bytes(packed(tree, buffer))


def furnish(shell):
    shutil.copytree(ROOT / "examples", shell.folder / "examples")
    (shell.folder / "library/figures").mkdir(parents=True)
    shell.write("scene.yaml", SHORT.replace("duration: 0.5", "duration: 2.6"))
    for scene in (shell.folder / "examples").rglob("*.yaml"):
        if isinstance(tree := YAML().load(scene), dict) and "actors" in tree:
            YAML().dump(unspoken(tree) | CUT_SHORT, scene)
    shell.env["PATH"] = f"{Path(STICKSTAGE).parent}:{shell.env['PATH']}"


def follow(shell, name, port=None, web_port=None):
    language, text = PROGRAMS[name]
    text = text.replace(PAGES_AT, f"localhost:{web_port}")
    if language == "js":
        program = (NODE, shell.write("sample.mjs", text))
    elif language == "python":
        program = (sys.executable, shell.write("sample.py", text.replace(":7400", f":{port}")))
    else:
        program = ("bash", "-e", shell.write("sample.sh", TESTED_ELSEWHERE.sub("", text)))
    stage = {"STICKSTAGE_URL": f"tcp://127.0.0.1:{port}", "STICKSTAGE_SECRET": SECRET} if port else {}
    process = shell.start(program=program, env=stage)
    printed, said = process.communicate(timeout=PATIENCE_S)
    assert (re.sub(r"^(\[\d+/\d+]|progress:) .*\n", "", said, flags=re.M), process.returncode) == ("", 0)
    return printed


@pytest.mark.rotating
@pytest.mark.parametrize("name", cases(ALONE))
def test_a_sample_runs_without_a_complaint(tmp_path, name):
    with Shell(tmp_path) as shell:
        furnish(shell)
        add_captures(shell.folder, PROGRAMS[name][1])
        follow(shell, name)


@pytest.mark.rotating
@pytest.mark.parametrize("name", LIVE)
def test_a_sample_drives_a_live_stage(tmp_path, name):
    with Shell(tmp_path) as shell:
        furnish(shell)
        with up(shell, "--data", "DATA", secret=SECRET, port=(port := free_ports())) as stage:
            if "replay" in PROGRAMS[name][1]:
                stage.spawn("ann")
                stage.play()
                stage.actor("ann").wait(0.1).wait()
            follow(shell, name, port)


@pytest.mark.rotating
def test_the_gateways_samples_drive_a_live_stage(tmp_path):
    if not shutil.which("curl"):
        pytest.skip("curl is not installed")
    with Shell(tmp_path) as shell, up(shell, "--web-port", port := free_ports()) as stage:
        replies = "".join(follow(shell, name, web_port=port) for name in WEB)
        assert [json.loads(reply)["ok"] for reply in replies.splitlines()] == [True] * 3
        assert (shell.folder / "now.png").read_bytes().startswith(b"\x89PNG")
        assert stage.frame()["actors"]["bob"]["root"][0] == pytest.approx(1, abs=0.1)


@pytest.mark.rotating
@pytest.mark.parametrize("name", cases(FILES))
def test_a_scene_or_a_part_of_one_plays_without_a_warning(play, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "art")
    add_captures(tmp_path, FILES[name])
    tree, cast = parse_document(FILES[name].encode(), name).tree, {"actors": {"ann": {}, "bob": {}}}
    if isinstance(tree, list):
        tree = cast | {"script": [{"ann": tree}]}
    elif "action" in tree:
        Path("blow.yaml").write_text(FILES[name])
        tree = {
            "actors": {"ann": {"do": {tree["action"]: {"target": "bob", "style": "blow.yaml"}}}, "bob": {"at": 1.5}}
        }
    elif "keys" in tree:
        Path("clip.yaml").write_text(FILES[name])
        Path("lamp.stk").write_text(OWN_FIGURES["lamp"].replace("joint_1", "elbow"))
        figure = "dog" if "chains" in tree["keys"][0] else "lamp.stk" if "joints" in tree["keys"][0] else "stick"
        tree = {"actors": {"ann": {"figure": figure, "do": {"play": "clip.yaml"}}}}
    elif tree.get("like") in catalog.names("themes"):
        Path("theme.yaml").write_text(FILES[name])
        tree = cast | {"theme": "theme.yaml"}
    elif "like" in tree:
        Path("style.yaml").write_text(FILES[name])
        tree = cast | {"script": [{"ann": {"walk_to": {"target": -2, "style": "style.yaml"}}}]}
    take = play(cast | tree)
    assert (take.warnings, take.faults) == ([], [])


def test_the_figure_and_the_studio_scene_are_read_without_a_warning():
    texts = [text for _, text in samples("json").values() if "…" not in text]
    [figure], [studio] = ([text for text in texts if key in text] for key in ('"proportions"', '"figures"'))
    assert (read_stk(figure.encode(), "sample")[1], list(read_studio(json.loads(studio)).warnings)) == ([], [])
