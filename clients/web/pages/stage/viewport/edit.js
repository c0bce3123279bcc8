// The controls of Edit: select, move, pose and reshape.

import { face, nudgeSelection, piecePath, withPointAfter } from "../editing.js";
import { spoken } from "../model/actions.js";
import { handlesOf, kindOf, outlineOf, placeAt, rounded, shifted, solidsAt, withHandleAt } from "../model/terrain.js";
import { same } from "../model/tree.js";
import { MARKERS, actorAt, bodyOf, pieceAt, propAt } from "./bodies.js";
import { dot, frameAround, knob, line, square } from "./marks.js";
import { Posing, leanHandle } from "./posing.js";
import { SLACK_PX, gridded, placeActor, placeProp, snapped } from "./snapping.js";

const FACING_ARROWS = { left: "M3-5-3 0 3 5", forward: "M0-2.5a2.5 2.5 0 1 0 .01 0z", right: "M-3-5 3 0-3 5" };
const FACINGS = ["left", "forward", "right"];
const KNOBS_APART_PX = 24;
const DEPTH_ARROWS = "M-3-2 0-5 3-2M-3 2 0 5 3 2";
const DEPTH_M = [-3, 100];
const DEPTH_M_PER_PX = 0.04;
const DEGREES_PER_PX = 1.5;
const YAW_STEPS = { usual: 5, shift: 45, alt: 1 };
const PROP_SIDE_M = [0.05, 100];
const ROOM_FOR_A_POINT_PX = 44;
const ROOM_TO_LEAN_PX = 200; // on a smaller figure, that handle would leave no body to hold

export class EditControls {
  constructor({ bench, sync, connection, viewport }) {
    Object.assign(this, { bench, sync, connection, viewport, posing: new Posing({ bench, sync, connection }) });
  }

  hint() {
    const { selection, scene } = this.bench;
    if (selection?.kind === "actor") return "Drag a marker to pose, the body to move, or the outer knobs for yaw and depth. Double-click to close in.";
    if (selection?.kind === "prop") return "Drag to move, the corner to resize, or the knob for depth. Alt turns snapping off.";
    if (!selection) return "Click something to select it. Drag to pan, and scroll to zoom.";
    const isGround = kindOf(scene.get(piecePath(scene, selection.index))) === "ground";
    return `Drag a point to reshape.${isGround ? " A hollow one adds a point, and Delete removes one." : ""}`;
  }

  cursor(pointer) {
    return pointer.grip ? (pointer.grip.facing ? "pointer" : "grab") : this.#under(pointer)?.within === false ? "move" : null;
  }

  draw(pointer, isDragging) {
    const { selection } = this.bench;
    const under = pointer && !isDragging && !pointer.grip && this.#under(pointer);
    const isOther = under && !under.within && !same(under.selection, selection);
    return [isOther && this.#outline(under.selection, "hovered"), selection && [this.#outline(selection, "selected"), this.#grips(selection)]];
  }

  press(pointer) {
    const { bench } = this;
    if (pointer.grip) return this.#atItsDepth(pointer, (from) => this.#hold(pointer.grip, from));
    const under = this.#under(pointer);
    if (!under || under.within) return { click: () => bench.select(under?.selection ?? null) };
    bench.select(under.selection, { handle: null });
    return under.selection.kind === "terrain" ? this.#shiftPiece(pointer) : this.#atItsDepth(pointer, (from) => this.#carry(from));
  }

  /** The gesture that `begin` gives, with every pointer in metres at the selection's depth. */
  #atItsDepth(from, begin) {
    const depth = this.#body(this.bench.selection)?.depth;
    const located = (pointer) => this.viewport.view.at(depth).locate(pointer);
    const steps = Object.entries(begin(located(from)));
    return Object.fromEntries(steps.map(([name, step]) => [name, (pointer) => step(located(pointer))]));
  }

  /** Moves the picked handle, or else the whole selection. */
  nudge(step) {
    const { bench } = this;
    const body = this.#body(bench.selection);
    if (bench.actor && bench.handle !== null) return body && this.posing.nudge(MARKERS[bench.handle], step, body);
    return nudgeSelection(bench, step, body?.base ?? [0, 0]);
  }

