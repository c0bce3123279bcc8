"""Cuts each thing out of the stage's picture, by drawing it alone with the code that draws the picture."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from stickstage.formats.scene.terrain import ENDLESS_GROUND
from stickstage.kinematics.geometry.lens import Lens
from stickstage.kinematics.geometry.plane import TINY, quarter_turn
from stickstage.kinematics.skinning import extent
from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.columns import BODY, DEPTH, HEIGHT
from stickstage.protocol.records.solids import Model, Thing
from stickstage.services.renderer.flat.actors import draw_actors
from stickstage.services.renderer.flat.creatures.drawing import creature_relief
from stickstage.services.renderer.flat.open_props import draw_open_prop, first_moving_layer, window_on
from stickstage.services.renderer.flat.prop_painting import draw_props, look_of
from stickstage.services.renderer.flat.scenery.floor import Floor, draw_floor
from stickstage.services.renderer.flat.scenery.ground import Ground, Window, edges_in
from stickstage.services.renderer.flat.sprites import Sprites
from stickstage.services.renderer.gl import device
from stickstage.services.renderer.gl.painter import Painter
from stickstage.services.renderer.gl.palette import Palette
from stickstage.services.renderer.pose_data.cutouts import NOTHING, Cutout, solid_cutout
from stickstage.services.renderer.pose_data.people import from_top_left
from stickstage.services.renderer.pose_data.sticks import stick_relief
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.state.view import View

HALF_COVERED = 128  # in a pixel's alpha
MARGIN_PX, MARGIN_STATURES = 2.0, 0.03
WINDOW_STEP_PX = 96  # a body's window grows in steps, so that few framebuffers are ever made
WIDEST_OUTLINE_PX = 4
EDGE_SLACK_M = 0.25  # by which a pixel on the floor's front edge may seem to lie before it
PALETTE = Palette.of(None, keep_alpha=False)


class Silhouettes:
    """Nearness is the stage's z."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._painter = Painter(size)
        self._sprites = Sprites(self._painter)
        self._ground = Ground(self._painter)
        self._whole = np.array([(0, 0), size])

    def actor(self, moment: Moment, view: View, row: int) -> Cutout:
        """A 3D figure has its own relief, and a flat one rounded parts."""
        moment = replace(moment, cast=replace(moment.cast, color=np.ones_like(moment.cast.color)))
        stature, own_view = moment[HEIGHT][row], view.at_depth(moment[DEPTH][row])
        if has_a_skin := row in moment.skin_poses:
            model, thing = moment.cast.skins[row].model, Thing(model=0, bones=moment.skin_poses[row])
            window = _window(own_view, extent([model], [thing])[:, :2], MARGIN_STATURES * stature)
        else:
            joints = moment[BODY][row, : np.count_nonzero(moment.cast.parents[row] >= 0), :2]
            window = _window(own_view, joints, moment.cast.reach[row] * stature)
        window = np.clip(window, *window_on(moment, view, row))
        pixels = self._painted(window, lambda: draw_actors(self._painter, moment, view, PALETTE, np.array([row])))
        if not len(pixels):
            return NOTHING
        if has_a_skin:
            relief = _body_relief(own_view, window, model, thing, -moment[DEPTH][row])
            return Cutout(pixels, relief[tuple((pixels - window[0]).T)])
        painted = _on_stage(own_view, pixels.astype(float) + 0.5)
        if moment.cast.creature[row] >= 0:
            return Cutout(pixels, creature_relief(moment, row, painted))
        return Cutout(pixels, stick_relief(moment, view, row, painted))

    def props(self, moment: Moment, view: View, rows: Ints) -> Cutout:
        """They are flat, and all as deep as the first of them."""
        pixels = self._painted(self._whole, lambda: draw_props(self._sprites, moment, view, PALETTE, rows))
        return Cutout(pixels, np.full(len(pixels), -moment.prop_poses.depth[rows[0]]))

    def leaf(self, moment: Moment, view: View, door: int) -> Cutout:
        """What of a door is drawn over those who are within it."""
        look = look_of(moment, PALETTE, door)
        layers = slice(first_moving_layer(look), None)
        pixels = self._painted(self._whole, lambda: draw_open_prop(self._sprites, moment, view, look, door, layers))
        return Cutout(pixels, np.full(len(pixels), -moment.prop_poses.depth[door]))

    def terrain(self, moment: Moment, view: View, floor: Floor) -> Cutout:
        """Ground that the scene has not asked for is left out, as the studio's floor is."""
        if moment.terrain.solids[0] == ENDLESS_GROUND:
            return NOTHING
        depths, front = np.full(view.size, np.nan), view.at_depth(floor.front)
        if floor.recedes:
            top = self._painted(self._whole, lambda: draw_floor(self._painter, moment.terrain, floor, view, PALETTE))
            depths[tuple(top.T)] = _floor_depths(moment.terrain, floor, view, _on_stage(view, top.astype(float) + 0.5))
        ground = self._ground.survey(moment.terrain, front, PALETTE)
        depths[tuple(self._painted(self._whole, lambda: self._ground.draw(ground, front, PALETTE)).T)] = floor.front
        return Cutout(np.argwhere(np.isfinite(depths)), -depths[np.isfinite(depths)])

    def _painted(self, window: Ints, draw: Callable[[], None]) -> Ints:
        (left, top), (width, height) = window[0].tolist(), (window[1] - window[0]).tolist()
        if min(width, height) <= 0:
            return NOTHING.pixels
        self._painter.begin()
        frame, viewport = device.context().fbo, (left, top, width, height)
        frame.clear(depth=0.0, viewport=viewport)
        draw()
        alpha = np.frombuffer(frame.read(viewport, components=4), np.uint8).reshape(height, width, 4)[..., 3]
        pixels: Ints = np.argwhere(alpha.T >= HALF_COVERED) + window[0]
        return pixels


