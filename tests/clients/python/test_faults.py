"""A scene that does not play as written has faults, and one that cannot end is refused soon."""

import json
import wave
from types import SimpleNamespace

import pytest
from shell import Shell, read_video

import stickstage
from stickstage import InputError, SceneFaults, StageWarning
from stickstage.clients.cli import progress
from stickstage.clients.python.checking import check_on
from stickstage.clients.python.reporting import collecting
from stickstage.clients.python.stack.warm import WarmStack
from stickstage.formats.document.slips import meant_by
from stickstage.formats.model.kit import storage
from stickstage.formats.sound.audio import RATE

LONG = {"speak": "We shall walk to the harbour, buy some fish, and be home again well before dark."}
ISLAND = {"size": [64, 36], "fps": 4, "terrain": [{"ground": [[-3, 0], [3, 0]]}]}
LOST = ISLAND | {"actors": {"ann": {"do": [{"walk_to": 30}]}}}
JUMPS_FOR_EVER = {"when": {"event": "landed"}, "do": {"ann": "jump"}}


@pytest.fixture(scope="module")
def stack():
    with WarmStack(expect=()) as warm:
        yield warm


@pytest.fixture
def faults(stack):
    """Plays a scene, and gives the code and the path of each of its faults."""

    def play(scene, ticks=None):
        with collecting() as warnings, stack.playing(scene) as player:
            player.load(to_its_end=ticks is None)
            list(player.play(ticks))
        return [(warning.code, warning.about.path) for warning in warnings if warning.fault]

    return play


def cast(*actions, **keys):
    return {"actors": {"ann": {"do": list(actions)}}, **keys}


@pytest.mark.parametrize(
    ("rule", "count"),
    [
        ({"when": {"event": "action_failed"}, "do": {"$actor": "nod"}}, 0),
        ({"when": {"event": "action_failed", "action": "walk_to"}, "do": {"ann": "nod"}, "once": True}, 1),
        ({"when": {"event": "action_failed", "action": "jump"}, "do": {"ann": "nod"}}, 2),
        ({"when": {"event": "action_failed"}, "do": {"$other": "nod"}}, 2),
    ],
    ids=["both handled", "one handled", "another action's rule", "a rule that has nobody to act"],
)
def test_a_failure_is_a_fault_unless_a_rule_handles_it(faults, rule, count):
    found = faults(ISLAND | cast({"walk_to": 30}, {"walk_to": -30}, rules=[rule]))
    assert [code for code, _ in found] == ["unreachable"] * count


@pytest.mark.parametrize(
    ("scene", "paths"),
    [
        (cast(LONG, duration=1), [("actors", "ann", "do", 0)]),
        (cast({"wait": 2}, {"together": ["nod", LONG]}, duration=1), [("actors", "ann", "do", 1)]),
        (
            cast(scenes=[{"duration": 1, "script": [{"ann": LONG}]}, {"script": [{"ann": "nod"}]}]),
            [("scenes", 0, "script", 0, "ann")],
        ),
        (cast(duration=1, scenes=[{"script": [{"narrator": LONG}]}]), [("scenes", 0, "script", 0, "narrator")]),
        (cast(duration=1, scenes=[{"script": [{"ann": {"wait": 2}}]}, {"script": [{"ann": LONG}]}]), [("scenes", 1)]),
        (cast({"speak": {"text": "Hi.", "duration": 9}}, duration=2), []),
        (cast({"speak": {"text": "Just in time.", "duration": 1}}, duration=1), []),
        (cast({"walk_to": 9}, duration=0.5), []),
    ],
    ids=["under way", "not begun", "an inner scene", "the film's", "a whole scene", "read", "fits", "no speech"],
)
def test_speech_that_a_duration_cuts_off_is_a_fault(faults, scene, paths):
    assert faults(scene) == [("cut_off", path) for path in paths]


def test_a_narrators_recording_is_cut_only_by_the_end_of_the_film(faults, tmp_path):
    with wave.open(str(tmp_path / "all.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(bytes(2 * RATE))
    film = cast(narrator={"audio": str(tmp_path / "all.wav")})
    scene = {"duration": 0.3, "actors": {"ann": {}}}
    assert faults(film | {"scenes": [scene] * 4}) == []
    assert faults(film | {"scenes": [scene] * 2}) == [("cut_off", ("narrator",))]


def test_rendering_only_a_part_cuts_nothing_off(faults):
    assert faults(cast(LONG), ticks=10) == []


@pytest.mark.parametrize(
    ("figure", "meant"),
    [
        ("manequin", "mannequin/female-average"),
        ("mannequin", "mannequin/female-average"),
        ("manequin/male-average", "mannequin/male-average"),
        ("humen/02", "human/02"),
        ("huamn", "human"),
        ("gobln/03", "goblin/03"),
        ("rbot", "robot"),
    ],
)
def test_a_slip_in_a_figures_name_is_an_error(faults, figure, meant, tmp_path, monkeypatch):
    monkeypatch.setenv(storage.FOLDER_VARIABLE, str(tmp_path))  # which only the client sees
    storage.write_folder({"manifest.json": b"{}"}, tmp_path / "goblin")
    with pytest.raises(InputError, match=f'actors.ann.figure: unknown figure "{figure}"; did you mean "{meant}"'):
        faults({"actors": {"ann": {"figure": figure}}})


@pytest.mark.parametrize("figure", ["dwarf/01", "woman/01", "troll"])
def test_a_stand_in_is_a_fault(faults, figure):
    assert faults({"duration": 0.1, "actors": {"ann": {"figure": figure}}}) == [("no_kit", ("actors", "ann", "figure"))]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("elv", "elf"),
        ("lef", "elf"),
        ("elfs", "elf"),
        ("skltn", None),
        ("skelltn", "skeleton"),
        ("elf", None),
        ("orc", None),
    ],
)
def test_a_slip_is_one_keystroke_or_two_in_a_long_name(written, meant):
    assert meant_by(written, ["elf", "skeleton"]) == meant


