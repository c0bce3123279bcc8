"""Upgrades the bodies in a snapshot of journal versions 1 and 2, where an actor was eleven flat joints.

It gives places a depth of 0, and takes out what cannot be read now. `playback.resuming` then has the services fit
every actor again.
"""

import numpy as np

from stickstage.protocol import columns as c
from stickstage.protocol.records.acting import BLEND_S, PROP_POSES, PropPoses
from stickstage.protocol.tables import ROUTES
from stickstage.services.facade.core.store import Contents

# Their records were built on the flat joints.
_FLAT_TABLES = ("figures", "proportions", "skins", "skin_poses", "landmarks")


def upgrade_bodies(contents: Contents) -> None:
    """In place, if they are flat. Props' poses gain the parts that they lack in any case."""
    for key, poses in contents.tables.get(PROP_POSES.name, {}).items():
        contents.tables[PROP_POSES.name][key] = PropPoses.widened(poses).array
    columns = contents.columns
    if c.BODY.name in columns or c.JOINTS.name not in columns:
        return
    for table in _FLAT_TABLES:
        contents.tables.pop(table, None)
    for actor, route in contents.tables.get(ROUTES.name, {}).items():
        contents.tables[ROUTES.name][actor] = [[*waypoint, 0.0] for waypoint in route]
    columns[c.YAW.name] = columns[c.FACING.name] * np.pi / 2
    columns[BLEND_S.name] = np.zeros(len(contents.names))  # one who sits does so at once, and is not seen to sit down