def _body_relief(view: View, window: Ints, model: Model, thing: Thing, z: float) -> Floats:
    """By x and y in the window. The outline, which is drawn outside the body, is as near as what it goes round.

    `view` and `z` are those of the actor's depth.
    """
    width, height = (WINDOW_STEP_PX * np.ceil((window[1] - window[0]) / WINDOW_STEP_PX)).astype(int).tolist()
    centre = np.append(_on_stage(view, window[0] + np.divide((width, height), 2)), z)
    lens = Lens((width, height), centre, np.eye(3), orthographic=True, zoom=view.px_per_m)
    surface, relief = solid_cutout(lens, [model], [thing]), np.full((width, height), np.nan)
    relief[tuple(surface.pixels.T)] = surface.nearness
    for _ in range(WIDEST_OUTLINE_PX):
        around = np.pad(relief, 1, constant_values=np.nan)
        beside = np.fmax.reduce([around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:]])
        relief = np.where(np.isnan(relief), beside, relief)
    nearness: Floats = np.nan_to_num(relief) + z
    return nearness


def _floor_depths(terrain: Terrain, floor: Floor, view: View, points: Floats) -> Floats:
    """The depth at which the line of sight through each point of the front line first meets the terrain."""
    eye, distance = view.perspective
    sights, depths = points - eye, np.full(len(points), floor.back)
    for start, end in edges_in(terrain, Window.around(view.at_depth(floor.back))) - eye:
        inward = quarter_turn(end - start)
        if start @ inward <= 0:  # it faces away
            continue
        stretch = (start @ inward) / np.maximum(sights @ inward, TINY)
        share = (sights * stretch[:, None] - start) @ (end - start) / (inward @ inward)
        depth = distance * (stretch - 1)
        meets = (share >= 0) & (share <= 1) & (depth > floor.front - EDGE_SLACK_M)
        depths = np.where(meets, np.minimum(depths, depth), depths)
    return depths.clip(min=floor.front)


def _window(view: View, points: Floats, reach_m: float) -> Ints:
    """The top left and bottom right corners of the part of the picture that is within reach of the points' box."""
    pixels, margin = from_top_left(view, points), reach_m * view.px_per_m + MARGIN_PX
    corners: Floats = np.clip([pixels.min(axis=0) - margin, pixels.max(axis=0) + margin], 0, view.size)
    return corners.astype(np.intp)


def _on_stage(view: View, pixels: Floats) -> Floats:
    return view.centre + (pixels - view.half_size_px) * (1, -1) / view.px_per_m
