import struct

import msgpack
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from stickstage.protocol import codec
from stickstage.protocol.bus import Changes, FromService, Hello, SetFacing, SetState, Tick, ToService, Update
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import JOINTS, PUSH, Facing, State
from stickstage.protocol.errors import InputError
from stickstage.protocol.manifest import Manifest, Phase, claims

seeded = settings(derandomize=True, deadline=None)

columns = arrays.arrays(np.float64, arrays.array_shapes(min_dims=0, max_dims=4, min_side=0, max_side=4))
scalars = st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats(allow_nan=False) | st.text()
values = st.recursive(
    scalars | st.binary(), lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=8
)
asks = st.builds(SetState, st.text(), st.sampled_from(State)) | st.builds(SetFacing, st.text(), st.sampled_from(Facing))


def round_trip(value, kind):
    return codec.decode(codec.encode(value), kind)


@seeded
@given(columns)
def test_a_column_arrives_bit_for_bit_aligned_and_read_only(column):
    arrived = round_trip(Tick(Update(tick=1, columns={"x": column}), 0.5), ToService).update.columns["x"]
    assert (arrived.shape, arrived.tobytes()) == (column.shape, column.tobytes())
    assert arrived.flags.aligned
    assert not arrived.flags.writeable


@seeded
@given(st.dictionaries(st.text(), values, max_size=3), st.lists(asks, max_size=3), st.booleans())
def test_records_events_and_asks_arrive_as_they_were_sent(record, asks, busy):
    changes = Changes(records={"table": record}, events=[record], asks=asks, busy=busy)
    assert round_trip(changes, FromService) == changes


@pytest.mark.parametrize("order", ["C", "F"])
def test_only_a_large_column_travels_apart_and_it_is_not_copied(order):
    large, small = np.arange(6000.0).reshape(100, 20, 3).copy(order), np.arange(6.0)
    message, values = parts = codec.encode_parts(Changes(columns={"large": large, "small": small}))
    arrived = codec.decode_parts(parts, FromService).columns
    assert len(message) < 300
    assert np.shares_memory(values, large) == (order == "C")
    assert np.shares_memory(values, arrived["large"])
    assert not arrived["large"].flags.writeable
    assert (arrived["large"].tolist(), arrived["small"].tolist()) == (large.tolist(), small.tolist())


@pytest.mark.parametrize(("rest", "cause"), [([], "it has no part 1"), ([bytes(80)], "cannot reshape")])
def test_a_message_whose_part_is_missing_or_short_is_malformed(rest, cause):
    message, _ = codec.encode_parts(Changes(columns={"large": np.zeros(6000)}))
    with pytest.raises(InputError, match=f"malformed message: {cause}"):
        codec.decode_parts([message, *rest], FromService)


def test_a_manifest_arrives_with_its_columns_and_states():
    manifest = Manifest(name="x", phase=Phase.MOVE, writes=claims(JOINTS, states=(State.RAGDOLL,)), inputs=(PUSH,))
    assert round_trip(Hello(manifest, 7), FromService) == Hello(manifest, 7)


@pytest.mark.parametrize(
    "array",
    [np.arange(6.0).reshape(2, 3).T, np.arange(6.0)[::-2], np.arange(3), np.arange(3) > 1, np.arange(3, dtype=">f4")],
    ids=["transposed", "strided", "integers", "booleans", "big-endian"],
)
def test_any_array_arrives_as_float64(array):
    np.testing.assert_array_equal(round_trip(array, Floats), array.astype(np.float64), strict=True)


def test_numpy_scalars_arrive_as_plain_numbers():
    assert codec.encode([np.int32(3), np.float32(0.5), np.True_]) == msgpack.packb([3, 0.5, True])


def test_an_array_is_laid_out_as_documented():
    expected = msgpack.ExtType(1, struct.pack("<BII2d", 2, 1, 2, 1.5, -2.0))
    assert msgpack.unpackb(codec.encode(np.array([[1.5, -2.0]]))) == expected


def test_other_objects_are_refused_by_name():
    with pytest.raises(TypeError, match="a set cannot cross the bus"):
        codec.encode({"x": {1}})


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(b"", id="empty"),
        pytest.param(b"\xc1", id="reserved byte"),
        pytest.param(b"\x01\x01", id="two values"),
        pytest.param(b"\xa1\xff", id="not UTF-8"),
        pytest.param(b"\xdd\xff\xff\xff\xff", id="four billion items promised"),
        pytest.param(b"\x91" * 100_000, id="bottomless"),
        pytest.param(b"\x81\x90\x01", id="a list as a key"),
        pytest.param(msgpack.packb(msgpack.ExtType(2, b"\0")), id="unknown extension"),
        pytest.param(msgpack.packb(msgpack.ExtType(1, b"\x02\0")), id="shape cut short"),
        pytest.param(msgpack.packb(msgpack.ExtType(1, struct.pack("<BId", 1, 2, 0))), id="too few values"),
    ],
)
def test_a_malformed_message_is_an_input_error_with_a_reason(data):
    with pytest.raises(InputError, match=r"^malformed message: \S"):
        codec.decode(data, object)


@seeded
@given(st.data())
def test_a_message_cut_short_anywhere_is_refused(data):
    whole = codec.encode(Changes(columns={"x": np.ones((2, 2))}, asks=[SetState("ann", State.RAGDOLL)]))
    with pytest.raises(InputError):
        codec.decode(whole[: data.draw(st.integers(0, len(whole) - 1))], FromService)


def test_a_list_does_not_pass_for_a_column():
    with pytest.raises(InputError, match=r"\$\.columns"):
        round_trip(Changes(columns={"x": [1.0]}), FromService)
