"""The props as arrays, for what does not change as they move."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from stickstage.formats.scene.graphics.ends import ends_of
from stickstage.formats.scene.props.resizing import as_given
from stickstage.kinematics.geometry.curves import lerp
from stickstage.kinematics.geometry.plane import wrap
from stickstage.protocol.codec import Floats, Ints, Mask
from stickstage.protocol.records.acting import PropPoses
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.schemas import Color
from stickstage.protocol.tables import ASSETS, PROPS
from stickstage.protocol.world import World

# These two have no drawing. A shader paints them, at any proportions.
PAINTED: dict[str, Color] = {"box": (0.84, 0.64, 0.39, 1.0), "ball": (0.2, 0.56, 0.86, 1.0)}


@dataclass(frozen=True, eq=False)
class Props:
    names: list[str]
    rows: Mapping[str, int]
    records: list[Prop]  # at the sizes that `scale` in their poses counts from
    assets: Mapping[str, bytes]
    half_size: Floats  # m
    ball: Floats  # 1 for what is round
    color: Floats
    painted: Mask
    hugged: Mask
    turns: Mask
    is_group: Mask
    is_graphic: Mask  # drawn from its data
    is_text: Mask
    lettered: Ints  # the rows of those that have text, or may be given some
    follows: Mask  # a connector or an angle
    overlaid: Ints  # rows: the followers of an actor or of something on the screen, which go over all else
    root: Ints  # the row of the prop that each one follows in the end, or its own
    casts_shadow: Mask
    back_to_front: Ints  # rows: the scenery, then the loose ones, each with what is attached over it
    on_screen: Ints

    def half_extent(self, poses: PropPoses) -> Floats:
        """Half the size of the upright box around each."""
        cos, sin = np.abs(np.cos(poses.angle[:, None])), np.abs(np.sin(poses.angle[:, None]))
        half = self.half_size * poses.scale
        return np.where(self.ball[:, None], half, half * cos + half[:, ::-1] * sin)


def poses_between(earlier: PropPoses, later: PropPoses, share: Floats) -> PropPoses:
    """That share of the way from one tick's poses to a later one's."""
    # Angles are not wrapped, so they blend too, unless a hand has just taken the prop or let go of it.
    stays = earlier.holder == later.holder
    poses = PropPoses(lerp(earlier.array, later.array, share * stays[:, None]))
    borne = stays & (np.maximum(earlier.holder, earlier.host) >= 0)  # whose angle is wrapped
    poses.angle[borne] = (earlier.angle + share * wrap(later.angle - earlier.angle))[borne]
    is_under_way = (earlier.presence > 0) & (earlier.presence < 1)
    poses.effect = np.where(is_under_way, earlier.effect, later.effect)
    poses.entry = np.where(is_under_way[:, None], earlier.entry, later.entry)
    poses.hand, poses.host = earlier.hand, earlier.host
    return poses


def props_of(world: World) -> Props:
    return world.derived(_read_props, PROPS, ASSETS)


def _read_props(world: World) -> Props:
    props = list(map(as_given, world.records(PROPS).values()))
    rows = {name: row for row, name in enumerate(world.records(PROPS))}
    chains = [_chain(row, props, rows) for row in range(len(props))]
    order = np.array(sorted(range(len(props)), key=lambda row: _layer(props, chains[row])), np.intp)
    on_screen = np.array([bool(prop.screen) for prop in props], bool)[order]
    overlaid = np.array([_is_overlaid(prop, world.records(PROPS)) for prop in props], bool)[order]
    return Props(
        names=list(world.records(PROPS)),
        rows=rows,
        records=props,
        assets=dict(world.records(ASSETS)),
        half_size=np.array([prop.size for prop in props]).reshape(-1, 2) / 2,
        ball=np.array([prop.round for prop in props], float),
        color=np.array([prop.color or PAINTED.get(prop.kind, PAINTED["box"]) for prop in props]).reshape(-1, 4),
        painted=np.array([prop.kind in PAINTED for prop in props], bool),
        hugged=np.array([prop.carry == "hugged" for prop in props], bool),
        turns=np.array([prop.turns for prop in props], bool),
        is_group=np.array([bool(prop.members) for prop in props], bool),
        is_graphic=np.array([prop.graphic is not None for prop in props], bool),
        is_text=np.array([prop.kind == "text" and prop.kind not in world.records(ASSETS) for prop in props], bool),
        lettered=np.flatnonzero([prop.lettering is not None for prop in props]),
        follows=np.array([bool(ends_of(prop)) for prop in props], bool),
        overlaid=order[overlaid],
        root=np.array([chain[-1] for chain in chains], np.intp),
        casts_shadow=np.array(
            [
                not (prop.solid or prop.members or prop.attachment or prop.graphic) and prop.kind != "text"
                for prop in props
            ],
            bool,
        ),
        back_to_front=order[~on_screen & ~overlaid],
        on_screen=order[on_screen & ~overlaid],
    )


def _is_overlaid(prop: Prop, props: Mapping[str, Prop]) -> bool:
    return any(end.name and (end.name not in props or props[end.name].screen) for end in ends_of(prop))


def _chain(row: int, props: list[Prop], rows: Mapping[str, int]) -> list[int]:
    """A prop's row, then that of the prop whose place it follows, and so on."""
    chain = [row]
    while (prop := props[chain[-1]]).leader in rows and (prop.attachment or prop.offset):
        chain.append(rows[prop.leader or ""])
    return chain


def _layer(props: list[Prop], chain: list[int]) -> tuple[bool, list[int]]:
    """Its place in the order of drawing. What is attached goes just over its leader, and members keep their own."""
    bearers = chain[: next((index for index, row in enumerate(chain) if not props[row].attachment), len(chain)) + 1]
    return props[bearers[-1]].loose, bearers[::-1]
