"""Ragdolls of any build but a person's.

An animal falls onto its side, which a plane does not allow. So its pose is kept in three dimensions. In each tick
pymunk moves the bones as they are seen from the side, each keeping its difference in depth. While it keels over, the
pose is also eased round out of the plane, and the bodies in the space are given their new outlines.

falls     takes each from the hand-off to standing, and states its columns and its record
anatomy   its segments, from its skeleton; `limits` has how far each joint turns, and `lying` its relaxed pose
hand_off  its first velocities, and the way that it will keel over
dolls     its bodies and joints in pymunk, and the proxy of one who is on its feet
keeling   compiled: between the pose and the plane, with the `records` that this takes
toppling  brings down one that has stopped on end
standing  where it is to get up

The ragdoll imports this folder only for a stage that has a creature.
"""
