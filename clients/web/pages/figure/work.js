// The figure that is open, with its history and its draft, and what the editors of people and of creatures share.

import { Draft } from "../shell/drafts.js";
import { History } from "../shell/history.js";
import { shortcut } from "../shell/keys.js";
import { isCreature } from "./creature/flattening.js";
import { blankFigure } from "./editing.js";

/** One history serves both kinds of figure, so Undo goes back across the opening of another kind. */
export class Work {
  #draft = new Draft("figure");

  constructor() {
    const { figure, ...selection } = this.#draft.load() ?? {};
    this.isFresh = !(figure?.parts || (figure && isCreature(figure)));
    this.selection = this.isFresh ? {} : selection; // as it was before a reload
    this.history = new History(this.isFresh ? blankFigure() : figure);
    this.history.onChange(() => (this.isFresh = false));
  }

  keep(selection) {
    if (!this.isFresh) this.#draft.save({ figure: this.history.state, ...selection });
  }
}

/**
 * Edits the figures for which `isMine` holds, and sleeps while another kind is open. A subclass has `startAfresh()`, for
 * a figure that has just been opened, and `settle()`, which drops a selection that no longer exists and gives the one
 * to keep across a reload.
 */
export class FigureEditor {
  report = null; // the gateway's on the figure: {face}
  problem = null; // or its error
  #work;
  #isMine;
  #committed;
  #trial = null; // the figure in the middle of a drag
  #listeners = [];

  constructor(work, isMine, blank) {
    [this.#work, this.#isMine, this.history] = [work, isMine, work.history];
    this.#committed = this.isActive ? this.history.state : blank;
    this.history.onChange((figure) => {
      if (this.isActive) this.#committed = figure;
      this.#trial = null;
      this.change({});
    });
  }

  get isActive() {
    return this.#isMine(this.history.state);
  }

  get figure() {
    return this.#trial ?? this.#committed;
  }

  /** Binds a key for while this editor is the one in use. */
  shortcut = (keys, description, run) => shortcut(keys, description, run, () => this.isActive);

  onChange(listener) {
    this.#listeners.push(listener);
  }

  /** Sets some of the fields. */
  change(fields) {
    Object.assign(this, fields);
    if (!this.isActive) return;
    this.#work.keep(this.settle());
    for (const listener of this.#listeners) listener();
  }

  /** Shows a figure without making it a step of the history. Null goes back. */
  try(figure) {
    this.#trial = figure;
    this.change({});
  }

  commit(figure = this.figure, merge = null) {
    this.#trial = null;
    if (figure === this.history.state || !this.isActive) this.change({});
    else this.history.commit(figure, merge);
  }
}
