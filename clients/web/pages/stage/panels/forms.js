// Fields made from JSON Schemas. They only parse what is typed: whether it makes sense is for the stage to say.

import { h, set } from "../../shell/dom.js";
import { button, checkField, colorField, numberField, selectField, textField } from "../../shell/fields.js";
import { spoken } from "../model/actions.js";
import { asTarget } from "../model/recasting.js";
import { entriesOf, isMap, mapAt, put } from "../model/tree.js";
import { causing } from "./faults.js";
import { keyOf } from "./panel.js";

const UNITS = { height: "m", duration: "s", after: "s", seconds: "s", cooldown: "s", time: "s", speed: "m/s", within: "m", mass: "kg", lean: "°" };
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const PAIRS = /^[^,]+:\s*[+-]?(\d+\.?\d*|\.\d+)\s*(,[^,]+:\s*[+-]?(\d+\.?\d*|\.\d+)\s*)*$/; // as in Jan: 3, Feb: 5
const MOST_SUGGESTIONS = 200;

export const labelOf = (key) => (key === "color" ? "Colour" : spoken(key).replace(/^./, (first) => first.toUpperCase()));

/**
 * `onChange` gets the new value, or undefined for the default. `path` is where the stage's errors about it will be.
 * `advice` may have a `label`, `suggestions`, the `names` that a target may be, a `placeholder`, and `browse`, which
 * asks for a file and gives its name. Its `spellOut` gives the map that a plain value is short for, if there is one.
 */
export function schemaField({ key, schema = {}, value, path, onChange, advice = {} }) {
  const members = (schema.anyOf ?? [schema]).filter(({ type }) => type !== "null");
  const pattern = members.find((own) => own.type === "object" && Object.keys(own.properties ?? {}).length > 1);
  if (pattern && (isMap(value) || members.length === 1)) {
    const fields = recordFields({ fields: pattern.properties, value, path, advise: advice.advise, onChange: (own, inner) => onChange(put(value, [own], inner)) });
    return causing(h("fieldset.stack", h("legend", advice.label ?? labelOf(key)), fields), path);
  }
  const { element, input } = plainField(key, schema, members, value, onChange, advice);
  const description = schema.description ?? members.map((own) => own.description).find(Boolean);
  if (description) input.title = description;
  const browse = async () => {
    const name = await advice.browse();
    if (name) onChange(name);
  };
  if (advice.browse) input.parentElement.append(button({ icon: "open", title: `Choose a file for ${spoken(key)}`, onClick: browse }));
  const spelt = advice.spellOut?.(value);
  if (spelt) input.parentElement.append(button({ icon: "plus", title: `Show every key of ${spoken(key)}`, onClick: () => onChange(spelt) }));
  return set(causing(element, path), { "data-key": keyOf(path, key) });
}

/** A field for each of `fields`, and for any other key that the map has. `onChange` gets the key and its value. */
export function recordFields({ fields, value, path, onChange, advise = () => ({}), except = [] }) {
  const others = entriesOf(value).filter(([key]) => !Object.hasOwn(fields, key) && !except.includes(key));
  return [...Object.entries(fields), ...others.map(([key]) => [key, {}])].map(([key, schema]) =>
    schemaField({
      key,
      schema,
      value: Object.hasOwn(mapAt(value), key) ? value[key] : undefined,
      path: typeof path === "function" ? path(key) : [...path, key],
      advice: { advise, ...advise(key, schema) },
      onChange: (own) => onChange(key, own),
    }),
  );
}

function plainField(key, schema, members, value, onChange, advice) {
  const label = advice.label ?? labelOf(key);
  const [only] = members.length === 1 ? members : [{}];
  const usual = schema.default ?? undefined;
  if (only.type === "boolean" && typeof (value ?? false) === "boolean" && (usual !== undefined || !schema.anyOf)) {
    return checkField({ label, value: value ?? usual ?? false, onChange: (isOn) => onChange(isOn === (usual ?? false) ? undefined : isOn) });
  }
  const plain = advice.spellOut ? members.filter((own) => own.type !== "object") : [only];
  if (plain.every((own) => own.enum || own.type === "boolean") || advice.choices) {
    const known = advice.choices ?? plain.flatMap((own) => own.enum ?? [true, false]);
    const choices = [...known, ...(value === undefined || known.includes(value) ? [] : [value])];
    const unset = [undefined, advice.placeholder ?? (usual === undefined ? "–" : `${usual} (default)`)];
    const field = selectField({ label, options: [unset, ...choices.map((own) => [own, shownAs(own)])], onChange });
    field.set(value);
    return field;
  }
  const placeholder = advice.placeholder ?? (usual === undefined ? shapesOf(members) : shownAs(usual));
  if (["number", "integer"].includes(only.type) && typeof (value ?? 0) === "number") {
    const hint = advice.placeholder ?? (usual === undefined ? "" : String(usual));
    return numberField({ label, value: value ?? null, unit: UNITS[key], optional: true, placeholder: hint, onChange: (own) => onChange(own ?? undefined) });
  }
  if (only.format === "color") return colorField({ label, value: shownAs(value), placeholder: "automatic", onChange: (own) => onChange(own || undefined) });
  const suggestions = [...(advice.names ?? []), ...(advice.suggestions ?? schema.examples ?? members.flatMap((own) => own.enum ?? []))];
  return textField({
    label,
    placeholder,
    value: shownAs(value),
    suggestions: suggestions.length ? suggestions.slice(0, MOST_SUGGESTIONS) : undefined,
    onChange: (text) => onChange(parsed(text.trim(), members, advice.names)),
  });
}

function shownAs(value) {
  if (value === undefined || value === null) return "";
  if (isMap(value) && Object.keys(value).join() === "actor") return String(value.actor);
  if (Array.isArray(value) && value.every((own) => typeof own !== "object" && !String(own).includes(","))) return value.join(", ");
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** Text as whichever of the shapes it fits: "3", "3, 1", a name, a list with commas, or else JSON. */
function parsed(text, members, names = []) {
  const takes = (type) => members.some((own) => own.type === type);
  const isOpen = members.some((own) => !own.type && !own.enum);
  if (!text) return undefined;
  if (members.every((own) => own.type === "string")) return text;
  if (names.includes(text)) return asTarget(text);
  const parts = text.replace(/^\[(.*)\]$/, "$1").split(/[\s,]+/);
  const numbers = parts.every((part) => NUMBER.test(part) && Number.isFinite(Number(part))) && parts.map(Number);
  const takesWords = members.some((own) => own.items?.type === "string");
  if (numbers && !takesWords && (takes("number") || takes("integer") || takes("array") || isOpen)) {
    return numbers.length > 1 ? numbers : Math.abs(numbers[0]) > Number.MAX_SAFE_INTEGER ? text : numbers[0];
  }
  if (/^[[{]/.test(text)) return json(text);
  if (members.some((own) => own.additionalProperties) && PAIRS.test(text)) return Object.fromEntries(text.split(",").map(pair));
  return takes("array") && !takes("string") ? text.split(",").map((part) => part.trim()) : text;
}

function pair(text) {
  const colon = text.lastIndexOf(":");
  return [text.slice(0, colon).trim(), Number(text.slice(colon + 1))];
}

function json(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error('Write this as JSON, as in {"left_arm": "flipped"}.');
  }
}

function shapesOf(members) {
  const named = members.some((own) => own.properties?.actor && own.required?.length);
  const shapes = [members.some((own) => own.type === "number") && "x", members.some((own) => own.prefixItems) && "x, y"];
  return shapes[1] || named ? [...shapes, named && "a name"].filter(Boolean).join("  or  ") : "";
}
