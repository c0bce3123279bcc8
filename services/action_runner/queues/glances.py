"""Eyes go to whoever speaks, and a speaker's to whom it addresses, unless a `look_at` has them.

Python runs for each line that begins. The rest is arithmetic on whole columns, and only while somebody is glancing.
"""

import numpy as np

from stickstage.formats.text import words
from stickstage.kinematics.geometry.noise import noise
from stickstage.kinematics.skeleton import Joint
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats, Ints, Mask
from stickstage.protocol.columns import Mood, Motion, State
from stickstage.protocol.tables import CAST, REEL, SETTINGS, SPEECH
from stickstage.protocol.world import World
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions.attention import GLANCE, LOOKS_AHEAD, Glance
from stickstage.services.action_runner.actions.going.turning import YAW_IS_SET
from stickstage.services.action_runner.state import headings
from stickstage.services.action_runner.state.blackboard import Blackboard

_DELAY, _LINGER = range(2)  # what a random number is for


def glance_at_speakers(board: Blackboard) -> None:
    """Starts, follows and ends the glances of this tick."""
    lines, rows = board.changes.records.get(SPEECH.name, {}), board.world.rows
    begun = (rows[name] for name, line in lines.items() if line and not line.thought and name in rows)
    speakers = np.array(sorted(begun), np.intp)
    if not (len(speakers) or board[GLANCE].any()):
        return
    glance = Glance(board[GLANCE].copy())
    is_free = (board[LOOKS_AHEAD] == 0) & ((board[c.GAZING] == 0) | (glance.at > 0)) & _is_awake(board)
    was_glancing = glance.at > 0
    if len(speakers):
        _notice(board, glance, speakers)
    _advance(board, glance)
    glance.array[~is_free] = 0
    _aim(board, glance, was_glancing)
    if not np.array_equal(glance.array, board[GLANCE]):
        board.edit(GLANCE)[:] = glance.array


def forget_glances(board: Blackboard) -> None:
    """Ends them all, after a change of cast has given the actors new rows."""
    if board[GLANCE].any():
        board.edit(c.GAZING)[Glance(board[GLANCE]).at > 0] = 0
        board.edit(GLANCE)[:] = 0


def _is_awake(board: Blackboard) -> Mask:
    is_asleep = (board[c.MOOD] == Mood.ASLEEP) & (board[c.MOOD_STRENGTH][:, 0] > tuning.DROWSY_UP_TO)
    is_awake: Mask = (board[c.STATE] == State.ANIMATED) & ~is_asleep
    return is_awake


def _notice(board: Blackboard, glance: Glance, speakers: Ints) -> None:
    """Each who is silent will turn to the nearest of these that it can hear. Each of them turns to its addressee."""
    tick, places = board.world.tick, np.column_stack([board[c.ROOT], board[c.DEPTH]])
    distances = np.linalg.norm(places[:, None] - places[speakers], axis=2) / board[c.HEIGHT][speakers]
    addressees = [_addressee(board, glance, row, distances[:, number]) for number, row in enumerate(speakers.tolist())]
    hears = (distances.min(axis=1) < tuning.EARSHOT) & (board[c.TALKING] == 0)
    glance.next[hears] = 1 + speakers[distances.argmin(axis=1)[hears]]
    glance.turns_at[hears] = tick + _ticks(board, tuning.GLANCE_DELAY_S, _DELAY)[hears]
    glance.next[speakers], glance.turns_at[speakers] = 1 + np.array(addressees), tick + 1
    glance.ends_at[hears] = glance.ends_at[speakers] = 0


