"""Solid props that move, such as lifts and ferries.

`gliding` keeps the terrain in step with their orders, and has `loads` take along the props on one and `passengers` the
actors. `hazards` says who is in its way. The orders come from `actions/going/ferrying`, and `boarding`, beside that,
says when a walker must wait for one to stop.
"""
