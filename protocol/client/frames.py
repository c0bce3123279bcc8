"""What a live stage publishes: a frame after every tick or change, and twice a second while nothing happens."""

from msgspec import Struct

from stickstage.protocol.codec import Floats
from stickstage.protocol.errors import InputError, unknown
from stickstage.protocol.records.skeletons import SkeletonOutline
from stickstage.protocol.tables import Camera, Mode


class Frame(Struct, frozen=True, kw_only=True, eq=False):
    """The pose of the whole stage. Each array has a row for each of `actors`, or of `props`, in stage metres.

    Example:
        for frame in stage.frames():
            x, y, z = frame.body_of("ann")["right_hand"]
    """

    tick: int
    time: float
    mode: Mode
    seq: int  # of the latest event
    actors: list[str]
    state: Floats  # 0 animated, 1 ragdoll, 2 recovering
    motion: Floats  # 0 standing, 1 walking, 2 running, 3 turning, 4 airborne, 5 landing, 6 posed
    style: list[str | None] = []  # the name of each actor's, as in the trace
    facing: Floats  # -1 left, 0 forward, 1 right
    height: Floats
    root: Floats  # (actors, 2)
    joints: Floats  # (actors, 11, 2), in the trace's order
    skeleton: list[str]  # the name of each actor's
    skeletons: dict[str, SkeletonOutline]
    creatures: list[str] = []  # the actors who are not built as people are
    yaw: Floats  # degrees: 0 faces the viewer, and 90 the right
    depth: Floats  # behind the front line
    body: Floats  # (actors, joints, 3), in the order of its skeleton's joints; the rows past those are 0
    markers: Floats  # (actors, 6, 2): torso, head, left and right hand, left and right foot
    props: list[str]
    prop_poses: Floats  # (props, 3): x, y and radians
    prop_depths: Floats
    camera: Camera

    def body_of(self, actor: str) -> dict[str, Floats]:
        """An actor's joints by name, each as x, y and z."""
        if actor not in self.actors:
            raise InputError(unknown("actor", actor, self.actors))
        row = self.actors.index(actor)
        return dict(zip(self.skeletons[self.skeleton[row]].joints, self.body[row], strict=False))
