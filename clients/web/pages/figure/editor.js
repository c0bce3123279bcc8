// How a person is being edited: the selection and the tool.

import { isCreature } from "./creature/flattening.js";
import { blankFigure } from "./editing.js";
import { ringsOf, shapesOf } from "./mounting.js";
import { bonesOf, posed } from "./skeleton.js";
import { drawnIn, mapOf, springsOf } from "./views.js";
import { FigureEditor } from "./work.js";

export const ACTOR_COLOR = "currentColor";

export class Editor extends FigureEditor {
  mode = "draw"; // or assemble
  tool = "select"; // in draw; or line, shape, ellipse
  view = "front"; // or side, back
  bone = "torso";
  spring = null; // the name of one on that bone, while it is drawn in the part's place
  shapeIndex = null;
  point = null; // {ring, index}, of the selected shape
  pen = { color: ACTOR_COLOR, width: 24 };

  constructor(work) {
    super(work, (figure) => !isCreature(figure), blankFigure());
    const { bone = this.bone, mode = this.mode } = work.selection;
    Object.assign(this, { bone, mode });
  }

  get slot() {
    return { bone: this.bone, view: this.view, spring: this.spring };
  }

  get drawn() {
    return drawnIn(this.figure, this.slot);
  }

  get shapes() {
    return shapesOf(this.drawn);
  }

  get shape() {
    return this.shapes[this.shapeIndex] ?? null;
  }

  get places() {
    return posed(this.figure, this.view);
  }

  /** Between the selected part's drawn points and the board. */
  get map() {
    return mapOf(this.figure, this.slot, this.places[this.bone]);
  }

  startAfresh() {
    this.change({ shapeIndex: null, report: null });
  }

  settle() {
    if (!bonesOf(this.figure).includes(this.bone)) this.bone = "torso";
    if (this.mode !== "draw" || springsOf(this.figure)[this.spring]?.part !== this.bone) this.spring = null;
    if (!this.shape || this.mode !== "draw") this.shapeIndex = null;
    if (!this.shape || !ringsOf(this.shape)[this.point?.ring]?.[this.point.index]) this.point = null;
    return { bone: this.bone, mode: this.mode };
  }

  select({ bone, spring = null }, shapeIndex = null, point = null) {
    this.change({ bone, spring, shapeIndex, point });
  }
}
