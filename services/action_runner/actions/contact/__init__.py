"""Actions that aim a hand or a foot at something.

Each is an `aiming.Aimed`, and most first get into range with a goal from `positioning`. `handling` is for props,
`touching` for handshakes, and `searching` for those who are down.
"""
