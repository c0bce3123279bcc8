"""Other people's motion: BVH captures and glTF animations.

`reading` has `bvh` or `gltf` make a `recording`: any skeleton's joints over time. `casting` finds the `performer` in
that, and `staging` stands them on our floor. `fitting` states the performer in a clip's terms, and `to_clip` makes the
keys of that. `animals` stands in for the middle three when the skeleton is an animal's.
"""
