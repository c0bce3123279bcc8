"""glTF 2.0, through pygltflib.

`container` opens a file, with `paths` keeping it inside its folder, and `buffers` finds the files with its numbers.
`nodes` reads its bones and animations, and `reader` adds the meshes to make an `asset`.
`writer` saves what `posed_model` describes. `colors` converts between glTF's linear colours and sRGB.
"""
