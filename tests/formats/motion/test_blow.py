"""Blow files, and the library's."""

import pytest

from stickstage.formats.motion.blow import find_move
from stickstage.kinematics.skeleton import Limb
from stickstage.library import catalog
from stickstage.protocol.errors import InputError

KEYS = "keys: [{time: 0}, {time: 0.2, right_hand: {at: [0.9, 0], from: target}}, {time: 0.5, like: 0}]"


def read(text):
    return find_move("own.yaml", {"own.yaml": text.encode()})


@pytest.mark.parametrize("name", [*catalog.names("blows"), *catalog.names("sparring")])
def test_a_built_in_move_ends_where_it_began(name):
    clip = find_move(name, {}).clip
    assert clip.numbers["hip.ahead"][-1].value == pytest.approx(0, abs=0.03)


def test_a_blow_takes_the_guard_and_finds_its_own_limb():
    blow = read(f"action: punch\nmoment: 0.2\n{KEYS}")
    assert (blow.limbs, blow.clip.spares) == ((Limb.RIGHT_ARM,), "left")
    assert blow.clip.feet[0][0].place == find_move("stance", {}).clip.feet[0][0].place
    assert blow.clip.moment < blow.until < blow.link < blow.clip.duration


def test_a_blow_may_be_like_a_built_in_one():
    blow, hook = read("Like: Hook\npush: [4, 2]"), find_move("hook", {})
    assert (blow.push, blow.key, blow.link) == ((4, 2), hook.key, hook.link)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("like: hok", r'own\.yaml:1: .*did you mean "hook"'),
        ("like: jab\nlink: 0.1", r"own\.yaml:2: link: must be from 0\.24"),
        ("like: jab\naction: kick", r"own\.yaml:2: action: a kick strikes with a foot"),
        ("like: jab\nlunge: {least: 1}", r"own\.yaml:2: lunge: .*usual"),
        ("like: jab\naims_at: nose", r"own\.yaml:2: aims_at"),
        (f"action: punch\nmoment: 0.1\n{KEYS}", r"own\.yaml:2: moment: .*from: target"),
        ("action: punch\nkeys: [{time: 1}]", r"own\.yaml:2: keys: the first key is the guard"),
        ("[jab]", "a map of keys"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, complaint):
    with pytest.raises(InputError, match=complaint):
        read(text)
