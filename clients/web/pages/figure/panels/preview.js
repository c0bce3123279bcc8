// The figure as the stage's own rig and renderer make it: moving, in a loop, or standing at any yaw.

import { h, set } from "../../shell/dom.js";
import { button, errorLine, section, segmented, sliderField } from "../../shell/fields.js";
import { latest } from "../../shell/latest.js";

const SETTLE_MS = 250;
const FIRST_YAW = 30;

/** `options` are [what, label] pairs. Each is drawn by the op `figure_WHAT`. */
export function previewPanel(editor, connection, options) {
  const canvas = h("canvas", { role: "img", "aria-label": "The figure on the stage" });
  const [pen, error] = [canvas.getContext("2d"), errorLine()];
  const toggle = button({ icon: "pause", title: "Pause the walk", class: "small", onClick: () => setPaused(!isPaused) });
  const floor = h("div.walk", { "aria-busy": true }, canvas, toggle);
  const kinds = segmented({ label: "Preview", options, value: "walk", onChange: setKind });
  const yaw = sliderField({ label: "Yaw", min: -180, max: 180, step: 15, unit: "°", value: FIRST_YAW });
  const element = section("Preview", floor, kinds.element, set(yaw.element, { hidden: true }), error.element);
  let [kind, cycle, shown, timer, isPaused] = ["walk", null, null, null, false];

  function setPaused(value) {
    isPaused = value;
    set(toggle, { "aria-pressed": isPaused });
  }

  function setKind(value) {
    kind = value;
    set(yaw.element, { hidden: kind !== "turn" });
    set(toggle, { hidden: kind === "turn" });
    redraw();
  }

  function frameAt(time) {
    const { frames, seconds, fps } = cycle;
    if (cycle.kind === "turn") return frames.at(Math.round((frames.length * yaw.input.valueAsNumber) / 360));
    return frames[isPaused ? 0 : Math.floor(((time / 1000) % seconds) * fps)] ?? frames[0];
  }

  function animate(time) {
    requestAnimationFrame(animate);
    if (!cycle || !element.open || !element.isConnected || frameAt(time) === shown) return;
    shown = frameAt(time);
    [canvas.width, canvas.height] = [shown.width, shown.height];
    pen.drawImage(shown, 0, 0);
  }

  const draw = latest(async (figure, wanted) => {
    try {
      const drawn = await connection.request(`figure_${wanted}`, { figure });
      const frames = await Promise.all(drawn.frames.map((png) => createImageBitmap(new Blob([png]))));
      for (const frame of cycle?.frames ?? []) frame.close();
      cycle = { ...drawn, frames, kind: wanted };
      set(floor, { style: { "--ground": `${100 * drawn.ground}%` } });
      error.show();
      floor.classList.remove("stale");
    } catch (problem) {
      error.show(editor.showsProblems && problem.path?.length ? null : problem);
      floor.classList.add("stale");
    }
    set(floor, { "aria-busy": figure !== editor.history.state || wanted !== kind });
  });

  function redraw() {
    clearTimeout(timer);
    set(floor, { "aria-busy": true });
    if (element.open && editor.isActive) timer = setTimeout(() => draw(editor.history.state, kind), SETTLE_MS);
  }

  setPaused(matchMedia("(prefers-reduced-motion: reduce)").matches);
  editor.history.onChange(redraw);
  connection.on("reconnected", redraw);
  element.addEventListener("toggle", redraw); // which it also is as the page opens
  requestAnimationFrame(animate);
  return element;
}
