"""A creature in the air. `arcs` plans a leap or a fall, which `leaps` plays. `flying` is for one with wings."""
