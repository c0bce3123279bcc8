"""Keeps the tables of what is open, and of who is on the stage."""

from msgspec import structs

from stickstage.protocol.records.doors import OPENINGS, PRESENCES, Opening, Presence, Whereabouts
from stickstage.protocol.tables import PROPS
from stickstage.services.action_runner.state.blackboard import Blackboard


def open_scene(board: Blackboard) -> None:
    """Opens the props that start open. `open: true` is for the first part."""
    for name, prop in board.world.records(PROPS).items():
        if prop.open:
            wanted = prop.parts[0].name if prop.open is True else prop.open
            board.put(OPENINGS, name, Opening(tuple(float(part.name == wanted) for part in prop.parts)))


def opening_of(board: Blackboard, prop: str) -> Opening:
    return board.get(OPENINGS, prop) or Opening((0.0,) * len(board.world.records(PROPS)[prop].parts))


def set_amount(board: Blackboard, prop: str, part: int, amount: float) -> None:
    before = opening_of(board, prop)
    amounts = (*before.amounts[:part], amount, *before.amounts[part + 1 :])
    board.put(OPENINGS, prop, structs.replace(before, amounts=amounts))


def take_turn(board: Blackboard, prop: str, actor: str) -> bool:
    """Gives the actor the use of a prop, unless another has it."""
    opening = opening_of(board, prop)
    if opening.user != actor and opening.user not in board.world.rows:
        board.put(OPENINGS, prop, opening := structs.replace(opening, user=actor))
    return opening.user == actor


def end_turn(board: Blackboard, prop: str, actor: str) -> None:
    if (opening := board.get(OPENINGS, prop)) and opening.user == actor:
        board.put(OPENINGS, prop, structs.replace(opening, user=None))


def presence_of(board: Blackboard, actor: str) -> Presence:
    return board.get(PRESENCES, actor) or Presence()


def set_presence(board: Blackboard, actor: str, where: Whereabouts, door: str | None = None) -> None:
    if board.get(PRESENCES, actor) != Presence(where, door):
        board.put(PRESENCES, actor, Presence(where, door))


def share_presence(board: Blackboard, bearer: str, borne: str) -> None:
    """Has one who is borne by another exit and enter with it."""
    if presence := board.get(PRESENCES, bearer):
        set_presence(board, borne, presence.where, presence.door)


def is_off_stage(board: Blackboard, name: str) -> bool:
    return presence_of(board, name).where is Whereabouts.OFF_STAGE


def unframed_rows(board: Blackboard) -> list[int]:
    """Of those whom the camera must leave alone."""
    away = (name for name, own in board.records(PRESENCES).items() if own.where is not Whereabouts.ON_STAGE)
    return [board.world.rows[name] for name in away if name in board.world.rows]
