"""The style file: how a walk differs from the plain one. docs/styles.md describes it."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, TypeAlias, TypeVar

from msgspec import Meta, Struct, defstruct, structs

from stickstage.formats.document.keys import lookup
from stickstage.formats.document.tree import Document, parse_document, read_document
from stickstage.formats.document.values import coerce
from stickstage.library import catalog
from stickstage.protocol.errors import InputError, locating, unknown
from stickstage.protocol.records.styles import ArmStyle, LegStyle, NamedStyle, Style, Trunk

STYLE_VERSION = 1
FILES_KEPT = 256

S = TypeVar("S", bound=Struct)
StyleKind = Literal["styles", "moods", "loads"]


def _optional(kind: type[Struct]) -> type[Struct]:
    """The struct with None for any field that is left unsaid, so that a file can build on another."""
    return defstruct(f"{kind.__name__}Keys", [(field.name, field.type | None, None) for field in structs.fields(kind)])


if TYPE_CHECKING:
    TrunkKeys: TypeAlias = Struct
    ArmKeys: TypeAlias = Struct
    LegKeys: TypeAlias = Struct
else:
    TrunkKeys, ArmKeys, LegKeys = map(_optional, (Trunk, ArmStyle, LegStyle))


class BearingKeys(Struct, kw_only=True):
    """`arms` is for both, and an arm's own keys go over it."""

    body: TrunkKeys | None = None
    arms: ArmKeys | None = None
    left_arm: ArmKeys | None = None
    right_arm: ArmKeys | None = None


class _StyleVersion(Struct):
    version: Annotated[int, Meta(ge=1)] = STYLE_VERSION


class StyleFile(BearingKeys, kw_only=True):
    """A style as it is written. It starts from the one that it is `like`. `standing` says what differs at a stand."""

    version: int = STYLE_VERSION
    like: str | None = None
    speed: Annotated[float, Meta(ge=0.1, le=2, description="a factor of the usual speed")] | None = None
    backward: bool | None = None
    only_walks: bool | None = None
    legs: LegKeys | None = None
    left_leg: LegKeys | None = None
    right_leg: LegKeys | None = None
    standing: BearingKeys | None = None


class _Source(NamedTuple):
    file: StyleFile
    document: Document


def find_style(name: str, own: Mapping[str, str], assets: Mapping[str, bytes]) -> NamedStyle:
    """The style that an action names: one of a scene's `own` (names to files), an uploaded file, or a built-in one."""
    return _find(name.strip(), own, assets, ())


@cache
def built_in_style(kind: StyleKind, name: str) -> NamedStyle:
    """One of the library's. It may be `like` one of the library's styles."""
    file = _read(read_document(catalog.path_of(kind, name), "style")).file
    return _build(name, file, built_in_style("styles", file.like) if file.like else NamedStyle(""))


def _find(name: str, own: Mapping[str, str], assets: Mapping[str, bytes], within: tuple[str, ...]) -> NamedStyle:
    """`within` are the files that build on it. So a scene's own `sneak` can be like the built-in one."""
    own_name, built_in = lookup(name, own), lookup(name, catalog.names("styles"))
    asset = own[own_name] if own_name else name
    if asset in assets and asset not in within:
        file, document = _read_asset(assets[asset], asset)
        with locating(lambda error: document.locate(error if error.file else InputError(error.cause, ("like",)))):
            base = _find(file.like.strip(), own, assets, (*within, asset)) if file.like else NamedStyle("")
        return _build(own_name or name, file, base)
    if built_in and (asset in within or not own_name):
        return built_in_style("styles", built_in)
    if asset in within:
        raise InputError(f'"{name}" builds on this style, so this cannot be like it')
    if own_name and (alias := lookup(asset, catalog.names("styles"))):
        return structs.replace(built_in_style("styles", alias), name=own_name)
    if "." not in asset.rstrip("."):
        raise InputError(unknown("style", asset, [*(() if own_name else own), *catalog.names("styles")]))
    advice = "name that file under the scene's `styles`" if within else "a file must exist, and be uploaded by a client"
    raise InputError(f'the stage has no style "{asset}"; {advice}')


@lru_cache(maxsize=FILES_KEPT)
def _read_asset(data: bytes, name: str) -> _Source:
    return _read(parse_document(data, name, "style"))


def _read(document: Document) -> _Source:
    """An error names the file and the line."""
    with locating(document.locate):
        if not isinstance(document.tree, dict):
            raise InputError("a style is a map of keys, as in {like: limp, speed: 0.4}")
        if (version := coerce(document.tree, _StyleVersion, extra="ignore").version) > STYLE_VERSION:
            raise InputError(f"this style is version {version}, and only up to {STYLE_VERSION} is known", ("version",))
        return _Source(coerce(document.tree, StyleFile), document)


def _build(name: str, file: StyleFile, base: NamedStyle) -> NamedStyle:
    standing = _with_bearing(_with_keys(base.standing, file), file.standing or BearingKeys())
    return NamedStyle(name, _with_keys(base.moving, file), standing)


def _with_keys(style: Style, file: StyleFile) -> Style:
    said = _said(file)
    return structs.replace(
        _with_bearing(style, file),
        **{key: said[key] for key in ("speed", "backward", "only_walks") if key in said},
        left_leg=_over(style.left_leg, file.legs, file.left_leg),
        right_leg=_over(style.right_leg, file.legs, file.right_leg),
    )


def _with_bearing(style: Style, keys: BearingKeys) -> Style:
    return structs.replace(
        style,
        body=_over(style.body, keys.body),
        left_arm=_over(style.left_arm, keys.arms, keys.left_arm),
        right_arm=_over(style.right_arm, keys.arms, keys.right_arm),
    )


def _over(part: S, *entries: Struct | None) -> S:
    """A copy of one part of a style with whatever these entries say, the later over the earlier."""
    for entry in filter(None, entries):
        part = structs.replace(part, **_said(entry))
    return part


def _said(entry: Struct) -> dict[str, Any]:
    return {key: value for key, value in structs.asdict(entry).items() if value is not None}
