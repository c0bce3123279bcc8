// Keyboard shortcuts, and the list of them that ? shows.

import { openDialog } from "./dialogs.js";
import { h } from "./dom.js";

const IS_MAC = /Mac|iPhone|iPad/.test(navigator.platform);
const NAMES = { mod: IS_MAC ? "⌘" : "Ctrl", arrowup: "↑", arrowdown: "↓", arrowleft: "←", arrowright: "→", escape: "Esc" };
const TYPING = "textarea, select, [contenteditable], input:not([type=checkbox], [type=radio], [type=range], [type=color])";
const PRESSED = "button, a, summary, input, [role=tab]"; // these have their own use for Space, Enter and the arrows

const bound = [];

/**
 * `keys` is one such as "mod+shift+z", "space" or "delete", or a list. `mod` is Ctrl, or ⌘ on a Mac. While someone is
 * typing, only those with `mod` work, and not undo and redo. If `run` returns false, the key is left to the browser.
 * It works, and is listed, only while `isOn()`.
 */
export function shortcut(keys, description, run, isOn = () => true) {
  bound.push({ keys: [keys].flat(), description, run, isOn });
}

export function keyLabel(key) {
  const words = key.split(/\+(?!$)/).map((part) => NAMES[part] ?? part[0].toUpperCase() + part.slice(1));
  return words.join("+");
}

export function showShortcuts() {
  const rows = bound
    .filter(({ description, isOn }) => description && isOn())
    .map(({ keys, description }) => [h("dt", keys.map((key) => h("kbd", keyLabel(key)))), h("dd", description)]);
  openDialog("Keyboard", h("dl.shortcuts", rows));
}

function nameOf(event) {
  const key = event.key === " " ? "space" : event.key.toLowerCase();
  const isSymbol = key.length === 1 && key === key.toUpperCase(); // Shift may be what made it
  const held = [(event.ctrlKey || event.metaKey) && "mod", event.altKey && "alt", event.shiftKey && !isSymbol && "shift"];
  return [...held.filter(Boolean), key].join("+");
}

function isTaken(target, name) {
  if (target.matches?.(TYPING)) return !name.startsWith("mod+") || /\+([zyacvx]|arrow\w+|backspace|delete)$/.test(name);
  if (/^(shift\+)?arrow/.test(name)) return target.matches?.("input, [role=tab], [role=radio]");
  return (name === "space" || name === "enter") && target.matches?.(PRESSED);
}

addEventListener("keydown", (event) => {
  if (!event.key || event.defaultPrevented || event.isComposing || document.querySelector("dialog[open]")) return;
  const name = nameOf(event);
  if (isTaken(event.target, name)) return;
  if (bound.some(({ keys, run, isOn }) => keys.includes(name) && isOn() && run(event) !== false)) event.preventDefault();
});
