// New, Open and Save.

import { toast } from "../shell/dialogs.js";
import { bytesOf, pickFiles, saveFile } from "../shell/files.js";
import { ACCEPTS } from "./named-files.js";
import { actorTool, hold, propTool } from "./panels/outline.js";
import { pick } from "./panels/picker.js";

const SCENE_BYTES = 16 * 1024 * 1024;
const MAY_BE_A_SCENE = /\.(ya?ml|json|txt|md)$/i;
const SCENE_KEYS = ["actors", "props", "script", "scenes", "terrain"];

export async function startNew({ bench, files, sync }) {
  const options = [
    { value: "empty", label: "An empty stage", about: "Flat ground, and nobody on it" },
    { value: "example", label: "The example", about: "Two actors on a hill" },
  ];
  const chosen = await pick("Start from", [[null, options]]);
  if (!chosen) return;
  files.offer([]);
  bench.open(chosen === "example" ? await sync.example() : { tree: { actors: {} }, name: "scene.yaml", original: "" });
}

export async function chooseAndOpen(page) {
  const chosen = await pickFiles("", { multiple: true });
  if (chosen.length) await open(page, chosen);
}

/** A scene and the files that it names, files for the scene that is open, or a figure or a picture to place. */
export async function open(page, chosen) {
  const { bench, files, sync } = page;
  const missing = bench.shown.files.filter((file) => file.missing);
  const scene = await sceneAmong(page, chosen.filter((file) => MAY_BE_A_SCENE.test(file.name) && !files.isNeeded(file, missing)));
  files.offer(chosen);
  if (scene) return bench.open(scene);
  if (chosen.some((file) => files.isNeeded(file, bench.shown.files))) return sync.refresh();
  const [file] = chosen;
  const is = (kind) => ACCEPTS[kind].split(",").some((extension) => file.name.toLowerCase().endsWith(extension));
  if (!is("figure") && !is("picture")) throw new Error(`${file.name} is not a scene, a figure or a picture, and the scene does not name it.`);
  await files.give(file.name, file);
  await sync.setMode("edit");
  hold(page, is("picture") ? propTool(file.name, bench) : actorTool(bench.settled, file.name));
}

/** Clips and actors' own files are YAML or JSON too, so it is the first that has a scene's keys. */
async function sceneAmong({ bench, connection, files }, candidates) {
  let [failure, doubtful] = [null, null];
  for (const file of candidates) {
    try {
      if (file.size > SCENE_BYTES) throw new Error(`${file.name} is over the limit of 16 MiB for a scene.`);
      const { scene, text } = await connection.request("scene_open", { name: file.name, data: await bytesOf(file) });
      const document = { tree: scene, name: file.name, original: text };
      if (SCENE_KEYS.some((key) => key in scene)) return document;
      if (!files.isNeeded(file, bench.shown.files)) doubtful ??= document;
    } catch (error) {
      failure ??= error;
    }
  }
  if (failure) throw failure;
  return doubtful;
}

export async function save({ bench, connection }) {
  const typing = document.activeElement;
  typing?.blur(); // so that what is half typed counts
  typing?.focus();
  const { tree, name, original } = bench.document;
  const text = await connection.request("scene_write", { scene: tree, original, as_json: /\.json$/i.test(name) });
  saveFile(name, text, "text/plain");
  bench.update({ savedTree: tree });
  const named = bench.shown.files.map((file) => file.name);
  if (named.length) toast(`Keep it beside the files that it names: ${named.slice(0, 5).join(", ")}${named.length > 5 ? "…" : "."}`);
}
