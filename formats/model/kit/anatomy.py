"""Finds a person's joints in a kit's body, whatever its bones are called and however few it has."""

from typing import NamedTuple

import numpy as np

from stickstage.formats.document.keys import fold
from stickstage.formats.humanoid.mapping import PARTS, find_parts
from stickstage.formats.model.kit.figure import KitFigure
from stickstage.formats.model.kit.manifest import MANIFEST
from stickstage.kinematics.skinning import posed_points, reach_of
from stickstage.protocol.codec import Floats
from stickstage.protocol.errors import InputError

IMPLIED_JOINTS = (0.45, 0.9)  # of the way along what the last bone of a chain carries


class Landmark(NamedTuple):
    """A joint's bone and its position at rest. `bone` is None where the limb has no bone to bend there."""

    bone: int | None
    at: Floats


def landmarks(figure: KitFigure) -> dict[str, Landmark]:
    """The figure's joints, by the names in PARTS. The head's is the bone that carries it."""
    body = figure.body
    armature, vertices = body.armature, _vertices_by_bone(figure)
    bones = sorted({bone for carrier in vertices for bone in armature.line(carrier)})
    names = [armature.names[bone] for bone in bones]
    parents = [bones.index(parent) if (parent := armature.parents[bone]) >= 0 else -1 for bone in bones]
    places = list(armature.at_rest[bones, :3, 3])
    for index in sorted(set(range(len(bones))) - set(parents)):
        for step, share in enumerate(IMPLIED_JOINTS):
            names.append(f"{names[index]} {step + 1}")
            parents.append(len(places) - 1 if step else index)
            places.append(places[index] + share * reach_of(vertices[bones[index]] - places[index]))
    given = {ours: theirs for ours, theirs in figure.kit.manifest.bones.items() if fold(ours) in map(fold, PARTS)}
    try:
        found = find_parts(names, parents, np.array([places]), given)
    except InputError as error:
        raise InputError(error.cause.replace("joints: {", "bones: {"), file=MANIFEST) from None
    while found["head"] >= len(bones):
        found["head"] = parents[found["head"]]
    return {part: Landmark(bones[at] if at < len(bones) else None, places[at]) for part, at in found.items()}


def _vertices_by_bone(figure: KitFigure) -> dict[int, Floats]:
    """The vertices at rest, under the bone that has the greatest weight on each."""
    body = figure.body
    bones = body.armature.at_rest[body.carriers] @ body.binds
    points = np.concatenate([posed_points(mesh, bones) for mesh in body.meshes])
    strongest = np.concatenate(
        [
            body.carriers[np.take_along_axis(np.asarray(mesh.bones), np.argmax(mesh.weights, axis=1)[:, None], 1)[:, 0]]
            for mesh in body.meshes
            if mesh.weights is not None
        ]
    )
    return {bone: points[strongest == bone] for bone in np.unique(strongest).tolist()}
