from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tableau import BLUE, RED, Tableau, shape, stick

from stickstage.protocol.tables import Speech
from stickstage.services.renderer.flat.picture import Picture
from stickstage.services.renderer.text import panels, width_em, wrap
from stickstage.services.renderer.text.bubbles import STYLE, bubbles

WIDE, TALL, SQUARE = (640, 360), (360, 640), (400, 400)
LONG = ("It was a long story, and he told every word of it. " * 40)[:2000]
TEXTS = [
    "?",
    "Nice view up here.",
    "Well now, that is a rather longer thing to say, isn't it?",
    "W" * 80,
    "a\nb\nc",
    LONG,
]


def talking(size=WIDE, **lines):
    stage = Tableau(size, (0, 0.75), 200, background=BLUE)
    for number, (name, text) in enumerate(lines.items()):
        stage.add(name, (0.6 * number - 0.3 * (len(lines) - 1), 0), color=RED, facing=(1, -1)[number % 2])
        stage.speech[name] = Speech(text, 20 * number, 120)
    return stage


def laid_out(stage, tick, heads=None):
    """The bubbles, their boxes and the heads' boxes."""
    if heads is None:
        heads = [
            np.subtract(row["joints"][2], stage.centre) * 200 + np.divide(stage.size, 2) for row in stage.rows.values()
        ]
    heads = np.array(heads)[:, None] + np.array([[-20], [20]])
    shown = bubbles(stage.moment().held_until(tick), stage.size, heads)
    half = STYLE.half_size_px(shown.blocks) * shown.scales[:, None]
    return shown, np.stack([shown.centres - half, shown.centres + half], axis=1), heads


def overlap(a, b):
    return bool(np.all(a[0] < b[1]) and np.all(b[0] < a[1]))


def white(picture):
    return picture[..., :3].min(axis=2) > 250


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.text("abW. \né你", max_size=150), st.floats(2, 20))
def test_wrapping_keeps_every_letter_within_the_limit(text, limit_em):
    lines = wrap(text, limit_em)
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert all(width_em(line) <= limit_em * 1.02 for line in lines)


def test_newlines_are_kept_and_lines_are_balanced():
    assert wrap("one\n\ntwo", 20) == ["one", "", "two"]
    assert wrap("aa aa aa aa aa aa", width_em("aa aa aa aa aa") + 0.1) == ["aa aa aa", "aa aa aa"]


@pytest.mark.parametrize("size", [WIDE, TALL, SQUARE])
def test_two_bubbles_stay_in_the_picture_off_the_faces_and_off_each_other(size):
    for first, second in combinations(TEXTS, 2):
        _, boxes, heads = laid_out(talking(size, ann=first, bob=second), tick=60)
        assert boxes.min() >= 0
        assert (boxes <= size).all()
        assert not overlap(*boxes)
        assert not any(overlap(box, head) for box in boxes for head in heads)


@pytest.mark.parametrize("head", [(320, 335), (10, 200), (630, 350), (-4000, 200), (320, -900), (320, 5000)])
def test_a_speaker_at_or_beyond_the_edge_keeps_its_bubble_in_the_picture(head):
    _, (box,), heads = laid_out(talking(ann=TEXTS[2]), 60, [head])
    assert box.min() >= 0
    assert (box <= WIDE).all()
    assert not overlap(box, heads[0])


def test_a_bubble_glides_as_its_speaker_walks_past_someone_taller():
    stage = talking(ann=TEXTS[1])
    centres = [laid_out(stage, 60, [(x, 200), (320, 235)])[0].centres[0] for x in range(0, 640, 4)]
    assert np.abs(np.diff(centres, axis=0)).max() <= 5


def test_a_bubble_makes_way_smoothly_for_a_second():
    stage = talking(ann=TEXTS[2], bob=TEXTS[2])
    first = np.array([laid_out(stage, tick)[0].centres[-1] for tick in np.arange(20, 40, 0.25)])
    assert first[0, 0] - first[-1, 0] > 20
    assert np.abs(np.diff(first, axis=0)).max() < 8


def test_a_long_line_is_shown_whole_in_readable_pages_given_time():
    stage = talking(ann=LONG)
    stage.speech["ann"] = Speech(LONG, 0, 6000)
    pages = [laid_out(stage, tick)[0].blocks[0] for tick in range(0, 6000, 60)]
    turned = [page for page, before in zip(pages, [None, *pages], strict=False) if page is not before]
    assert " ".join(line for page in turned for line in page.lines) == LONG.strip()
    assert min(page.em_px for page in pages) > 0.035 * 360


