"""The messages between clients and the facade."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from stickstage.protocol import codec, limits
from stickstage.protocol.errors import InputError, Problem

WIRE_VERSION = 1
LONGEST_ID = 256
REMEMBERED_S = 600  # for so long, a request that changes something gets the same reply to the same id


class Request(Struct):
    id: Annotated[str, Meta(max_length=LONGEST_ID)]
    op: str
    args: dict[str, Any] | None = None
    v: int = WIRE_VERSION

    def encoded(self) -> bytes:
        message = codec.encode(self)
        if len(message) > limits.MESSAGE_BYTES:
            raise InputError(f"too large to send: a message has a limit of {limits.MESSAGE_BYTES // limits.MIB} MiB")
        return message


class Reply(Struct):
    """`id` is None for a request too malformed to have one. `seq` numbers the last event before it was made."""

    id: str | None
    ok: bool
    result: Any = None
    error: Problem | None = None
    warnings: list[Problem] = []
    seq: int = 0


COMPILING_NOTICE = "Compiling for this machine. That takes a minute or two, and only the first run needs it."


class SupervisorReport(Struct, frozen=True):
    """A line of JSON from a local supervisor: first where clients connect, and last what brought the stack down.

    In between, one that is `compiling` says that the stage will take longer to open than any time limit allows for.
    """

    address: str = ""
    compiling: bool = False
    problem: Problem | None = None
