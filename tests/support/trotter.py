"""An animal's motion capture of our own making."""

import numpy as np

BONE, HIP, STRIDE, FRAMES = 30.0, 52.0, 24.0, 49  # centimetres
LEGS = {"a": (8, 60, 0.0), "b": (-8, 60, 0.5), "c": (8, 0, 0.5), "d": (-8, 0, 0.0)}  # left, ahead, and phase


def trot():
    """A BVH file of four legs that trot on the spot. Its joints' names say nothing."""

    def joint(name, offset, inner):
        return f"JOINT {name}\n{{\nOFFSET {offset}\nCHANNELS 3 Zrotation Xrotation Yrotation\n{inner}\n}}"

    def end(offset):
        return f"End Site\n{{\nOFFSET {offset}\n}}"

    def leg(name):
        lower = joint(f"{name}2", f"0 {-BONE} 0", joint(f"{name}3", f"0 {-BONE} 0", end("0 0 3")))
        return joint(f"{name}1", f"{LEGS[name][0]} 0 0", lower)

    head = joint("n1", "0 8 10", joint("n2", "0 10 8", end("0 0 14")))
    front = joint("s1", "0 0 60", "\n".join([leg("a"), leg("b"), head]))
    tail = joint("t1", "0 2 -6", joint("t2", "0 0 -15", end("0 0 -15")))
    channels = "CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation"
    lines = ["HIERARCHY", f"ROOT r\n{{\nOFFSET 0 0 0\n{channels}", front, leg("c"), leg("d"), tail, "}"]
    lines += ["MOTION", f"Frames: {FRAMES}", f"Frame Time: {1 / 60}"]
    for frame in range(FRAMES):
        a, b, c, d = (leg_angles((frame / (FRAMES - 1) + phase) % 1, ahead) for _, ahead, phase in LEGS.values())
        pitches = [0, 0, *a, *b, 0, 0, *c, *d, 30, 0]
        lines.append(f"0 {HIP} 0 " + " ".join(f"0 {pitch:.4f} 0" for pitch in pitches))
    return "\n".join(lines) + "\n"


def leg_angles(phase, is_fore):
    """The foot is down for the first half of the cycle."""
    swung = max(2 * phase - 1, 0)
    ahead = STRIDE * (0.5 - 2 * phase if phase < 0.5 else -np.cos(np.pi * swung) / 2)
    drop = HIP - 9 * np.sin(np.pi * swung)
    fold = np.degrees(np.arccos(np.hypot(ahead, drop) / 2 / BONE)) * (1 if is_fore else -1)
    return fold - np.degrees(np.arctan2(ahead, drop)), -2 * fold, 0