def _addressee(board: Blackboard, glance: Glance, row: int, distances: Floats) -> int:
    """Whoever the line calls by name, or the one it answers, or the nearest that the speaker faces. -1 for nobody."""
    world = board.world
    is_near = (distances < tuning.EARSHOT) & (board[c.STATE] == State.ANIMATED) & (np.arange(len(world)) != row)
    line, by_name = board.get(SPEECH, world.names[row]), world.derived(_rows_by_name, CAST)
    for word in line.text.split() if line else ():
        if (named := by_name.get(words.comparable(word))) is not None and is_near[named] and len(word) > 1:
            return named
    if (answered := int(glance.at[row]) - 1) >= 0 and is_near[answered]:
        return answered
    across, nearer = board[c.ROOT][:, 0] - board[c.ROOT][row, 0], board[c.DEPTH][row] - board[c.DEPTH]
    yaw = board[c.GOAL_FACING][row] * headings.QUARTER_TURN
    ahead = across * np.sin(yaw) + nearer * np.cos(yaw)
    is_faced = is_near & (ahead > np.hypot(across, nearer) * np.cos(tuning.ADDRESSES_WITHIN))
    return int(np.where(is_faced, distances, np.inf).argmin()) if is_faced.any() else -1


def _rows_by_name(world: World) -> dict[str, int]:
    """By an actor's name or its label, without case or punctuation."""
    called = ((own, name) for name, actor in world.records(CAST).items() for own in (name, actor.label) if own)
    return {words.comparable(own): world.rows[name] for own, name in called if words.comparable(own)}


def _advance(board: Blackboard, glance: Glance) -> None:
    """Turns the eyes whose delay is over, and lets go a little after both have fallen silent."""
    world, talking = board.world, board[c.TALKING] > 0
    is_due = (glance.turns_at > 0) & (glance.turns_at <= world.tick)
    glance.since[is_due & (glance.at == 0)] = world.tick
    glance.at[is_due] = glance.next[is_due]
    glance.next[is_due] = glance.turns_at[is_due] = 0

    is_over = (glance.at > 0) & (glance.turns_at == 0) & ~talking & ~talking[glance.at.astype(np.intp) - 1]
    if (lingers := is_over & (glance.ends_at == 0)).any():
        glance.ends_at[lingers] = world.tick + _ticks(board, tuning.GLANCE_LINGER_S, _LINGER)[lingers]
    glance.array[is_over & (glance.ends_at <= world.tick) | (glance.at == 0) & (glance.turns_at == 0)] = 0
    if 0 < world.record(REEL).loop_ticks <= world.tick + tuning.GLANCE_BEFORE_SEAM_S * c.TICK_RATE:
        glance.array[:] = 0


def _aim(board: Blackboard, glance: Glance, was_glancing: Mask) -> None:
    """The head follows the eyes a little, unless it is on its way somewhere, has been turned, or would be a seam."""
    world, rows = board.world, glance.at > 0
    if (rows != was_glancing).any():
        board.edit(c.GAZING)[rows | was_glancing] = rows[rows | was_glancing]
    if not rows.any():
        return
    watched = glance.at[rows].astype(np.intp) - 1
    board.edit(c.GAZE)[rows] = board[c.JOINTS][watched, Joint.HEAD]
    board.edit(c.GAZE_DEPTH)[rows] = board[c.DEPTH][watched]
    follows = (board[c.MOTION] == Motion.STANDING) & (board[YAW_IS_SET] == 0) & (not world.record(SETTINGS).loop)
    follows &= world.tick >= glance.since + tuning.EYES_LEAD_S * c.TICK_RATE
    left_to_eyes = 1 - tuning.GLANCE_HEAD_SHARE * follows[rows]
    if (board[c.GAZE_BY_EYES][rows] != left_to_eyes).any():
        board.edit(c.GAZE_BY_EYES)[rows] = left_to_eyes


def _ticks(board: Blackboard, seconds: tuple[float, float], purpose: int) -> Floats:
    """A whole number for each actor within that range, which is its own and this tick's."""
    share = noise(board[c.SEED] * 2**32, board.world.tick, purpose)
    return np.round(np.interp(share, (0, 1), seconds) * c.TICK_RATE)
