"""Blows, defences and whole fights.

A `fighter` plays one move after another, each from its guard and back to it. For a blow, `marks` says where on the
target it is to land, `reach` fits the move to that, and `attacks` gets the fighter into range and throws it. In each
tick `contacts` keeps every blow on its mark, and finds what it meets; `impacts` says what follows. `parries` has the
moves that answer a blow. `footing` keeps every move clear of edges, risers and other bodies.

The actions are in `strikes`, `defences` and `fights`. Those who are in one fight share a `bout`, which the `ring`
plays. Its `choreography` comes from the seed, and between its exchanges `ringcraft` moves them about.
"""
