"""The pose studio's ops. Each reads its scene afresh; only bodies, meshes and the last preview are kept, as caches."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import msgspec
import numpy as np
from msgspec import structs

from stickstage.formats.document.keys import fold
from stickstage.formats.document.tree import Document
from stickstage.formats.document.values import coerce
from stickstage.formats.motion.capture.reading import read_capture
from stickstage.formats.motion.capture.staging import staged_performer
from stickstage.formats.studio import editing
from stickstage.formats.studio.bodies import BODY_PRESETS, Params
from stickstage.formats.studio.names import HAND_SHAPES, POSE_PRESETS, SCENE_PRESETS, read_name
from stickstage.formats.studio.reading import read_params, read_studio
from stickstage.formats.studio.records import StudioScene
from stickstage.library import catalog
from stickstage.protocol.bus import Answer, Forward
from stickstage.protocol.client import studio as wire
from stickstage.protocol.codec import convert, decode, encode
from stickstage.protocol.errors import InputError, Problem, in_file
from stickstage.services.mannequin import anatomy
from stickstage.services.mannequin.anatomy import build_body
from stickstage.services.mannequin.anatomy.build import CM
from stickstage.services.mannequin.solving import Solved, report, solve
from stickstage.services.mannequin.studio.captures import sequence_of
from stickstage.services.mannequin.studio.contents import contents
from stickstage.services.mannequin.studio.sequences import DEFAULT_FPS, frame_times, solve_at
from stickstage.services.mannequin.studio.shots import DEFAULT_SIZE, ShotBuilder, group_of, lod_of, paint_of

FRAMING_MOMENTS = 24  # of a sequence, spread evenly through it, besides as many of its keyframes


def perform(op: str, args: dict[str, Any]) -> Answer:
    """Answers one of the studio's ops."""
    if op == "studio_open_capture":
        return _open_capture(convert(args, wire.OpenCapture))
    return _OPS[op](coerce(Document.of(args, "request").tree, wire.OPS[op][0]))


def _read(scene: object) -> StudioScene:
    """Reads a scene. A name is that of a scene preset, or else of a pose or a body to show on one figure."""
    if isinstance(scene, str):
        figures = {name: {"pose": name} for name in POSE_PRESETS} | {name: {"params": name} for name in BODY_PRESETS}
        named = {name: {"figures": [figure]} for name, figure in figures.items()} | catalog.presets("scenes")
        scene = named[read_name(scene, "preset", named, ())]
    return read_studio(scene)


def _solved(studio: StudioScene, at: float | None) -> Solved:
    end = frame_times(studio)[-1]
    if at and at > end:
        span = f"the sequence ends at {end:g} s" if end else "the scene has no keyframes"
        raise InputError(f"there is nothing at {at:g} s: {span}")
    return solve_at(studio, at or 0.0)


def _fps(studio: StudioScene) -> float:
    """An exact count of frames plays in the time that the keyframes take."""
    times = frame_times(studio)
    return studio.fps or ((len(times) - 1) / times[-1] if studio.frames and times[-1] else DEFAULT_FPS)


def _warnings(studio: StudioScene, *solved: Solved) -> list[Problem]:
    return list(dict.fromkeys([*studio.warnings, *(warning for each in solved for warning in each.warnings)]))


def _opened(scene: object) -> Answer:
    studio = _read(scene)
    opened = wire.Opened(
        scene=studio.authored,
        ids=[figure.id for figure in studio.figures],
        names=[figure.name for figure in studio.figures],
        size=studio.size or DEFAULT_SIZE,
        frames=len(frame_times(studio)),
        fps=_fps(studio),
    )
    return Answer(result=opened, warnings=_warnings(studio))


def _open_capture(order: wire.OpenCapture) -> Answer:
    capture = read_capture(order.data, order.name, order.animation)
    [figure] = read_studio({"figures": [{"params": order.params}]}).figures
    with in_file(order.name):
        scene = sequence_of(staged_performer(capture, order.joints), build_body(figure.params))
    scene["figures"][0] |= {"params": order.params} if order.params else {}
    return _opened(scene)


def _solve(order: wire.Solve) -> Answer:
    studio = _read(order.scene)
    solved = _solved(studio, order.at)
    return Answer(result=report(solved), warnings=_warnings(studio, solved))


def _render(order: wire.Render) -> Answer:
    if fault := order.look.camera and order.look.camera.fault():
        raise InputError(fault)
    studio = _read(order.scene)
    times = frame_times(studio)
    if order.first + order.count > len(times):
        raise InputError(f"there is no frame {order.first + order.count - 1}: the last is {len(times) - 1}")
    wanted = times[order.first :][: order.count] if order.at is None else [order.at]
    framing = _framing(studio)
    solved = {time: _solved(studio, time) if time in wanted else solve_at(studio, time) for time in {*wanted, *framing}}
    builder = ShotBuilder(studio, order.look, [solved[time] for time in framing])
    shots = [builder.shot(solved[time]) for time in wanted]
    drawing = wire.DrawSolids(builder.models, shots, order.render_pass, order.format, _fps(studio))
    return Answer(forward=Forward("draw_solids", structs.asdict(drawing)), warnings=_warnings(studio, *solved.values()))


