"""The numbers that shape a fight. Lengths are in the fighter's heights, unless they say otherwise."""

from math import radians, tan

# Changing from one move to the next.
BLEND_S = 0.2
CHANGE_OF_STANCE_S = 0.3
BLEND_BEFORE_MOMENT = 0.92  # of the time until a blow lands
FROM_A_STAND, FROM_A_STAND_S = (
    0.3,
    0.1,
)  # by which share a blow takes longer with the guard down, and by how much at most
GUARD_LINGERS_S = 0.45
WALKING_M_S = 1.7  # one who is going faster must slow down before its first move
DISPLACED = 0.02  # by something else, from where its move has it
TURNS_IN_A_BLEND = 100 / 90  # quarter turns; more needs a pivot

# Footwork.
LONGEST_STEP_LEGS, SHORTEST_STEP_LEGS = 0.75, 0.06
LONGEST_DASH_LEGS, SHORTEST_DASH_LEGS = 1.7, 1.05
FOOTWORK_RANGE = 2.6  # one who has further to go walks
ARRIVING_WITHIN = 1.6  # one who walks up is watched in every tick from there
FOOTWORK_IN_DEPTH = 1.0
SAME_LEVEL = 0.5
STANCE_LEGS = 0.5  # from the root to either foot
FOOTING_SAMPLE = 0.05
STEEPEST_FOOTING = tan(radians(41))
HIGHEST_STAIR = 0.13
IN_LINE_M = 0.015  # in depth
AT_REST_S = 1.0  # by then any move has got to where it is going

# Other bodies.
HALF_WIDTH, HALF_WIDTH_IN_GUARD = 0.13, 0.28
BODY_DEPTH = 0.4  # the least between two who pass
IN_THE_WAY_IN_DEPTH = 0.2
STRAYS_FROM_S = 0.1  # before its moment, a blow can hit one who is in its way
SPRAWL, FLIES_FOR_S = 0.4, 1.0  # of one who is down, to either side of its hip
STAGGERS_FOR_S = 0.6  # at the speed of the push, to cover the ground that a stagger does

# Stairs.
FEET_LEGS = (0.42, -0.46)  # where the front and the back ankle are in the stance, ahead
NARROWEST_STANCE_LEGS, WIDEST_STANCE_LEGS = 0.25, 0.08  # by which a foot that stays on its tread is out of its place
RISER_ROOM_LEGS, EDGE_ROOM_LEGS = 0.06, 0.04  # from the toe or the heel to a riser, and from the ankle to an edge
INTRUSION_COST = 20  # a foot would rather move so many times as far as be in a riser
MINDS_STAIRS_WITHIN = 1.25
BESIDE_A_RISER_M, LOWEST_RISER_M = 0.001, 0.02
SLACK_ON_STAIRS_LEGS = 0.12  # by which a blow may be out of range, for its arm to make up
CLIMBING_SPEED = 0.75  # of a step that takes a foot to another tread

# Fitting a blow to its mark. A reach is the length of the limb as the blow has it.
HIGHEST_REACH = {"hand": 0.7, "foot": 0.8}  # above the shoulder or the hip
LOWEST_REACH = {"hand": 0.65, "foot": 0.85}  # and below it, before the fighter stoops
LEAST_AHEAD = 0.3  # of the reach
STOOP_LEGS, STOOP_LEAN = 0.36, radians(38)
STOOP_STAGES = 6
STRAIGHT_ARM, STRAIGHT_LEG = 1.0, 0.97
CHIN = 0.6  # of the head's radius, below its middle
CHEST, BELLY = 0.72, 0.3  # of the way from the hip to the neck
SHIN = 0.35  # of the way from the ankle to the knee
FRONT_SHIN_LEGS = (0.42, 0.2)  # where that is in a guard, ahead and up
FIST = 0.5  # of the hand, from the wrist
SOLE_LEGS = 0.03  # beyond the sole, for the shoe and the toes
SWEET_SPOT = 0.78  # of a weapon, from the hand to its point
BLADE_RADIUS_M = 0.03
SINKS_IN = 0.38  # of its mark's radius, as what is struck gives
DRIVES_IN = 0.025  # further, at most, for a limb to straighten
BLOCK_AHEAD = 0.07  # of what it covers
SLACK_LEGS = 0.05  # a lunge that is out by less is left as it is
LAST_REFIT_S = 0.06  # before the moment
AIM_CHANGE = 0.03  # the most in a tick

