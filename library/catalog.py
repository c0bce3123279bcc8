"""Lists and opens the built-in content. Each kind has a folder here, and each file's name is the name that scenes use.

gestures     clips that are actions, which families.toml sorts under headings
moves        clips that other actions play, such as a throw or a handshake
creature_gestures, creature_moves   the same for creatures; `formats.motion.creature_clips` explains their names
blows        punches, kicks and swings: clips that also say what they strike, and how hard
sparring     the other moves of a fight, and in exchanges.toml the order in which they may come
recoveries   clips of getting up
styles       ways of walking
moods, loads how each mood, each way of carrying and a low ceiling change the walk and the stance, as styles do
themes       looks of the whole picture
props, sets  drawings; `formats.scene.props.prop_types` explains their attributes
figures      the cast, with a line on each in about.json
creatures    the animals, likewise
skeletons    the joints and chains that figures are posed on
gaits        when each of a creature's feet falls, and in moods.toml how each mood changes its bearing
poses        the studio's presets as the mannequin solves them, which scripts/bake-poses writes

A few folders hold tables instead, with many entries in a file. `table` opens those in TOML, and `presets` the YAML.

studio       the body presets and the hand shapes; and in YAML, as studio files are, the pose and scene presets
mannequin    the measurements of the mannequin's flesh and bones, its tints, and the human kit's faces, hair and clips
sounds       the sound effects
languages    how a voice says each language's abbreviations and amounts
speech       the shapes of a speaking mouth, and how to guess sounds and stresses from text
faces        what each mood does to a face, and the marks that are drawn on and around one
"""

import json
import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal

Kind = Literal[
    "gestures",
    "moves",
    "creature_gestures",
    "creature_moves",
    "blows",
    "sparring",
    "recoveries",
    "styles",
    "moods",
    "loads",
    "themes",
    "props",
    "sets",
    "figures",
    "creatures",
    "skeletons",
    "gaits",
    "poses",
]

_FOLDER = Path(__file__).parent
_EXTENSIONS: dict[Kind, str] = {
    "gestures": ".yaml",
    "moves": ".yaml",
    "creature_gestures": ".yaml",
    "creature_moves": ".yaml",
    "blows": ".yaml",
    "sparring": ".yaml",
    "recoveries": ".yaml",
    "styles": ".yaml",
    "moods": ".yaml",
    "loads": ".yaml",
    "themes": ".yaml",
    "props": ".svg",
    "sets": ".svg",
    "figures": ".stk",
    "creatures": ".stk",
    "skeletons": ".json",
    "gaits": ".json",
    "poses": ".json",
}


@cache
def names(kind: Kind) -> tuple[str, ...]:
    """The names of all of that kind, in alphabetical order."""
    return tuple(sorted(file.stem for file in (_FOLDER / kind).glob(f"*{_EXTENSIONS[kind]}")))


def path_of(kind: Kind, name: str) -> Path:
    """The file of one of `names(kind)`."""
    return _FOLDER / kind / f"{name}{_EXTENSIONS[kind]}"


@cache
def summaries(kind: Literal["gestures", "creature_gestures", "styles", "blows", "themes"]) -> dict[str, str]:
    """A line on each, which is the comment that its file starts with. No YAML is parsed for it."""
    texts = {name: path_of(kind, name).read_text("utf-8") for name in names(kind)}
    return {name: text.partition("\n")[0].removeprefix("# ") for name, text in texts.items()}


def gesture_summaries() -> dict[str, str]:
    return summaries("gestures")


def names_of_creature_gestures() -> list[str]:
    """Without the files that only suit one of them to another build."""
    return [name for name in names("creature_gestures") if "-" not in name]


def creature_gesture_summaries() -> dict[str, str]:
    return {name: summaries("creature_gestures")[name] for name in names_of_creature_gestures()}


def gesture_families() -> dict[str, list[str]]:
    """The names of all gestures, by the heading that they are listed under."""
    families: dict[str, list[str]] = table("gestures", "families")
    listed = {name for members in families.values() for name in members}
    others = [name for name in names("gestures") if name not in listed]
    return families | {"Other": others} if others else families


def figure_summaries() -> dict[str, str]:
    """A line on each figure: the people, and then the creatures."""
    kinds: tuple[Kind, ...] = ("figures", "creatures")
    lines = {kind: json.loads((_FOLDER / kind / "about.json").read_bytes()) for kind in kinds}
    return {name: lines[kind][name] for kind in kinds for name in names(kind)}


def table(
    folder: Literal["gestures", "studio", "mannequin", "sounds", "languages", "speech", "faces", "sparring", "gaits"],
    name: str,
) -> dict[str, Any]:
    """The entries of a TOML file, in its order. There are none if the folder has no file of that name."""
    files = {file.stem: file for file in (_FOLDER / folder).glob("*.toml")}
    return tomllib.loads(files[name].read_text("utf-8")) if name in files else {}


def preset_names(kind: Literal["poses", "scenes"]) -> tuple[str, ...]:
    """The keys of `presets(kind)`, in order. No YAML is parsed for them, so that clients start quickly."""
    text = (_FOLDER / "studio" / f"{kind}.yaml").read_text("utf-8")
    return tuple(re.findall(r"^([\w-]+):", text, re.MULTILINE))


@cache
def presets(kind: Literal["poses", "scenes"]) -> dict[str, Any]:
    """The studio's pose or scene presets, by name."""
    import yaml

    return dict(yaml.load((_FOLDER / "studio" / f"{kind}.yaml").read_bytes(), yaml.CSafeLoader))
