"""The process's one OpenGL context, and its shader programs."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from stickstage.protocol.errors import ServiceError
from stickstage.services.renderer.gl.brush import Brush

Singles = NDArray[np.float32]

# With so few, the encoder and the simulation keep the cores busy, and llvmpipe's own threads only add their overhead.
SCARCE_CORES = 2

MOST_QUADS = 16  # in one instance
# llvmpipe stores every triangle until it is told to finish. A crowd's are drawn sooner if they stay in the CPU's cache.
QUADS_IN_CACHE = 1000
QUAD_TRIANGLES = (0, 1, 2, 2, 1, 3)

INSTALL_COMMANDS = {
    "apt-get": "sudo apt-get install -y libegl1 libgl1 libgl1-mesa-dri",
    "dnf": "sudo dnf install -y mesa-libEGL mesa-libGL mesa-dri-drivers",
    "pacman": "sudo pacman -S --needed mesa libglvnd",
}

_brush: ContextVar[Brush | None] = ContextVar("brush", default=None)


@cache
def context() -> moderngl.Context:
    """Needs neither a display nor a GPU. Only the thread that first asked for it may use it."""
    settings: dict[str, Any] = {}
    if sys.platform == "linux":
        # The unversioned library names come only with the -dev packages.
        settings = {"backend": "egl", "libgl": "libGL.so.1", "libegl": "libEGL.so.1"}
        os.environ.setdefault("EGL_LOG_LEVEL", "fatal")
        if len(os.sched_getaffinity(0)) <= SCARCE_CORES:
            os.environ.setdefault("LP_NUM_THREADS", "0")
        if not os.access(os.environ.get("XDG_CACHE_HOME") or os.environ.get("HOME", "/"), os.W_OK):
            os.environ.setdefault("MESA_SHADER_CACHE_DISABLE", "true")  # or Mesa says so on standard error
    try:
        gl = moderngl.create_context(require=330, standalone=True, **settings)
    except Exception as error:  # glcontext raises nothing narrower
        raise ServiceError(f"cannot draw without OpenGL ({error}). {_remedy()}") from error
    gl.gc_mode = "context_gc"  # Python may collect on the encoder's thread, so objects wait for gl.gc()
    gl.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA  # every shader writes premultiplied colour
    gl.depth_func = ">"
    return gl


def _remedy() -> str:
    if sys.platform != "linux":
        return "Install a graphics driver with OpenGL 3.3 or later."
    installer = next((name for name in INSTALL_COMMANDS if shutil.which(name)), "apt-get")
    return f"To install it, run: {INSTALL_COMMANDS[installer]}"


class Quads:
    """Draws an instance, of one quad or more, for each row of an array. `attributes` names its columns, with widths.

    Quad q has the vertices 4q to 4q + 3, in the order of a triangle strip.
    """

    def __init__(self, shaders: moderngl.Program, attributes: dict[str, int]) -> None:
        self.shaders = shaders
        self._brush: Brush | None = None
        software = "llvmpipe" in context().info["GL_RENDERER"]
        self._rasterises_here = software and os.environ.get("LP_NUM_THREADS") == "0"
        self._rows = context().buffer(reserve=4 * sum(attributes.values()), dynamic=True)
        corners = context().buffer((4 * np.arange(MOST_QUADS)[:, None] + QUAD_TRIANGLES).astype(np.uint32))
        # A driver drops the attributes that cannot affect the picture, and those columns are stepped over.
        used = [name for name in attributes if shaders.get(name, None) is not None]
        layout = " ".join(f"{width}f" if name in used else f"{width}x4" for name, width in attributes.items())
        self._array = context().vertex_array(shaders, [(self._rows, f"{layout}/i", *used)], index_buffer=corners)

    def take_up(self, brush: Brush) -> None:
        if brush is not self._brush:
            self._brush = brush
            for name, value in brush._asdict().items():
                if self.shaders.get(name, None) is not None:
                    self.shaders[name] = value

    def draw(self, rows: NDArray[np.floating], frame_px: tuple[int, int], quads: int = 1) -> None:
        data = np.ascontiguousarray(rows, np.float32)
        self.shaders["frame_px"] = frame_px
        step = QUADS_IN_CACHE // quads if self._rasterises_here else max(len(data), 1)
        for start in range(0, len(data), step):
            if start:
                context().finish()
            piece = data[start : start + step]
            self._rows.orphan(piece.nbytes)
            self._rows.write(piece)
            self._array.render(moderngl.TRIANGLES, vertices=len(QUAD_TRIANGLES) * quads, instances=len(piece))


@contextmanager
def using(brush: Brush | None) -> Iterator[None]:
    """All that `quads` gives in the block draws with that brush, or with none."""
    token = _brush.set(brush)
    try:
        yield
    finally:
        _brush.reset(token)


def quads(vertex: str, fragment: str, **attributes: int) -> Quads:
    """Builds shaders/`vertex`.vert.glsl and shaders/`fragment`.frag.glsl, each after the prelude.

    With a brush in use, a fragment shader that has a THEMED part is built a second time, with that part.
    """
    brush = _brush.get()
    if brush is None or "THEMED" not in _source(f"{fragment}.frag"):
        return _built("", vertex, fragment, **attributes)
    switches = "#define WAVERS\n" * bool(brush.waver_px) + "#define SCREENS\n" * bool(brush.dot_spacing_px)
    themed = _built(switches + _source("brush"), vertex, fragment, **attributes)
    themed.take_up(brush)
    return themed


@cache
def _built(after_prelude: str, vertex: str, fragment: str, **attributes: int) -> Quads:
    prelude = _source("prelude") + after_prelude
    vertex_source, fragment_source = (prelude + _source(name) for name in (f"{vertex}.vert", f"{fragment}.frag"))
    return Quads(context().program(vertex_source, fragment_source), attributes)


@cache
def _source(name: str) -> str:
    """With each line `#include "NAME"` replaced by that shader's source."""
    text = (files("stickstage.services.renderer.gl") / "shaders" / f"{name}.glsl").read_text("utf-8")
    return re.sub(r'^#include "(\w+)"$', lambda line: _source(line[1]), text, flags=re.MULTILINE)
