// The panel of Edit: every key of the selection, or with none, of the scene.

import { h, set } from "../../shell/dom.js";
import { button, section, segmented, textField } from "../../shell/fields.js";
import { duplicateSelection, face, piecePath, removeSelection, rename } from "../editing.js";
import { kindOf } from "../model/terrain.js";
import { entriesOf, listAt, mapAt } from "../model/tree.js";
import { adviser } from "./advice.js";
import { causing } from "./faults.js";
import { labelOf, recordFields, schemaField } from "./forms.js";
import { keyOf } from "./panel.js";

const FIRST = {
  actor: ["figure", "color", "height", "at", "depth", "yaw", "label"],
  prop: ["type", "at", "depth", "size", "color", "text", "loose", "solid"],
  scene: ["theme", "background", "size", "fps", "duration"],
};
const POSE = ["posture", "lean", "markers", "bend"];
const ELSEWHERE = { actor: ["facing", "do"], prop: [], scene: ["version", "camera", "terrain", "actors", "props", "script", "rules", "scenes"] };
const POINT = { type: "array", prefixItems: [{}, {}] };
const LISTED_POINTS = 60;

export function inspector(page) {
  const { selection } = page.bench;
  if (!selection) return sceneSections(page);
  return { actor: actorSections, prop: propSections, terrain: pieceSections }[selection.kind](page, selection);
}

/** The fields of `keys`, or without them, all that have no other place. */
function fieldsOf(page, kind, keys, { value, path, onChange, advise = adviser(page) }) {
  const schemas = page.bench.catalog.keys[kind];
  const placed = [...FIRST[kind], ...ELSEWHERE[kind], ...(kind === "actor" ? POSE : [])];
  const own = keys ?? Object.keys(schemas).filter((key) => !placed.includes(key));
  const isSwitch = (key) => Number(schemas[key].type === "boolean");
  const fields = Object.fromEntries(own.toSorted((one, other) => isSwitch(one) - isSwitch(other)).map((key) => [key, schemas[key]]));
  return recordFields({ fields, value, path, onChange, advise, except: keys ? Object.keys(value) : placed });
}

/** Folded away, unless something in it is set. */
function more(fields, value, kind) {
  const placed = [...FIRST[kind], ...ELSEWHERE[kind], ...POSE];
  return set(section(`More ${kind} keys`, fields), { open: Object.keys(value).some((key) => !placed.includes(key)) });
}

function nameField({ bench }, name) {
  return set(textField({ label: "Name", value: name, onChange: (text) => rename(bench, text) }).element, { "data-key": keyOf("name") });
}

function commands({ bench }) {
  return h(
    "div.row.commands",
    button({ icon: "copy", label: "Duplicate", key: "mod+d", "data-key": keyOf("duplicate"), onClick: () => duplicateSelection(bench) }),
    button({ icon: "trash", label: "Remove", key: "delete", kind: "danger", onClick: () => removeSelection(Object.assign(bench, { handle: null })) }),
  );
}

function actorSections(page, { name }) {
  const { bench } = page;
  const scene = bench.settled;
  const [value, file] = [scene.actor(name), scene.fileOf(name)];
  const change = (keys) => bench.commit(bench.settled.withActor(name, keys));
  const form = { value, path: (key) => scene.actorHome(name, key), onChange: (key, own) => change(key === "height" ? resized(bench.settled.actor(name), own) : { [key]: own }) };
  const facing = segmented({ label: "Facing", options: ["left", "forward", "right"].map((own) => [own, labelOf(own)]), value: value.yaw === undefined ? (value.facing ?? "right") : null, onChange: (own) => face(bench, own) });
  const isPosed = value.markers !== undefined || value.lean !== undefined;
  return [
    section(
      "Actor",
      causing(h("div.stack", nameField(page, name)), scene.home("actors", name)),
      file && h("p.hint", `Its keys are in ${file}. A change copies them into the scene.`),
      fieldsOf(page, "actor", FIRST.actor, form),
      causing(h("div.field", { "data-key": keyOf("facing") }, h("label", "Facing"), facing.element), scene.actorHome(name, "facing")),
      commands(page),
    ),
    section(
      "Pose",
      fieldsOf(page, "actor", POSE, form),
      button({ icon: "rewind", label: "Back to the figure's own pose", disabled: !isPosed, onClick: () => change({ markers: undefined, lean: undefined }) }),
    ),
    more(fieldsOf(page, "actor", null, form), value, "actor"),
  ];
}

