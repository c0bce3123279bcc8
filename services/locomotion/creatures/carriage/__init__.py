"""States a creature's pose, once its feet are placed.

`trunk` rides on the feet. `bearing` adds the neck, the tail, the ears and any arms, and `wings` the wings. `idling`
keeps one who stands alive, and `ducking` lifts its tail and its head over steps.
"""
