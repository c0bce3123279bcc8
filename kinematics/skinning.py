"""Where a model's vertices go when its bones move."""

import itertools
from collections import OrderedDict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.records.solids import VERTEX, Mesh, Model, Thing

Vertices = NDArray[np.void]

# To a cube's faces, edges and corners. A ball's farthest points along these come within 12% of its radius of any side.
COMPASS = np.array([way for way in itertools.product((-1.0, 0.0, 1.0), repeat=3) if any(way)], np.float32)
KEPT_MODELS = 256

_extremes: OrderedDict[str, Vertices] = OrderedDict()


def vertices_of(model: Model) -> Vertices:
    return np.frombuffer(model.vertices, VERTEX)


def skin(vertices: Vertices, bones: Floats) -> Floats:
    """(vertex, xyz) in the world, by linear blending, as the GPU and glTF do it."""
    blended = np.vecmat(vertices["weights"] / 255, bones[:, :3].reshape(-1, 12)[vertices["bones"]]).reshape(-1, 3, 4)
    points: Floats = np.matvec(blended[..., :3], vertices["point"]) + blended[..., 3]
    return points


def chief_bones(vertices: Vertices) -> Ints:
    """The bone that has the greatest share of each."""
    bones: Ints = vertices["bones"][np.arange(len(vertices)), vertices["weights"].argmax(axis=1)]
    return bones


def extremes(model: Model) -> Vertices:
    """The few vertices that stick out farthest from each bone. In any pose they span nearly what the model does."""
    if model.digest not in _extremes:
        vertices = vertices_of(model)
        bone = chief_bones(vertices)
        groups = [np.flatnonzero(bone == each) for each in np.unique(bone)]
        chosen = [group[(vertices["point"][group] @ COMPASS.T).argmax(axis=0)] for group in groups]
        _extremes[model.digest] = vertices[np.unique(chosen).astype(np.intp)]
        if len(_extremes) > KEPT_MODELS:
            _extremes.popitem(last=False)
    return _extremes[model.digest]


def extent(models: Sequence[Model], things: Sequence[Thing]) -> Floats:
    """(point, xyz): enough of these things to frame or to light them by."""
    return np.concatenate([np.empty((0, 3)), *(skin(extremes(models[thing.model]), thing.bones) for thing in things)])


def posed_points(mesh: Mesh, bones: Floats) -> Floats:
    """As `skin`, for a mesh that has not been packed."""
    weights = np.ones((len(mesh.points), 1)) if mesh.weights is None else mesh.weights
    carriers = np.broadcast_to(np.reshape(mesh.bones, (-1, weights.shape[1])), weights.shape)
    blended = np.einsum("vw,vwij->vij", weights, bones[:, :3][carriers])
    points: Floats = np.matvec(blended[..., :3], mesh.points) + blended[..., 3]
    return points


def reach_of(points: Floats) -> Floats:
    """The vector from the origin towards the points' middle, as far as the farthest of them."""
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    way = middle / max(float(np.linalg.norm(middle)), 1e-12)
    reach: Floats = way * (points @ way).max()
    return reach
