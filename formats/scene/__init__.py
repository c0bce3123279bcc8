"""The scene file, whose keys `protocol.scene` declares: from its tree to a checked Scene, and back.

`entries` reads the tree by those types, with `actions` for what is offered to do. `reading` makes the Scene from the
entries, with `cast`, `postures`, `props`, `terrain` and `themes` for its parts. Before that, `includes` reads in the
actors and themes that are kept in files, `named_files` lists what to upload, and `film` cuts a file with `scenes` into
whole scenes. `schema`, `to_tree` and `writing` go the other way.
"""
