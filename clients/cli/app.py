"""The table of commands."""

from typing import Annotated

import typer

import stickstage
from stickstage.clients.cli.commands import (
    agents,
    authoring,
    batch,
    clip,
    doctor,
    exporting,
    figure,
    films,
    kit,
    remote,
    serving,
    studio,
)

app = typer.Typer(
    help="A headless stage for stick figures: a short scene in, a video or pose data out.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(films.render)
app.command()(films.sheet)
app.command()(films.simulate)
app.command()(exporting.export)
app.command()(batch.batch)
app.command()(authoring.check)
app.command("list")(authoring.list_)
app.command()(authoring.schema)
app.command()(films.replay)
app.command()(agents.mcp)
app.command()(serving.up)
app.command()(serving.service)
app.command()(serving.web)
app.command()(serving.secret)
app.command()(serving.token)
app.command()(remote.send)
app.command()(remote.watch)
app.command()(remote.status)
app.command()(doctor.doctor)
app.add_typer(clip.app, name="clip")
app.add_typer(figure.app, name="figure")
app.add_typer(kit.app, name="kit")
app.add_typer(studio.app, name="studio")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"stickstage {stickstage.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
    debug: Annotated[bool, typer.Option("--debug", help="Show tracebacks. It may stand anywhere.")] = False,
) -> None:
    """`main` has taken --debug out already. It is declared here for the help."""
