"""The ops that the gateway answers for the stage page, and the route from which a render is downloaded."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path
from typing import Any

from aiohttp import hdrs, web
from msgspec import Struct, structs

from stickstage.clients.python.live.session import Session
from stickstage.clients.web.gateway import GATEWAY
from stickstage.clients.web.preview_stack import PREVIEW_STACK, PreviewStack
from stickstage.clients.web.stage import assets, catalog, ghosts, showing
from stickstage.clients.web.stage.renders import Order, Render, Renders
from stickstage.clients.web.stage.writing import for_the_page, written
from stickstage.formats.document.decoding import decode
from stickstage.formats.document.tree import parse_document
from stickstage.formats.scene.entries import PLAIN_ACTOR, Offers, in_usual_form
from stickstage.formats.scene.kinds import is_studio_scene
from stickstage.formats.scene.reading import check_is_scene, check_version
from stickstage.protocol import codec
from stickstage.protocol.client.ops import Description
from stickstage.protocol.errors import InputError

EXAMPLE = Path(__file__).with_name("example.yaml")
RENDERS = web.AppKey("renders", Renders)

Args = dict[str, Any]


class _Open(Struct):
    name: str = EXAMPLE.name
    data: bytes | None = None


class _Write(Struct):
    scene: Args
    original: str = ""
    as_json: bool = False


class _Show(Struct):
    scene: Args
    number: int = 1
    in_passing: bool = False


class _Current(Struct):
    known: list[str | None] = []


class _Ghost(Struct):
    figure: str = "stick"
    facing: str = "right"
    color: str | None = None


class _Which(Struct):
    id: str


def register(app: web.Application) -> None:
    app.cleanup_ctx.append(_offering)
    app.router.add_get("/api/renders/{id}.{extension}", _download)


async def _offering(app: web.Application) -> AsyncIterator[None]:
    gateway = app[GATEWAY]
    page = _PageOps(gateway.new_session(), app[PREVIEW_STACK])
    app[RENDERS] = page.renders
    gateway.ops |= {
        "scene_catalog": page.catalog,
        "scene_open": page.open,
        "scene_write": page.write,
        "scene_show": page.show,
        "scene_current": page.current,
        "scene_ghost": page.ghost,
        "render_start": page.start_render,
        "render_status": page.render_status,
        "render_drop": page.drop_render,
    }
    yield
    await page.close()


async def _download(request: web.Request) -> web.StreamResponse:
    file = request.app[RENDERS].file(request.match_info["id"], request.match_info["extension"])
    return web.FileResponse(file, headers={hdrs.CONTENT_DISPOSITION: "attachment"})


class _PageOps:
    def __init__(self, session: Session, preview_stack: PreviewStack) -> None:
        self.renders = Renders()
        self._session, self._preview_stack = session, preview_stack

    async def close(self) -> None:
        await asyncio.gather(self.renders.close(), self._session.connection.close())

    async def catalog(self, _: Args) -> Args:
        return await catalog.form_catalog(self._session)

    async def open(self, args: Args) -> Args:
        """A file's scene, or without a file the example's, and its text."""
        order: _Open = codec.convert(args, _Open)
        offers = await self._offers()

        def read() -> Args:
            data = EXAMPLE.read_bytes() if order.data is None else order.data
            document = parse_document(data, order.name)
            try:
                if isinstance(document.tree, dict) and is_studio_scene(document.tree):
                    raise InputError("this is a studio scene; open it in the pose studio")
                check_is_scene(document.tree)
                check_version(document.tree)
                return {"scene": for_the_page(in_usual_form(document.tree, offers)), "text": decode(data)}
            except InputError as error:
                raise InputError(str(document.locate(error))) from None

        return await asyncio.to_thread(read)

    async def write(self, args: Args) -> str:
        order: _Write = codec.convert(args, _Write)
        offers = await self._offers()
        data = await asyncio.to_thread(written, order.scene, order.original, offers, as_json=order.as_json)
        return data.decode()

    async def show(self, args: Args) -> showing.Shown:
        order: _Show = codec.convert(args, _Show)
        shown = await showing.show(self._session, order.scene, order.number, in_passing=order.in_passing)
        if shown.filed:
            offers = await self._offers()
            shown.filed = {name: in_usual_form(entry, offers, PLAIN_ACTOR) for name, entry in shown.filed.items()}
        return shown

    async def current(self, args: Args) -> Args:
        """The stage's stamp, and unless that is one of those `known`, its scene."""
        scene, stamp = await showing.saved(self._session)
        if stamp in codec.convert(args, _Current).known:
            return {"stamp": stamp}
        shown = structs.replace(await showing.survey(self._session, scene), stamp=stamp)
        return {"stamp": stamp, "scene": for_the_page(scene), "shown": shown}

    async def ghost(self, args: Args) -> ghosts.Ghost:
        order: _Ghost = codec.convert(args, _Ghost)
        scene = await assets.with_its_files(self._session, ghosts.scene_of(order.figure, order.facing, order.color))
        return await self._preview_stack.play(scene, partial(ghosts.draw, order.figure, scene.files or {}))

    async def start_render(self, args: Args) -> Render:
        order: Order = codec.convert(args, Order)
        return self.renders.start(await assets.with_its_files(self._session, order.scene), order)

    async def render_status(self, args: Args) -> Render:
        return self.renders.get(codec.convert(args, _Which).id)

    async def drop_render(self, args: Args) -> None:
        self.renders.drop(codec.convert(args, _Which).id)

    async def _offers(self) -> Offers:
        return (await self._session.request("describe", None, Description)).actions
