"""`stickstage clip`: the commands for clips and captures."""

from pathlib import Path
from typing import Annotated

import typer

from stickstage.clients.cli.commands.films import output_or_default

app = typer.Typer(help="Clips: keyframed motion that any figure can play.", no_args_is_help=True)


@app.callback()
def _group() -> None:
    """Keeps each command's name on the command line, however few they are."""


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
