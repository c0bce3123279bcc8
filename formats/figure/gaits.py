"""The gaits of a creature: those that its skeleton names or gives, or else ones that suit its legs."""

from functools import cache

import msgspec

from stickstage.library import catalog
from stickstage.protocol.errors import InputError, KeyPath, unknown
from stickstage.protocol.records.gaits import Gait
from stickstage.protocol.records.skeletons import Skeleton

HOPS_BELOW_M = 0.2  # the leg of a small bird
USUAL = {2: ("stride", "sprint"), 4: ("walk", "trot", "gallop")}  # by the number of legs
RIPPLE = 1 / 3  # of a cycle: how long after a foot the one ahead of it falls, in a slow walk on many legs


@cache
def built_in_gait(name: str) -> Gait:
    return msgspec.json.decode(catalog.path_of("gaits", name).read_bytes(), type=Gait)


def gaits_of(skeleton: Skeleton, leg_m: float) -> list[Gait]:
    """From the slowest to the fastest, for a checked skeleton whose legs are so long. There is always one."""
    if skeleton.gaits:
        return sorted(map(_table_of, skeleton.gaits), key=lambda gait: gait.froude)
    legs = len(skeleton.chains_of("leg"))
    if legs == 1 or (legs == 2 and skeleton.chains_of("wing") and leg_m < HOPS_BELOW_M):
        return [msgspec.structs.replace(built_in_gait("hop"), footfalls=(0.0,) * legs)]
    return [built_in_gait(name) for name in USUAL[legs]] if legs in USUAL else _for_many_legs(legs)


def check_gaits(skeleton: Skeleton, path: KeyPath) -> None:
    """Raises an InputError, under `path`, for a gait of the skeleton's own that it cannot use."""
    legs = len(skeleton.chains_of("leg"))
    for index, given in enumerate(skeleton.gaits):
        place = (*path, index)
        if skeleton.is_humanoid:
            raise InputError("one who is built as a person is has a person's gait; give its actor a style", place)
        if isinstance(given, str) and given not in catalog.names("gaits"):
            raise InputError(unknown("gait", given, catalog.names("gaits")), place)
        if (feet := len(_table_of(given).footfalls)) != legs:
            raise InputError(f'this gait has {feet} footfalls, but "{skeleton.name}" has {legs} legs', place)


def _table_of(given: str | Gait) -> Gait:
    return built_in_gait(given) if isinstance(given, str) else given


def _for_many_legs(legs: int) -> list[Gait]:
    """A wave that runs forward along each side, and then two sets by turns, which on six legs are tripods."""
    places = [divmod(index, 2) for index in range(legs)]  # the pair from the front, and the side
    wave = [index / legs if legs == 3 else (side / 2 - pair * RIPPLE) % 1 for index, (pair, side) in enumerate(places)]
    by_turns = [(pair + side) % 2 / 2 for pair, side in places] if legs != 3 else [0.0, 0.0, 0.5]
    return [
        Gait(footfalls=tuple(wave), duty=(0.72, 0.68), stride=1.8, sweep=0.8, lift=0.2),
        Gait(footfalls=tuple(by_turns), froude=0.3, duty=(0.58, 0.54), stride=1.8, sweep=0.85, lift=0.24),
        Gait(footfalls=tuple(by_turns), froude=1.5, duty=(0.48, 0.36), stride=1.8, lift=0.28, bounce=0.05, crouch=0.05),
    ]
