// The controls while something is being placed, with its ghost under the pointer.

import { toast } from "../../shell/dialogs.js";
import { set, svg } from "../../shell/dom.js";
import { add, addPiece, withPiece } from "../editing.js";
import { spoken } from "../model/actions.js";
import { between, outlineOf } from "../model/terrain.js";
import { propArt } from "../panels/prop-art.js";
import { dot, line, pinned } from "./marks.js";
import { placeActor, placeProp, snapped } from "./snapping.js";

const USUAL_SIZE_M = { block: [1, 0.5], stairs: [2, 1], ground: [4, 0] };
const PICTURE_M = 1;
const GHOSTS_KEPT = 24;
const STAND_IN = "M0-.86a.08.08 0 1 1 .001 0V-.47M-.09 0 0-.47.09 0M-.12-.45 0-.78.12-.45"; // one unit tall

/** A tool is {kind: "actor" or "prop", name, keys}, or {kind} for a piece of terrain. */
export class PlacingControls {
  #ghosts = new Map();
  #art = { key: null };
  #drawn = null; // the piece that a drag has made so far

  constructor({ bench, sync, connection, viewport, files }) {
    Object.assign(this, { bench, sync, connection, viewport, files });
  }

  hint() {
    const { kind, name, keys } = this.bench.tool;
    if (keys) return `Click, or press Enter, to place ${spoken(name)}. T turns, Shift places several, and Esc stops.`;
    return `Drag to draw the ${kind}, or click for a usual one. Esc stops.`;
  }

  cursor() {
    return "crosshair";
  }

  draw(hovering) {
    const { tool } = this.bench;
    const { view } = this.viewport;
    const pointer = hovering ?? this.viewport.pointer;
    if (!tool.keys) {
      const piece = this.#drawn ?? this.#usualPiece(pointer);
      return [line(view, outlineOf(piece), "ghost", { closed: !piece.ground }), dot(view, this.#point(pointer), "")];
    }
    const { point } = this.#place(pointer);
    return [pinned(view, point, "ghost", null, tool.kind === "actor" ? this.#actorGhost() : this.#propGhost()), dot(view, point, "hollow")];
  }

  press(from) {
    const { bench, sync } = this;
    const click = (pointer) => this.place(pointer);
    if (bench.tool.keys) return { click, move: () => {}, end: click };
    const [start, corner] = [bench.settled, this.#point(from)];
    const pieceTo = (to) => between(bench.tool.kind, corner, this.#point(to));
    const cancel = () => {
      this.#drawn = null;
      sync.settle();
    };
    return {
      click,
      cancel,
      move: (to) => sync.pass(withPiece(start, (this.#drawn = pieceTo(to)))),
      end: (to) => {
        addPiece(bench, pieceTo(to));
        cancel();
        if (!to.shift) bench.update({ tool: null });
      },
    };
  }

  place(pointer) {
    const { bench } = this;
    const { kind, name, keys, isPlaced = true } = bench.tool;
    if (keys) add(bench, kind, name, { ...(keys.type && { type: keys.type }), ...(isPlaced && { at: this.#place(pointer).at }), ...keys });
    else addPiece(bench, this.#usualPiece(pointer));
    if (!pointer.shift) bench.update({ tool: null });
  }

  #point(pointer) {
    return snapped(pointer, this.bench.shown.solids, this.viewport.view);
  }

  #usualPiece(pointer) {
    const [{ kind }, [x, y]] = [this.bench.tool, this.#point(pointer)];
    return between(kind, [x, y], [x + USUAL_SIZE_M[kind][0], y + USUAL_SIZE_M[kind][1]]);
  }

  /** An actor goes down to the ground from the height of its head, since that is where one tends to point. */
  #place(pointer) {
    const [{ shown, tool }, { view, frame }] = [this.bench, this.viewport];
    const free = { ...pointer, shift: false };
    if (tool.kind === "prop") return placeProp(free, shown, view, frame);
    const grounded = placeActor(free, shown, view, { clings: true });
    return pointer.at[1] - grounded.point[1] < tool.height ? grounded : placeActor(free, shown, view);
  }

  #propGhost() {
    const [{ catalog, tool }, { pxPerM }] = [this.bench, this.viewport.view];
    const kind = catalog.props[tool.keys.type];
    const [width, height] = (kind?.size ?? [PICTURE_M, PICTURE_M]).map((side) => side * pxPerM);
    const box = { x: -width / 2, y: -height, width, height };
    if (!kind) return svg("rect.stand-in", box);
    if (this.#art.key !== tool.keys.type) this.#art = { key: tool.keys.type, image: svg("image", { href: propArt(tool.keys.type, kind) }) };
    return set(this.#art.image, { ...box, transform: tool.keys.facing === "left" ? "scale(-1 1)" : null });
  }

  #actorGhost() {
    const [{ keys, height }, { pxPerM }] = [this.bench.tool, this.viewport.view];
    const ghost = this.#ghost({ figure: keys.figure ?? "stick", facing: keys.facing ?? "right", color: keys.color ?? null });
    if (!ghost.image) return svg("path.stand-in", { d: STAND_IN, transform: `scale(${height * pxPerM})` });
    const scale = (pxPerM * (keys.height ?? ghost.height)) / ghost.height;
    const [{ centre }, [width, tall]] = [ghost.camera, ghost.camera.size.map((side) => side * scale)];
    return set(ghost.image, { x: centre[0] * scale - width / 2, y: -centre[1] * scale - tall / 2, width, height: tall });
  }

  /** The renderer's picture of the figure in its own pose. It is empty until that has come. */
  #ghost(look) {
    const key = JSON.stringify([look, this.files.version]);
    if (this.#ghosts.has(key)) return this.#ghosts.get(key);
    const ghost = {};
    this.#ghosts.set(key, ghost);
    if (this.#ghosts.size > GHOSTS_KEPT) {
      const [[oldest, { href }]] = this.#ghosts;
      URL.revokeObjectURL(href);
      this.#ghosts.delete(oldest);
    }
    const take = ({ png, camera, height }) => {
      const href = URL.createObjectURL(new Blob([png], { type: "image/png" }));
      Object.assign(ghost, { camera, height, href, image: svg("image", { href }) });
      this.viewport.refresh();
    };
    this.connection.request("scene_ghost", look).then(take, (error) => error.code === "bad_input" && toast(error.detail, "error"));
    return ghost;
  }
}