def _preview(order: wire.PreviewScene) -> Answer:
    look = order.look
    if fault := look.camera and look.camera.fault():
        raise InputError(fault)
    studio, solved = _previewed(encode(order.scene), order.at)
    framing = _framing(studio) if studio.keyframes and (look.frame_all or not look.camera) else []
    builder = ShotBuilder(studio, look, [solved, *(solve_at(studio, time) for time in framing)])
    shot, found = builder.shot(solved), contents(studio, solved, group_of(studio, look.only))
    models = builder.draft_models(shot) if order.draft else builder.models
    drawing = wire.DrawPreview(models, shot, order.render_pass, order.draft, found)
    return Answer(forward=Forward("draw_preview", structs.asdict(drawing)), warnings=_warnings(studio, solved))


@lru_cache(maxsize=1)
def _previewed(scene: bytes, at: float | None) -> tuple[StudioScene, Solved]:
    """Reads and solves a scene. A camera that goes round it asks for the same one again and again."""
    studio = _read(decode(scene, Any))
    return studio, _solved(studio, at)


def _framing(studio: StudioScene) -> list[float]:
    """The times of a sequence that its camera must take in."""
    return sorted({*_spread(frame_times(studio)), *_spread([keyframe.time for keyframe in studio.keyframes])})


def _spread(times: list[float]) -> list[float]:
    return [times[round(place)] for place in np.linspace(0, len(times) - 1, min(len(times), FRAMING_MOMENTS))]


def _export(order: wire.Export) -> Answer:
    from stickstage.services.mannequin.studio.export import export  # its library is slow to load

    studio = _read(order.scene)
    solved, lod = _solved(studio, order.at), lod_of(studio, order.lod)
    glb = export(solved, lod, group_of(studio, order.only), paint_of(lod, order.colors))
    return Answer(result=wire.Exported(glb), warnings=_warnings(studio, solved))


def _fit(order: wire.Fit) -> Answer:
    warnings: list[Problem] = []
    given = {"preset": order.params} if isinstance(order.params, str) else coerce(order.params or {}, dict[str, Any])
    start = read_params(given | ({} if order.height is None else {"height": order.height}), (), warnings)
    # A preset is only where the search starts, but it does say which sex is meant.
    said = {"sex" if fold(key) == "preset" else fold(key) for key in given}
    keep = [name for name in Params.__struct_fields__ if fold(name) in said]
    chest, waist, hips = (girth and girth * CM for girth in (order.chest, order.waist, order.hips))
    found = anatomy.fit(start, chest, waist, hips, keep)
    for name in found.misses:
        nearest = getattr(found.stats, name) / CM
        message = f"no body has {getattr(order, name):g} cm with the other values; the nearest has {nearest:.1f} cm"
        warnings.append(Problem(InputError.code, message, (name,)))
    stats = {name: round(value, 4) for name, value in structs.asdict(found.stats).items()}
    return Answer(result=wire.Fitted(msgspec.to_builtins(found.params), stats), warnings=warnings)


def _presets(_: wire.ListPresets) -> Answer:
    names = wire.Presets(list(BODY_PRESETS), list(POSE_PRESETS), list(HAND_SHAPES), list(SCENE_PRESETS))
    return Answer(result=names)


def _apply_pose(order: wire.ApplyPose) -> Answer:
    return _opened(editing.apply_pose(_read(order.scene), order.pose, order.figure))


def _mirror(order: wire.Mirror) -> Answer:
    return _opened(editing.mirror(_read(order.scene), order.figure))


def _release(order: wire.Release) -> Answer:
    studio = _read(order.scene)
    poses = {index: figure.pose for index, figure in enumerate(solve(studio).figures)}
    return _opened(editing.release(studio, poses.get(order.figure, {}), order.key, order.figure))


def _shape_hand(order: wire.ShapeHand) -> Answer:
    return _opened(editing.shape_hand(_read(order.scene), order.hand, order.shape, order.figure))


_OPS: dict[str, Callable[[Any], Answer]] = {
    "studio_open": lambda order: _opened(order.scene),
    "studio_solve": _solve,
    "studio_render": _render,
    "studio_preview": _preview,
    "studio_export": _export,
    "studio_fit": _fit,
    "studio_presets": _presets,
    "studio_apply_pose": _apply_pose,
    "studio_mirror": _mirror,
    "studio_release": _release,
    "studio_shape_hand": _shape_hand,
}
