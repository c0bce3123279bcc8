"""Gaits with flight. `strides` plans a running step, and `posture` moves the upper body with it."""
