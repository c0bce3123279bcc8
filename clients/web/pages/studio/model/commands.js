// What the buttons, the keys and `window.poseStudio` do to a studio. Each takes its turn, and is one step to undo.

import { bytesOf, saveFile } from "../../shell/files.js";
import * as figures from "./figures.js";
import * as poses from "./poses.js";
import * as props from "./props.js";
import { drop, get, put } from "./spelling.js";

export const FILE_KINDS = ".json,.yaml,.yml,.bvh,.glb";

/** By its id, its name or its index; by default the selected one. */
export function findFigure(studio, contents, which) {
  const wanted = which ?? studio.selection.figure;
  const { figures: all } = contents;
  const figure = typeof wanted === "number" ? all[wanted] : (all.find(({ id }) => id === wanted) ?? all.find(({ name }) => name === wanted));
  if (figure) return figure;
  throw new Error(all.length ? `There is no figure ${JSON.stringify(wanted)}.` : "Add a figure first.");
}

export function loadPreset(studio, name) {
  return studio.inTurn(async () => studio.commit((await ask(studio, "studio_open", { scene: String(name) })).scene, String(name)));
}

/**
 * `source` is {text} or {data}, in JSON or YAML. A document without `figures` is a pose for the selected figure. With
 * `isRevision`, it is this scene written anew, so the camera stays. Resolves with its warnings.
 */
export function loadText(studio, source, name, { isRevision = false } = {}) {
  return studio.inTurn(async () => {
    const read = await ask(studio, "studio_read", { ...source, name });
    const contents = read.pose && studio.scene && (await studio.solved().catch(() => null));
    if (contents?.figures.length) {
      const [scene, figure] = [structuredClone(studio.scene), findFigure(studio, contents)];
      figures.setKey(scene, figure, "pose", read.pose);
      for (const [key, value] of Object.entries(read.settings)) put(scene, key, value);
      studio.commit((await ask(studio, "studio_open", { scene })).scene);
    } else {
      const { scene } = await ask(studio, "studio_open", { scene: read.scene });
      const isSame = (key) => JSON.stringify(get(scene, key)) === JSON.stringify(get(studio.scene ?? {}, key));
      if (!isRevision) studio.commit(scene, stemOf(name));
      else studio.commit(scene, isSame("camera") && isSame("view") ? undefined : studio.name);
    }
    return read.warnings;
  });
}

export async function loadFile(studio, file) {
  const data = await bytesOf(file);
  if (!/\.(bvh|glb)$/i.test(file.name)) return loadText(studio, { data }, file.name);
  return studio.inTurn(async () => {
    const order = { data, name: file.name, params: studio.figure?.params };
    studio.commit((await ask(studio, "studio_open_capture", order)).scene, stemOf(file.name));
    return [];
  });
}

export const sceneText = (studio) => ask(studio, "studio_write", { scene: studio.scene });

export async function saveScene(studio) {
  // The work can be saved even when the gateway is gone.
  const isAway = !["open", "no-stage"].includes(studio.connection.state);
  const text = isAway ? `${JSON.stringify(studio.scene, null, 2)}\n` : await studio.inTurn(() => sceneText(studio));
  saveFile(`${studio.name}.json`, text, "application/json");
}

export async function applyPose(studio, pose, which) {
  await editBy(studio, "studio_apply_pose", { pose }, which);
  studio.look.keepFramed();
}

export const mirror = (studio, which) => editBy(studio, "studio_mirror", {}, which);
export const release = (studio, key, which) => editBy(studio, "studio_release", { key }, which);
export const shapeHand = (studio, hand, shape, which) => editBy(studio, "studio_shape_hand", { hand, shape }, which);

/** `change` gets the scene, the figure that is selected now, and the contents. */
export function editFigure(studio, change) {
  const id = studio.selection.figure;
  return studio.edit((scene, contents) => change(scene, findFigure(studio, contents, id), contents));
}

/** Gives a limb or the head an IK target where it is. */
export function pin(studio, key) {
  return editFigure(studio, (scene, figure) => poses.setTarget(scene, figure, key, poses.restingTarget(figure, key)));
}

export async function addFigure(studio, { asCopy = false } = {}) {
  const id = await studio.edit((scene, contents) => figures.addFigure(scene, contents, asCopy ? findFigure(studio, contents) : null));
  studio.select({ figure: id, prop: null });
  studio.look.frameAll();
}

export const removeFigure = (studio) => editFigure(studio, (scene, figure, contents) => figures.removeFigure(scene, contents, figure));

export async function addProp(studio, kind) {
  studio.select({ prop: await studio.edit((scene, contents) => props.addProp(scene, contents, kind, studio.figure)) });
  studio.look.keepFramed();
}

export async function removeProp(studio) {
  const { prop } = studio;
  studio.select({ prop: null }); // or a second click would take the next one
  if (prop) await studio.edit((scene) => props.removeProp(scene, prop));
}

/** Sets one of the scene's own keys, or with null drops it. */
export function setSetting(studio, key, value) {
  return studio.edit((scene) => (value === null ? drop(scene, key) : put(scene, key, value)));
}

function editBy(studio, op, args, which) {
  return studio.inTurn(async () => {
    const { index } = findFigure(studio, await studio.solved(), which);
    studio.commit((await ask(studio, op, { scene: studio.history.state.scene, figure: index, ...args })).scene);
  });
}

/** The next picture brings the same warnings, and the status line shows them. */
const ask = async (studio, op, args) => (await studio.connection.exchange(op, args)).result;

const stemOf = (name) => name.replace(/\.\w+$/, "") || "scene";
