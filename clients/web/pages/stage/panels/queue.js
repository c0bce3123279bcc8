// A list of actions for one performer. Each opens into a form that is made from the action's own schema.

import { h, set } from "../../shell/dom.js";
import { button } from "../../shell/fields.js";
import { brief, fieldsOf, OWN_GESTURES, spoken, summary, written } from "../model/actions.js";
import { asTarget } from "../model/recasting.js";
import { isMap, listAt, put, same, startsWith } from "../model/tree.js";
import { adviser } from "./advice.js";
import { causing } from "./faults.js";
import { recordFields, schemaField } from "./forms.js";
import { keyOf } from "./panel.js";
import { pick } from "./picker.js";
import { grip, sortable } from "./sorting.js";

const SHOWN_ACTIONS = 300;
const AIMED_AT_PROPS = ["pick_up", "draw", "lean_on"];
const A_STEP_AWAY_M = 2;

/** `page` is {bench, files, panel}. `extras` are the names that only a rule has. */
export function queueList(page, path, who, extras = []) {
  const scene = page.bench.settled;
  const actions = listAt(scene.get(path));
  const rows = actions.slice(0, SHOWN_ACTIONS).map((action, index) => actionRow(page, [...path, index], who, extras, action));
  const more = actions.length > SHOWN_ACTIONS && h("p.hint", `${actions.length - SHOWN_ACTIONS} more are not listed.`);
  return sortable(h("div.queue", rows, more), path, `actions of ${scene.roleOf(who)}`);
}

export function addActionButton(page, path, who) {
  const onClick = () => addAction(page, path, who);
  return button({ icon: "plus", title: `Add an action for ${who}`, class: "small", "data-key": keyOf("add", path), onClick });
}

/** Asks which, and puts it at the end of the queue, which need not exist yet. */
export async function addAction({ bench, panel }, path, who) {
  const offers = bench.repertoire.of(bench.settled.roleOf(who));
  const listed = (family) => offers.filter((offer) => offer.family === family).map((offer) => ({ value: offer, label: spoken(offer.name), about: offer.about.replaceAll("`", "") }));
  const gestures = [OWN_GESTURES, ...bench.catalog.families].map((family) => [family, listed(family)]);
  const offer = await pick(`What does ${who} do?`, [["Actions", listed(null)], ...gestures]);
  if (!offer) return;
  const place = [...path, listAt(bench.settled.get(path)).length];
  const [main] = fieldsOf(offer);
  const args = firstArguments(bench, offer, who);
  bench.commit(bench.settled.appended(path, written(offer, args)));
  bench.update({ action: place });
  panel.focus(main && main !== "actions" && !offer.family ? keyOf([...place, offer.name], main) : keyOf("open", place));
}

function actionRow(page, path, who, extras, action) {
  const { bench, panel } = page;
  const read = bench.repertoire.read(bench.settled.roleOf(who), action);
  const isOpen = bench.action !== null && startsWith(bench.action, path);
  const name = read ? spoken(read.name) : brief(action);
  const remove = () => {
    const list = path.slice(0, -1);
    const scene = bench.settled.put(path, undefined);
    bench.commit(list.at(-1) === "do" && list.at(-3) === "actors" ? scene.pruned(list) : scene);
    bench.update({ action: null });
    panel.focus(keyOf("add", list));
  };
  const onclick = () => bench.update({ action: isOpen ? (path.at(-2) === "together" ? path.slice(0, -2) : null) : path });
  const head = h(
    "div.head",
    grip(page, path, name),
    h("button.item", { "aria-expanded": isOpen, "data-key": keyOf("open", path), onclick }, h("b", name), read && h("span.muted.clip", summary(read))),
    button({ icon: "close", title: `Remove ${name}`, class: "small remove", onClick: remove }),
  );
  const form = isOpen && h("div.stack.form", read ? argumentFields(page, path, who, extras, read) : rawField(bench, path, action));
  return causing(h("div.action", { "data-item": true }, head, form), path);
}

function argumentFields(page, path, who, extras, { name, offer, args }) {
  const { bench } = page;
  const about = h("p.hint", offer.about.replaceAll("`", ""));
  if (name === "together") {
    const isCued = isMap(bench.settled.get([...path, name])) && Object.hasOwn(args, "actions");
    const parts = isCued ? [...path, name, "actions"] : [...path, name];
    return [about, queueList(page, parts, who, extras), h("div.row", addActionButton(page, parts, who))];
  }
  const [main, value] = [fieldsOf(offer)[0], bench.settled.get([...path, name])];
  const isSpelledOut = isMap(value) && same(value, args);
  const onChange = (key, own) => {
    const now = bench.repertoire.read(bench.settled.roleOf(who), bench.settled.get(path));
    if (now?.name === name) bench.put(path, written(offer, put(now.args, [key], own)));
  };
  const pathOf = (key) => (key === main && !isSpelledOut ? [...path, name] : [...path, name, key]);
  const fields = recordFields({ fields: { ...offer.schema.properties, ...offer.cues }, value: args, path: pathOf, onChange, advise: adviser(page, { action: name, extras }) });
  // The main argument's path depends on how the action is written, and its key must not.
  if (main) set(fields[0], { "data-key": keyOf([...path, name], main) });
  return [about, fields];
}

function rawField(bench, path, action) {
  return schemaField({ key: "written", value: action, path, onChange: (own) => bench.put(path, own) });
}

/** Enough for the action to be valid as it is added. */
function firstArguments(bench, offer, who) {
  const scene = bench.settled;
  const [main] = fieldsOf(offer);
  const schema = offer.schema.properties?.[main];
  const usual = { text: "Hello!", seconds: 1, name: "go", what: { event: "arrived" }, actions: ["wave"], file: "thud", mood: "happy", markers: Object.keys(bench.catalog.poses)[0] };
  if (offer.name === "together" && scene.roleOf(who) !== "actor") return { actions: [{ wait: 1 }] };
  if (offer.name === "animate") return { opacity: 0.5 };
  if (Object.hasOwn(usual, main)) return { [main]: usual[main] };
  if (!offer.schema.required?.includes(main)) return {};
  const x = [scene.actor(who).at].flat().find(Number.isFinite) ?? 0;
  if (main === "between") return { between: [x - A_STEP_AWAY_M, x + A_STEP_AWAY_M] };
  const other = (AIMED_AT_PROPS.includes(offer.name) ? scene.props : [...scene.actors, ...scene.props]).find((name) => name !== who);
  const takesAPlace = (schema.anyOf ?? [schema]).some(({ type }) => type === "number");
  if (main === "target" && other) return { target: asTarget(other) };
  return { [main]: takesAPlace ? x + A_STEP_AWAY_M : schema.enum?.[0] };
}
