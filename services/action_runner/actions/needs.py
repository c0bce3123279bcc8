"""What an action may need of a body, and why a body that lacks it cannot do the action."""

from pathlib import PurePath
from typing import Literal

from stickstage.protocol.errors import InputError
from stickstage.protocol.records.skeletons import Skeleton
from stickstage.protocol.world import World
from stickstage.services.action_runner.state.creatures import creature_of, skeleton_of

Need = Literal["hand", "person's build", "legs", "wings", "hand or jaw"]
Needs = tuple[Need, ...]

ANY_BODY: Needs = ()


class Unable(InputError):
    """An actor's body, or its target's, is not made for an action."""


def has(skeleton: Skeleton, need: Need) -> bool:
    """Only one who is built as a person is has hands."""
    match need:
        case "hand" | "person's build":
            return skeleton.is_humanoid
        case "legs":
            return bool(skeleton.chains_of("leg"))
        case "wings":
            return bool(skeleton.chains_of("wing")) and not skeleton.is_humanoid
        case "hand or jaw":
            return skeleton.is_humanoid or bool(skeleton.chains_of("jaw"))


def require(world: World, actor: str, needs: Needs, verb: str) -> None:
    """Raises Unable if the actor lacks any of those. A name that is no actor's, such as $other, lacks nothing."""
    if not needs or (skeleton := skeleton_of(world, actor)) is None:
        return
    for need in needs:
        if not has(skeleton, need):
            raise lacks(skeleton, actor, need, verb)


def require_person(world: World, actor: str, other: str, verb: str) -> None:
    """Raises Unable if `other`, to whom the actor would do something, is a creature."""
    if creature := creature_of(world, other):
        raise Unable(
            f"{actor} cannot do this: {verb} takes another person, and {other} is {kind_of(creature.skeleton)}"
        )


def lacks(skeleton: Skeleton, actor: str, part: str, verb: str) -> Unable:
    """The error for an actor who has no such part, as in "a horse has no hand to wave"."""
    is_like_a_person = "person" in part or (part == "hand" and bool(skeleton.chains_of("arm")))
    if is_like_a_person:
        return unable(skeleton, actor, f"is not built as a person is, which it must be to {verb}")
    if part == "wings" and skeleton.chains_of("wing"):
        return unable(skeleton, actor, "is built as a person is, and so does not fly")
    return unable(skeleton, actor, f"has no {part} to {verb}")


def unable(skeleton: Skeleton, actor: str, cause: str) -> Unable:
    """`cause` follows the kind of body, as "has no tail" follows "a person"."""
    return Unable(f"{actor} cannot do this: {kind_of(skeleton)} {cause}")


def kind_of(skeleton: Skeleton) -> str:
    """As in "a horse", or "an ant" for one that is named after the file figures/ant.stk."""
    name = PurePath(skeleton.name).stem
    return f"{'an' if name[:1].lower() in tuple('aeiou') else 'a'} {name}"
