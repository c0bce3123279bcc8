import numpy as np
import pytest

from stickstage.kinematics.balance import BLOW, SHOVE, Upset, steadiness, upset_by
from stickstage.kinematics.skeleton import ANKLES, Joint

LUCKS = np.linspace(0, 0.999, 200)


def share_who_fall(speed, steady=0.0, tolerance=SHOVE):
    return np.mean([upset_by(np.array([speed, 0]), tolerance, steady, luck) is Upset.FALL for luck in LUCKS])


@pytest.mark.parametrize("steady", [-1, 0, 1])
def test_nobody_falls_up_to_1_m_s_and_everybody_from_5_and_it_is_steadily_likelier_between(steady):
    shares = [share_who_fall(speed, steady) for speed in np.arange(1, 5.1, 0.5)]
    assert (shares[0], shares[-1]) == (0, 1)
    assert np.diff(shares).min() > 0


def test_a_steadier_actor_falls_less():
    assert share_who_fall(3, 1) < share_who_fall(3, 0) < share_who_fall(3, -1)


def test_a_foot_on_the_side_of_the_push_steadies_and_so_does_facing_it_or_going_against_it():
    joints, still = np.zeros((len(Joint), 2)), np.zeros(2)
    striding = joints.copy()
    striding[ANKLES, 0] = 0.3, -0.05
    assert steadiness(1, 0, striding, still, 1.8) > steadiness(-1, 0, striding, still, 1.8)
    assert steadiness(1, np.pi / 2, joints, still, 1.8) > steadiness(1, -np.pi / 2, joints, still, 1.8)
    assert steadiness(1, 0, joints, np.array([-3, 0]), 1.8) > steadiness(1, 0, joints, np.array([3, 0]), 1.8)


def test_a_push_that_is_survived_staggers_only_if_it_is_large_enough_and_sideways():
    pushes = [(0.2, 0), (0, 0.9), (-0.9, 0)]
    assert [upset_by(np.array(push), SHOVE, 0, 0.5) for push in pushes] == [Upset.FLINCH, Upset.FLINCH, Upset.STAGGER]


def test_the_usual_punch_of_a_far_taller_actor_never_fells_and_twice_the_usual_always_does():
    assert (share_who_fall(1.4, -1, BLOW), share_who_fall(1.8, 1, BLOW)) == (0, 1)
