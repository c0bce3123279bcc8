"""`stickstage figure …`: making and checking a figure of your own."""

import json
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from stickstage.protocol.errors import InputError, StageWarning

if TYPE_CHECKING:
    from stickstage.formats.figure.creature.entries import CreatureFile
    from stickstage.kinematics.mounting.drawing import Drawing, Shape

MOUNTED_DECIMALS = 6

app = typer.Typer(help="Draw, import and check a figure of your own.", no_args_is_help=True)

FigureFile = Annotated[Path, typer.Argument(help="A .stk file, or an SVG with layers named after the bones.")]


@app.command()
def template(
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Default: standard output.")] = None,
    skeleton: Annotated[str, typer.Option(help="A built-in skeleton to start from, such as dog or bird.")] = "person",
) -> None:
    """Write an SVG guide to draw a figure over."""
    from stickstage.formats.figure.lookup import natural_height
    from stickstage.formats.figure.svg.creature_template import creature_template
    from stickstage.formats.figure.svg.template import template
    from stickstage.protocol.records.skeletons import PERSON

    is_person = skeleton.strip().casefold() == PERSON
    text = template() if is_person else creature_template(skeleton, natural_height(skeleton, {}))
    if output is None:
        print(text, end="")
    else:
        _write(output, ".svg", text.encode(), reads=[])


@app.command("import")
def import_(file: FigureFile, output: Annotated[Path, typer.Option("--output", "-o", help="The .stk file.")]) -> None:
    """Turn a drawing from another program into a .stk file."""
    from stickstage.formats.figure.stk_writer import write_stk

    _write(output, ".stk", write_stk(_read(file)), reads=[file])


@app.command()
def preview(
    file: Annotated[str, typer.Argument(help="A .stk or SVG file, or the name of a built-in figure.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The PNG picture.")],
) -> None:
    """Draw a figure in a few poses."""
    from stickstage.clients.cli.commands.figure_preview import render_preview

    _check_suffix(output, ".png")
    render_preview(file, output)


@app.command()
def mount(file: FigureFile) -> None:
    """Print each part as it sits on its bone, in px, as JSON; or a creature's joints, in its heights."""
    from stickstage.kinematics.mounting.drawing import Drawing
    from stickstage.kinematics.mounting.mount import mounted_parts
    from stickstage.kinematics.skeleton import BONE_NAMES

    drawing = _read(file)
    if not isinstance(drawing, Drawing):
        print(json.dumps(_describe_creature(drawing, file.name)))
        return
    parts = zip(BONE_NAMES, mounted_parts(drawing), strict=True)
    report = {
        "bones": {bone: drawing.bone_length(bone) for bone in BONE_NAMES},
        "parts": {bone: [_describe(shape) for shape in shapes] for bone, shapes in parts},
    }
    print(json.dumps(report))


def _describe_creature(file: "CreatureFile", label: str) -> dict[str, object]:
    from stickstage.formats.figure.creature.mounting import mount_creature

    skeleton = mount_creature(file, label).layout.skeleton
    joints = {
        name: {"parent": joint.parent, "at": [round(value, MOUNTED_DECIMALS) + 0.0 for value in joint.at]}
        for name, joint in skeleton.joints.items()
    }
    chains = {name: {"role": own.role, "joints": own.joints} for name, own in skeleton.chains.items()}
    return {"joints": joints, "chains": chains}


def _describe(shape: "Shape") -> dict[str, object]:
    from stickstage.formats.figure.stk_writer import color_text

    # Adding zero turns -0.0 into 0.0.
    points, *holes = ((ring.round(MOUNTED_DECIMALS) + 0.0).tolist() for ring in (shape.points, *shape.holes))
    described = {"kind": "polygon" if shape.closed else "line", "points": points, "width": 2 * shape.margin}
    described["color"] = color_text(shape.color)
    return described | {"holes": holes} if shape.closed and holes else described


def _read(file: Path) -> "Drawing | CreatureFile":
    from stickstage.formats.figure.reading import read_figure
    from stickstage.protocol.limits import FILE_BYTES

    try:
        with file.open("rb") as stream:
            data = stream.read(FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", file=str(file)) from None
    drawing, remarks = read_figure(data, str(file))
    for remark in remarks:
        warnings.warn(remark, StageWarning, stacklevel=1)
    return drawing


def _write(output: Path, suffix: str, data: bytes, reads: list[Path]) -> None:
    from stickstage.clients.python.output.writer import Inputs, named_file

    _check_suffix(output, suffix)
    with named_file(output, Inputs(reads)) as file:
        file.write(data)


def _check_suffix(output: Path, suffix: str) -> None:
    """A slip such as `import hero.stk -o hero.svg` would otherwise replace a drawing."""
    if output.suffix.lower() != suffix:
        raise InputError(f"this command writes a {suffix} file, so the name must end in that", file=str(output))
