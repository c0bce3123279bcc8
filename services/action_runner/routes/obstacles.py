"""Says what is in the way of an actor who has no route."""

import numpy as np

from stickstage.kinematics.ledges import ledges_between
from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.scene.values import Point
from stickstage.services.action_runner.routes import tuning
from stickstage.services.action_runner.routes.passages import SAME_M, headroom_at


def obstacle_at(terrain: Terrain, height: float, place: Point, way: float) -> str | None:
    """In words, if a ledge that is too high or a ceiling that is too low ends the ground at `place`, going `way`."""
    x, y = place
    headroom = float(headroom_at(terrain, np.array(x + way * SAME_M), np.array(y)))
    is_open = not terrain.contains(np.array([x + way * SAME_M, y + 2 * SAME_M]))
    if is_open and headroom < tuning.LOWEST_CRAWL * height:
        needed = f"it needs {tuning.LOWEST_CRAWL * height:.2f} m"
        return f"the gap at x = {x:.2f} is {headroom:.2f} m high, which is too low to crawl through: {needed}"
    ledges = [own for own in ledges_between(terrain, x - SAME_M, x + SAME_M) if own.way == way and own.y > y]
    if ledges and (rise := ledges[0].y - y) > tuning.HIGHEST_CLIMB * height:
        return too_high(x, rise, height)
    return None


def too_high(x: float, rise: float, height: float) -> str:
    most = f"it climbs {tuning.HIGHEST_CLIMB * height:.2f} m without a ladder"
    return f"the ledge at x = {x:.2f} is {rise:.2f} m up, which is too high: {most}"
