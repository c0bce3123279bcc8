"""A body of any build but a person's: chains of bones, which are told apart only by their roles.

sizes      how long and tall it is, and the speeds and steps that suit it. This one needs no numba.
physique   its skeleton as a record for compiled code, with how each leg and wing folds
herd       the creatures on a stage, each with its physique
pose       what gait, clips and physics all state: the trunk, a turn for each bone, and a target for each foot
solver     from such a pose to every joint; `legs` folds one leg, and `clearing` keeps joints out of the terrain
"""