  closeIn() {
    const { selection } = this.bench;
    const body = selection && this.#body(selection);
    const points = selection?.kind === "terrain" ? handlesOf(this.#piece()) : body?.box;
    if (points?.length) this.viewport.closeIn(points, body?.depth);
  }

  pickNextHandle() {
    const { bench } = this;
    const markers = bench.frame?.creatures.includes(bench.actor) ? 0 : MARKERS.length;
    const count = bench.actor ? markers : bench.selection?.kind === "terrain" ? handlesOf(this.#piece()).length : 0;
    const next = (bench.handle ?? -1) + 1;
    bench.update({ handle: next < count ? next : null });
  }

  #under({ at, px }) {
    const [{ frame, view }, { scene, shown }] = [this.viewport, this.bench];
    const body = actorAt(frame, view, px, SLACK_PX / 2) ?? propAt(frame, draggable(this.bench.scene, shown.prop_sizes), view, px, SLACK_PX / 2);
    if (body) return scene[`${body.kind}s`].includes(body.name) ? { selection: body, within: false } : null;
    return pieceAt(scene.list("terrain"), at, SLACK_PX / view.pxPerM);
  }

  #body(selection) {
    return bodyOf(this.viewport.frame, this.sizes ?? this.bench.shown.prop_sizes, selection);
  }

