"""Actions that start `after` so many seconds, or `at_word`."""

import numpy as np
import pytest

from stickstage.formats.scene.actions import read_actions
from stickstage.formats.scene.to_tree import as_tree
from stickstage.formats.sound import audio
from stickstage.formats.text.words import words_of
from stickstage.protocol.errors import InputError
from stickstage.protocol.scene.script import Cue
from stickstage.protocol.tables import Speech

STAGE = {"actors": {"ann": {}, "bob": {"at": 2}}, "props": {"crate": {"type": "box", "at": 4}}}
LINE = "One, two, and then one more."


def said_at(word, line=LINE, ticks=120):
    return [own.start for own in words_of(Speech(line, 0, ticks)) if line[own.first :].lower().startswith(word)]


def starts(take, **fields):
    return take.ticks("action_started", **fields)


def test_every_role_can_start_after_so_long_counted_from_its_turn(play):
    beat = {
        "ann": [{"wait": {"seconds": 1, "after": 0.5}}, {"stand": {"after": 1}}],
        "bob": {"together": {"actions": [{"signal": {"name": "go", "after": 1}}, "nod"], "after": 0.25}},
        "crate": {"hide": {"after": 2}},
        "camera": {"wide": {"after": 0.1}},
        "narrator": {"speak": {"text": "Late.", "after": 1}},
    }
    take = play(STAGE | {"script": [beat]})
    assert [starts(take, actor=name) for name in beat] == [[30, 150], [15], [120], [6], [60]]
    assert take.ticks("signal") == [75]


def test_an_action_starts_on_the_next_saying_of_its_word_or_at_once_if_it_has_come_too_late(play):
    beat = {
        "crate": [{"wait": {"seconds": 0.6, "at_word": "ONE"}}, {"pulse": {"at_word": "one"}}],
        "ann": {"together": [{"signal": {"name": "go", "at_word": "and then", "after": 0.5}}, "nod"]},
        "bob": [{"wait": 4}, {"wave": {"at_word": "two"}}],
        "narrator": [{"wait": 1}, {"speak": {"text": LINE, "duration": 2}}],
    }
    take = play(STAGE | {"script": [beat]})
    assert starts(take, actor="crate") == [60 + tick for tick in said_at("one")]
    assert take.ticks("signal") == [90 + said_at("and")[0]]
    assert starts(take, action="wave") == [240]


def test_an_actor_can_gesture_on_its_own_word(play):
    parts = [{"signal": {"name": "go", "at_word": "more"}}, {"speak": {"text": LINE, "duration": 2, "after": 1}}]
    assert play(STAGE | {"script": [{"ann": {"together": parts}}]}).ticks("signal") == [60 + said_at("more")[0]]


@pytest.mark.rotating
def test_a_word_that_is_heard_has_the_time_of_its_sound(play, tmp_path):
    (sound := tmp_path / "said.wav").write_bytes(audio.as_wav(0.4 * np.sin(np.arange(48_000) / 6), 16_000))
    (cues := tmp_path / "said.srt").write_text(
        "1\n00:00:00,500 --> 00:00:01,000\nTea.\n\n2\n00:00:02,000 --> 00:00:03,000\nCoffee.\n"
    )
    files, beat = {"audio": str(sound), "subtitles": str(cues)}, {"crate": {"hide": {"at_word": "coffee"}}}
    assert starts(play(STAGE | {"narrator": files, "script": [beat]}), actor="crate") == [120]
    take = play(STAGE | {"script": [beat | {"ann": {"speak": files | {"after": 1}}}]})
    assert starts(take, actor="crate") == pytest.approx([180], abs=2)


WAVE = {"wave": {"at_word": "two"}}


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ([{"ann": {"wave": {"at_word": "mor"}}, "narrator": {"speak": LINE}}], 'not say "mor"; did you mean "more"'),
        ([{"ann": WAVE}, {"narrator": {"speak": LINE}}], "not said in this beat, but in beat 2"),
        ([{"ann": [{"speak": LINE}, WAVE]}], "put the two in a `together`"),
        ([{"ann": WAVE}], "nothing is said"),
        ([{"ann": {"wave": {"after": -1}}}], "after"),
        (
            [{"ann": {"speak": {"text": "Hi", "at_word": "Ho"}}, "bob": {"speak": {"text": "Ho", "at_word": "Hi"}}}],
            'never finish: ann waits for the word "Ho"',
        ),
    ],
)
def test_a_word_that_cannot_come_is_an_error(play, script, said):
    with pytest.raises(InputError, match=said):
        play(STAGE | {"script": script})


def test_a_plugins_own_argument_of_either_name_is_left_to_it():
    schemas = {
        "ring": {"properties": {"times": {"type": "integer"}, "after": {"type": "string"}}},
        "log": {"properties": {"entry": {"type": "object"}}},
    }
    written = [{"ring": {"after": "dinner", "at_word": "now"}}, {"log": {"after": 2}}]
    ring, log = read_actions(written, schemas, ())
    assert (ring.args, ring.cue) == ({"after": "dinner"}, Cue(at_word="now"))
    assert (log.args, log.cue) == ({"entry": {"after": 2}}, None)
    assert as_tree([ring, log]) == written


def test_a_cue_may_stand_beside_the_keys_of_a_main_argument_and_true_still_asks_for_the_usual(play):
    beat = {"ann": {"wait_for": {"signal": "go", "after": 1}}, "bob": {"signal": "go"}, "crate": {"hide": True}}
    assert play(STAGE | {"script": [beat]}).ticks("action_done", actor="ann") == [60]
