"""A solved scene as a glTF binary."""

from msgspec.structs import replace

from stickstage.formats.model.gltf.posed_model import PosedModel
from stickstage.formats.model.gltf.writer import write_glb
from stickstage.protocol.client.studio import Group, Lod
from stickstage.protocol.errors import InputError
from stickstage.protocol.schemas import Color
from stickstage.services.mannequin.meshes import armature, shown_meshes, skin_matrices
from stickstage.services.mannequin.solving import Solved
from stickstage.services.mannequin.studio.prop_meshes import prop_mesh, prop_placing


def export(solved: Solved, lod: Lod, only: Group, paint: Color | None) -> bytes:
    """A rigged node for each figure, under its name, and a plain one for each prop."""
    models = []
    for figure in solved.figures:
        meshes = [replace(mesh, color=paint) if paint else mesh for mesh in shown_meshes(figure.body, lod, only)]
        bones = skin_matrices(figure.body, figure.posed)
        models.append(PosedModel(figure.figure.name, meshes, bones, armature(figure.body)))
    for prop in solved.props:
        models.append(PosedModel(prop.name or prop.type, [prop_mesh(prop.type, prop.size)], prop_placing(prop)[None]))
    if not models:
        raise InputError("the scene has no figure or prop to export")
    return write_glb(models)
