"""Creatures posed by hand, for drawing without the other services."""

import numpy as np

from stickstage.kinematics.geometry.space import about_x, about_y, about_z, quaternion
from stickstage.protocol.scene.actors import Actor
from stickstage.services.rig.catalog import load_figure
from tests.support.tableau import Tableau

MOST_JOINTS = 64


class Menagerie(Tableau):
    """A tableau that may have creatures too."""

    def __init__(self, *args, **keys):
        super().__init__(*args, **keys)
        self.skeletons = {}

    def add_creature(self, figure, at=(0, 0), yaw=90, height=1.0, turns=None, file=None, name=None, **keys):
        """`turns` has degrees about x, y and z for the bones that end at some joints. Other keys are as in `add`."""
        mounted, name = load_figure(figure, {figure: file} if file else {}), name or f"{figure} {len(self.rows)}"
        layout = mounted.layout
        body, rotations = _posed(layout, np.radians(yaw), turns or {})
        body = body * height + (*at, -keys.get("depth", 0))
        columns = {"body": body, "rotations": rotations, "joints": body[layout.side_view, :2], "yaw": np.radians(yaw)}
        self.add(name, at, height=height, **(columns | keys))
        self.cast[name] = Actor(figure=figure, color=keys.get("color"), label=keys.get("label", ""))
        self.figures[figure], self.skeletons[layout.skeleton.name] = mounted.figure, layout.skeleton
        return self

    def update(self, tick=0):
        for row in self.rows.values():
            for column in ("body", "rotations"):
                row[column] = np.pad(row[column], ((0, MOST_JOINTS - len(row[column])), (0, 0)))
        update = super().update(tick)
        update.records["skeletons"].update(self.skeletons)
        return update


def _posed(layout, yaw, turns):
    body, matrices = layout.rest.copy(), []
    for (name, row), parent in zip(layout.rows.items(), layout.parents, strict=True):
        x, y, z = np.radians(turns.get(name, (0, 0, 0)))
        matrices.append((matrices[parent] if row else about_y(yaw)) @ about_z(z) @ about_y(y) @ about_x(x))
        body[row] = body[parent] + matrices[row] @ (layout.rest[row] - layout.rest[parent])
    return body, np.array([quaternion(matrix) for matrix in matrices])
