"""Whether an actor can move a prop or another actor."""

from stickstage.protocol import columns as c
from stickstage.protocol.records.holds import TETHERS, TOWS
from stickstage.protocol.records.perches import PERCHES
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.tables import CAST, PROPS
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.outcomes import Failed
from stickstage.services.action_runner.state import hands, prop_orders, styles
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.creatures import creature_of


def prop_named(ctx: ActionContext, name: str) -> Prop:
    return ctx.world.records(PROPS)[name]


def kilograms(board: Blackboard, name: str) -> float:
    """Of an actor or a prop."""
    if creature := creature_of(board.world, name):
        return creature.kilograms
    row = board.world.rows.get(name)
    return board.world.records(PROPS)[name].mass if row is None else styles.body_kg(board[c.HEIGHT][row])


def weight(ctx: ActionContext, name: str) -> float:
    """In the performer's own weights."""
    return kilograms(ctx.board, name) / kilograms(ctx.board, ctx.task.actor)


def too_heavy(ctx: ActionContext, name: str, most: float, verb: str) -> Failed | None:
    """`most` is in the performer's own weights."""
    if weight(ctx, name) <= most:
        return None
    limit = most * kilograms(ctx.board, ctx.task.actor)
    return Failed(
        "too_heavy", f"{name} weighs {kilograms(ctx.board, name):.0f} kg, and {ctx.task.actor} can {verb} {limit:.0f}"
    )


def lacks_both_hands(ctx: ActionContext) -> Failed | None:
    if hands.full(ctx.board, ctx.task.actor):
        return Failed("hands_full", f"{ctx.task.actor} needs both hands")
    return None


def out_of_play(ctx: ActionContext, name: str) -> Failed | None:
    """Fails for an actor or a prop that is not there to be moved, or that another is moving already."""
    board = ctx.board
    if name in ctx.world.rows:
        tether, perch = board.get(TETHERS, name), board.get(PERCHES, name)
        is_borne = (tether and tether.ties) or (perch and perch.has_legs and perch.left_at is None)
        actor = ctx.world.records(CAST)[name]
        hindrance = "scenery" if actor.scenery and not actor.dead else "being carried" if is_borne else ""
    else:
        prop, order = prop_named(ctx, name), prop_orders.order_of(board, name)
        hindrances = {"hidden": order.hidden, "on the screen": prop.screen, "being dragged": board.get(TOWS, name)}
        hindrance = next((words for words, holds in hindrances.items() if holds), "solid" if prop.solid else "")
    return Failed("unreachable", f"{name} is {hindrance}") if hindrance else None
