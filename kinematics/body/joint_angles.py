"""Between which bones the angle at a joint is measured."""

from stickstage.protocol.records.skeletons import Skeleton


def arms_of(skeleton: Skeleton, joint: str) -> tuple[str, str] | None:
    """The two joints between which a joint's angle is measured, or None for one at the end of its chain.

    A person's hip and shoulder are measured against that side of the trunk, as a coach does, and an ankle to the toe.
    """
    if skeleton.is_humanoid:
        for arm, leg in zip(skeleton.chains_of("arm"), skeleton.chains_of("leg"), strict=True):
            (shoulder, elbow, *_), (hip, knee, ankle) = arm.joints, leg.joints
            if arms := {shoulder: (hip, elbow), hip: (shoulder, knee), ankle: (knee, leg.sole[-1])}.get(joint):
                return arms
    before, spine = skeleton.joints[joint].parent, skeleton.chains_of("spine")[0].joints
    if before is None:  # the root, between the back and the first leg
        legs = skeleton.chains_of("leg")
        return (spine[-1], legs[-1].joints[1]) if legs and len(spine) > 1 else None
    along_chains = (
        chain.joints[chain.joints.index(joint) + 1] for chain in skeleton.chains.values() if joint in chain.joints[:-1]
    )
    children = (name for name, own in skeleton.joints.items() if own.parent == joint)
    after = next(along_chains, None) or next(children, None)
    return (before, after) if after else None
