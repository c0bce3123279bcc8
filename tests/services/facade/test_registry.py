import pytest

from stickstage.protocol.columns import STATE, Column, State
from stickstage.protocol.errors import ServiceError
from stickstage.protocol.manifest import Manifest, Offer, Phase, claims
from stickstage.services.facade.core.manifest import facade_manifest
from stickstage.services.facade.core.registry import Registry

X, Y, NUDGE = Column("x"), Column("y"), Column("nudge")
FALLEN = (State.RAGDOLL, State.RECOVERING)


def manifest(name="new", phase=Phase.MOVE, **keys):
    return Manifest(name=name, phase=phase, **keys)


@pytest.fixture
def registry():
    registry = Registry(facade_manifest(live=False))
    registry.add(manifest("old", writes=claims(X, states=FALLEN), inputs=(NUDGE,), actions={"fall": ""}))
    return registry


@pytest.mark.parametrize("name", ["before", "younger"])
def test_an_action_that_gives_way_leaves_its_name_to_a_plugin(registry, name):
    registry.add(manifest(name, actions={"fall": Offer("Built in", gives_way=True)}))
    assert registry.offers("actions") == {"fall": Offer("")}


def test_a_column_may_have_another_writer_for_other_states(registry):
    registry.add(manifest(writes=claims(X, states=(State.ANIMATED,)), reads=(NUDGE,)))
    registry.check_reads()
    assert [service.name for service in registry.in_phase(Phase.MOVE)] == ["new", "old"]


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"name": "facade"}, "that name is taken"),
        ({"writes": claims(X)}, 'old already writes the column "x" while an actor is RAGDOLL'),
        ({"writes": claims(STATE)}, 'facade already writes the column "state" while an actor is ANIMATED'),
        ({"writes": claims(Column("x", (2,)), states=(State.ANIMATED,))}, 'old defines the column "x" differently'),
        ({"writes": claims(NUDGE)}, 'old already owns the column "nudge"'),
        ({"inputs": (X,)}, 'old already owns the column "x"'),
        ({"writes_tables": ("cast",)}, 'facade already owns the table "cast"'),
        ({"ops": {"load": ""}}, 'facade already owns the op "load"'),
        ({"actions": {"fall": ""}}, 'old already owns the action "fall"'),
        ({"writes": claims(Y), "inputs": (Y,)}, 'it claims the column "y" twice'),
        ({"wakes_on": (X,)}, 'it wakes on the column "x", which it does not read'),
        ({"phase": Phase.DRAW, "writes": claims(Y)}, "a service that draws cannot write"),
    ],
)
def test_a_plugin_is_refused_by_name_and_with_the_reason(registry, keys, reason):
    refused = manifest(**keys)
    with pytest.raises(ServiceError) as raised:
        registry.add(refused)
    assert str(raised.value) == f'the plugin "{refused.name}" is refused: {reason}'
    assert list(registry.services) == ["old"]


@pytest.mark.parametrize("keys", [{"reads": (Y,)}, {"reads": (Column("x", (2,)),)}, {"reads_tables": ("notes",)}])
def test_whatever_is_read_must_be_written_in_that_shape(registry, keys):
    registry.add(manifest(**keys))
    with pytest.raises(ServiceError, match=r'the plugin "new" reads "\w+", which no service provides'):
        registry.check_reads()
