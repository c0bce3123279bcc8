// How an action is written: a bare name, a name with its main argument, or a name with a map of arguments.

import { entriesOf, isMap, keysOf, listAt } from "./tree.js";

const FOR_EVERY_ROLE = ["wait", "wait_for", "signal", "clear_reactive_actions", "together"];
export const OWN_GESTURES = "This scene's gestures";

/** The actions that the stage offers, and a scene's own gestures. */
export class Repertoire {
  constructor(offers, ownGestures = {}) {
    this._offers = offers;
    this._own = keysOf(ownGestures);
  }

  /** What one of that role can be given, as {name, about, schema, family}. Only a gesture has a family. */
  of(role) {
    const offered = Object.entries(this._offers).flatMap(([full, offer]) => {
      const [name, owner = "actor"] = full.split(".").reverse();
      return owner === role || FOR_EVERY_ROLE.includes(full) ? [{ ...offer, name }] : [];
    });
    const own = this._own.map((name) => ({ ...this._offers.wave, name, family: OWN_GESTURES, about: "One of this scene's own gestures." }));
    return role === "actor" ? [...offered, ...own] : offered;
  }

  offer(role, name) {
    return this.of(role).find((offer) => offer.name === name);
  }

  /** {name, args, offer}, or null for what is not an action of that role. */
  read(role, written) {
    const [entry, second] = typeof written === "string" ? [[written]] : entriesOf(written);
    const offer = entry && !second && this.offer(role, entry[0]);
    if (!offer) return null;
    const [name, value] = entry;
    const fields = fieldsOf(offer);
    if (value === undefined || value === null) return { name, offer, args: {} };
    if (isWhole(value, [...fields, ...Object.keys(offer.cues ?? {})])) return { name, offer, args: value };
    return fields.length ? { name, offer, args: { [fields[0]]: value } } : null;
  }
}

export const fieldsOf = (offer) => Object.keys(offer.schema.properties ?? {});

/** In its shortest form. */
export function written(offer, args) {
  const given = Object.entries(args).filter(([, value]) => value !== undefined);
  const fields = fieldsOf(offer);
  if (!given.length) return offer.name;
  const isMainAlone = given.length === 1 && given[0][0] === fields[0] && !isWhole(given[0][1], fields);
  return { [offer.name]: isMainAlone ? given[0][1] : Object.fromEntries(given) };
}

/** An action's arguments in a few words. */
export function summary({ offer, args }) {
  const main = fieldsOf(offer)[0];
  if (offer.name === "together") return listAt(args[main]).map(nameOf).map(spoken).join(" + ");
  const told = ([key, value]) => {
    if (key === "text") return `“${value}”`;
    if (key === "seconds" || (key === "duration" && typeof value === "number")) return `${value} s`;
    return value === true ? key : key === main ? brief(value) : `${key} ${brief(value)}`;
  };
  return entriesOf(args).map(told).join(", ");
}

export const spoken = (name) => name.replaceAll("_", " ");

export function brief(value) {
  if (Array.isArray(value)) return `[${value.map(brief).join(", ")}]`;
  if (!isMap(value)) return String(value);
  return entriesOf(value)
    .map(([key, own]) => (key === "actor" ? brief(own) : `${key} ${brief(own)}`))
    .join(", ");
}

const nameOf = (action) => (isMap(action) ? (keysOf(action)[0] ?? "") : String(action));
const isWhole = (value, fields) => isMap(value) && keysOf(value).some((key) => fields.includes(key));
