"""The action runner: decides what everyone does next, and where the camera looks.

`queues` reads the script and runs each performer's tasks. A task is one of the `actions`, which give their orders
through `state`, and find their way with `routes` and `stunts`. `camera` then frames whoever is acting, and
`platforms` moves the solid props. `manifest` lists all that they read and write, and `service` takes them in order.
"""
