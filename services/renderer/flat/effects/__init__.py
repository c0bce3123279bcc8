"""What makes a blow read: `smears`, `sparks` and `dust` each give a mesh, and `layering` puts those among the actors.

Each is worked out from its record and the time since, so that a frame depends on its moment alone.
"""
