"""Takes an actor who has been pushed through one tick of keeping its feet."""

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.compiling.records import numbers_of
from stickstage.kinematics.solver.controls import Controls, Drive
from stickstage.kinematics.solver.rigging import LEFT, RIGHT
from stickstage.services.locomotion import drive
from stickstage.services.locomotion.balancing import flinches, hands, legs, posture, steps, tuning
from stickstage.services.locomotion.balancing.state import Balance, Obstacle, Stage
from stickstage.services.locomotion.state import Springs, Walker


@compiled
def advance(walker: Walker, balance: Balance, springs: Springs, room: Drive) -> None:
    """Comes before the tick's move is played, and plans that if it is a stagger's. `room` is to work in."""
    walker, move = _unhurried(walker), walker.gait.move
    flinches.drive(walker, balance, springs)
    if steps.can_begin(walker, balance):
        drive.fill(walker, springs.posture, room)
        steps.begin(walker, balance, room.controls)
        legs.feel_knees(walker, balance, room.controls)
    elif balance.stage != Stage.STEADY and move.tick >= move.ticks:
        steps.go_on(walker, balance)
    posture.rouse(walker, balance)
    has_busy_hands = hands.advance(walker, balance)
    is_stepping = balance.stage != Stage.STEADY or balance.jolt != 0
    if not (is_stepping or has_busy_hands or balance.alarm > 0 or flinches.is_flinching(walker, balance)):
        forget(balance, False)


@compiled
def pose(walker: Walker, balance: Balance, controls: Controls, time_passes: bool) -> None:
    """Comes after the tick's pose is stated as `controls`, and mends those."""
    posture.keep_head_off_walls(walker, controls)
    hands.pose(_unhurried(walker), balance, controls)
    if balance.stage != Stage.STEADY or max(balance.knees[LEFT].lag, balance.knees[RIGHT].lag) > 0:
        legs.ease_knees(walker, balance, controls, time_passes)


@compiled
def _unhurried(walker: Walker) -> Walker:
    """A small body walks at a quicker tempo, but its limbs would be a blur if it staggered at that."""
    tempo = max(walker.tempo, tuning.QUICKEST_TEMPO)
    return Walker(walker.gait, walker.build, walker.orders, walker.ground, walker.style, tempo)


@compiled
def has_gone_over(walker: Walker, balance: Balance) -> bool:
    return balance.stage == Stage.TOPPLING and walker.gait.move.tick >= walker.gait.move.ticks


@compiled
def forget(balance: Balance, only_steps: bool) -> None:
    """Ends the stagger of one who is placed anew or has fallen. With `only_steps`, a new push is still answered."""
    balance.stage, balance.stopped_by = Stage.STEADY, Obstacle.NONE
    for index in range(0 if only_steps else len(numbers_of(balance))):
        numbers_of(balance)[index] = 0.0
