"""A scene: each key that a scene file may have, and the records that services are given once it has been read.

A scene, an actor and a prop each have three structs:

- `…Keys` has the keys that reach the services as they are. A new key goes here, and nowhere else: the reader, the
  schema, `save`, the live stage's ops, the uploads and the pages' forms all follow from its type and its annotations.
- `…Entry` adds the keys from which the reader works something out, such as `at`.
- `Settings`, `Actor` and `Prop` add what it has worked out, such as `x` and `y`.

`settings`, `actors` and `props` have those, `script` and `terrain` the rest, and `values` the types that they share.
`theme`, `graphics`, `moving_parts` and `rideables` have the records that a scene's settings and props may hold.
"""