def test_a_long_line_given_no_time_is_shown_all_at_once():
    assert " ".join(laid_out(talking(ann=LONG), 60)[0].blocks[0].lines) == LONG.strip()


@pytest.mark.parametrize("text", ["a\n" * 1000, "x" * 2000, "\x00\t\u200b", "e" + "\u0301" * 500], ids=len)
def test_an_awkward_line_stays_in_the_picture(text):
    bubble = white(talking(ann=text).draw(60))
    assert bubble.sum() == bubble[1:-1, 1:-1].sum() > 0


def test_a_bubble_pops_in_stays_and_pops_out():
    stage = talking(ann="Hello there")
    opening = white(stage.draw(0)).sum()
    stage.speech["ann"] = Speech("Hello there", 10, 120)
    areas = [white(stage.draw(tick)).sum() for tick in (10, 12, 30, 90, 118, 120)]
    assert areas[0] < areas[1] < areas[2] == areas[3] == opening > areas[4] > areas[5] == 0


def test_the_tail_points_at_the_speaker():
    stage = talking(ann=TEXTS[2])
    stage.centre = 1.3, 0.75
    crown_row, crown_column = stage.pixel(0, 1)
    above_the_teeth = stage.draw(60)[: crown_row + 10]
    rows, columns = np.nonzero(white(above_the_teeth))
    assert 0 < crown_row - rows.max() < 14
    assert abs(columns[rows.argmax()] - crown_column) < 5 < abs(columns.mean() - crown_column)


def test_text_is_dark_crisp_and_never_mirrored():
    pictures = []
    for facing in (1, -1):
        stage = Tableau((1280, 720), (0, 0.75), 400, background=BLUE).add(color=RED, facing=facing, yaw=0, label="Ann")
        stage.speech["ann"] = Speech("Left", 0, 120)
        pictures.append(stage.draw(60)[:255])
    assert np.array_equal(*pictures)
    rows, columns = np.nonzero(white(pictures[0])[:200])
    text = pictures[0][rows.min() + 12 : rows.min() + 48, columns.min() + 14 : columns.max() - 14, 0]
    assert (text < 40).sum() > ((text >= 40) & (text < 240)).sum() > 50
    stem_of_the_l = (text < 128).sum(axis=0)[(text < 128).any(axis=0)][1]
    assert stem_of_the_l >= 19


def test_a_label_sits_over_the_head_and_lifts_the_bubble():
    def bubble_top(label):
        stage = Tableau(WIDE, (0, 0.75), 200, background=BLUE).add(color=RED, label=label)
        tagged = (stage.draw()[stage.pixel(0, 1.03)] != (0, 0, 255, 255)).any()
        stage.speech["ann"] = Speech("Hello", 0, 120)
        return tagged, np.nonzero(white(stage.draw(60)))[0].min()

    (bare, low), (tagged, high) = bubble_top(""), bubble_top("Ann")
    assert (bare, tagged) == (False, True)
    assert low - high > 12


def test_more_text_than_the_atlas_holds_is_all_drawn(monkeypatch):
    stage = Tableau(WIDE, (0, 0.5), 80)
    for number in range(240):
        stage.add(
            str(number), (number % 20 * 0.4 - 4, number // 20 * 0.35 - 2.4), label=f"A long name, number {number}"
        )
    emptied, empty = [], panels.Atlas.empty
    monkeypatch.setattr(panels.Atlas, "empty", lambda self: (emptied.append(1), empty(self)))
    picture, moment = Picture(WIDE, keep_alpha=True), stage.moment()
    first = picture.draw(moment).astype(int)
    assert len(emptied) > 1
    assert np.abs(picture.draw(moment) - first).max() <= 2


def test_a_label_is_no_higher_over_a_wide_hat_than_over_a_round_head():
    def top_of_tag(brim):
        figure = stick()
        figure.parts["head"].front.append(shape([(0.15, -brim), (0.15, brim)], width=0.02))
        picture = Tableau(size=(400, 400), px_per_m=200).add(figure=figure, label="Ann").draw()
        return (picture[..., 0] < 128).any(axis=1).argmax()

    assert top_of_tag(0.3) == top_of_tag(0.05) < 100 - 10
