"""Reads an SVG whose layers are named after parts as a drawing, in the SVG's own coordinates."""

import math
from collections.abc import Mapping
from difflib import get_close_matches
from itertools import islice
from statistics import fmean

import numpy as np
from msgspec.structs import replace

from stickstage.formats.figure.creature.entries import CreatureFile
from stickstage.formats.figure.svg import names
from stickstage.formats.figure.svg.creature import marks_a_creature, read_creature_svg
from stickstage.formats.figure.svg.joints import centre, part_ends, view_joints
from stickstage.formats.figure.svg.layers import SvgLayers
from stickstage.formats.figure.svg.names import FRONT, SIDE
from stickstage.formats.figure.svg.parts import ModelSheet
from stickstage.formats.figure.svg.proportions import measure
from stickstage.formats.figure.svg.template import FEATURE_INK, PALM_WIDTH
from stickstage.formats.picture.color import read_color
from stickstage.formats.picture.svg.tree import SvgTree
from stickstage.kinematics.mounting.drawing import PART_NAMES, Drawing, DrawnFace, DrawnHands, Shape
from stickstage.kinematics.skeleton import BONE_NAMES
from stickstage.protocol.errors import InputError
from stickstage.protocol.scene.values import Point

MISSPELLING_LIKENESS = 0.85
GROUPS_SPELLCHECKED = 500
HAND_THICKNESS_RANGE = (0.25, 3.0)


def read_svg(text: str, label: str) -> tuple[Drawing | CreatureFile, list[str]]:
    """The drawing, and a warning for each kind of content that is left out or simplified."""
    tree = SvgTree(text)
    if marks_a_creature(tree):
        creature, found = read_creature_svg(tree, label)
        return creature, [f"{warning} ({_lines(lines)})" for warning, lines in found.items()]
    layers = SvgLayers(tree)
    joints = {view: view_joints(drawn, view, layers.canvas) for view, drawn in layers.views.items()}
    ends = {view: part_ends(drawn.shapes, joints[view]) for view, drawn in layers.views.items()}
    # Rounded a digit finer than the curves were flattened, which keeps an imported file short.
    sheet = ModelSheet(layers.views, ends, decimals=max(1 - math.floor(math.log10(layers.tolerance)), 1))
    parts = sheet.parts()

    warnings = [f"{warning} ({_lines(lines)})" for warning, lines in layers.warnings.items()]
    warnings += _misspellings(tree, [bone for bone in BONE_NAMES if bone not in parts])
    if not parts:
        raise InputError(_why_nothing_is_drawn(tree, warnings))

    proportions, uneven = measure(ends[FRONT] or ends[SIDE], joints[FRONT], joints[SIDE], layers.tolerance)
    drawing = Drawing(
        name=label,
        proportions={name: round(length, sheet.decimals) for name, length in proportions.items()},
        parts=parts,
        pose=_pose(sheet),
        face=_face(sheet),
        hands=_hands(sheet),
        springs=sheet.springs(parts),
    )
    return drawing, warnings + uneven


def _why_nothing_is_drawn(tree: SvgTree, warnings: list[str]) -> str:
    if any(names.role(element) in PART_NAMES for element in tree.root.walk() if element is not tree.root):
        return "; ".join(["the layers that are named after bones are all hidden or empty", *warnings])
    return (
        f"a figure's groups or layers must be named after its bones, and none here is: {', '.join(BONE_NAMES)}. "
        "`stickstage figure template` writes a guide that has them"
    )


def _lines(lines: list[int]) -> str:
    return f"line {lines[0]}" if len(lines) == 1 else f"{len(lines)} times, from line {lines[0]}"


def _misspellings(tree: SvgTree, missing: list[str]) -> list[str]:
    groups = (element for element in tree.root.walk() if element.tag == "g" and names.role(element) is None)
    return [
        f'the layer "{label}" is not a bone; did you mean "{nearest[0]}"? (line {group.line})'
        for group in islice(groups, GROUPS_SPELLCHECKED)
        for label in names.labels(group)[:1]
        if (nearest := get_close_matches(label.casefold().replace(" ", "_"), missing, 1, MISSPELLING_LIKENESS))
    ]


def _pose(sheet: ModelSheet) -> dict[str, Point]:
    if "torso" not in sheet.ends[FRONT]:
        return {}
    marks, (hip, _) = sheet.views[FRONT].marks, sheet.ends[FRONT]["torso"]
    given = ((marker, marks[name]) for name, marker in names.POSE_MARKS.items() if name in marks)
    return {marker: sheet.point(centre(mark) - hip) for marker, mark in given}


def _face(sheet: ModelSheet) -> DrawnFace | None:
    marks: Mapping[str, Shape] = sheet.views[FRONT].marks
    *eye_marks, mouth_mark = names.FACE_MARKS
    eyes = [marks[name] for name in eye_marks if name in marks]
    face = DrawnFace(mouth=sheet.point(centre(marks[mouth_mark]))) if mouth_mark in marks else None
    if not eyes:
        return face
    centres = np.array([centre(eye) for eye in eyes])
    return replace(
        face or DrawnFace(),
        eyes=sheet.point(centres.mean(axis=0)),
        spacing=round(math.dist(centres[0], centres[-1]), sheet.decimals),
        size=round(fmean(np.ptp(eye.points, axis=0).mean() / 2 for eye in eyes), sheet.decimals) or None,
        shift=_shift(sheet),
        color=None if eyes[0].color == read_color(FEATURE_INK) else eyes[0].color,
    )


def _shift(sheet: ModelSheet) -> float | None:
    """How far ahead of the neck the eyes are marked in the side view, if they are."""
    marks = sheet.views[SIDE].marks
    ahead = [centre(marks[name])[0] for name in names.FACE_MARKS[:2] if name in marks]
    if not ahead or "head" not in sheet.ends[SIDE]:
        return None
    neck, _ = sheet.ends[SIDE]["head"]
    return round(fmean(ahead) - float(neck[0]), sheet.decimals)


def _hands(sheet: ModelSheet) -> DrawnHands | None:
    """The hands that the stage draws, in the colour of a palm mark and as thick as that is wide across its bone."""
    marks = sheet.views[FRONT].marks
    for mark, side in names.PALM_MARKS.items():
        if palm := marks.get(mark):
            wrist, fingertips = sheet.ends[FRONT].get(f"{side}_hand", np.zeros((2, 2)))
            x, y = fingertips - wrist
            if not (x or y):
                return DrawnHands(color=palm.color)
            width_in_hands = np.ptp(palm.points @ (y, -x)) / (x * x + y * y)
            thickness = np.clip(width_in_hands / PALM_WIDTH, *HAND_THICKNESS_RANGE)
            return DrawnHands(color=palm.color, thickness=round(float(thickness), 1))
    return None
