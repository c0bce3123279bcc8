"""What a creature makes of the ground: how far its long body can go each way, and where a foot can stand."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.geometry.arcs import GRAVITY_M_S2
from stickstage.kinematics.solver.ground import surface
from stickstage.kinematics.solver.scalars import clamp, lerp, share_of
from stickstage.kinematics.solver.vectors import Vec3, ahead_of, at_height
from stickstage.services.locomotion.creatures import tuning
from stickstage.services.locomotion.creatures.state import Creature, Hold, Room

HEADROOM = 0.75  # in heights: anything that starts higher is a ceiling
WIDEST_CRACK = 0.3  # likewise
PROBE_SPACING = 0.2
EDGE_BISECTIONS = 14
NOSE_ROOM, EDGE_ROOM = 0.12, 0.1  # from a wall to the body, and from an edge to a foot
RISER_ROOM = 0.3  # from a foot
TRAIL = 0.25  # how much of each probe goes into the mean level of the ground before it
STEEP = (0.07, 0.33)  # how far the ground is from that mean: from where it slows down, to where it is slowest
CAREFUL_PACE = (3.4, 0.36)
CLAMBERS_AT = 1.7  # legs a second, at most: small legs need as long as any to lift a foot over a step
NEXT_STRIDE, LAST_STRIDE = 1.2, 0.5  # beyond the forefeet, and behind the hind ones
FOOTHOLD_SPACING, FOOTHOLDS = 0.04, 21  # tried, to each side
NEARNESSES = (1.0, 0.6, 0.3)  # shares of those rooms
STUB_COST, EDGE_COST, PIT_COST = 0.2, 0.12, 1.5  # as lengths by which a foot would sooner be moved
SMOOTH_WITHIN = 0.04


@compiled
def look(creature: Creature, x: float, y: float, way: float, sight: float) -> Room:
    """Follows the ground from (x, y) for so many metres. The probes are fixed to the stage, so the answer is steady."""
    size, pace, steepest = creature.size, math.inf, 0.0
    spacing, start, mean, widest = PROBE_SPACING * size.leg, x, y, WIDEST_CRACK * size.height
    is_ahead = ahead_of(creature.motor.yaw).x * way > 0
    underfoot = size.fore_feet + NEXT_STRIDE * size.leg if is_ahead else LAST_STRIDE * size.leg - size.hind_feet
    first = math.floor(way * x / spacing) + 1
    for index in range(first, first if creature.is_level else first + int((sight + widest) / spacing) + 2):
        probe = way * index * spacing
        top = _top(creature, probe, y)
        if abs(top - y) <= creature.highest_step + tuning.STEEPEST * spacing:
            x, y, mean = probe, top, lerp(mean, top, TRAIL)
            steepness = share_of(abs(top - mean) / size.leg, STEEP[0], STEEP[1])
            between = max(abs(probe - start) - underfoot, 0.0)
            pace, steepest = (
                min(pace, pace_before(creature, steepness, between)),
                max(steepest, 0.0 if between else steepness),
            )
        elif top > y or abs(probe - x) > widest + spacing:
            is_wall = _top(creature, x + way * spacing, y) > y
            return Room(_end_after(creature, x, y, way * spacing), is_wall, pace, steepest)
    return Room(way * math.inf, False, pace, steepest)


@compiled
def _top(creature: Creature, x: float, level: float) -> float:
    return surface(creature.ground, x, level + HEADROOM * creature.size.height).y


@compiled
def pace_before(creature: Creature, steepness: float, metres: float) -> float:
    """The fastest that it can go, so far before ground that is so steep."""
    slowest = min(CAREFUL_PACE[1] * creature.unit, CLAMBERS_AT * creature.size.leg)
    there = lerp(CAREFUL_PACE[0] * creature.unit, slowest, math.sqrt(steepness))
    return math.sqrt(there * there + tuning.BRAKING * GRAVITY_M_S2 * metres) if steepness else math.inf


@compiled
def _end_after(creature: Creature, x: float, y: float, step: float) -> float:
    """The x at which the ground ends, between (x, y) and a `step` further on."""
    beyond, most = x + step, creature.highest_step + tuning.STEEPEST * abs(step)
    for _ in range(EDGE_BISECTIONS):
        middle = (x + beyond) / 2
        if abs(_top(creature, middle, y) - y) <= most:
            x = middle
        else:
            beyond = middle
    return x


@compiled
def fitted(creature: Creature, x: float, yaw: float, left: Room, right: Room) -> float:
    """The nearest x to that at which the hip can be, with its nose off the walls and its feet on the ground."""
    least, most = left.end + _overhang(creature, yaw, -1.0, left), right.end - _overhang(creature, yaw, 1.0, right)
    return clamp(x, least, most) if least <= most else clamp((least + most) / 2, left.end, right.end)


@compiled
def _overhang(creature: Creature, yaw: float, way: float, room: Room) -> float:
    """How much of the ground on that side it takes up."""
    size, ahead = creature.size, ahead_of(yaw)
    along, across = ahead.x * way, abs(ahead.z) * size.half_width
    if room.is_wall:
        return max(size.ahead * along, -size.behind * along) + across + NOSE_ROOM * size.leg
    return max(size.fore_feet * along, size.hind_feet * along, 0.0) + across + EDGE_ROOM * size.leg


@compiled
def foothold(creature: Creature, spot: Vec3, left: Room, right: Room) -> Hold:
    """The best place for a foot near `spot`, whose y is about that of the ground. With none, it is `spot` itself."""
    if creature.is_level:
        return Hold(at_height(spot, creature.ground.lowest), 0.0)
    leg, best, least_cost = creature.size.leg, Hold(spot, 0.0), math.inf
    wanted = clamp(spot.x, left.end + EDGE_ROOM * leg, right.end - EDGE_ROOM * leg)
    for index in range(2 * FOOTHOLDS + 1):
        moved = (index + 1) // 2 * FOOTHOLD_SPACING
        if moved >= least_cost:
            break
        x = wanted + moved * leg * (1 if index % 2 else -1)
        under = surface(creature.ground, x, spot.y + HEADROOM * creature.size.height)
        if math.isfinite(under.y) and left.end <= x <= right.end:
            slope = clamp(under.slope, -tuning.STEEPEST, tuning.STEEPEST)
            cost = moved + _roughness(creature, x, under.y, slope)
            if cost < least_cost:
                best, least_cost = Hold(Vec3(x, under.y, spot.z), slope), cost
    return best


@compiled
def _roughness(creature: Creature, x: float, y: float, slope: float) -> float:
    """More, the nearer a riser or an edge is. Most, at the bottom of a crack."""
    leg, cost, walls = creature.size.leg, 0.0, 0
    for way in (-1.0, 1.0):
        for nearness in NEARNESSES:
            smooth = (SMOOTH_WITHIN + abs(slope) * RISER_ROOM * nearness) * leg
            cost += STUB_COST * (_top(creature, x + way * RISER_ROOM * nearness * leg, y) - y > smooth)
            cost += EDGE_COST * (_top(creature, x + way * EDGE_ROOM * nearness * leg, y) - y < -smooth)
        walls += _top(creature, x + way * WIDEST_CRACK * creature.size.height, y) - y > creature.highest_step
    return cost + (PIT_COST if walls == 2 else 0.0)
