"""Refuses, before it is played, a scene that is sure to run past the limit."""

from stickstage.protocol import limits
from stickstage.protocol.errors import InputError
from stickstage.protocol.scene.values import Point
from stickstage.services.action_runner.actions.arguments import Named, name_in
from stickstage.services.action_runner.actions.going.moving import WalkTo
from stickstage.services.action_runner.queues.script import Assignment, ResolvedScript
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.creatures import pace_of
from stickstage.services.action_runner.state.locations import locate
from stickstage.services.action_runner.state.styles import style_named

LONG_WALK_S = 30.0  # a shorter one is not worth finding the route of, and counts for nothing


def check_length(board: Blackboard, script: ResolvedScript) -> None:
    """Adds up the waits, the lines and the long walks, and raises InputError at the action that passes the limit."""
    for beats in (script.beats, [script.own]):
        walks, beat_start = _Walks(board), 0.0
        for beat in beats:
            clocks: dict[str, float] = {}
            for assignment in beat:
                seconds = _least_seconds(assignment, walks)
                clocks[assignment.actor] = clocks.get(assignment.actor, beat_start) + seconds
                if clocks[assignment.actor] > limits.RENDER_SECONDS:
                    hours, limit = clocks[assignment.actor] / 3600, limits.RENDER_SECONDS // 3600
                    cause = f"by here the scene has run past the limit of {limit} hours: it takes {hours:.1f} or more"
                    raise InputError(f"{cause}; shorten it, or give it a `duration`", assignment.path)
            beat_start = max(clocks.values(), default=beat_start)


class _Walks:
    """Follows each actor from the end of one walk to the next."""

    def __init__(self, board: Blackboard) -> None:
        self._board = board
        self._places: dict[str, Point] = {}

    def take(self, actor: str, walk: WalkTo) -> float:
        """The least seconds that the walk takes. One that has no route fails at once."""
        row, pace = self._board.world.rows[actor], pace_of(self._board.world, actor, runs=walk.runs)
        start = self._place_of(actor)
        target = self._place_of(name_in(walk.target)) if isinstance(walk.target, Named | str) else walk.target
        x, y = target if isinstance(target, tuple) else (target, None)
        style_speed = style_named(self._board.world, walk.style).moving.speed if walk.style else 1.0
        seconds = abs(x - start[0]) / (walk.speed or walk.usual_m_s * style_speed * pace)
        depth = locate(self._board.world, actor).depth
        if seconds < LONG_WALK_S or not (route := self._board.nav_graph(row, depth).route(start, x, y)):
            return 0.0
        self._places[actor] = route.end
        return seconds

    def _place_of(self, name: str) -> Point:
        return self._places.get(name) or locate(self._board.world, name).base


def _least_seconds(assignment: Assignment, walks: _Walks) -> float:
    delay = assignment.call.cue.after if assignment.call.cue else 0.0
    if assignment.parts:
        return delay + max(_least_seconds(part, walks) for part in assignment.parts)
    if isinstance(assignment.action, WalkTo):
        return delay + walks.take(assignment.actor, assignment.action)
    return delay + assignment.action.least_seconds()
