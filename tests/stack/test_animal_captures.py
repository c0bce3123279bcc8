"""Animals' motion from BVH and glTF files, played on the stage and held against its source."""

import numpy as np
import pytest
from captures import capture
from likeness import bvh_paths, gltf_parts, gltf_paths
from own_creatures import write_figures
from public_data import public_file
from trotter import STRIDE, trot

import stickstage
from stickstage.formats.motion.capture.animals.anatomy import find_animal
from stickstage.formats.motion.capture.reading import read_capture
from stickstage.protocol.errors import InputError

STILL_PER_S, LOW = 0.15, 0.03  # in legs: a foot that is so slow, and so near its lowest, is planted

FOX = "Front_Leg_Upper_{S} Front_Leg_Lower_{S} Front_Leg_Ankle_{S} Front_Leg_Foot_{S}"
FOX_HIND = "Back_Leg_Upper_{S} Back_Leg_Lower_{S} Back_Leg_Ankle_{S} Back_Leg_Foot_1_{S}"
HORSE = "front_humerus_{s} front_leg_upper_{s} front_leg_lower_{s} front_leg_foot_{s}"
HORSE_HIND = "back_leg_upper_{s} back_leg_lower_{s} back_leg_ankle_{s} back_leg_toe_{s}"
OURS = (
    "{side}_shoulder {side}_elbow {side}_wrist {side}_forefoot",
    "{side}_hip {side}_knee {side}_hock {side}_hind_foot",
)
CHAINS = {
    "fox": (FOX, FOX_HIND),
    "horse": (HORSE, HORSE_HIND),
    "bird": ("LowerLeg_{S} AnkleLeg_{S} Foot_{S}", "wing_1_{S} wing_tip_{S}"),
}
OUR_BIRD = ("{side}_hip {side}_hock {side}_foot", "{side}_shoulder {side}_wing_tip")


def errors_of(track, ours, paths, theirs):
    """The mean degrees between each of our bones and the source's. Both face +z."""
    count = min(len(next(iter(paths.values()))), len(track.frames))
    errors = []
    for own, other in zip(ours, theirs, strict=True):
        mine = np.diff([track.at(name)[:count] for name in own], axis=0)
        source = np.diff([paths[name][:count] for name in other], axis=0)
        cosines = np.vecdot(mine, source) / np.linalg.norm(mine, axis=2) / np.linalg.norm(source, axis=2)
        errors += np.degrees(np.arccos(cosines.clip(-1, 1))).mean(axis=1).tolist()
    return np.array(errors)


def worst_slide(foot, source, leg):
    """The metres that our foot goes in one of the source's plants. `leg` is the source's."""
    source = source[: len(foot)]
    is_still = np.linalg.norm(np.diff(source, axis=0), axis=1) < STILL_PER_S * leg / 60
    is_planted = is_still & (source[1:, 1] < LOW * leg + source[:, 1].min()) & (source[1:, 1] < 0.15 * leg)
    plants = np.split(np.arange(len(is_planted)), np.flatnonzero(np.diff(is_planted)) + 1)
    return max((np.ptp(foot[own], axis=0).max() for own in plants if is_planted[own[0]] and len(own) > 5), default=0)


def for_each_side(chains):
    return [own.format(side=side, S=side[0].upper(), s=side[0]).split() for own in chains for side in ("left", "right")]


@pytest.fixture(scope="module")
def trot_file(tmp_path_factory):
    (file := tmp_path_factory.mktemp("animals") / "trot.bvh").write_text(trot())
    return file


def test_an_animal_is_found_by_its_shape_and_a_person_is_not_taken_for_one():
    animal = read_capture(trot().encode(), "trot.bvh")
    found = find_animal(animal)
    assert [animal.names[leg[0]] for leg in found.legs] == ["a1", "b1", "c1", "d1"]
    assert [animal.names[joint] for joint in (found.hip, found.withers, found.head, found.tail[0])] == [
        "r",
        "s1",
        "n2",
        "t1",
    ]
    assert find_animal(read_capture(capture(), "person.bvh")) is None


def test_a_trot_on_the_spot_carries_any_four_legs_along_on_planted_feet(play, trot_file):
    imported = trot_file.with_suffix(".yaml")
    assert stickstage.import_clip(trot_file, imported)["legs"] == 4
    goat = write_figures(trot_file.parent)["goat"]
    cast = {"dog": ("dog", trot_file), "goat": (goat, trot_file), "horse": ("horse", imported)}
    actors = {
        name: {"figure": figure, "at": 5 * index, "yaw": 0, "do": {"play": {"clip": str(clip), "repeat": 2}}}
        for index, (name, (figure, clip)) in enumerate(cast.items())
    }
    take = play({"actors": actors})
    for track in take.tracks.values():
        feet = track.body[:, track.rows(sole[0] for sole in track.skeleton["soles"])]
        assert np.ptp(feet[4:20, [0, 3]], axis=0).max() < 0.002
        assert np.ptp(feet[28:44, [1, 2]], axis=0).max() < 0.002
        assert -track.depth[-1] == pytest.approx(4 * STRIDE / 60 * track.hip[-1, 1], rel=0.1)
    ours = [["left_knee_0", "left_foot_0"]]
    assert errors_of(take["goat"], ours, bvh_paths(trot_file)[1], [["c2", "c3"]]).max() < 8


@pytest.mark.parametrize(("figure", "cause"), [("bird", "4 legs, and it has 2 legs"), ("stick", "creature")])
def test_an_unlike_build_is_refused(play, trot_file, figure, cause):
    with pytest.raises(InputError, match=cause):
        play({"actors": {"it": {"figure": figure, "do": {"play": str(trot_file)}}}})


@pytest.mark.long
@pytest.mark.parametrize(
    ("source", "figure"), [("fox", "dog"), ("fox", "tabby"), ("horse", "horse"), ("horse", "dog"), ("bird", "bird")]
)
def test_mesh2motions_animals_play_on_ours(play, source, figure):
    file = public_file(f"gltf/mesh2motion/{source}-animations.glb")
    names = [own["name"] for own in gltf_parts(file)[0]["animations"]]
    actor = {"figure": figure, "yaw": 0}
    actors = {
        name: actor | {"at": 9 * at, "do": {"play": {"clip": str(file), "name": name}}} for at, name in enumerate(names)
    }
    take = play({"actors": actors})
    assert (take.warnings, len(take.events("action_done"))) == ([], len(names))
    ours, theirs = for_each_side(OUR_BIRD if source == "bird" else OURS), for_each_side(CHAINS[source])
    errors, slides = {}, {}
    for name in names:
        track, (_, paths) = take[name], gltf_paths(file, name)
        leg = {"fox": 1.07, "horse": 1.31, "bird": 0.5}[source]
        errors[name] = errors_of(track, ours, paths, theirs).mean()
        stays = np.ptp(track.depth) < 0.1
        feet = [(own[-1], other[-1]) for own, other in zip(ours, theirs, strict=True) if "foot" in own[-1] and stays]
        slides[name] = max((worst_slide(track.at(own), paths[other], leg) for own, other in feet), default=0)
        assert track.clearance.min() > -0.01
    worst, slipperiest = max(errors, key=errors.get), max(slides, key=slides.get)
    print(f"\n{source} on {figure}: mean {np.mean(list(errors.values())):.1f}°, worst {errors[worst]:.1f}° ({worst})")
    print(f"slide {100 * slides[slipperiest]:.1f} cm ({slipperiest})")
    assert errors[worst] < 20
    assert slides[slipperiest] < 0.03 * take[worst].height[0]