/** Markers are in metres, so they grow with the actor. */
function resized({ height = 1.8, markers }, wanted) {
  const scale = (wanted ?? 1.8) / height;
  if (!markers || !(scale > 0 && Number.isFinite(scale))) return { height: wanted };
  const scaled = entriesOf(markers).map(([marker, point]) => [marker, listAt(point).map((own) => Math.round(own * scale * 1000) / 1000)]);
  return { height: wanted, markers: Object.fromEntries(scaled) };
}

function propSections(page, { name }) {
  const { bench } = page;
  const [home, value, general] = [bench.settled.home("props", name), bench.settled.prop(name), adviser(page)];
  const type = Object.hasOwn(bench.catalog.props, value.type) ? bench.catalog.props[value.type] : bench.catalog.picture;
  const own = { kind: { choices: type.kinds }, size: { placeholder: "side  or  width, height" }, on: { choices: bench.settled.props.filter((other) => other !== name) } };
  const form = { value, path: home, advise: (key, schema) => ({ ...general(key, schema), ...own[key] }), onChange: (key, given) => bench.commit(bench.settled.withProp(name, { [key]: given })) };
  // A key of another type is shown only while the prop has it, so that it can be cleared.
  const isShown = (key) => key in value || (type.keys.includes(key) && (key !== "text" || type.lettered));
  const first = [...new Set(["type", ...type.own, ...FIRST.prop])].filter(isShown);
  const rest = Object.keys(bench.catalog.keys.prop).filter((key) => !first.includes(key) && isShown(key));
  const unknown = recordFields({ ...form, fields: {}, except: Object.keys(bench.catalog.keys.prop) });
  return [
    section("Prop", causing(h("div.stack", nameField(page, name)), home), fieldsOf(page, "prop", first, form), commands(page)),
    more([fieldsOf(page, "prop", rest, form), unknown], Object.fromEntries(entriesOf(value).filter(([key]) => !first.includes(key))), "prop"),
  ];
}

function pieceSections(page, { index }) {
  const { bench } = page;
  const home = piecePath(bench.settled, index);
  const kind = kindOf(bench.settled.get(home));
  const path = kind ? [...home, kind] : home;
  const value = bench.settled.get(path);
  const onChange = (key, own) => bench.put([...path, key], own);
  const point = (own, at) => schemaField({ key: `point ${at + 1}`, schema: POINT, value: own, path: [...path, at], onChange: (given) => onChange(at, given) });
  const keys = bench.catalog.keys.scene.terrain.items.properties[kind]?.anyOf[0].properties ?? {};
  const fields = kind === "ground" ? listAt(value).slice(0, LISTED_POINTS).map(point) : recordFields({ fields: keys, value, path, onChange });
  return section(labelOf(kind ?? "piece"), causing(h("div.stack", fields), home), commands(page));
}

function sceneSections(page) {
  const { bench } = page;
  const scene = bench.settled;
  const value = { ...scene.tree, ...mapAt(scene.get(scene.own)), duration: scene.tree.duration };
  const general = adviser(page);
  const own = { size: { placeholder: "720p" }, fps: { label: "Frame rate" }, background: { placeholder: "set, colour or file" } };
  const styled = { advise: general, spellOut: (given) => (typeof given === "string" ? { style: given } : { style: "plain" }) };
  Object.assign(own, {
    theme: { advise: general, placeholder: "flat", spellOut: (given = "flat") => Object.hasOwn(bench.catalog.themes, given) && { like: given } },
    transition: { advise: general, spellOut: (given = "cut") => ({ type: given }) },
    captions: styled,
    bubbles: styled,
  });
  const form = { value, path: (key) => scene.home(key), advise: (key, schema) => ({ ...general(key, schema), ...own[key] }), onChange: (key, given) => bench.put(bench.settled.home(key), given) };
  const camera = scene.home("camera");
  const fix = (span) => bench.put(camera, span && { fixed: span });
  const fixHere = () => {
    const { centre, size } = page.viewport.view.camera;
    fix([-1, 1].map((side) => Math.round((centre[0] + (side * size[0]) / 2) * 10) / 10));
  };
  return [
    section("Scene", fieldsOf(page, "scene", FIRST.scene, form)),
    section(
      "Camera",
      schemaField({ key: "fixed", schema: POINT, value: scene.get([...camera, "fixed"]), path: camera, onChange: fix, advice: { label: "Fixed on", placeholder: "left x, right x" } }),
      h("p.hint", "Left empty, it follows whoever is acting."),
      button({ icon: "fit", label: "Fix it on what I see", onClick: fixHere }),
    ),
    more(fieldsOf(page, "scene", null, form), Object.fromEntries(Object.entries(value).filter(([, given]) => given !== undefined)), "scene"),
  ];
}