@pytest.mark.parametrize(
    ("scene", "place"),
    [
        (cast({"walk_to": 99_000}), 0),
        (cast({"walk_to": 6000}, {"together": ["wave", {"walk_to": -6000}]}), 1),
        (cast({"walk_to": {"target": 900, "speed": 0.05}}), 0),
        ({"actors": {"ann": {"do": [{"run_to": "bob"}]}, "bob": {"at": 90_000}}}, 0),
    ],
)
def test_walks_that_pass_the_limit_are_refused_before_a_tick_is_played(stack, scene, place):
    with pytest.raises(InputError, match=rf"ann.do\[{place}\]: .* limit of 4 hours"), stack.playing(scene) as player:
        player.load()


def test_a_long_walk_is_played_if_it_is_to_be_stopped_or_cannot_begin(faults):
    assert faults(cast({"walk_to": 99_000}), ticks=5) == []
    assert faults({"duration": 0.1, "scenes": [cast({"walk_to": 99_000})]}) == []
    assert [code for code, _ in faults(ISLAND | cast({"walk_to": 99_000}))] == ["unreachable"]


@pytest.mark.rotating
@pytest.mark.parametrize("reaction", ["jump", ["jump", "jump"], [{"walk_to": 1}, {"walk_to": 0}, "jump"]])
def test_a_rule_that_sets_itself_off_is_refused_within_a_few_rounds(stack, reaction):
    played = []
    with stack.playing(cast("jump", rules=[JUMPS_FOR_EVER | {"do": {"ann": reaction}}])) as player:
        player.load()
        with pytest.raises(InputError, match=r"rules\[0\]: the scene does not finish"):
            played.extend(ran.ticks for ran in player.play())
    assert played[-1] < 25 * 60


@pytest.mark.rotating
@pytest.mark.parametrize(
    "scene",
    [
        cast(
            rules=[
                {"when": {"time": 0}, "do": {"ann": ["jump"] * 6}},
                JUMPS_FOR_EVER | {"do": {"sound": {"play": "thud"}}},
            ]
        ),
        {
            "actors": {"ann": {"do": ["jump"]}, "bob": {}},
            "rules": [
                JUMPS_FOR_EVER,
                {"when": {"time": 0}, "do": {"bob": [{"wait": 7}, {"signal": "enough"}]}},
                {"when": {"signal": "enough"}, "do": {"ann": {"ragdoll": {"stay": True}}}},
            ],
        },
    ],
    ids=["a queue that runs out", "a wait that ends it"],
)
def test_rules_that_repeat_and_then_stop_are_no_loop(faults, scene):
    assert faults(scene) == []


@pytest.mark.rotating
def test_python_raises_once_the_output_is_written_or_if_lenient_warns(tmp_path):
    with pytest.raises(SceneFaults, match=r"actors.ann.do\[0\]: ann's walk_to failed") as raised:
        stickstage.render(LOST, tmp_path / "film.mp4")
    assert [fault.code for fault in raised.value.faults] == ["unreachable"]
    assert len(read_video(tmp_path / "film.mp4")[3]) == 4
    with pytest.warns(StageWarning, match="walk_to failed"):
        assert stickstage.export(LOST, tmp_path / "set", lenient=True)


def test_check_tells_faults_from_warnings():
    with WarmStack() as stack:
        strict, lenient = (check_on(stack, LOST, lenient=own) for own in (False, True))
    assert (strict.ok, [finding.severity for finding in strict.findings]) == (False, ["fault"])
    assert (lenient.ok, [finding.severity for finding in lenient.findings]) == (True, ["warning"])


@pytest.mark.rotating
def test_commands_exit_with_3_but_simulate_only_warns(tmp_path):
    with Shell(tmp_path) as shell:
        shell.write("lost.json", json.dumps(LOST, indent=1))
        assert shell.run("export", "lost.json", status=3).stderr.startswith("fault: lost.json:")
        assert len(list(shell.folder.glob("lost-openpose/*"))) == 4
        assert shell.run("render", "lost.json", "--lenient").stderr.startswith("warning: lost.json:")
        assert shell.run("simulate", "lost.json").stderr.startswith("warning: lost.json:")


def test_a_log_is_told_of_progress_only_after_a_long_silence(monkeypatch, capfd):
    clock = iter([0, 1, 9, 9, 10])
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    with progress.showing_progress("film.mp4") as show:
        for seconds in (10, 20, 30):
            show(0.5, seconds)
    assert capfd.readouterr().err == "progress: film.mp4: 20.0 s played\n"
