"""What creatures do in their own way, and what people do with them.

variants    which action takes the place of a person's, when a creature does it or is its target
mouthing    `pick_up`, `drop`, `carry` and `eat` with the mouth; `giving` and `snapping` have `give` and `catch`
sitting     `sit` on a prop
flying      `fly_to`
petting     `pet`
horseback   `ride` on a creature; `mounting` moves each rider on in every tick, and `seat` poses it
"""
