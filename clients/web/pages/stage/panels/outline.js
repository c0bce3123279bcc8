// The left panel: what can be added, all that is in the scene, and the files that it names.

import { h } from "../../shell/dom.js";
import { button, section } from "../../shell/fields.js";
import { icon } from "../../shell/icons.js";
import { piecePath } from "../editing.js";
import { spoken } from "../model/actions.js";
import { DEFAULT_HEIGHT_M } from "../model/scene.js";
import { PIECES, kindOf } from "../model/terrain.js";
import { same } from "../model/tree.js";
import { causing } from "./faults.js";
import { labelOf } from "./forms.js";
import { keyOf } from "./panel.js";
import { pick } from "./picker.js";
import { propArt } from "./prop-art.js";

const LISTED = 200;
const NAMES = ["ann", "bob", "cleo", "dev", "eva", "finn", "gus", "hana", "ivo", "jo"];
const COLORS = ["tomato", "teal", "#8a63d2", "#3f7fd1", "#d9932b", "#3f9d58", "#d4569b", "#55606f"];
const HEIGHTS_M = { child: 1.2 };
const ICONS = { actor: "person", prop: "box", ground: "ground", block: "M4 8h16v10H4z", stairs: "M3 20h5v-5h5v-5h5V5h3" };
const CREW_ICONS = { camera: "film", sound: "sound", narrator: "sound" };
export const TOOL_KEYS = { actor: "a", prop: "p", ground: "g", block: "b", stairs: "s" };

export function outline(page) {
  const { bench } = page;
  const scene = bench.settled;
  const isEditing = bench.mode === "edit";
  const entry = (selection, path, ...content) => {
    const attributes = { "aria-current": same(selection, bench.selection), "data-key": keyOf(selection), onclick: () => bench.select(selection, { tool: null }) };
    const item = h("button.item", attributes, content);
    return h("li", path ? causing(item, path) : item);
  };
  const list = (title, items, each) =>
    items.length > 0 && section(title, h("ul.list", items.slice(0, LISTED).map(each)), items.length > LISTED && h("p.hint", `${items.length - LISTED} more. Click one on the stage.`));
  const named = (kind, note) => (name) =>
    entry({ kind, name }, scene.home(`${kind}s`, name), swatch(scene, name), h("span.grow.clip", name), note(name) !== name && h("span.hint.clip", String(note(name) ?? "")));
  const piece = (own, index) => entry({ kind: "terrain", index }, piecePath(scene, index), icon(ICONS[kindOf(own) ?? "ground"]), labelOf(kindOf(own) ?? "piece"));
  return [
    isEditing && section("Add", h("div.adders", Object.keys(TOOL_KEYS).map((kind) => toolButton(page, kind)))),
    isEditing && h("ul.list.settings", entry(null, null, icon("film"), "Scene settings")),
    list("Actors", scene.actors, named("actor", (name) => scene.actor(name).figure)),
    isEditing && list("Props", scene.props, named("prop", (name) => scene.prop(name).type)),
    isEditing && list("Terrain", scene.list("terrain"), piece),
    bench.shown.files.length > 0 && section("Files", h("ul.list", bench.shown.files.map((file) => fileRow(page, file)))),
  ];
}

export function swatch(scene, name) {
  const role = scene.roleOf(name);
  if (role !== "actor") return icon(CREW_ICONS[role] ?? ICONS.prop);
  const { color } = scene.actor(name);
  return h("span.swatch", { style: { backgroundColor: typeof color === "string" && CSS.supports("color", color) ? color : "var(--muted)" } });
}

/** Takes up a tool, after asking which figure or prop it is to place. */
export async function takeTool(page, kind) {
  const { bench, sync, files } = page;
  await sync.setMode("edit");
  if (PIECES.includes(kind)) return hold(page, bench.tool?.kind === kind ? null : { kind });
  const isActor = kind === "actor";
  const options = isActor
    ? Object.entries(bench.catalog.figures).map(([value, about]) => ({ value, label: value, about }))
    : Object.entries(bench.catalog.props).map(([value, own]) => ({ value, label: spoken(value), about: own.about, art: propArt(value, own) }));
  options.sort((one, other) => (other.value === "stick") - (one.value === "stick"));
  const footer = (choose) => {
    const onClick = async () => choose(await files.choose(isActor ? "figure" : "picture"));
    return h("div.row", button({ icon: "open", label: isActor ? "Your own .stk or SVG…" : "Your own picture…", onClick }));
  };
  const chosen = await pick(isActor ? "Add an actor" : "Add a prop", [[null, options]], { asTiles: !isActor, footer });
  if (chosen) hold(page, isActor ? actorTool(bench.settled, chosen, bench.catalog.creatures) : propTool(chosen, bench));
}

export function hold({ bench, viewport }, tool) {
  bench.update({ tool });
  viewport.element.focus({ focusVisible: false });
}

export function actorTool(scene, figure, creatures = {}) {
  // A creature keeps its own coat and size, and goes by its kind.
  if (Object.hasOwn(creatures, figure)) return { kind: "actor", name: figure, height: creatures[figure], keys: { figure } };
  const used = scene.actors.map((name) => scene.actor(name).color);
  const color = COLORS.find((own) => !used.includes(own)) ?? COLORS[used.length % COLORS.length];
  const height = Object.hasOwn(HEIGHTS_M, figure) ? HEIGHTS_M[figure] : undefined;
  const name = NAMES.find((own) => scene.freeName(own) === own) ?? "actor";
  return { kind: "actor", name, height: height ?? DEFAULT_HEIGHT_M, keys: { ...(figure !== "stick" && { figure }), color, ...(height && { height }) } };
}

export function propTool(type, { catalog, settled }) {
  const known = Object.hasOwn(catalog.props, type) ? catalog.props[type] : catalog.picture;
  const joint = known.own.includes("joint") && { joint: `${settled.actors[0] ?? "ann"}.right_knee` };
  return { kind: "prop", name: type.replace(/\.\w+$/, "") || "picture", keys: { type, ...known.starter, ...joint }, isPlaced: known.keys.includes("at") };
}

function toolButton(page, kind) {
  const attributes = { "aria-pressed": page.bench.tool?.kind === kind, "data-key": keyOf("tool", kind), "aria-label": `Add ${kind}` };
  return button({ icon: ICONS[kind], label: labelOf(kind), key: TOOL_KEYS[kind], onClick: () => takeTool(page, kind), ...attributes });
}

function fileRow({ files }, { name, kind, missing }) {
  const onClick = () => files.choose(kind, name);
  const choose = missing
    ? button({ label: "Choose…", "aria-label": `Choose ${name}`, class: "small", kind: "primary", onClick })
    : button({ icon: "open", title: `Replace ${name}`, class: "small", onClick });
  return h(`li.file${missing ? ".missing" : ""}`, { "data-key": keyOf("file", name) }, icon("file"), h("span.grow.clip", { title: name }, name), choose);
}
