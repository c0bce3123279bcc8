"""`stickstage studio`: solve, render, export, fit and presets."""

import json
from pathlib import Path
from typing import Annotated

import typer

import stickstage
from stickstage.clients.cli.commands.authoring import print_json
from stickstage.clients.cli.commands.films import Size, naming_options, output_or_default
from stickstage.clients.cli.progress import showing_progress
from stickstage.protocol.errors import InputError

app = typer.Typer(help="Pose a 3D mannequin: solve, draw and export a studio scene.", no_args_is_help=True)

File = Annotated[
    str, typer.Argument(help="A studio scene, a pose, a motion capture, or the name of a preset.", show_default=False)
]
Lod = Annotated[str | None, typer.Option(metavar="LEVEL", help="skeleton, simplified or primitives.")]
Only = Annotated[
    str | None, typer.Option(metavar="GROUP", help="whole, arms, hands, one-arm, legs, feet, torso or head.")
]
Colors = Annotated[str | None, typer.Option(metavar="NAME", help="ivory, or tints for a colour to each region.")]
At = Annotated[float | None, typer.Option(metavar="SECONDS", help="The moment of a sequence.")]
Centimetres = Annotated[float | None, typer.Option(metavar="CM", help="In centimetres.")]


@app.command()
def solve(file: File, at: At = None) -> None:
    """Print each figure's angles, joints and statistics, and the contacts left open, as JSON. Needs no OpenGL."""
    with naming_options(), stickstage.Studio(file) as studio:
        print_json(studio.solve(at=at))


@app.command()
def render(
    file: File,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="A .png; for a sequence also an .mp4 or f%04d.png.", show_default="FILE.png"
        ),
    ] = None,
    lod: Lod = None,
    view: Annotated[
        str | None, typer.Option(metavar="NAME", help="front, three-quarter, left, back, right or top.")
    ] = None,
    only: Only = None,
    render_pass: Annotated[
        str, typer.Option("--pass", metavar="NAME", help="color, depth, normal or openpose.")
    ] = "color",
    aid: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B", help="Any of xray, contours, joints, proxies, grid, ruler, heads."),
    ] = None,
    colors: Colors = None,
    orthographic: Annotated[bool, typer.Option("--orthographic", "--ortho", help="No perspective.")] = False,
    frame_all: Annotated[bool, typer.Option("--frame-all", help="Move the scene's camera to take in all.")] = False,
    size: Size = None,
    at: At = None,
) -> None:
    """Draw a scene, or a sequence frame by frame."""
    output = output_or_default(output, f"{Path(file).stem}.png")
    with naming_options(), stickstage.Studio(file) as studio, showing_progress(output.name) as progress:
        studio.render(
            output,
            render_pass=render_pass,
            at=at,
            progress=progress,
            lod=lod,
            view=view,
            only=only,
            colors=colors,
            aids=",".join(aid or ()),
            size=size,
            orthographic=orthographic,
            frame_all=frame_all,
        )


@app.command()
def export(
    file: File,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A .glb.", show_default="FILE.glb")] = None,
    lod: Lod = None,
    only: Only = None,
    colors: Colors = None,
    at: At = None,
) -> None:
    """Write the posed scene as a glTF binary, with a rig for each figure. Needs no OpenGL."""
    with naming_options(), stickstage.Studio(file) as studio:
        studio.export(output_or_default(output, f"{Path(file).stem}.glb"), lod=lod, only=only, colors=colors, at=at)


@app.command()
def fit(
    height: Centimetres = None,
    chest: Centimetres = None,
    waist: Centimetres = None,
    hips: Centimetres = None,
    sex: Annotated[float | None, typer.Option(help="From 0, female, to 1, male, if it is known.")] = None,
    age: Annotated[float | None, typer.Option(metavar="YEARS", help="From 2 to 90.")] = None,
    body: Annotated[str | None, typer.Option(metavar="PRESET", help="A body preset to start from.")] = None,
) -> None:
    """Find the body parameters for a height and girths, and print them with the statistics that they give."""
    if height is None and chest is None and waist is None and hips is None:
        raise InputError("give at least one of --height, --chest, --waist and --hips")
    known = {key: value for key, value in (("preset", body), ("sex", sex), ("age", age)) if value is not None}
    with naming_options(), stickstage.Studio() as studio:
        print_json(studio.fit(height=height, chest=chest, waist=waist, hips=hips, params=known))


@app.command()
def presets(as_json: Annotated[bool, typer.Option("--json", help="Print them as JSON.")] = False) -> None:
    """List the names of the body, pose, hand and scene presets."""
    with naming_options(), stickstage.Studio() as studio:
        kinds = studio.presets()
    if as_json:
        print(json.dumps(kinds), flush=True)
    else:
        print("\n\n".join("\n  ".join([f"{kind}:", *names]) for kind, names in kinds.items()), flush=True)
