"""The style that an actor walks in, the loads that it carries, and what those and its mood do to its speed."""

from itertools import count

from msgspec import structs

from stickstage.protocol import columns as c
from stickstage.protocol.columns import Mood
from stickstage.protocol.records.styles import LOADS, STYLE, STYLES, Load, NamedStyle, Style, Unstyled
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.protocol.tables import ASSETS, SETTINGS
from stickstage.protocol.world import World
from stickstage.services.action_runner.state.blackboard import Blackboard

SPARE_STYLES = 64  # with more than this in STYLES, a new one takes the place of one that nobody uses
SLOWEST = 0.2  # of the usual speed, however many things hold an actor back
BODY_KG = 70.0  # of an actor of the default height
HEAVIEST = 1.4  # the weight of a load's style for a mass without end
HALF_HEAVIEST = {Load.LEFT_HAND: 0.1, Load.RIGHT_HAND: 0.1, Load.BOTH_ARMS: 0.17}  # of the body's mass


def style_named(world: World, name: str) -> NamedStyle:
    """Raises InputError if there is none, or if its file is wrong."""
    from stickstage.formats.motion.style import find_style  # the YAML reader is slow to load

    return find_style(name, world.record(SETTINGS).styles, world.records(ASSETS))


def style_of(board: Blackboard, row: int) -> Style:
    """The one that an actor now walks in."""
    style = board.get(STYLES, str(int(board[STYLE][row, 0])))
    return style.moving if style else _PLAIN


def begin(board: Blackboard, row: int, name: str | None) -> None:
    """Has an actor walk in the style of that name, until `end`."""
    if name and not board[STYLE][row, 0]:
        _change(board, row, _enter(board, style_named(board.world, name)))


def begin_laden(board: Blackboard, row: int, name: str) -> None:
    """Likewise for one of the library's loads, which is then the whole of its walk."""
    from stickstage.formats.motion.style import built_in_style

    _change(board, row, _enter(board, structs.replace(built_in_style("loads", name), name=Unstyled.LADEN.name.lower())))


def stoop(board: Blackboard, row: int) -> None:
    """Has an actor walk as under a low ceiling, in place of any other style, until `end`."""
    from stickstage.formats.motion.style import built_in_style

    _change(board, row, _enter(board, built_in_style("loads", "crouched")))


def end(board: Blackboard, row: int) -> None:
    if board[STYLE][row, 0]:
        _change(board, row, 0)


def body_kg(height: float) -> float:
    return float(BODY_KG * (height / DEFAULT_HEIGHT_M) ** 3)


def set_loads(board: Blackboard, row: int, kilograms: dict[Load, float]) -> None:
    """Says what an actor carries where. The smaller the actor, the more a mass tells."""
    own_kg = body_kg(board[c.HEIGHT][row])
    masses = [(kilograms.get(load, 0.0), HALF_HEAVIEST[load] * own_kg) for load in Load]
    weights = [HEAVIEST * mass / (mass + half) for mass, half in masses]
    if weights != board[LOADS][row].tolist():
        board.edit(LOADS)[row] = weights


def speed_factor(board: Blackboard, row: int) -> float:
    """What an actor's style, mood and loads make of its usual speed."""
    factor, mood, loads = style_of(board, row).speed, Mood(int(board[c.MOOD][row])), board[LOADS][row].tolist()
    if mood is Mood.NEUTRAL and not any(loads):
        return factor
    from stickstage.formats.motion.style import built_in_style

    layers = [(built_in_style("loads", load.name.lower()), loads[load]) for load in Load if loads[load]]
    if mood is not Mood.NEUTRAL:
        layers.append((built_in_style("moods", mood.name.lower()), float(board[c.MOOD_STRENGTH][row, 0])))
    for style, weight in layers:
        factor *= style.moving.speed**weight
    return max(factor, min(SLOWEST, style_of(board, row).speed))


_PLAIN = Style()


def _change(board: Blackboard, row: int, key: int) -> None:
    """The blend starts from the style of the last tick, so two walks in one style have no seam between them."""
    was = board.world[STYLE][row]
    board.edit(STYLE)[row] = was if key == was[0] else (key, was[0], board.world.tick)


def _enter(board: Blackboard, style: NamedStyle) -> int:
    """Adds a style to STYLES, unless it is there, and returns its key."""
    known = {int(key): own for key, own in board.records(STYLES).items()}
    if found := next((key for key, own in known.items() if own == style), None):
        return found
    taken = known.keys() if len(known) < SPARE_STYLES else {*board[STYLE][:, :2].flat, *board.world[STYLE][:, :2].flat}
    key = next(key for key in count(1) if key not in taken)
    board.put(STYLES, str(key), style)
    return key