  #piece(index = this.bench.selection.index) {
    return this.bench.scene.get(piecePath(this.bench.scene, index));
  }

  #outline(selection, classes) {
    const { view } = this.viewport;
    if (selection.kind !== "terrain") return this.#body(selection) && frameAround(view, this.#body(selection), classes, selection.name);
    const piece = this.#piece(selection.index);
    return handlesOf(piece).length > 0 && line(view, outlineOf(piece), classes, { closed: kindOf(piece) !== "ground" });
  }

  #grips(selection) {
    const body = this.#body(selection);
    const view = this.viewport.view.at(body?.depth);
    const picked = (index) => (index === this.bench.handle ? "picked" : "");
    if (selection.kind === "terrain") {
      const points = handlesOf(this.#piece());
      const gaps = kindOf(this.#piece()) === "ground" ? points.slice(1).map((point, index) => [points[index], point]) : [];
      const between = ([one, other], after) =>
        Math.hypot(one[0] - other[0], one[1] - other[1]) * view.pxPerM > ROOM_FOR_A_POINT_PX &&
        dot(view, [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2], "hollow", { after });
      return [gaps.map(between), points.map((point, index) => square(view, point, picked(index), { point: index }))];
    }
    if (!body) return null;
    const depthKnob = (x) => knob(view, body.base, x, "", { depth: true }, DEPTH_ARROWS, "Drag up or down for depth");
    if (selection.kind === "prop") {
      const { on, held_by } = this.bench.scene.prop(selection.name); // then it has the depth of the other
      return [square(view, body.box[1], "", { corner: true }), !on && !held_by && depthKnob(0)];
    }
    const arrow = (facing, index) => {
      const isPicked = Math.round(body.yaw) === 90 * (index - 1);
      return knob(view, body.base, KNOBS_APART_PX * (index - 1), isPicked ? "picked" : "", { facing }, FACING_ARROWS[facing], `Face ${facing}`);
    };
    const radians = (body.yaw * Math.PI) / 180;
    const needle = `M0 0 ${(6 * Math.sin(radians)).toFixed(1)} ${(6 * Math.cos(radians)).toFixed(1)}`; // as seen from above
    return [
      FACINGS.map(arrow),
      knob(view, body.base, -2 * KNOBS_APART_PX, "", { yaw: true }, needle, "Drag sideways to turn"),
      depthKnob(2 * KNOBS_APART_PX),
      !body.isCreature && body.height * view.pxPerM > ROOM_TO_LEAN_PX && dot(view, leanHandle(body), "hollow", { lean: true }, "lean"),
      !body.isCreature && MARKERS.map((marker, index) => dot(view, body.markers[index], `${marker.split("_")[0]} ${picked(index)}`, { marker }, spoken(marker))),
    ];
  }

  #hold(grip, pointer) {
    const { bench } = this;
    if (grip.facing) return { click: () => face(bench, grip.facing) };
    if (grip.yaw) return this.#turn(pointer);
    if (grip.depth) return this.#deepen(pointer);
    if (grip.corner) return this.#resize();
    if (grip.lean) return this.posing.lean(this.#body(bench.selection));
    if (grip.marker) {
      bench.update({ handle: MARKERS.indexOf(grip.marker) });
      return this.posing.drag(grip.marker, this.#body(bench.selection), pointer);
    }
    const isNew = grip.after !== undefined;
    const start = isNew ? withPointAfter(bench.settled, bench.selection.index, grip.after) : bench.settled;
    const [handle, path] = [isNew ? grip.after + 1 : grip.point, piecePath(start, bench.selection.index)];
    const solids = kindOf(start.get(path)) === "ground" ? [] : bench.shown.solids;
    bench.update({ handle });
    const reshaped = (to) => start.put(path, withHandleAt(start.get(path), handle, snapped(to, solids, this.viewport.view)));
    return { ...this.#dragging(reshaped), click: () => bench.commit(start) };
  }

  #shiftPiece(from) {
    const start = this.bench.settled;
    const path = piecePath(start, this.bench.selection.index);
    return this.#dragging((to) => start.put(path, shifted(start.get(path), gridded([to.at[0] - from.at[0], to.at[1] - from.at[1]], to))));
  }

  #carry(from) {
    const { bench, connection, viewport } = this;
    const [{ kind, name }, start, { shown }, { frame }] = [bench.selection, bench.settled, bench, viewport];
    const { base, depth } = this.#body(bench.selection);
    const carried = (to) => ({ ...to, at: [base[0] + to.at[0] - from.at[0], base[1] + to.at[1] - from.at[1]] });
    if (kind === "prop") {
      const at = (to) => placeProp(carried(to), shown, viewport.view.at(depth), frame, name, depth).at;
      return this.#dragging((to) => start.withProp(name, { at: at(to), depth: rounded(depth) || undefined, on: undefined, held_by: undefined, attach: undefined }));
    }
    // One who is dragged along level stays on the ground, however that rises and falls.
    const wasGrounded = placeAt(solidsAt(shown.solids, depth), base, 0.01).isGrounded;
    const at = (to) => placeActor(carried(to), shown, viewport.view.at(depth), { depth, clings: wasGrounded && to.px[1] > from.px[1] - 3 * SLACK_PX }).at;
    return this.#dragging(
      (to) => start.withActor(name, { at: at(to) }),
      (to) => connection.request("update", { name, at: at(to) }),
    );
  }

  /** A drag to the right turns the actor's front that way. */
  #turn(from) {
    const { bench, connection } = this;
    const [{ name }, start, { yaw }] = [bench.selection, bench.settled, this.#body(bench.selection)];
    const keys = (to) => {
      const step = YAW_STEPS[to.alt ? "alt" : to.shift ? "shift" : "usual"];
      const turned = Math.round((yaw + (to.px[0] - from.px[0]) * DEGREES_PER_PX) / step) * step;
      return { yaw: turned - 360 * Math.ceil((turned - 180) / 360) };
    };
    return this.#dragging(
      (to) => start.withActor(name, keys(to)),
      (to) => connection.request("update", { name, ...keys(to) }),
    );
  }

  /** A drag upwards takes it further back. */
  #deepen(from) {
    const { bench, connection } = this;
    const [{ kind, name }, start, body] = [bench.selection, bench.settled, this.#body(bench.selection)];
    const depth = (to) => {
      const [dragged] = gridded([body.depth + (from.px[1] - to.px[1]) * DEPTH_M_PER_PX], to);
      return Math.min(Math.max(dragged, DEPTH_M[0]), DEPTH_M[1]);
    };
    if (kind === "prop") return this.#dragging((to) => start.withProp(name, { depth: depth(to) || undefined }));
    return this.#dragging(
      (to) => start.withActor(name, { depth: depth(to) }),
      (to) => connection.request("update", { name, depth: depth(to) }),
    );
  }

  /** It keeps its proportions, unless its width and height were given apart. */
  #resize() {
    const { bench } = this;
    const [{ name }, start] = [bench.selection, bench.settled];
    const { base, size } = this.#body(bench.selection);
    const isFree = Array.isArray(start.prop(name).size);
    const gesture = this.#dragging(({ at }) => {
      const wanted = [2 * (at[0] - base[0]), at[1] - base[1]].map((side) => Math.min(Math.max(side, PROP_SIDE_M[0]), PROP_SIDE_M[1]));
      const scale = Math.min(Math.max(wanted[0] / size[0], wanted[1] / size[1]), PROP_SIDE_M[1] / Math.max(...size));
      const sides = isFree ? wanted : size.map((side) => side * scale);
      this.sizes = { ...bench.shown.prop_sizes, [name]: sides };
      return start.withProp(name, { size: rounded(isFree ? sides : Math.max(...sides)) });
    });
    const forgetting = (finish) => async (to) => {
      finish(to);
      await this.sync.idle();
      this.sizes = null;
      this.viewport.refresh();
    };
    return { move: gesture.move, end: forgetting(gesture.end), cancel: forgetting(gesture.cancel) };
  }

  /** `sceneAt` gives the scene for a pointer, and `quickly`, if given, puts that on the stage without a whole load. */
  #dragging(sceneAt, quickly) {
    const { sync } = this;
    return {
      move: (to) => sync.pass(sceneAt(to), quickly && (() => quickly(to))),
      end: (to) => sync.settle(sceneAt(to)),
      cancel: () => sync.settle(),
    };
  }
}

/** The sizes of the props that have a place of their own. One in a row, a column or a grid goes with that. */
function draggable(scene, sizes) {
  const layouts = scene.props.map((name) => scene.prop(name)).filter(({ type }) => type !== "group");
  const laidOut = new Set(layouts.flatMap(({ members }) => members ?? []));
  return Object.fromEntries(Object.entries(sizes).filter(([name]) => !laidOut.has(name)));
}