# Landing.
LANDS_EARLY_S, EARLY_SHARE = 0.06, 0.6  # before its moment, if it has sunk in by that share of its depth
SPENT_AFTER_S = 0.04  # past its moment, an evaded blow only follows through, and cannot land
TOUCH = 0.006
GRAZE, GRAZES_AFTER_S = 0.07, 0.06  # so long after its moment, a blow that nobody is evading lands from so far
HEIGHT_ADVANTAGE = (0.1, 1.5)  # the limits of the ratio of two heights, by which a blow's speed is multiplied
HEAVIEST_STRUCK_KG = 100.0
STRUCK_KG, LIGHTEST_STRUCK_KG = 10.0, 1.0  # a prop of the first mass flies as fast as an actor would
HARDEST_STAGGER_M_S = 1.4  # from a blow that is not to fell
LEAST_FELLING_M_S = (3.8, 2.6)  # along and up, from one that is
RECOIL_RANGE = (0.6, 2.0)  # of a reaction's usual length, which goes with the root of the push in m/s
LIGHT_BLOW_M_S = 0.66  # one in guard only flinches from less
BLOCK_GIVES_LEGS, BLOCK_GIVES_S = 0.16, 0.16
REBOUND_S = 0.3  # for a weapon that has been stopped to come back to guard

# Defending.
IN_PLACE_S = 0.04  # before the blow's moment
QUICKEST_DEFENCE = 1.35
TIME_TO_TURN_S = 0.35

# A whole fight.
FIGHT_S = 10.0
OPENING_S = 0.6
SHORT_REST_S, LONG_REST_S = (0.1, 0.3), (0.7, 1.0)
PACE = (1.1, 1.22)  # of punches and swings, at its start and at its end
QUICKEST_BLOW_S = 0.155
COUNTER_SPEED = 0.85  # of a blow that comes out of a sway or a duck, and so has further to go
FORCE_IN_A_FLURRY, FORCE_AT_ITS_END = 0.55, 1.7
SETBACK = (0.35, 0.7)  # the shares of its length between which the loser has the better of it
AFTERMATH_S = 0.5
STEPS_INTO_LANE_S = 1.5  # a foe has so long to come forward for its turn, before they fight wherever it is
VICTOR_STEPS_UP_S = 1.2  # before the finish, if it is one of many

# Reckoning when its finish must begin.
BEFORE_THE_FINISH_S = 0.3  # the least rest
WIND_UP_S, LEAST_WIND_UP_S = 0.35, 0.15  # to spare before the last blow
LONGEST_DAZE_S = 1.3  # with more than that, they part, and the finish begins again later
BETWEEN_BLOWS_S, BACKING_OFF_S = 0.08, 0.45  # the second is for a blow that needs a run-up
MAKING_ROOM_S = 0.3  # for a swing that follows a punch or a kick
TURNING_TO_NEXT_S = 0.85
LONGEST_CLOSING_IN_S = 1.5

# Its exchanges, and the footwork between them.
ANSWERS_IN_S = 0.13  # a defender must be free so long before a blow lands
CAUGHT_OUT_S = 0.15  # and one who is to be hit by so long after
TALL_ENOUGH_TO_DUCK = 0.96  # of the defender's height
PATIENCE_S = 30.0  # without a blow
MOST_MISSES = 6  # of blows that were to end it
SPARRING_GAP, WEAPON_GAP = 1.12, 0.5  # the second is of each weapon's length
SPARRING_SLACK = 0.13
FEINT_LEGS, FEINTS = 0.32, 0.1  # the second is the chance of one in a tick
OWN_SHARE = 0.6  # of the way to the right distance, which leaves the rest to the other
SPARS_FOR_S = 0.4  # in a rest that has less left, they stay where they are
BOUNCES_FOR_S = 0.14  # between steps
DRIFT = 0.8  # from where it began, beyond which whoever is further out leads
ENGAGES_WITHIN, RUNS_FROM = 2.0, 3.5
JOINS_WITHIN, LEAVES_LINE_AT = 3.0, 4.5  # for those who wait their turn
ARRIVES_AT = 1.3
NEXT_IN_LINE, FURTHER_IN_LINE = 1.3, 0.8  # from the one whom they all fight, and then from each other
WAITING_LANE = 0.6  # in depth
STATION_SLACK, NEARLY_AT_STATION = 0.12, 0.36
