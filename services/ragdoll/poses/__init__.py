"""The poses that are worked out and not simulated: the one that a fall starts from, and those of getting up.

All of it is compiled, and is in the body's own frame: the stage, mirrored if need be so that the body faces right.

linkage    a side view as jointed segments, and how to bend it so that one point of it moves
clearing   keeps a linkage out of the terrain and of loose props
tidying    does that for the pose that physics takes over, and for those that it gives
records    a way of getting up, and the state of one who is getting up
patch      the ground that there is to get up on, and the place on it to stand
staging    lays the keys of a clip on that ground
planning   chooses the clip, the key to join it at, and the place
rising     one tick of getting up
"""
