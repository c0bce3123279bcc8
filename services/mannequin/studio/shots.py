"""From solved scenes to the shots that the renderer draws."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

import numpy as np
from msgspec.structs import replace

from stickstage.formats.studio.records import StudioScene
from stickstage.kinematics.geometry.lens import NEAREST_M, PLUMB, Lens
from stickstage.kinematics.skinning import extent
from stickstage.protocol.client.studio import Colors, Group, Lod, Look, View
from stickstage.protocol.records.solids import Camera3D, Model, Shot, Thing
from stickstage.protocol.schemas import Color
from stickstage.services.mannequin.landmarks import keypoints
from stickstage.services.mannequin.meshes import figure_model
from stickstage.services.mannequin.meshes.coarsening import for_draft
from stickstage.services.mannequin.solving import Solved, SolvedFigure
from stickstage.services.mannequin.studio import drawing_aids as aids
from stickstage.services.mannequin.studio.cameras import axes_of, framed, view_camera
from stickstage.services.mannequin.studio.prop_meshes import hides, prop_model, prop_placing

DEFAULT_SIZE = (1024, 1024)
DEFAULT_VIEW: View = "three-quarter"
DEFAULT_COLORS: dict[Lod, Colors] = {"skeleton": "tints", "simplified": "ivory", "primitives": "tints"}

IVORY: Color = (0.94, 0.89, 0.8, 1.0)
XRAY_FLESH: Color = (0.98, 0.8, 0.68, 1.0)
SEE_THROUGH_OPACITY = 0.2
FARTHEST_M = 1000.0
EMPTY_STUDIO = np.array([(-0.5, 0.0, -0.5), (0.5, 1.8, 0.5)])


def lod_of(studio: StudioScene, wanted: Lod | None) -> Lod:
    return wanted or studio.view.lod or "simplified"


def group_of(studio: StudioScene, wanted: Group | None) -> Group:
    return wanted or studio.view.only or "whole"


def paint_of(lod: Lod, wanted: Colors | None) -> Color | None:
    """The one colour to paint a figure, or None for its own tints."""
    return IVORY if (wanted or DEFAULT_COLORS[lod]) == "ivory" else None


class ShotBuilder:
    """Makes the shots of one scene in one look, and collects the `models` that they use.

    `moments` are what the camera must take in: the one solved scene, or a sample of a sequence.
    """

    def __init__(self, studio: StudioScene, look: Look, moments: Sequence[Solved]) -> None:
        self.models: list[Model] = []
        self._numbers: dict[Hashable, int] = {}
        self._look = look
        self._lod, self._only = lod_of(studio, look.lod), group_of(studio, look.only)
        self.size = look.size or studio.size or DEFAULT_SIZE
        given, view = _given_camera(studio, look), look.view or studio.view.view or DEFAULT_VIEW
        camera = given or view_camera(view, self.size, orthographic=look.orthographic)
        self._axes, self._named_view, self._orthographic = axes_of(camera), given is None, camera.orthographic

        figures = [thing for solved in moments for thing in self._figures(solved)]
        props = [thing for solved in moments for thing in self._props(solved)]
        everything = extent(self.models, figures + props)
        self._extent = everything if len(everything) else EMPTY_STUDIO
        if self._named_view or look.frame_all:
            # A study is framed close on its subject, whatever that leans on.
            subject = extent(self.models, figures) if figures and self._only != "whole" else self._extent
            room = [point for solved in moments for point in self._marks(solved).reach]
            if self._only == "whole":  # without the floor under it, a leap looks like standing
                room.append(subject[subject[:, 1].argmin()] * (1, 0, 1))
            camera = framed(camera, np.vstack([subject, *room]), self.size)
        self.camera = camera
        self._lens = Lens.of(camera, self.size)
        # The greys of a depth pass must mean the same in every frame.
        depths = self._lens.depth(self._extent)
        self._depth_span = (float(depths.min()), float(depths.max())) if len(moments) > 1 else None

    def shot(self, solved: Solved) -> Shot:
        marks = self._marks(solved)
        return Shot(
            size=self.size,
            camera=self.camera,
            things=self._figures(solved) + self._props(solved),
            floor=self._only in ("whole", "legs", "feet") or "grid" in self._look.aids,
            grid="grid" in self._look.aids,
            lines=marks.lines,
            labels=marks.labels,
            people=[keypoints(figure, self._lens, self._only) for figure in solved.figures],
            depth_span=self._depth_span,
        )

    def draft_models(self, shot: Shot) -> list[Model]:
        """In place of `models`, each as coarse as its nearest use in the shot allows."""
        lens, nearest = self._lens, [FARTHEST_M] * len(self.models)
        for thing in shot.things:
            depth = 1.0 if lens.orthographic else lens.depth(extent(self.models, [thing])).min(initial=FARTHEST_M)
            nearest[thing.model] = min(nearest[thing.model], max(depth, NEAREST_M))
        return [for_draft(model, lens.zoom / depth) for model, depth in zip(self.models, nearest, strict=True)]

    def _figures(self, solved: Solved) -> list[Thing]:
        numbered = enumerate(solved.figures)
        return [replace(thing, person=number) for number, figure in numbered for thing in self._figure(figure)]

    def _figure(self, figure: SolvedFigure) -> list[Thing]:
        bones, look = figure.bones, self._look

        def at_level(lod: Lod) -> Thing:
            model = self._number((figure.body.params, lod), partial(figure_model, figure.body, lod, self._only))
            paint, contours = paint_of(lod, look.colors), "contours" in look.aids
            return Thing(model=model, bones=bones, paint=paint, contours=contours, outline=True)

        if "xray" not in look.aids:
            return [at_level(self._lod)]
        flesh = at_level("simplified" if self._lod == "skeleton" else self._lod)
        return [at_level("skeleton"), replace(flesh, paint=flesh.paint and XRAY_FLESH, opacity=SEE_THROUGH_OPACITY)]

    def _props(self, solved: Solved) -> list[Thing]:
        """In one of the six views, a wall that would hide a figure is seen through."""
        trunks = [np.array([each.posed.at("pelvis"), each.posed.at("head")]) for each in solved.figures]
        things, sees_through = [], self._named_view or self._look.see_through
        for prop in solved.props:
            in_the_way = sees_through and any(hides(prop, trunk, self._axes[2]) for trunk in trunks)
            model = self._number((prop.type, prop.size), partial(prop_model, prop.type, prop.size))
            opacity = SEE_THROUGH_OPACITY if in_the_way else 1.0
            things.append(Thing(model=model, bones=prop_placing(prop)[None], opacity=opacity, outline=True))
        return things

    def _marks(self, solved: Solved) -> aids.AidOverlay:
        marks, wanted, axes = aids.AidOverlay(), self._look.aids, self._axes
        if self._orthographic and abs(axes[2, 1]) < PLUMB:
            aids.mark_ground(marks, self._extent, axes)
        if "ruler" in wanted:
            aids.mark_ruler(marks, solved.figures, self._extent, axes)
        for figure in solved.figures:
            if "heads" in wanted:
                aids.mark_heads(marks, figure, axes)
            if "proxies" in wanted:
                aids.mark_proxies(marks, figure, self._only, axes)
            if "joints" in wanted:
                aids.mark_joints(marks, figure, self._only)
        aids.mark_contacts(marks, solved, self._only)
        return marks

    def _number(self, key: Hashable, build: Callable[[], Model]) -> int:
        """A model's index in `models`. Each is sent once, however many figures and frames use it."""
        if key not in self._numbers:
            self._numbers[key] = len(self.models)
            self.models.append(build())
        return self._numbers[key]


def _given_camera(studio: StudioScene, look: Look) -> Camera3D | None:
    camera = look.camera
    if studio.camera and not (camera or look.view):
        camera = Camera3D(position=studio.camera.position, look_at=studio.camera.look_at, fov=studio.camera.fov)
    return camera and replace(camera, orthographic=camera.orthographic or look.orthographic)
