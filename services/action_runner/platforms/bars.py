"""Keeps the blocks of a solid chart in step with its bars as its data changes. Each block is a platform of its own."""

from msgspec.structs import replace

from stickstage.formats.scene.props.building import chart_blocks
from stickstage.kinematics.terrain import TOUCH_M
from stickstage.protocol.records.graphics import CHANGES
from stickstage.protocol.records.platforms import PLATFORMS, Platform
from stickstage.protocol.scene.graphics import Change, ChartGraphic
from stickstage.protocol.scene.terrain import Solid
from stickstage.protocol.tables import ASSETS, PROPS
from stickstage.protocol.world import World
from stickstage.services.action_runner.state.blackboard import Blackboard

KEY_SEPARATOR = "\x1f"  # between the chart's name and the block's, in a key of PLATFORMS. No name holds it.


def advanced(board: Blackboard) -> dict[str, Platform]:
    """The platforms that move in this tick, or come to rest in it, after its step."""
    moved: dict[str, Platform] = {}
    for name in board.world.derived(_solid_charts, PROPS):
        change = board.get(CHANGES, name)
        if change and board.world.tick <= change.tick + max(change.ticks, 1) + 1:
            moved |= _advanced(board, name, change)
    return moved


def _advanced(board: Blackboard, name: str, change: Change) -> dict[str, Platform]:
    world, prefix = board.world, name + KEY_SEPARATOR
    prop, assets = world.records(PROPS)[name], world.records(ASSETS)
    homes, now = chart_blocks(prop, None, 0, assets), chart_blocks(prop, change, world.tick, assets)
    last = chart_blocks(prop, change, change.tick + change.ticks, assets)
    known = {key.removeprefix(prefix): own for key, own in board.records(PLATFORMS).items() if key.startswith(prefix)}
    is_under_way, moved = world.tick < change.tick + change.ticks, {}
    for key in homes | now | known:
        first = homes.get(key) or now.get(key) or known[key].home
        platform = known.get(key) or Platform(home=first, block=first)
        was, block = platform.block, now.get(key) or _sunk(platform.block, now[""])
        step = _middle(block) - _middle(was), block.top[0][1] - was.top[0][1], 0.0
        if max(map(abs, step)) < TOUCH_M:
            step = (0.0, 0.0, 0.0)
        has_yet_to_move = is_under_way and last.get(key, _sunk(block, now[""])) != block
        if block != was or has_yet_to_move or platform.is_moving or (key not in homes and key not in known):
            after = replace(platform, block=block, step=step, sweep=None)
            moved[prefix + key] = replace(after, sweep=after.box) if has_yet_to_move else after
    return moved


def _sunk(block: Solid, plinth: Solid) -> Solid:
    """The block of a bar that the chart no longer has."""
    return replace(block, top=[(x, plinth.top[0][1]) for x, _ in block.top])


def _middle(block: Solid) -> float:
    return (block.top[0][0] + block.top[1][0]) / 2


def _solid_charts(world: World) -> list[str]:
    return [
        name for name, prop in world.records(PROPS).items() if prop.solid and isinstance(prop.graphic, ChartGraphic)
    ]
