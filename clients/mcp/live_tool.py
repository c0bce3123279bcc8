"""The tool that drives a live stage: the user's, or one of its own whose clock moves only when asked."""

import asyncio
from collections import deque
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from mcp.server.mcpserver import Image
from pydantic import BaseModel, Field

from stickstage.clients.mcp.advice import explaining, with_warnings
from stickstage.clients.mcp.workspace import Workspace
from stickstage.clients.python.live.opening import connect_async, launch_async
from stickstage.clients.python.live.stage import AsyncStage
from stickstage.clients.python.reporting import report
from stickstage.clients.python.uploads import named_kits, read_named_files, with_its_parts
from stickstage.formats.document.native_tree import plain_tree
from stickstage.formats.scene.named_files import Names, file_path
from stickstage.protocol.bus import Event
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.errors import InputError, StageWarning, locating

Op = Literal[
    "spawn", "update", "remove", "act", "cancel", "queue", "set_marker", "set_rules", "set_mode", "pause", "resume",
    "load", "save",
]  # fmt: skip

LONGEST_S = 120.0
DEFAULT_TIMEOUT_S = 30.0
POLL_TICKS = 12
MOST_EVENTS, MOST_ACTORS = 60, 50


class Command(BaseModel, extra="forbid"):
    op: Op
    args: dict[str, Any] = {}


class LiveTool:
    def __init__(self, workspace: Workspace, address: str | None) -> None:
        self._workspace, self._address = workspace, address
        self._stage: AsyncStage | None = None
        self._events: deque[Event] = deque(maxlen=MOST_EVENTS)
        self._lock = asyncio.Lock()

    async def close(self) -> None:
        stage, self._stage = self._stage, None
        if stage:
            await stage.close()

    async def live(
        self,
        commands: Annotated[Sequence[Command], Field(description="Sent in order, until one fails.")] = (),
        seconds: Annotated[float, Field(description="How long to let it play after them.", ge=0, le=LONGEST_S)] = 0.0,
        until_idle: Annotated[
            bool,
            Field(
                description=f"Plays until nobody has anything to do, for at most `seconds` or {DEFAULT_TIMEOUT_S:g}."
            ),
        ] = False,
        picture: Annotated[bool, Field(description="Whether to show the stage at the end.")] = True,
        record: Annotated[str | None, Field(description="A video to write of what this call plays.")] = None,
    ) -> list[Image | str]:
        """Drives a live stage, which lasts from call to call. It sends commands, lets time pass, and returns the
        results, the events since the last call, where everyone is, and a picture. For a finished film use `render`.

        Commands, as op and args, with actors' keys and actions as in a scene:
        - spawn, update {"name": "ann", "at": -2, "color": "tomato"}; remove {"name": "ann"}
        - act {"actor": "ann", "do": [{"walk_to": 3}, "wave"], "when": "queue" or "now" or "replace"}
          The actor may be a prop, as in {"actor": "total", "do": {"count_to": 9}}. Props come only with `load`.
        - cancel, queue {"actor": "ann"}; set_rules {"rules": [...]}
        - set_marker {"actor": "ann", "marker": "left_hand", "at": [x, y]}, which poses an actor in edit
        - load {"scene": text or a file's name}, which replaces the stage; save, which gives it as a scene
        - set_mode {"mode": "edit" or "play"}; pause; resume. Letting time pass starts play, and edit rewinds.
        """
        with explaining() as warnings:
            async with self._lock, AsyncExitStack() as recording:
                stage = await self._opened()
                span = seconds or (DEFAULT_TIMEOUT_S if until_idle else 0.0)
                if record:
                    if not span:
                        raise InputError("nothing would be played; give `seconds` or `until_idle`", ("record",))
                    path = recording.enter_context(self._workspace.writing(record))
                results = [await self._send(stage, index, command) for index, command in enumerate(commands)]
                if record:
                    await recording.enter_async_context(stage.record(path))
                if span:
                    await _play(stage, span, until_idle=until_idle)
                await recording.aclose()
                report = {"results": results, **await _state(stage), "events": list(self._events)}
                self._events.clear()
                shown = [Image(data=await stage.screenshot(), format="png")] if picture else []
        text = msgspec.json.encode(report | ({"recorded": str(path.absolute())} if record else {})).decode()
        return [*shown, with_warnings(text, warnings)]

    async def _opened(self) -> AsyncStage:
        if self._stage is None:
            self._stage = await (connect_async(self._address) if self._address else launch_async(clock="manual"))
            await self._stage.on("*", self._on_event)
        return self._stage

    def _on_event(self, event: Event) -> None:
        if event["event"] != "action_started":
            self._events.append({key: value for key, value in event.items() if key not in ("seq", "id")})

    async def _send(self, stage: AsyncStage, index: int, command: Command) -> object:
        try:
            if command.op == "load":
                await self._load(stage, command.args)
                return None
            await self._upload(stage, args := plain_tree(command.args), Path())
            assert isinstance(args, dict)
            return await stage.request(command.op, args)
        except InputError as error:
            done = f" The {index} before it took effect, and none after." if index else ""
            raise InputError(f"{command.op} was refused: {error}.{done}", ("commands", index)) from error

    async def _load(self, stage: AsyncStage, args: dict[str, Any]) -> None:
        if not isinstance(args.get("scene"), str | dict):
            raise InputError("expected the whole scene, or a file's name", ("scene",))
        opened = self._workspace.scene(args["scene"])
        document, folder = opened.document, opened.folder
        stage.protect(opened.paths_read())
        with locating(document.locate):
            await self._upload(stage, document.tree, folder)
            await stage.request("load", args | {"scene": document.tree})

    async def _upload(self, stage: AsyncStage, tree: object, folder: Path) -> None:
        names = Names(tree)
        self._workspace.check_named_files(names, folder)
        stage.protect(part for name in names.files for part in with_its_parts(file_path(name, folder)))
        files = read_named_files(names, folder, lambda text: report(StageWarning(text)))
        for name, data in (files | named_kits(names.races)).items():
            await stage.upload(name, data)


