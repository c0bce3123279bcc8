"""Finding a way over the terrain. A `nav_graph` joins the `stretches` that can be walked by `leaps`, for `search`."""
