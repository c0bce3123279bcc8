"""Solves one body in three dimensions, as compiled functions over one actor (see `kinematics.compiling`).

The stage's axes are x to the right, y up and z towards the viewer. A body's own are x to its left, y up and z ahead, so
the two agree for one who faces the viewer. Lengths are in metres and angles in radians, unless a name says otherwise.

scalars, vectors, rotations   the arithmetic
bisection                     binary search
ground, footing               questions about the terrain, and how a foot stands on it
rigging, build                a skeleton and one actor's measures, as compiled code reads them
controls                      a pose as gait, clips and physics state it: where the hip and feet are, how the rest leans
solve, feet, clearance        from controls to every joint's position and rotation, and out of the ground
side_view                     to and from the plane in which physics happens
"""
