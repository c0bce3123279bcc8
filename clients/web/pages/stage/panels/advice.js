// What to suggest for a field, by its key: names from the scene, and the stage's own lists.

import { DIRECTIONS } from "../model/recasting.js";
import { ACCEPTS } from "../named-files.js";

const STATES = ["animated", "ragdoll", "recovering"];
const POSTURES = ["sit", "lie", "kneel", "crouch", "plank"];

/** `action` is the one whose arguments these are, and `extras` more names, such as $actor. */
export function adviser({ bench, files }, { action, extras = [] } = {}) {
  const { catalog, settled: scene } = bench;
  const listed = (kind) => Object.keys(catalog[kind]);
  const things = [...extras, ...scene.actors, ...scene.props];
  const directions = action === "face" ? [...DIRECTIONS.slice(0, 3), "away"] : action === "look_at" ? DIRECTIONS : [];
  const advice = {
    target: { names: things, suggestions: directions },
    prop: { names: scene.props },
    on: action ? { names: scene.props } : { choices: scene.props },
    from: { names: things },
    to: { names: things },
    data: { placeholder: "Jan: 3, Feb: 5  or  a file" },
    font: { suggestions: listed("fonts") },
    held_by: { choices: scene.actors },
    actor: { choices: scene.actors, placeholder: "anyone" },
    other: { choices: [...scene.actors, ...scene.props], placeholder: "anything" },
    event: { choices: listed("events") },
    state: { choices: STATES, placeholder: "any" },
    action: { suggestions: listed("actions"), placeholder: "any" },
    what: { suggestions: listed("events"), placeholder: "an event or a signal" },
    figure: { suggestions: listed("figures"), placeholder: "stick" },
    ...(!action && { height: { placeholder: "its figure's" } }),
    file: { suggestions: action ? listed("sounds") : [] },
    markers: { suggestions: action ? listed("poses") : [] },
    style: { suggestions: [...Object.keys(bench.scene.get(bench.scene.home("styles")) ?? {}), ...listed("styles")], placeholder: "plain" },
    posture: { suggestions: POSTURES, placeholder: "standing" },
    between: { placeholder: "left x, right x" },
    duration: { placeholder: "automatic" },
  };
  return (key, schema = {}) => {
    const kind = [schema, ...(schema.anyOf ?? [])].map((own) => own["x-names"]).find((own) => own in ACCEPTS);
    return { ...(Object.hasOwn(advice, key) && advice[key]), ...(kind && { browse: () => files.choose(kind) }) };
  };
}
