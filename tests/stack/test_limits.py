"""Each limit is refused by name, by processes that may use only so much memory and processor time."""

import json
import struct
import zlib

import pytest
from shell import Shell

CAPS = """
    import resource
    resource.setrlimit(resource.RLIMIT_DATA, (1536 * 2**20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
"""
MIB = 2**20


def ann(**keys):
    return json.dumps({"actors": {"ann": keys}})


def png_header(side):
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0), b"IDAT" + zlib.compress(bytes(99)), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(f">I{len(own)}sI", len(own) - 4, own, zlib.crc32(own)) for own in chunks
    )


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{body}</svg>'.encode()


LAUGHS = "a0: &a0 [1]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12))
ENTITIES = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 9 if n else "ha"}">' for n in range(12))
USES = '<rect id="u0" width="1" height="1"/>' + "".join(
    f'<g id="u{n}">' + f'<use href="#u{n - 1}"/>' * 9 + "</g>" for n in range(1, 12)
)
LOOP = [{"when": {"signal": "go"}, "do": {"ann": {"signal": "go"}}}]
PICTURE = json.dumps({"duration": 0.1, "props": {"it": {"type": "it.dat"}}})
POINTS = {"parts": {"torso": {"shapes": [{"points": [[0, 0]] * 200_001}]}}}

# A scene, the bytes or the size of the file it.dat, and what the error says.
EXCESSES = {
    "a scene's size": (lambda: ann(label=" " * 16 * MIB), b"", "16 MiB"),
    "a figure's size": (lambda: ann(figure="it.dat"), 17 * MIB, "16 MiB"),
    "an asset's size": (lambda: ann(do={"play": "it.dat"}), 4096 * MIB, "256 MiB"),
    "nesting": (lambda: "script: " + "[" * 100_000, b"", "64"),
    "aliases": (lambda: LAUGHS, b"", "2,000,000"),
    "actors": (lambda: json.dumps({"actors": {f"a{n}": {} for n in range(20_001)}}), b"", "20,000"),
    "queued actions": (lambda: ann(do=["nod"] * 10_001), b"", "10,000"),
    "points": (lambda: ann(figure="it.dat"), json.dumps(POINTS).encode(), "200,000"),
    "a duration": (lambda: "duration: 14401\nactors: {ann: }", b"", "14400"),
    "a long wait": (lambda: ann(do={"wait": 14_401}), b"", "4 hours|14400"),
    "a frame's side": (lambda: "size: [4097, 9]\nactors: {ann: }", b"", "4096"),
    "a line": (lambda: ann(do={"speak": "a" * 2001}), b"", "2000"),
    "a coordinate": (lambda: ann(at=100_001), b"", "100000|100 km"),
    "a push": (lambda: ann(do={"ragdoll": {"push": [50, 50]}}), b"", "60 m/s"),
    "rule firings": (lambda: json.dumps({"actors": {"ann": {"do": {"signal": "go"}}}, "rules": LOOP}), b"", "100"),
    "a picture's pixels": (lambda: PICTURE, png_header(60_000), "limit"),
    "an SVG's entities": (
        lambda: PICTURE,
        f"<!DOCTYPE svg [{ENTITIES}]>".encode() + svg("<text>&e11;</text>"),
        "it.dat",
    ),
    "an SVG's copies": (lambda: PICTURE, svg(USES), "it.dat"),
    "an SVG's nesting": (lambda: PICTURE, svg("<g>" * 100_000 + "</g>" * 100_000), "it.dat"),
}


@pytest.mark.rotating
@pytest.mark.parametrize("name", EXCESSES)
def test_it_is_refused_by_name_under_caps(tmp_path, name):
    scene, data, limit = EXCESSES[name]
    with Shell(tmp_path) as shell:
        shell.at_startup(CAPS)
        (shell.folder / "a.yaml").write_text(scene())
        with (shell.folder / "it.dat").open("wb") as file:
            file.truncate(data) if isinstance(data, int) else file.write(data)
        complaint = shell.run("simulate", "a.yaml", "-o", "a.jsonl", status=2).stderr
    assert any(own.replace(",", "") in complaint.replace(",", "") for own in limit.split("|")), complaint
    assert len(complaint) < 400


def test_a_full_disk_is_one_line_and_leaves_the_older_film(tmp_path):
    """No file may grow past a size, which fails a write as a full disk does."""
    with Shell(tmp_path) as shell:
        shell.at_startup("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))")
        older = shell.write("a.mp4", "an older film")
        complaint = shell.run("render", "endless.yaml", "-o", "a.mp4", "--size", "480p", "--to", 20, status=1).stderr
    assert (complaint.count("\n"), older.read_text()) == (1, "an older film")
    assert "cannot write the recording" in complaint
