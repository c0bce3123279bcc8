"""Poses the creatures. `posing` lists the steps that change the gait's pose, and `bodies` then solves it.

The rig imports this folder only for a stage that has a creature.
"""
