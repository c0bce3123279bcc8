import io
import warnings

import numpy as np
import pytest
from icc_profiles import linear_bgr
from PIL import Image
from public_data import public_file

from stickstage.clients.python.films import render_on
from stickstage.clients.python.stack.warm import WarmStack
from stickstage.formats.scene.graphics.keys import own_keys
from stickstage.library import catalog
from stickstage.protocol.errors import InputError, StageWarning

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{}</svg>'
RED = '<rect width="10" height="10" fill="red"/>'


@pytest.fixture(scope="module")
def stack():
    with WarmStack() as stack:
        yield stack


@pytest.fixture
def draw(stack, tmp_path):
    def draw(**scene):
        scene = {"size": [120, 120], "background": "transparent", "camera": {"fixed": [-1, 1]}} | scene
        render_on(stack.playing(scene), tmp_path / "out.png")
        with Image.open(tmp_path / "out.png") as picture:
            return np.array(picture.convert("RGBA")).astype(int)

    return draw


def saved(tmp_path, name, data):
    (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return str(tmp_path / name)


def raster(kind, size=(40, 20), **options):
    Image.new("RGB", size, "red").save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def red_box(pixels):
    rows, columns = np.nonzero((pixels[..., 0] > 200) & (pixels[..., 1] < 60) & (pixels[..., 3] > 128))
    return np.ptp(columns) + 1, np.ptp(rows) + 1


def test_every_prop_and_set_is_drawn_and_no_two_alike(draw):
    props = [
        draw(props={"it": {"type": name, "size": 1, "at": [0, 0], "text": "Hi" * (name == "text")}})
        for name in catalog.names("props")
        if name == "text" or not own_keys(name)
    ]
    sets = [draw(background=name, script=[None]) for name in catalog.names("sets")]
    assert len(props) >= 30
    assert len(sets) >= 6
    assert all((pixels[..., 3] > 200).sum() > 60 for pixels in props)
    assert len({pixels.tobytes() for pixels in props + sets}) == len(props + sets)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_keeps_its_proportions(draw, tmp_path, kind):
    pixels = draw(props={"logo": {"type": saved(tmp_path, f"a.{kind}", raster(kind)), "size": 1}})
    assert red_box(pixels) == pytest.approx((60, 30), abs=2)


def test_a_photograph_is_turned_as_its_camera_says(draw, tmp_path):
    (exif := Image.Exif())[0x112] = 6
    pixels = draw(props={"logo": {"type": saved(tmp_path, "a.jpg", raster("JPEG", exif=exif)), "size": 1}})
    assert red_box(pixels) == pytest.approx((30, 60), abs=2)


def test_a_backdrop_fills_the_picture(draw, tmp_path):
    assert red_box(draw(background=saved(tmp_path, "a.svg", SVG.format(RED)), script=[None])) == (120, 120)


@pytest.mark.parametrize("use", ["prop", "background"])
def test_a_colour_profile_is_heeded(draw, tmp_path, use):
    file = saved(tmp_path, "a.png", raster("PNG", icc_profile=linear_bgr()))
    scene = {"props": {"it": {"type": file, "screen": "center"}}} if use == "prop" else {"background": file}
    assert draw(script=[None], **scene)[60, 60] == pytest.approx((0, 0, 255, 255), abs=2)


@pytest.mark.parametrize(("background", "seen"), [("white", (255, 0, 0, 255)), ("navy", (0, 255, 0, 255))])
def test_an_svg_prop_takes_the_colour_scheme_of_the_background(draw, tmp_path, background, seen):
    file = saved(tmp_path, "a.svg", SVG.format(RED.replace("red", "light-dark(red, lime)")))
    assert tuple(draw(background=background, props={"it": {"type": file, "screen": "center"}})[60, 60]) == seen


def test_nothing_that_an_svg_links_to_is_read(draw, tmp_path):
    link = f'<image width="10" height="10" href="{saved(tmp_path, "own.png", raster("PNG"))}"/>'
    svg = SVG.format(f'<rect width="10" height="10" fill="blue"/>{link}<foreignObject/>')
    with pytest.warns(StageWarning) as caught:
        pixels = draw(props={"logo": {"type": saved(tmp_path, "a.svg", svg)}})
    assert pixels[..., 0].max() < 60 < pixels[..., 2].max()
    assert "foreignObject" in " ".join(str(own.message) for own in caught)


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.png", raster("PNG")[:60], "a.png"),
        ("a.svg", "<svg", "a.svg"),
        ("a.png", raster("PNG", (17000, 1)).replace(b"\0\0\0\1\x08", b"\0\0\x42\x68\x08"), "a.png"),
    ],
    ids=["cut short", "not closed", "huge"],
)
def test_a_broken_picture_is_refused_by_name(draw, tmp_path, name, data, message):
    with pytest.raises(InputError, match=message):
        draw(props={"logo": {"type": saved(tmp_path, name, data)}})


def test_other_peoples_drawings_are_props(draw):
    files = sorted(public_file("svg").glob("*.svg"))
    with warnings.catch_warnings(action="ignore", category=StageWarning):
        assert files
        # Large enough for a diagram's hairlines to fill a pixel.
        drawn = {file.name: draw(size=[720, 720], props={"it": {"type": str(file)}}) for file in files}
    assert [name for name, picture in drawn.items() if (picture[..., 3] > 200).sum() < 1000] == []


def test_a_notice_for_old_viewers_is_not_drawn(draw, tmp_path):
    choice = f'<switch><g requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility"/>{RED}</switch>'
    pictures = [draw(props={"it": {"type": saved(tmp_path, "a.svg", SVG.format(own))}}) for own in (RED, choice)]
    assert [(picture == (255, 0, 0, 255)).all(axis=2).any() for picture in pictures] == [True, False]
