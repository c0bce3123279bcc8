"""Finds the clip that a ClipSource stands for. It may be a user's file, a built-in clip or a pose."""

from collections.abc import Mapping
from functools import cache, lru_cache

import msgspec

from stickstage.formats.document.tree import parse_document
from stickstage.formats.document.values import coerce
from stickstage.formats.motion import creature_clips
from stickstage.formats.motion.blow import find_move
from stickstage.formats.motion.capture.reading import buffers_among, is_capture, read_capture
from stickstage.formats.motion.capture.to_clip import Conversion, clip_tree
from stickstage.formats.motion.clip import ClipFile, ClipKey, build_clip, clip_from_document, read_clip
from stickstage.formats.motion.flat_clip import FlatFile, FlatKey, build_flat_clip
from stickstage.formats.motion.pose_presets import pose_presets
from stickstage.formats.motion.stunts import fitted_clip
from stickstage.kinematics.clips import Clip, Front
from stickstage.library import catalog
from stickstage.protocol.errors import InputError, in_file, unknown
from stickstage.protocol.records.acting import ClipSource
from stickstage.protocol.records.stunts import Fit

CLIP_KINDS: tuple[catalog.Kind, ...] = ("gestures", "moves")
CLIPS_KEPT = 256
POSE_S = 0.5


def find_clip(source: ClipSource, assets: Mapping[str, bytes]) -> Clip:
    """The clip that `source` names, among the uploaded `assets` or the library's. Without a name, it is a pose."""
    if source.fit:
        return _fitted(msgspec.msgpack.encode(source.fit))
    if source.lunge:
        return find_move(source.name, assets).clip
    if source.name in assets:
        data, name = assets[source.name], source.name
        if is_capture(data, name):
            return _captured(data, tuple(buffers_among(assets, name).items()), msgspec.msgpack.encode(source))
        return read_clip_file(data, name)
    return built_in_clip(source.name) if source.name else _pose(msgspec.msgpack.encode(source))


@cache
def built_in_clip(name: str) -> Clip:
    peoples = {own: catalog.path_of(kind, own) for kind in CLIP_KINDS for own in catalog.names(kind)}
    files = creature_clips.files() | peoples
    if name not in files:
        missing = f'the stage has no clip "{name}"; a file must exist, and be uploaded by a client'
        raise InputError(missing if "." in name else unknown("clip", name, catalog.names("gestures")))
    return read_clip(files[name])


@lru_cache(maxsize=CLIPS_KEPT)
def read_clip_file(data: bytes, name: str) -> Clip:
    return clip_from_document(parse_document(data, name, "clip"))


@lru_cache(maxsize=CLIPS_KEPT)
def _fitted(encoded: bytes) -> Clip:
    """A stunt's clip. It takes the Fit as msgpack, which the cache can hash."""
    return fitted_clip(msgspec.msgpack.decode(encoded, type=Fit), built_in_clip)


@lru_cache(maxsize=CLIPS_KEPT)
def _captured(data: bytes, buffers: tuple[tuple[str, bytes], ...], encoded: bytes) -> Clip:
    """The clip of a BVH or glTF file. It takes the ClipSource as msgpack, which the cache can hash."""
    source = msgspec.msgpack.decode(encoded, type=ClipSource)
    capture = read_capture(data, source.name, source.animation, dict(buffers))
    with in_file(source.name):
        tree = clip_tree(capture, Conversion(joints=source.joints, in_place=source.in_place))
        return build_clip(coerce(tree | {"seen_from": source.view or "any"}, ClipFile))


@lru_cache(maxsize=CLIPS_KEPT)
def _pose(encoded: bytes) -> Clip:
    """A clip that holds one pose. It takes the ClipSource as msgpack, which the cache can hash."""
    source = msgspec.msgpack.decode(encoded, type=ClipSource)
    loop = (POSE_S, 2 * POSE_S)
    if source.preset:
        pose = ClipKey(time=0.0, **msgspec.structs.asdict(pose_presets()[source.preset]))
        held = [ClipKey(time=time, like=0.0) for time in loop]
        return build_clip(ClipFile(keys=[pose, *held], loop=loop, posture=True))
    keys = [coerce(source.key | {"time": 0}, FlatKey), *(FlatKey(time=time, like=0.0) for time in loop)]
    return build_flat_clip(FlatFile(keys=keys, loop=loop, front=Front.SAME, posture=True))
