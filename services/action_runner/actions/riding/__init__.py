"""Riding a prop, such as a bicycle or a car.

`ride` is the action. It only gives orders, which `advancing` carries out in every tick, so that a vehicle still brakes
and a rider still gets off once the action has been interrupted. `planning` finds a `paths` path that has no
`hindrances`, `driving` follows that, and `wheels` stands the vehicle on the ground. `fitting` suits it to its rider,
whom `astride` or `inside` poses, with the `limbs` that both share.
"""
