"""The actions, a module or a folder to a family.

An action is a `base.Action`: its fields are its `arguments`, and each step of it returns one of the `outcomes`.
`registry` gives every action its name. `going` moves an actor, `clips` plays gestures and postures, `contact`
touches things, `fighting` strikes them, and `doors` opens them and goes through. `needs` says which bodies can do
what, and `creatures` has what they do in their own way.
"""
