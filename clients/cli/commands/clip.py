"""`stickstage clip`: the commands for clips and captures."""

import re
from pathlib import Path
from typing import Annotated

import typer

from stickstage.clients.cli.commands.films import output_or_default
from stickstage.protocol.errors import InputError

app = typer.Typer(help="Clips: keyframed motion that any figure can play.", no_args_is_help=True)


@app.command()
def preview(
    clip: Annotated[
        str, typer.Argument(metavar="FILE", help="A clip, a capture, or a built-in gesture's name.", show_default=False)
    ],
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A .png.", show_default="NAME.png")] = None,
    figure: Annotated[str, typer.Option(help="Who plays it: a built-in's name, or a file.")] = "stick",
    yaw: Annotated[
        list[float] | None,
        typer.Option(help="Degrees, with 0 facing you. Repeat it for more views.", show_default="side, between, front"),
    ] = None,
    skins: Annotated[int, typer.Option(help="How many moments to draw.")] = 7,
    name: Annotated[str, typer.Option(help="Which of a glTF file's animations.", show_default=False)] = "",
) -> None:
    """Draw a clip with onion skins, and the paths of its hands and feet."""
    from stickstage.clients.python.clip_preview import preview_clip

    path = output_or_default(output, f"{Path(clip).stem}.png")
    preview_clip(clip, path, figure=figure, yaws=yaw or (), skins=skins, name=name)


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="A .bvh, .glb or .gltf.", show_default=False)],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .yaml or .json.", show_default="NAME.yaml")
    ] = None,
    name: Annotated[str, typer.Option(help="Which of a glTF file's animations.", show_default=False)] = "",
    start: Annotated[float, typer.Option("--from", help="Seconds into the motion at which the clip begins.")] = 0.0,
    end: Annotated[float | None, typer.Option("--to", help="And at which it ends.", show_default="its end")] = None,
    tolerance: Annotated[float, typer.Option(help="Degrees by which a limb may stray for want of a key.")] = 8.0,
    in_place: Annotated[bool, typer.Option("--in-place", help="Leave out the travel, as on a treadmill.")] = False,
    loop: Annotated[bool, typer.Option("--loop", help="End in the pose that it begins in.")] = False,
    joint: Annotated[
        list[str] | None,
        typer.Option(metavar="PART=NAME", help="A joint that is not found, as in left_knee=Bone7. It may be repeated."),
    ] = None,
) -> None:
    """Turn a motion capture or a glTF animation into a clip with few keys."""
    from stickstage.clients.python.clip_import import import_clip

    if unpaired := next((own for own in joint or () if "=" not in own), None):
        raise InputError(f'--joint takes a part and a name, as in left_knee=Bone7, and not "{unpaired}"')
    joints = {part: theirs for part, _, theirs in (own.partition("=") for own in joint or ())}
    stem = re.sub(r"[^\w-]+", "_", name).strip("_") or file.stem
    path = output_or_default(output, f"{stem}.yaml")
    import_clip(
        file, path, name=name, start=start, end=end, tolerance=tolerance, in_place=in_place, loop=loop, joints=joints
    )