async def _play(stage: AsyncStage, seconds: float, *, until_idle: bool) -> None:
    if (status := await stage.status()).mode != "play":
        await stage.play()
    left = max(round(seconds * TICK_RATE), 1)
    while left:
        left -= (ticks := min(left, POLL_TICKS if until_idle else TICK_RATE))
        await (stage.step(ticks) if status.clock == "manual" or status.paused else asyncio.sleep(ticks / TICK_RATE))
        if until_idle and await _is_idle(stage):
            return


async def _is_idle(stage: AsyncStage) -> bool:
    for actor in await stage.actors():
        if await actor.queue():
            return False
    actors = (await stage.frame())["actors"].values()
    return not any(own["state"] == "recovering" or own["motion"] == "airborne" for own in actors)


async def _state(stage: AsyncStage) -> dict[str, object]:
    status, frame = await stage.status(), await stage.frame()
    actors = {
        name: {
            "at": [round(part, 2) + 0 for part in own["root"]],
            "depth": round(own["depth"], 2) + 0,
            "facing": own["facing"],
            "yaw": round(own["yaw"]),
            "skeleton": own["skeleton"],
            "doing": own["motion"] or own["state"],
            "actions_left": len(await stage.request("queue", {"actor": name})),
        }
        for name, own in list(frame["actors"].items())[:MOST_ACTORS]
    }
    more = {"actors_not_listed": len(frame["actors"]) - len(actors)} if len(frame["actors"]) > len(actors) else {}
    trouble = {"cannot_save": status.cannot_save} if status.cannot_save else {}
    return {"mode": status.mode, "seconds": round(frame["time"], 2), "actors": actors, **more, **trouble}
