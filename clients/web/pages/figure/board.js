// The drawing board: it shows the figure, pans and zooms, and hands the pointer to the tool.
//
// A tool has `handles()`, which gives SVG to lay over the figure, and `press(at, event)`, which may return a drag:
// {move(at, event), end(hasMoved), cancel()}. Points are in the board's units: px of the figure, from its hip.
//
// A scenery has `layers`, which `show(board)` paints, and `extent(only)`, which gives the points to fit.

import { fill, h, set, svg } from "../shell/dom.js";
import { attempt } from "../shell/fields.js";
import { add, between, boxOf, distance, minus, times } from "./geometry.js";

const SLOP_PX = 3; // a press that moves less is a click
const MARGIN = 1.16;
const ZOOM_RANGE = [0.01, 1e5]; // units to a screen pixel
const WHEEL_ZOOM = 0.0015;

export class Board {
  /** The board's units in one pixel of the screen. */
  px = 1;
  #centre = [0, 0];
  #isFitted = true; // until it is moved by hand, it stays fitted as the window changes
  #editor;
  #toolOf;
  #drag = null;
  #scenery;
  #handles = svg("g.handles");
  #sheet = svg("svg.board");
  element = h("div.viewport", { tabindex: 0, role: "application", "aria-label": "Drawing board" }, this.#sheet);

  constructor(editor, toolOf, scenery) {
    [this.#editor, this.#toolOf, this.#scenery] = [editor, toolOf, scenery];
    fill(this.#sheet, scenery.layers, this.#handles);
    set(this.element, {
      onpointerdown: (event) => attempt(() => this.#press(event)),
      onpointermove: (event) => attempt(() => this.#move(event)),
      onpointerup: (event) => attempt(() => this.#release(event)),
      onpointercancel: () => this.cancelDrag(),
      onwheel: (event) => this.#wheel(event),
      oncontextmenu: (event) => event.preventDefault(),
    });
    new ResizeObserver(() => (this.#isFitted ? this.fit() : this.show())).observe(this.element);
    editor.onChange(() => this.show());
  }

  /** [left, top, right, bottom] of what can be seen. */
  get box() {
    const half = times([this.element.clientWidth, this.element.clientHeight], this.px / 2);
    return [...minus(this.#centre, half), ...add(this.#centre, half)];
  }

  show() {
    const [left, top, right, bottom] = this.box;
    if (!(right > left && bottom > top)) return;
    const { mode = "draw", tool } = this.#editor;
    set(this.#sheet, { viewBox: `${left} ${top} ${right - left} ${bottom - top}`, "data-tool": mode === "draw" ? tool : mode });
    this.#scenery.show(this);
    this.showHandles();
  }

  showHandles() {
    fill(this.#handles, this.#toolOf().handles());
  }

  /** To the whole figure, or to one bone's part. */
  fit(only = null) {
    const [left, top, right, bottom] = boxOf(this.#scenery.extent(only));
    const { clientWidth, clientHeight } = this.element;
    if (!clientWidth || !clientHeight) return;
    const px = MARGIN * Math.max((right - left) / clientWidth, (bottom - top) / clientHeight);
    this.#look(between([left, top], [right, bottom]), px, !only);
  }

  zoom(factor, about = this.#centre) {
    const px = Math.min(Math.max(this.px / factor, ZOOM_RANGE[0]), ZOOM_RANGE[1]);
    this.#look(add(about, times(minus(this.#centre, about), px / this.px)), px);
  }

  /** A drag that moves the board. A click calls `onClick` instead. */
  panning(start, onClick) {
    return {
      move: (at) => this.#look(add(this.#centre, minus(start, at)), this.px),
      end: (hasMoved) => hasMoved || onClick?.(),
    };
  }

  /** Whether there was one. */
  cancelDrag() {
    const drag = this.#drag;
    this.#drag = null;
    if (!drag) return false;
    drag.cancel?.();
    this.#editor.try(null);
    return true;
  }

  #look(centre, px, isFitted = false) {
    [this.#centre, this.px, this.#isFitted] = [centre, px, isFitted];
    this.show();
  }

  #at({ clientX, clientY }) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return add(this.#centre, times([clientX - left - width / 2, clientY - top - height / 2], this.px));
  }

  #press(event) {
    if (this.cancelDrag()) return; // by a second finger
    const at = this.#at(event);
    this.element.focus({ preventScroll: true });
    const drag = event.button === 0 ? this.#toolOf().press(at, event) : this.panning(at);
    if (!drag) return;
    this.#drag = { ...drag, pointer: event.pointerId, from: [event.clientX, event.clientY], hasMoved: false };
    this.element.setPointerCapture(event.pointerId);
  }

  #move(event) {
    const drag = this.#drag;
    if (!drag) return this.#toolOf().hover?.(this.#at(event));
    if (drag.pointer !== event.pointerId) return;
    drag.hasMoved ||= distance(drag.from, [event.clientX, event.clientY]) > SLOP_PX;
    if (drag.hasMoved) drag.move(this.#at(event), event);
  }

  #release(event) {
    const drag = this.#drag;
    if (drag?.pointer !== event.pointerId) return;
    this.#drag = null;
    drag.end(drag.hasMoved);
  }

  #wheel(event) {
    event.preventDefault();
    const lines = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    this.zoom(Math.exp(-event.deltaY * lines * WHEEL_ZOOM * (event.ctrlKey ? 5 : 1)), this.#at(event));
  }
}

/** A round handle. `keys` become its data attributes, for the tool to know it by. */
export function handle([cx, cy], radius, keys, classes = "") {
  const data = Object.fromEntries(Object.entries(keys).map(([key, value]) => [`data-${key}`, value]));
  return svg("circle.handle", { cx, cy, r: radius, class: classes, ...data });
}

/** The bone, the spring and the shape that were pressed, as far as there are any. */
export function pressed({ target }) {
  const shape = target.closest("[data-shape]")?.dataset.shape;
  const { bone, spring } = target.closest("[data-bone]")?.dataset ?? {};
  return { bone, spring, shapeIndex: shape === undefined ? null : Number(shape) };
}
