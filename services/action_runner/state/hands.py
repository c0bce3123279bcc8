"""Chooses which of an actor's hands does something. The left is 0, and the right 1."""

from typing import Literal

from stickstage.kinematics.clips import Clip
from stickstage.protocol.records.acting import Layer
from stickstage.protocol.scene.props import Prop, WhichHand
from stickstage.protocol.tables import ASSETS, PROPS
from stickstage.services.action_runner.state import holds, prop_orders
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.layers import Layers

LEFT, RIGHT = 0, 1
NAMES: tuple[Literal["left"], Literal["right"]] = ("left", "right")


def contents(board: Blackboard, actor: str) -> dict[int, Prop]:
    """What each full hand holds. A prop that is hugged is in both."""
    held: dict[int, Prop] = {}
    for name in prop_orders.held_by(board, actor):
        prop = board.world.records(PROPS)[name]
        held |= dict.fromkeys(
            (LEFT, RIGHT) if prop.carry == "hugged" else [prop_orders.order_of(board, name).hand], prop
        )
    return held


def full(board: Blackboard, actor: str) -> set[int]:
    """The hands that hold a prop, or that hold on to another actor until they are told to let go."""
    lasting = {hand: hold.target for hand, hold in holds.of(board, actor).items() if hold.until is None}
    return {*contents(board, actor), *(hand for hand, target in lasting.items() if target.other in board.world.rows)}


def empty(board: Blackboard, actor: str) -> list[int]:
    return sorted({LEFT, RIGHT} - full(board, actor))


def free_hand(board: Blackboard, actor: str, asked: WhichHand | None = None) -> int | None:
    """The one `asked` for, or else the right unless it is full or a gesture has it. None if there is none empty."""
    taken, layers = full(board, actor), Layers(board, board.world.rows[actor])
    gestures = ((layers.clip(layer), int(layers[layer].swap[0])) for layer in (Layer.GESTURE, Layer.SECOND_GESTURE))
    busy = {RIGHT - swap for clip, swap in gestures if clip and (clip.spares == "left" or clip.props)}
    spare = [hand for hand in ([NAMES.index(asked)] if asked else [RIGHT, LEFT]) if hand not in taken]
    return min(spare, key=busy.__contains__, default=None)


def leading_hand(board: Blackboard, actor: str, clip: Clip) -> int:
    """The hand that plays a clip's right: one that holds what the clip is for, or if one hand will do, an empty one."""
    held, own_pictures = contents(board, actor), board.world.records(ASSETS)
    for kinds in (clip.props, own_pictures) if clip.props else ():
        for hand in (RIGHT, LEFT):
            if hand in held and held[hand].kind in kinds:
                return hand
    return LEFT if clip.spares == "left" and full(board, actor) == {RIGHT} else RIGHT
