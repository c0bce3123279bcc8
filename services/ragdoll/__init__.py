"""Lets actors fall, and gets them up again.

service, simulation    join it to the bus, and step everything that is in the physics space
space, contacts        pymunk's space, and who passes through whom
falls, state, rises    each actor's way from falling to standing, what is kept of that, and the getting up
columns                what the rig and the others are told
blows, proxies, props  what hits an animated actor, what it is hit on, and loose props
body/                  a person's segments and muscles
creatures/             the ragdolls of all who are not built as people are
hanging/               catching a ledge, and pulling up onto it
poses/                 compiled: the pose that a fall starts from, and those of getting up
"""
