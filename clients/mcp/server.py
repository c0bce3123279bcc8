"""The table of tools, and the server's life."""

import inspect
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import anyio
from mcp.server.mcpserver import MCPServer
from mcp.types import ToolAnnotations

import stickstage
from stickstage.clients.mcp.live_tool import LiveTool
from stickstage.clients.mcp.scene_tools import SceneTools
from stickstage.clients.mcp.shared_stack import SharedStack
from stickstage.clients.mcp.workspace import Workspace
from stickstage.protocol.errors import InputError
from stickstage.protocol.transport import access

INSTRUCTIONS = """\
Stickstage makes stick-figure videos from short YAML scenes, poses a 3D mannequin, and exports pose data.
To make a video: `learn` the format, write a scene, `check` it, look at its `sheet`, improve it, and `render` it.
Files are read and written only under {root}, and names are relative to that."""

READ_ONLY = ToolAnnotations(read_only_hint=True, open_world_hint=False)
WRITES = ToolAnnotations(destructive_hint=True, idempotent_hint=True, open_world_hint=False)
LIVE_CONTROL = ToolAnnotations(destructive_hint=True, open_world_hint=False)


def serve(folder: Path, stage: str | None) -> None:
    """Until the client closes standard input. `folder` becomes the current one."""
    address = stage and access.full_address(stage)
    try:
        os.chdir(folder.expanduser())  # a client's settings do not pass through a shell
    except OSError as error:
        raise InputError(f"cannot work in this folder: {error.strerror}", file=str(folder)) from None
    _server(Workspace(), address).run("stdio")


def _server(workspace: Workspace, address: str | None) -> MCPServer[None]:
    shared_stack, live = SharedStack(), LiveTool(workspace, address)

    @asynccontextmanager
    async def lifespan(_: MCPServer[None]) -> AsyncIterator[None]:
        try:
            yield
        finally:
            shared_stack.close()
            with anyio.CancelScope(shield=True):
                await live.close()

    server = MCPServer(
        "stickstage",
        version=stickstage.__version__,
        instructions=INSTRUCTIONS.format(root=workspace.root),
        lifespan=lifespan,
        log_level="WARNING",
    )
    scenes = SceneTools(workspace, shared_stack)
    for tool, annotations in (
        (scenes.learn, READ_ONLY),
        (scenes.check, WRITES),
        (scenes.sheet, READ_ONLY),
        (scenes.preview_clip, READ_ONLY),
        (scenes.render, WRITES),
        (scenes.pose, WRITES),
        (scenes.export, WRITES),
        (live.live, LIVE_CONTROL),
    ):
        server.add_tool(tool, description=inspect.getdoc(tool), annotations=annotations, structured_output=False)
    return server
