// Renames or removes an actor or a prop, together with all that names it.

import { written } from "./actions.js";
import { Scene } from "./scene.js";
import { entriesOf, isMap, keysOf, listAt, mapOf, rekeyed, same } from "./tree.js";

const NAME_ARGUMENTS = ["target", "prop", "on", "at"];
const FOLLOWED = ["from", "to", "joint"]; // a connector or an angle goes with what it follows
const GONE = Symbol("gone");

/** What a film shares is renamed in all of its scenes. */
export function renamed(scene, repertoire, name, newName) {
  const section = scene.roleOf(name) === "prop" ? "props" : "actors";
  const recasting = new Recasting(repertoire, name, newName);
  const changed = recasting.across(scene, scene.get([section, name]) !== undefined, (own, at) => {
    const map = own.get([...at, section]);
    return isMap(map) ? own.put([...at, section], rekeyed(map, name, newName)) : own;
  });
  return scene.with(changed.tree);
}

/** Actions and rules that are aimed at it go too. An actor whom a film shares leaves only this scene. */
export function removed(scene, repertoire, name) {
  const section = scene.roleOf(name) === "prop" ? "props" : "actors";
  const everywhere = !scene.isFilm || (section === "props" && scene.get([section, name]) !== undefined);
  const changed = new Recasting(repertoire, name, GONE).across(scene, everywhere, (own, at) =>
    own.put([...at, section, name], undefined).pruned([...at, section]),
  );
  return scene.with(changed.tree);
}

class Recasting {
  constructor(repertoire, name, newName) {
    Object.assign(this, { repertoire, name, newName });
  }

  /** Goes through this scene, or `everywhere`. `finish` changes the entry itself, given the path of a scene's keys. */
  across(scene, everywhere, finish) {
    const indices = !scene.isFilm ? [] : everywhere ? [...Array(scene.count).keys()] : [scene.index];
    const places = [...indices.map((index) => ["scenes", index]), ...(everywhere || !scene.isFilm ? [[]] : [])];
    let changed = scene;
    for (const at of places) {
      this.roles = new Scene(scene.tree, at[1] ?? scene.index);
      changed = finish(this._keys(changed, at), at);
    }
    return changed;
  }

  _keys(scene, at) {
    const change = (path, convert) => {
      const [before, full] = [scene.get([...at, ...path]), [...at, ...path]];
      const after = before === undefined ? before : convert(before);
      if (after === GONE) scene = scene.put(full, undefined);
      else if (!same(after, before)) scene = scene.put(full, after).pruned(full);
    };
    change(["script"], (beats) => this._each(beats, (beat) => this._beat(beat)));
    change(["rules"], (rules) => this._each(rules, (rule) => this._rule(rule)));
    for (const actor of keysOf(scene.get([...at, "actors"]))) {
      change(["actors", actor, "do"], (queue) => this._queue("actor", queue));
      change(["actors", actor, "posture"], (posture) => this._action("actor", posture));
    }
    for (const prop of keysOf(scene.get([...at, "props"]))) {
      for (const key of ["on", "held_by"]) change(["props", prop, key], (value) => this._name(value));
      const follow = (keys) => (isMap(keys) ? this._fields(keys, Object.fromEntries(FOLLOWED.map((key) => [key, (value) => this._whole(value)]))) : keys);
      change(["props", prop], follow);
      change(["props", prop, "members"], (members) => this._each(members, (member) => this._name(member)));
      change(["props", prop, "attach"], (leader) => (isMap(leader) ? this._fields(leader, { to: (name) => this._whole(name) }) : this._whole(leader)));
    }
    return scene;
  }

  _each(items, convert) {
    return Array.isArray(items) ? items.map(convert).filter((item) => item !== GONE) : items;
  }

  _queue(role, queue) {
    return this._each(queue, (action) => this._action(role, action));
  }

  _beat(beat) {
    if (!keysOf(beat).length) return beat;
    const parts = entriesOf(beat)
      .map(([who, queue]) => [this._name(who), this._queue(this.roles.roleOf(who), queue), queue])
      .filter(([who, queue, before]) => who !== GONE && (listAt(queue).length || same(queue, before)));
    return parts.length ? mapOf(parts) : GONE;
  }

  _rule(rule) {
    if (!isMap(rule)) return rule;
    return this._fields(rule, { when: (when) => this._pattern(when), do: (beat) => this._beat(beat) });
  }

  _pattern(pattern) {
    const name = (value) => this._name(value);
    const near = (pair) => (listAt(pair).map(name).includes(GONE) ? GONE : this._each(pair, name));
    return isMap(pattern) ? this._fields(pattern, { actor: name, other: name, near }) : pattern;
  }

  _action(role, action) {
    const read = this.repertoire.read(role, action);
    if (!read) return action;
    const parts = (queue) => (listAt((queue = this._queue(role, queue))).length ? queue : GONE);
    const args = this._fields(read.args, {
      ...Object.fromEntries(NAME_ARGUMENTS.map((key) => [key, (value) => this._target(value)])),
      what: (pattern) => this._pattern(pattern),
      actions: parts,
    });
    return args === GONE ? GONE : same(args, read.args) ? action : written(read.offer, args);
  }

  /** A name that would read as a number or a direction is written {actor: NAME}. */
  _target(value) {
    if (isMap(value)) return this._pattern(value);
    const name = this._whole(value);
    return name !== value && name !== GONE ? asTarget(name) : name;
  }

  /** As `_name`, and also for a part or a joint, such as sales.March. */
  _whole(value) {
    const isPart = typeof value === "string" && value.trim().startsWith(`${this.name}.`) && ![...this.roles.actors, ...this.roles.props].includes(value.trim());
    if (!isPart) return this._name(value);
    return this.newName === GONE ? GONE : this.newName + value.trim().slice(this.name.length);
  }

  _name(value) {
    return typeof value === "string" && value.trim() === this.name ? this.newName : value;
  }

  /** The map with those keys converted. It is gone if any of them is. */
  _fields(map, converters) {
    const entries = entriesOf(map).map(([key, value]) => [key, Object.hasOwn(converters, key) ? converters[key](value) : value]);
    return entries.some(([, value]) => value === GONE) ? GONE : mapOf(entries);
  }
}

export const DIRECTIONS = ["left", "right", "forward", "up", "down", "ahead"];

export function asTarget(name) {
  return DIRECTIONS.includes(name.toLowerCase()) || !Number.isNaN(Number(name)) ? { actor: name } : name;
}
