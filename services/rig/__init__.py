"""Mounts figures on skeletons, and solves each actor's body from its gait, its clips and physics.

When actors arrive, `catalog` and `bodies` find their figures and `builds` measures them. In each tick `playing` samples
the clips, which `retargeting` has fitted to the figure, and `posing/` blends them and solves every joint. `holding/`
makes palms meet what they touch. `carrying` then puts props in hands, and `towing` behind those who drag them.
`marker_posing` turns a dragged marker into an actor's keys. `effects/` notes what makes a blow read.
"""
