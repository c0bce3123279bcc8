"""The pose data of a recording: a file for each frame."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from stickstage.formats.keypoints.openpose import openpose_json
from stickstage.formats.keypoints.points import controlnet_picture
from stickstage.protocol.codec import Ints
from stickstage.protocol.columns import HEIGHT, YAW
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.services.renderer.encode.encoders import write_errors
from stickstage.services.renderer.encode.png import NumberedFiles, png
from stickstage.services.renderer.flat.actors import TURNED_AWAY, back_to_front, outside_doors, within_door
from stickstage.services.renderer.flat.figures import rows_in_view
from stickstage.services.renderer.flat.prop_painting import props_in_view
from stickstage.services.renderer.flat.scenery.floor import Floor
from stickstage.services.renderer.pose_data.annotations import coco_frame
from stickstage.services.renderer.pose_data.cutouts import Cutout
from stickstage.services.renderer.pose_data.people import Sighting, sighting
from stickstage.services.renderer.pose_data.silhouettes import Silhouettes
from stickstage.services.renderer.solid.studio import FARTHEST_GREY, opaque
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.state.view import View

# In statures of the tallest actor.
CLEARANCE = 0.25  # from the nearest and the deepest thing to a depth map's two ends
HELD_AHEAD = 0.15  # of its holder, or as far behind one who is turned away
# Where nothing has a depth, a map spreads things out in the order in which they are drawn.
ACTOR_STEP, ACTORS_SPAN = 0.22, 0.66  # from one to the next, and from the first to the last
TERRAIN_BEHIND, PROPS_BEHIND = 0.25, 0.17

WHOLLY_BEFORE_M = 1000.0  # from one layer to the next, where only their order matters


class _Layer(NamedTuple):
    """One actor, or some props that are level."""

    cutout: Cutout
    actor: int | None = None
    holder: int = -1


class PoseFiles(NumberedFiles):
    """Writes a file of one `kind` of pose data for each moment."""

    def __init__(self, kind: str, size: tuple[int, int], folder: Path) -> None:
        self._size = size
        self._make, extension = {
            "openpose": (self._openpose, "json"),
            "controlnet": (self._controlnet, "png"),
            "coco": (self._coco, "json"),
            "depth": (self._depth, "png"),
        }[kind]
        super().__init__(folder, extension)
        self._numbers: dict[str, int] = {}  # by name, so that they last through a film's cuts

    def write(self, moment: Moment) -> None:
        view = moment.view(self._size)
        data = self._make(moment, view, rows_in_view(moment, view))
        with write_errors():
            self.add(data)

    @cached_property
    def _silhouettes(self) -> Silhouettes:
        """Keypoints alone need no OpenGL."""
        return Silhouettes(self._size)

    def _sightings(self, moment: Moment, view: View, rows: Ints) -> dict[int, Sighting]:
        """By row. The keypoints are a person's, so a creature has none."""
        names = {row: name for name, row in moment.cast.rows.items() if moment.cast.creature[row] < 0}
        for name in names.values():
            self._numbers.setdefault(name, len(self._numbers))
        people = [row for row in rows.tolist() if row in names]
        return {row: sighting(moment, view, row, names[row], self._numbers[names[row]]) for row in people}

    def _openpose(self, moment: Moment, view: View, rows: Ints) -> bytes:
        return openpose_json([own.person for own in self._sightings(moment, view, rows).values()], self._size)

    def _controlnet(self, moment: Moment, view: View, rows: Ints) -> bytes:
        people = [own.person for own in self._sightings(moment, view, rows).values()]
        return png(opaque(controlnet_picture(people, self._size)))

    def _coco(self, moment: Moment, view: View, rows: Ints) -> bytes:
        """What is drawn later hides all that it covers. Only a person's own parts are compared by their depth."""
        sightings = self._sightings(moment, view, rows)
        people, props = {}, []
        for index, layer in enumerate(self._layers(moment, view, rows)):
            lift = WHOLLY_BEFORE_M * index
            if layer.actor is None or layer.actor not in sightings:
                props.append(layer.cutout.nearer(lift))
            else:
                own = sightings[layer.actor]
                people[layer.actor] = own._replace(nearness=own.nearness + lift), layer.cutout.nearer(lift)
        return coco_frame([people[row] for row in sightings if row in people], props, self._size)

    def _depth(self, moment: Moment, view: View, rows: Ints) -> bytes:
        statures, floor = moment[HEIGHT], Floor.of(moment, view)
        unit, gaps = statures.max() if len(statures) else DEFAULT_HEIGHT_M, max(len(statures) - 1, 0)
        spread = 0.0 if floor.recedes else unit
        step = spread * min(ACTOR_STEP, ACTORS_SPAN / max(gaps, 1))
        cutouts = [self._silhouettes.terrain(moment, view, floor).nearer(-TERRAIN_BEHIND * spread)]
        for layer in self._layers(moment, view, rows):
            if layer.actor is not None:
                cutouts.append(layer.cutout.nearer(step * layer.actor))
            elif layer.holder >= 0:
                ahead = math.copysign(HELD_AHEAD * unit, math.cos(moment[YAW][layer.holder]) - TURNED_AWAY)
                cutouts.append(layer.cutout.nearer(step * layer.holder + ahead))
            else:
                cutouts.append(layer.cutout.nearer(-PROPS_BEHIND * spread))

        ends = -floor.back - CLEARANCE * unit, -floor.front + step * gaps + CLEARANCE * unit
        greys = np.zeros(self._size[::-1], np.uint8)
        for cutout in cutouts:
            greys[cutout.places] = np.round(255 * np.interp(cutout.nearness, ends, (FARTHEST_GREY, 1)))
        return png(opaque(np.dstack([greys] * 3)))

    def _layers(self, moment: Moment, view: View, rows: Ints) -> Iterator[_Layer]:
        """In the order in which the picture draws them. Words are left out."""
        props, poses = props_in_view(moment, view), moment.prop_poses
        props = props[np.array([moment.props.records[row].kind != "text" for row in props], bool)]
        for is_actor, run in back_to_front(moment, *outside_doors(moment, rows, props)):
            if is_actor:
                yield from (_Layer(self._silhouettes.actor(moment, view, row), actor=row) for row in run.tolist())
                continue
            for (_, holder), level in groupby(run.tolist(), lambda row: (poses.depth[row], int(poses.holder[row]))):
                yield _Layer(self._silhouettes.props(moment, view, np.array(list(level))), holder=holder)
            for door in (door for door in run.tolist() if door in moment.within.values()):
                within = (row for row in within_door(moment, door) if row in rows)
                yield from (_Layer(self._silhouettes.actor(moment, view, row), actor=row) for row in within)
                yield _Layer(self._silhouettes.leaf(moment, view, door))
