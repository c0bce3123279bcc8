"""`stickstage kit`."""

import json
import shutil
import subprocess

import numpy as np
import pytest
from glb import with_faces, with_manifest
from PIL import Image
from public_data import public_file
from shell import NO_OPENGL, Shell

from stickstage.formats.model.kit.storage import FOLDER_VARIABLE, read_folder, write_folder


@pytest.fixture
def shell(tmp_path):
    with Shell(tmp_path) as shell:
        shell.env[FOLDER_VARIABLE] = str(tmp_path / "kits")
        yield shell


@pytest.mark.long
def test_build_gives_the_same_bytes_as_another_process_did(shell, human):
    shell.run("kit", "build", "human", "-o", "out", env=NO_OPENGL)
    assert read_folder(shell.folder / "out") == human
    assert len(json.loads(human["manifest.json"])["heads"]) >= 6


@pytest.mark.skipif(not shutil.which("assimp"), reason="needs assimp-utils")
def test_assimp_reads_every_file(tmp_path, human):
    write_folder(human, tmp_path / "kit")
    for file in (tmp_path / "kit").glob("*.glb"):
        report = subprocess.run(["assimp", "info", file], capture_output=True, text=True, check=True).stdout
        assert ("AN_frame_death" in report) == file.stem.startswith(("body", "head"))


def test_a_failed_install_leaves_the_installed_kit_as_it_was(shell, tmp_path, human):
    good = with_manifest(with_faces(human, "03"), lambda own: own.update(race="Elf"))
    write_folder(good, shell.folder / "good")
    write_folder(with_manifest(good, lambda own: own.update(fallen_back=0)), shell.folder / "bad")
    assert "figure: elf" in shell.run("kit", "install", "good", env=NO_OPENGL).stdout
    assert shell.run("kit", "install", "bad", status=2).stderr.startswith("bad/manifest.json: fallen body centred: ")
    assert read_folder(tmp_path / "kits/elf") == good
    assert [path.name for path in (tmp_path / "kits").iterdir()] == ["elf"]
    shell.write("a.yaml", "duration: 0.1\nactors: {a: {figure: Elf/03}, b: {figure: elf}}")
    assert shell.run("simulate", "a.yaml").stderr.count("warning") == 1  # it has no face 01


@pytest.mark.rotating
def test_the_sheet_shows_the_kit(shell, human):
    write_folder(
        with_manifest(with_faces(human, "02"), lambda own: own.update(wear={}, heads={"02": {"neck_size": 0.11}})),
        shell.folder / "kit",
    )
    shell.run("kit", "sheet", "kit", "-o", "sheet.png")
    with Image.open(shell.folder / "sheet.png") as sheet:
        pixels = np.array(sheet).astype(int)
    assert (pixels[..., 0] - pixels[..., 2] > 40).any(axis=1).mean() > 0.5


@pytest.mark.rotating
@pytest.mark.parametrize(
    ("source", "manifest"), [("gltf/CesiumMan.glb", {"clips": {"AN_frame_walk": 0}}), ("gltf/kenney", {})]
)
def test_other_peoples_models_become_kits_with_only_a_manifest(shell, source, manifest):
    source = public_file(source)
    files = read_folder(source) if source.is_dir() else {source.name: source.read_bytes()}
    write_folder(files | {"manifest.json": json.dumps(manifest).encode()}, shell.folder / "guest")
    shell.run("kit", "install", "guest")
    scene = {"size": [200, 200], "background": "transparent", "camera": {"fixed": [-1.5, 1.5]}}
    shell.write("a.json", json.dumps(scene | {"actors": {"a": {"figure": "guest", "at": -0.5, "do": {"walk_to": 1}}}}))
    assert shell.run("render", "a.json", "-o", "a.png", "--at", 0.8).stderr == ""
    with Image.open(shell.folder / "a.png") as picture:
        rows = (np.array(picture)[..., 3] > 200).any(axis=1)
    assert rows.sum() * 3 / 200 == pytest.approx(1.8, abs=0.15)
