"""The state machine, as functions on a store."""

from hypothesis import given, settings
from hypothesis import strategies as st

from stickstage.protocol.bus import SetFacing, SetState
from stickstage.protocol.columns import FACING, SEED, STATE, Facing, State
from stickstage.protocol.manifest import Manifest, Phase
from stickstage.protocol.scene.actors import Actor
from stickstage.services.facade.core import states
from stickstage.services.facade.core.manifest import facade_manifest
from stickstage.services.facade.core.registry import Registry
from stickstage.services.facade.core.store import Store

CAST = {"ann": Actor(), "bob": Actor(facing=Facing.LEFT)}
MAY_BECOME = {"animated": {"ragdoll"}, "ragdoll": {"recovering"}, "recovering": {"animated", "ragdoll"}}

names = st.sampled_from(list(CAST))
asks = st.builds(SetState, names, st.sampled_from(State)) | st.builds(SetFacing, names, st.sampled_from(Facing))


def spawned(cast, seed=0):
    registry = Registry(facade_manifest(live=False))
    registry.add(Manifest(name="reader", phase=Phase.POSE, reads=states.COLUMNS))
    store = Store(registry, list(cast))
    states.place(store, cast, seed)
    return store


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(asks, max_size=8), min_size=5, max_size=15))
def test_whatever_is_asked_only_lawful_changes_happen_and_a_reader_hears_of_each(phases):
    store, heard = spawned(CAST), {}
    state, facing = dict.fromkeys(CAST, "animated"), {name: actor.facing for name, actor in CAST.items()}
    for phase in phases:
        expected = []
        for ask in phase:
            previous = state[ask.actor]
            if isinstance(ask, SetFacing):
                facing[ask.actor] = ask.facing if previous == "animated" else facing[ask.actor]
            elif (wanted := ask.state.name.lower()) in MAY_BECOME[previous]:
                state[ask.actor] = wanted
                expected.append({"event": "state_changed", "actor": ask.actor, "state": wanted, "previous": previous})

        assert states.grant(store, phase) == expected
        heard |= {name: values.tolist() for name, values in store.take_update("reader", 0).columns.items()}
        assert heard[STATE.name] == [State[name.upper()] for name in state.values()]
        assert heard[FACING.name] == list(facing.values())


def test_an_actors_seed_depends_on_its_name_and_the_scenes_seed_but_not_on_the_cast():
    ann, bob = spawned(CAST)[SEED]
    assert spawned({"bob": Actor()})[SEED].tolist() == [bob]
    seeds = {ann, bob, *spawned(CAST, seed=1)[SEED]}
    assert len(seeds) == 4
    assert all(0 <= seed < 1 for seed in seeds)
