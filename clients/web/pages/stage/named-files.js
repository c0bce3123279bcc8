// The files that a scene names. The stage has them as assets, and this browser keeps copies for a stage that is new.

import { Shelf } from "../shell/drafts.js";
import { pickFiles } from "../shell/files.js";

export const ACCEPTS = {
  figure: ".stk,.svg",
  picture: ".png,.jpg,.jpeg,.webp,.svg",
  sound: ".wav,.mp3,.m4a,.ogg,.flac",
  clip: ".bvh,.glb,.gltf,.yaml,.yml,.json",
  style: ".yaml,.yml,.json",
  theme: ".yaml,.yml,.json",
  font: ".ttf,.otf,.ttc",
  table: ".csv,.tsv,.xlsx,.json,.jsonl",
  subtitles: ".srt,.vtt",
  actor: ".json,.yaml,.yml",
};

const baseName = (name) => name.split(/[\\/]/).at(-1).toLowerCase();

export class NamedFiles {
  /** Goes up whenever a name may have come to stand for other bytes. */
  version = 0;
  onChosen = () => {};
  #connection;
  #shelf = new Shelf("stage");
  #offered = [];
  #given = new Set(); // the names that have been given one of those offered
  #restored = new Set();

  constructor(connection) {
    this.#connection = connection;
  }

  /** Files that came with a scene. Each goes to the stage under whatever path the scene knows it by. */
  offer(files) {
    [this.#offered, this.#given] = [files, new Set()];
  }

  isNeeded(file, needed) {
    return needed.some(({ name }) => baseName(name) === baseName(file.name));
  }

  /** Uploads what it can of the files that are `needed`, and returns whether there was any. */
  async supply(needed) {
    const before = this.version;
    for (const { name, missing } of needed) {
      const offered = !this.#given.has(name) && this.#offered.find((file) => baseName(file.name) === baseName(name));
      const kept = missing && !offered && !this.#restored.has(name) && (await this.#shelf.get(name));
      if (offered) this.#given.add(name);
      if (kept) this.#restored.add(name);
      else if (!missing) this.#restored.delete(name);
      if (offered || kept) await this.give(name, offered || kept);
    }
    return this.version !== before;
  }

  async give(name, file) {
    if (!file.size) throw Object.assign(new Error(`${name} is empty.`), { code: "bad_input" });
    const copy = new Blob([await file.arrayBuffer()]); // a File stops being readable once it changes on disk
    await this.#connection.upload(name, copy);
    await this.#shelf.put(name, copy);
    this.version++;
  }

  /** Asks for a file of a kind, and gives it to the stage under `name`, or its own. Returns that, or null. */
  async choose(kind, name) {
    const [file] = await pickFiles(ACCEPTS[kind] ?? "");
    if (!file) return null;
    await this.give(name ?? file.name, file);
    this.onChosen();
    return name ?? file.name;
  }

  async keepOnly(needed) {
    const names = new Set(needed.map(({ name }) => name));
    for (const name of await this.#shelf.keys()) if (!names.has(name) && !this.version) await this.#shelf.delete(name);
  }
}
