"""`figure: mannequin/…`: a skin on the body that the rig solves."""

import numpy as np
import pytest
from shell import PATIENCE_S

import stickstage


@pytest.mark.long
def test_it_walks_falls_and_gets_up_within_the_limits(play):
    do = [{"walk_to": 2}, {"ragdoll": {"push": [-3, 2]}}, {"run_to": 5}]
    take = play({"actors": {"ann": {"at": 0, "figure": "mannequin/female-athletic", "do": do}}})
    assert take.faults == []
    assert take["ann"].spells("state") == ["animated", "ragdoll", "recovering", "animated"]


def test_an_unknown_body_is_an_error_with_the_nearest(play):
    with pytest.raises(stickstage.InputError, match=r'actors.ann.figure.*"male-heavy"'):
        play({"actors": {"ann": {"figure": "mannequin/male-heavvy"}}})


def test_it_is_drawn_over_its_joints_and_in_the_casts_order():
    def scene(*names):
        cast = {"body": {"figure": "mannequin/male-average", "color": "red"}, "stick": {"color": "blue"}}
        actors = {name: cast[name] | {"at": 0} for name in names}
        return {"size": [200, 200], "background": "white", "camera": {"fixed": [-1.5, 1.5]}, "actors": actors}

    with stickstage.launch(timeout=PATIENCE_S) as stage:
        pictures = {}
        for order in (("body",), ("stick",), ("body", "stick"), ("stick", "body")):
            stage.load(scene(*order))
            pictures[order] = stage.picture().astype(int)
    red, blue = ({key: p[..., own] - p[..., 1] > 60 for key, p in pictures.items()} for own in (0, 2))
    body, stick = (np.flatnonzero(mask.any(axis=1))[[0, -1]] for mask in (red["body",], blue["stick",]))
    assert body == pytest.approx(stick, abs=3)
    assert blue["body", "stick"].sum() > 2 * blue["stick", "body"].sum()
