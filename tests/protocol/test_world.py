import numpy as np
import pytest

from stickstage.protocol.bus import Changes, Update
from stickstage.protocol.columns import HEIGHT, MOTION
from stickstage.protocol.tables import CAST, SPEECH, Speech
from stickstage.protocol.world import World


def line(text):
    return {"text": text, "start": 0, "end": 9}


@pytest.fixture
def world():
    world = World()
    records = {"speech": {"ann": line("Hi"), "bob": line("Ho")}}
    world.receive(Update(tick=0, names=["ann", "bob"], columns={"height": np.ones(2)}, records=records))
    return world


def test_an_update_changes_only_what_it_names(world):
    assert world.records(SPEECH)["ann"] == Speech("Hi", 0, 9)
    world.receive(Update(tick=1, records={"speech": {"ann": None, "cy": line("Hm")}}), seconds=0.5)
    assert {name: speech.text for name, speech in world.records(SPEECH).items()} == {"bob": "Ho", "cy": "Hm"}
    assert (world.tick, world.seconds, world.rows, world[HEIGHT].tolist()) == (1, 0.5, {"ann": 0, "bob": 1}, [1, 1])


def test_events_last_for_one_update(world):
    world.receive(Update(tick=1, events=[{"event": "landed"}]))
    assert world.events == [{"event": "landed"}]
    world.receive(Update(tick=2))
    assert world.events == []


def test_names_start_the_world_afresh(world):
    assert world.derived(len) == 2
    world.receive(Update(tick=0, names=["cy"]))
    assert (world.derived(len), world.records(SPEECH)) == (1, {})
    with pytest.raises(KeyError):
        world[HEIGHT]


def test_a_services_own_column_reads_back_as_the_facade_would_send_it(world):
    world.keep(Changes(columns={"motion": np.array([1, 2])}))
    np.testing.assert_array_equal(world[MOTION], np.array([1.0, 2.0]), strict=True)
    assert not world[MOTION].flags.writeable


def test_a_services_own_records_replace_those_that_it_has_yet_to_read(world):
    world.keep(Changes(records={"speech": {"ann": Speech("Bye", 1, 2), "bob": None}}))
    assert world.records(SPEECH) == {"ann": Speech("Bye", 1, 2)}


def test_a_derived_value_is_rebuilt_only_when_someone_else_changes_its_table(world):
    def speakers(world):
        return sorted(world.records(SPEECH))

    first = world.derived(speakers, SPEECH)
    world.receive(Update(tick=1, records={CAST.name: {}}))
    world.keep(Changes(records={"speech": {"bob": None}}))
    assert world.derived(speakers, SPEECH) is first
    world.receive(Update(tick=2, records={"speech": {"cy": line("Hm")}}))
    assert world.derived(speakers, SPEECH) == ["ann", "cy"]


def test_what_is_remembered_of_a_column_is_forgotten_when_it_changes(world):
    world.receive(Update(tick=1, columns={"motion": np.zeros(2)}))
    world.side_by_side((HEIGHT, MOTION))[:] = 9
    assert (world.has_any(MOTION), world.side_by_side((HEIGHT, MOTION)).tolist()) == (False, [[1, 0], [1, 0]])
    world.keep(Changes(columns={"motion": np.array([0.0, 2.0])}))
    assert (world.has_any(MOTION), world.side_by_side((HEIGHT, MOTION)).tolist()) == (True, [[1, 0], [1, 2]])
