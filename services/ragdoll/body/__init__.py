"""One ragdoll. Its states are in its own frame, with x ahead and angles that are a side view's turns.

anatomy     its segments' sizes, masses and ranges, from the actor's skeleton
hand_off    their first places and velocities
dolls       their bodies, joints and motors in pymunk
whiplash    what a sideways push does to it
bracing     the reflexes of one that fights its fall, which `reflexes` lists
injuries    how hard its fall has been, and what hurts
slumping    brings down a limp one that is propped up
"""
