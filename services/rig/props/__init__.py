"""What `carrying` adds to the props' poses, once a scene uses any of it.

`looks` works out the tweens: size, opacity, colour, turning and entrances. `following` then puts each member of a
group, and each prop that is attached, where its leader has it. Both go by the arrays of `family`.
"""
