"""`check`, `list` and `schema`."""

import sys
from typing import Annotated

import typer

from stickstage.clients.cli.commands.films import Lenient, Scene
from stickstage.clients.cli.progress import showing_progress
from stickstage.protocol.errors import EXIT_BAD_INPUT, EXIT_FAULTS, InputError, unknown

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def check(scene: Scene, as_json: AsJson = False, lenient: Lenient = False) -> None:
    """Report every error in a scene, and then what a dry run finds. Needs no OpenGL."""
    import msgspec

    from stickstage.clients.python import checking

    with showing_progress(scene.name, bar=False) as progress:
        checked = checking.check(scene, lenient=lenient, progress=progress)
    if as_json:
        print_json(msgspec.to_builtins(checked))
    else:
        for finding in checked.findings:
            print(f"{finding.severity}: {finding.text}")
        if not checked.count("error"):
            faults, warnings = (_counted(checked.count(kind), kind) for kind in ("fault", "warning"))
            found = warnings if checked.ok else f"{faults} and {warnings}"
            print(f"{scene}: plays for {checked.seconds:.1f} s, with {found}")
    if not checked.ok:
        raise typer.Exit(EXIT_BAD_INPUT if checked.count("error") else EXIT_FAULTS)


def _counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'s' * (count != 1)}"


def list_(
    kind: Annotated[
        str,
        typer.Argument(
            help="actions, gestures, styles, blows, props, sets, themes, figures, moods, poses, sounds, events or ops."
        ),
    ],
    as_json: AsJson = False,
) -> None:
    """List what a scene may name, with a line on each."""
    from stickstage.clients.python import vocabulary
    from stickstage.clients.python.stack.warm import WarmStack

    if not (found := [own for own in vocabulary.KINDS if kind.strip().lower() in (own, own[:-1])]):
        raise InputError(unknown("kind", kind, vocabulary.KINDS))
    with WarmStack(expect=()) as stack:
        entries = vocabulary.listing(found[0], stack.ask)
    if as_json:
        return print_json(entries)
    width = max(map(len, entries))
    return print("\n".join(f"{name:{width}}  {about}" for name, about in entries.items()), flush=True)


def schema() -> None:
    """Print the JSON Schema of a scene file."""
    from stickstage.clients.python import vocabulary
    from stickstage.clients.python.stack.warm import WarmStack

    with WarmStack(expect=()) as stack:
        print_json(vocabulary.schema(stack.ask))


def print_json(tree: object) -> None:
    from stickstage.formats.document.json_layout import laid_out

    sys.stdout.buffer.write(laid_out(tree).encode())
    sys.stdout.buffer.flush()
