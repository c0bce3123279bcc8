"""What is done to bodies once all are solved, because it depends on another body or on a prop in this very tick.

`adjusting` is the way in. `swivelling` turns a carried ragdoll with its bearer. `hands` then finds, through `targets`,
how far each palm that has a hold must move, and `reaching`, which is compiled, bends the arm for that.
"""
