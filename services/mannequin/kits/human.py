"""The human kit's files."""

from collections.abc import Sequence

import msgspec
import numpy as np
from msgspec.structs import replace

from stickstage.formats.document.json_layout import laid_out
from stickstage.formats.model.gltf.posed_model import BakedAnimation, PosedModel, RestSkeleton
from stickstage.formats.model.gltf.writer import write_glb
from stickstage.formats.model.kit.figure import KitFigure
from stickstage.formats.model.kit.kit import Kit
from stickstage.formats.model.kit.manifest import MANIFEST, Head, KitManifest, Neck
from stickstage.formats.model.kit.storage import BUILT_IN, Files
from stickstage.formats.studio.bodies import complete
from stickstage.kinematics.geometry import space
from stickstage.kinematics.skinning import posed_points
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.solids import Mesh
from stickstage.services.mannequin.anatomy import Body
from stickstage.services.mannequin.kits import clips, heads
from stickstage.services.mannequin.kits.body import BodySkin, neck_rings
from stickstage.services.mannequin.kits.clothes import GARMENTS
from stickstage.services.mannequin.kits.face_motion import FacePose, face_motion
from stickstage.services.mannequin.kits.faces import FACES
from stickstage.services.mannequin.kits.hair import hair_meshes, hair_styles
from stickstage.services.mannequin.posing.fk import FkRig
from stickstage.services.mannequin.skeleton import DIGITS, INDEX, LUMBAR, PARENT_OF, SIDES, THORACIC

PARAMS = {"sex": 0.65, "height": 175, "bmi": 22.5, "muscle": 0.45, "bust": 0.1}
LIMB = (
    "clavicle",
    "shoulder",
    "elbow",
    "forearm",
    "wrist",
    *(digit + joint for digit in DIGITS for joint in "12"),
    "hip",
    "knee",
    "ankle",
    "toes",
)
BONES = ("pelvis", *LUMBAR, *THORACIC, "neck", "head", *(name + side for side in SIDES for name in LIMB))
BIND_POSE = {f"shoulder{side}": {"abduct": 25.0} for side in SIDES}
KEYS_PER_S = 30
EVERYDAY = ["shirt", "trousers", "shoes"]
ROWS = [INDEX[name] for name in BONES]


def build_human() -> Files:
    """Builds the kit's files. Nothing that it builds from is cached, so that building it twice is a fair test."""
    body = Body.of(complete(PARAMS))
    skin = BodySkin.of(body)
    frames = {
        name: [pose(time) for time in np.linspace(0, seconds, round(seconds * KEYS_PER_S) + 1).tolist()]
        for name, (seconds, pose) in clips.CLIPS.items()
    }
    flesh = _on_own_bones(skin.meshes())
    takes = [
        BakedAnimation(name, clips.CLIPS[name][0], np.array([_body_at(body, flesh, own) for own in frames[name]]))
        for name in frames
    ]
    parents = [BONES.index(parent) if (parent := PARENT_OF[name]) else -1 for name in BONES]
    armature = RestSkeleton(BONES, parents, body.rest[ROWS])
    bind = FkRig(body.rest, BIND_POSE).posed.skinning(body.rest)[ROWS]
    files = {"body.glb": _file("body", flesh, bind, armature, takes)}
    files |= {
        f"wear_{name}.glb": _file(name, _on_own_bones(cut(skin)), bind, armature) for name, cut in GARMENTS.items()
    }

    skull, unmoved = heads.head_armature(body), np.tile(np.eye(4), (len(heads.BONES), 1, 1))
    takes = [
        BakedAnimation(name, clips.CLIPS[name][0], np.array([_head_at(skull, own) for own in frames[name]]))
        for name in frames
    ]
    for name, face in FACES.items():
        files[f"head_{name}.glb"] = _file(f"face_{name}", heads.HeadSculpt(body, face).meshes(), unmoved, skull, takes)
    files |= {
        f"hair_{name}.glb": _file(name, hair_meshes(body, style), unmoved, skull)
        for name, style in hair_styles().items()
    }

    manifest = _manifest(body)
    fallen = KitFigure(Kit(files | {MANIFEST: msgspec.json.encode(manifest)}), "01")
    manifest = replace(manifest, fallen_back=round(fallen.fallen_back, 4))
    return dict(sorted((files | {MANIFEST: laid_out(msgspec.to_builtins(manifest)).encode()}).items()))


def _manifest(body: Body) -> KitManifest:
    width = round(float(np.ptp(neck_rings(body, np.zeros(1))[..., 0])), 5)
    return KitManifest(
        race=BUILT_IN,
        body="body.glb",
        height_with_head=round(body.height, 4),
        neck=Neck("head", width),
        heads={
            name: Head(
                neck_size=round(width / face.size, 5),
                hair=face.hair,
                wear=EVERYDAY,
                colors=face.colors,
            )
            for name, face in FACES.items()
        },
        hair={name: f"hair_{name}.glb" for name in hair_styles()},
        wear={name: f"wear_{name}.glb" for name in GARMENTS},
    )


def _file(
    name: str, meshes: list[Mesh], bind: Floats, armature: RestSkeleton, takes: Sequence[BakedAnimation] = ()
) -> bytes:
    return write_glb([PosedModel(name, meshes, bind, armature, takes)], bare_names=True)


def _on_own_bones(meshes: list[Mesh]) -> list[Mesh]:
    own = np.zeros(len(INDEX), int)
    own[ROWS] = np.arange(len(ROWS))
    return [replace(mesh, bones=own[mesh.bones]) for mesh in meshes]


def _body_at(body: Body, flesh: list[Mesh], frame: clips.ClipFrame) -> Floats:
    bones = FkRig(body.rest, frame.angles, (frame.aside, 0.0, -frame.back)).posed.skinning(body.rest)[ROWS]
    bones[:, 1, 3] -= min(posed_points(mesh, bones)[:, 1].min() for mesh in flesh)
    return bones


def _head_at(skull: RestSkeleton, frame: clips.ClipFrame) -> Floats:
    turns = (space.IDENTITY, *face_motion(FacePose(frame.jaw, frame.shut))[:, :3, :3])
    return np.array([space.affine(turn, pivot - turn @ pivot) for turn, pivot in zip(turns, skull.heads, strict=True)])
