"""The studio's pose presets, for any figure on the stage.

The library holds them as the mannequin solves them, so that a scene of stick figures never has to build a body.
"""

from functools import cache

import msgspec

from stickstage.formats.motion.clip import ClipPose
from stickstage.library import catalog


@cache
def pose_presets() -> dict[str, ClipPose]:
    return msgspec.json.decode(catalog.path_of("poses", "presets").read_bytes(), type=dict[str, ClipPose])
