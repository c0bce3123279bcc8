"""Solid props that move, such as lifts and ferries.

`driving` gives one its orders for `move_to`, and minds the `hazards` in its way. `gliding` keeps the terrain in step
with those orders, and has `loads` take along the props on it and `passengers` the actors. `boarding` says when a walker
must wait for one to stop.
"""
