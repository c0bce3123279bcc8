"""From a scene file's tree to a checked Scene. Errors carry key paths, which the file's `Document` turns into lines."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from msgspec.structs import replace

from stickstage.formats.document.keys import lookup, respelt
from stickstage.formats.document.scalars import is_empty, show
from stickstage.formats.document.values import coerce
from stickstage.formats.picture.color import read_color
from stickstage.formats.picture.reading import uploaded_picture
from stickstage.formats.scene.cast import Footing, make_cast
from stickstage.formats.scene.depths import depths_of
from stickstage.formats.scene.entries import SCENE_KEYS, SMALLEST_SCENE, Offers, SceneReader, actor_name
from stickstage.formats.scene.named_files import has_extension
from stickstage.formats.scene.postures import turned_for_posture
from stickstage.formats.scene.props.building import make_props, solids_of
from stickstage.formats.scene.props.placing import seated
from stickstage.formats.scene.terrain import ENDLESS_GROUND, make_terrain
from stickstage.formats.scene.themes import theme_of
from stickstage.library import catalog
from stickstage.protocol.errors import ErrorList, InputError, KeyPath, unknown
from stickstage.protocol.scene.actors import Actor, ActorEntry
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.scene.script import RuleEntry, Script
from stickstage.protocol.scene.settings import VERSION, Music, Narrator, Scene, SceneEntry, SceneKeys, Settings
from stickstage.protocol.scene.terrain import Solid
from stickstage.protocol.scene.theme import Theme
from stickstage.protocol.scene.values import keys_of
from stickstage.protocol.schemas import Color, reading_schema

NO_ASSETS: Mapping[str, bytes] = MappingProxyType({})

_SCENE = reading_schema(SceneEntry)
_ACTOR = reading_schema(ActorEntry)


def read_scene(
    tree: object,
    assets: Mapping[str, bytes] = NO_ASSETS,
    offers: Offers | None = None,
    *,
    may_be_empty: bool = False,
    size: tuple[int, int] | None = None,
) -> Scene:
    """The scene, or an InputError with every other error as its `others`.

    `assets` has the pictures that it may name. Its actions are checked against `offers`, if there are any. A live
    stage's scene `may_be_empty` of actors, since they can be spawned later. A `size` takes the place of its own.
    """
    if is_empty(tree) or tree == {}:
        raise InputError(f"the scene is empty; the smallest is {SMALLEST_SCENE}")
    check_is_scene(tree)
    check_version(tree)
    reader = SceneReader(offers)
    entry: SceneEntry = reader.scene(tree, _SCENE)
    errors = reader.errors
    # A title card needs no actors.
    if not (entry.actors or entry.props or entry.script or may_be_empty or errors):
        has_key = respelt(tree, SCENE_KEYS).get("actors") is not None
        raise InputError(f"the scene has no actors; add one, as in {SMALLEST_SCENE}", ("actors",) if has_key else ())

    settings = replace(_settings(entry, assets, errors), size=size or entry.size)
    terrain, props = [ENDLESS_GROUND], dict[str, Prop]()
    with errors.catching():
        terrain = make_terrain(entry.terrain)
    actors = make_cast(entry.actors, Footing(terrain), assets, errors)
    own = {name: actor.do for name, actor in entry.actors.items() if actor.do}
    beats = [*entry.script, own, *(rule.do for rule in entry.rules)]
    with errors.catching():
        props = make_props(entry.props, terrain, actors, assets, errors, beats, settings)
    errors.raise_any()

    actors = {name: turned_for_posture(actor, settings.gestures, assets) for name, actor in actors.items()}
    script = Script(beats=entry.script, own=own, rules=entry.rules)
    return Scene(
        settings=replace(settings, depths=depths_of(actors, props, script)),
        terrain=terrain + solids_of(props, assets),
        actors=seated(actors, props),
        script=script,
        props=props,
    )


def read_actor(
    name: str,
    keys: object,
    terrain: list[Solid],
    others: Iterable[float],
    reader: SceneReader,
    assets: Mapping[str, bytes] = NO_ASSETS,
) -> Actor:
    """One actor for a stage on which the `others` stand, each at an x. The paths of its errors start at its keys."""
    actor_name(name, ())
    entry: ActorEntry = reader.read(keys, _ACTOR)
    reader.errors.raise_any()
    errors = ErrorList()
    actor = make_cast({name: entry}, Footing(terrain), assets, errors, others if entry.at is None else ())[name]
    if errors:
        raise InputError(errors[0].cause, ("at",))
    return turned_for_posture(actor, {}, NO_ASSETS)


def read_rules(written: object, reader: SceneReader) -> list[RuleEntry]:
    """Rules on their own, for the stage that `reader` has been told of."""
    rules: list[RuleEntry] = reader.read(written, _SCENE["properties"]["rules"], ("rules",))
    reader.errors.raise_any()
    return rules


def check_is_scene(tree: object, path: KeyPath = ()) -> None:
    if not isinstance(tree, dict):
        cause = f"expected a scene, which is a map with keys such as actors and script, not {show(tree)}"
        raise InputError(cause, path)


def check_version(tree: object) -> None:
    """Comes first, because whatever else looks wrong in a newer file may be right for its version."""
    for key, value in tree.items() if isinstance(tree, dict) else ():
        if is_empty(value) or not lookup(str(key), ["version"]):
            continue
        version = coerce(value, float, (key,))
        if version > VERSION:
            cause = f"this scene is version {version:g}, but this Stickstage reads up to version {VERSION}; upgrade it"
            raise InputError(cause, (key,))
        if version != VERSION:
            raise InputError(f"there is no version {version:g}; write version: {VERSION}", (key,))


def _settings(entry: SceneEntry, assets: Mapping[str, bytes], errors: ErrorList) -> Settings:
    backdrop = background = fixed_camera = None
    with errors.catching():
        backdrop, background = _backdrop_or_color(entry.background, assets)
    theme = Theme()
    with errors.catching():
        theme = theme_of(entry, assets)
    if entry.camera and entry.camera.fixed:
        fixed_camera = min(entry.camera.fixed), max(entry.camera.fixed)
        if fixed_camera[0] == fixed_camera[1]:
            cause = "the picture's left and right edges must differ, as in [-5, 5]"
            errors.add(InputError(cause, ("camera", "fixed")))
    narrator = Narrator(voice=entry.narrator) if isinstance(entry.narrator, str) else entry.narrator
    if narrator.subtitles and not narrator.audio:
        errors.add(InputError("subtitles are for a recording; give its `audio` too", ("narrator", "subtitles")))
    return Settings(
        **keys_of(entry, SceneKeys),
        background=background,
        backdrop=backdrop,
        fixed_camera=fixed_camera,
        theme=theme,
        captions=bool(entry.captions),
        bubbles=not entry.captions if entry.bubbles is None else bool(entry.bubbles),
        narrator=narrator,
        music=Music(entry.music) if isinstance(entry.music, str) else entry.music,
    )


def _backdrop_or_color(written: str | None, assets: Mapping[str, bytes]) -> tuple[str | None, Color | None]:
    """A background is the name of a picture or of a set, or else a colour."""
    path, sets = ("background",), catalog.names("sets")
    if written is None:
        return None, None
    if has_extension(written):
        uploaded_picture(written, assets, path)
        return written, None
    if name := lookup(written.lower().removeprefix("plain"), sets):
        return name, None
    try:
        return None, read_color(written, path)
    except InputError as error:
        if not error.cause.startswith("unknown") or error.cause.endswith("?"):
            raise
        cause = f"{unknown('set', written, sets)}; a background may also be a colour, a picture or transparent"
        raise InputError(cause, path) from None
