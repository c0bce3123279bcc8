"""Single pictures of the stage: a screenshot, or a quick one for a screen and the sounds that go with it."""

import io
import zlib
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import numpy as np
from msgspec import structs

from stickstage.formats.sound import audio
from stickstage.protocol import limits
from stickstage.protocol.bus import Answer
from stickstage.protocol.client.recording import FetchSound, Heard, Layer, Piece, Preview, Previewed, Screenshot
from stickstage.protocol.errors import InputError
from stickstage.protocol.records.sound import SOUNDS, VOICED
from stickstage.protocol.tables import ASSETS, SETTINGS, Camera
from stickstage.protocol.world import World
from stickstage.services.renderer.audio.soundtrack import sound_file
from stickstage.services.renderer.encode.png import png, quick_png
from stickstage.services.renderer.flat.picture import Picture
from stickstage.services.renderer.gl.pixels import Pixels, bounds, is_opaque, jpeg
from stickstage.services.renderer.recording import frame_size
from stickstage.services.renderer.review.missing_glyphs import MissingGlyphs
from stickstage.services.renderer.state.hit_stop import with_effects
from stickstage.services.renderer.state.in_betweens import InBetweens

JPEG_QUALITY = 88
CLOSEST_M = 0.01
VIEWERS = 6  # so many that look at once, each with a size or overlay of their own, keep their scenery
CLEAR = (0.0, 0.0, 0.0, 0.0)


def screenshot(order: Screenshot, world: World) -> Answer:
    """Answers the `screenshot` op."""
    size, moment = frame_size(order.size, world.record(SETTINGS)), with_effects(world)
    pixels = _picture(size, order.overlay, False).draw(moment)
    return Answer(result=png(pixels), warnings=MissingGlyphs(size).check(moment))


def preview(order: Preview, world: World, in_betweens: InBetweens) -> Previewed:
    """Answers the `preview` op."""
    now = with_effects(world)
    moment = in_betweens.moment(now, order.moment)
    if order.camera:
        moment = replace(moment, camera=np.array(_checked(order.camera)))
    if order.transparent:
        moment = replace(moment, settings=structs.replace(moment.settings, background=CLEAR, backdrop=None))
    size = frame_size(order.size, moment.settings)
    pixels = _picture(size, order.overlay, order.transparent).draw(moment)
    as_jpeg = not order.transparent and is_opaque(pixels)
    at, pixels = _cropped(pixels) if order.crop and not as_jpeg else ((0, 0), pixels)
    view = moment.view(size)
    return Previewed(
        image=jpeg(pixels, JPEG_QUALITY) if as_jpeg else quick_png(pixels),
        media_type="image/jpeg" if as_jpeg else "image/png",
        size=size,
        at=at,
        tick=world.tick,
        camera=Camera(tuple(view.centre.tolist()), tuple((2 * view.half_extent_m).tolist())),
        sounds=world.derived(_heard, SOUNDS, VOICED, ASSETS, SETTINGS),
        speed=now.slow_motion.speed_at(world.tick),
        behind=now.tick - moment.tick,
    )


def piece_of_sound(wanted: FetchSound, world: World) -> Piece:
    """Answers the `sound` op, in a format that a browser can play."""
    name, music = wanted.source.rpartition("#")[0], world.record(SETTINGS).music
    data = sound_file(world, name)
    if name in world.records(ASSETS):
        data = audio.for_browser(data, name, loops=bool(music and music.file == name))
    return Piece.read(io.BytesIO(data), wanted.offset)


def _checked(camera: Camera) -> list[tuple[float, float]]:
    if not all(abs(number) <= limits.COORDINATE_M for number in camera.centre):
        raise InputError(f"must be within {limits.COORDINATE_M:,g} m of the origin", ("camera", "centre"))
    if not all(CLOSEST_M <= side <= 2 * limits.COORDINATE_M for side in camera.size):
        raise InputError(f"each side must be from {CLOSEST_M} to {2 * limits.COORDINATE_M:,g} m", ("camera", "size"))
    return [camera.centre, camera.size]


@lru_cache(maxsize=VIEWERS)
def _picture(size: tuple[int, int], overlay: tuple[Layer, ...], transparent: bool) -> Picture:
    return Picture(size, keep_alpha=True, overlay=overlay)


def _cropped(pixels: Pixels) -> tuple[tuple[int, int], Pixels]:
    """The top left corner and the pixels of the part that is not clear, which is far quicker to compress."""
    rows, columns = bounds(np.ascontiguousarray(pixels).view(np.uint32)[..., 0])
    return (columns.start, rows.start), np.ascontiguousarray(pixels[rows, columns])


def _heard(world: World) -> list[Heard]:
    sounds = [
        Heard(sound.source, sound.start, sound.end, sound.volume, speech=sound.line is not None)
        for sound in world.records(SOUNDS).values()
        if sound.source
    ]
    if music := world.record(SETTINGS).music:
        sounds.append(Heard(music.file, 0, None, music.volume))
    heard = []
    for sound in sounds:
        with suppress(InputError):  # a file that has been removed is no reason to show no picture
            # A name may come to stand for another file, so a viewer that keeps sounds needs more than the name.
            heard.append(structs.replace(sound, source=f"{sound.source}#{_digest(sound_file(world, sound.source))}"))
    return heard


@lru_cache(maxsize=16)
def _digest(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"
