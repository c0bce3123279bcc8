// Plays what the pictures say is to be heard. Each sound is placed by its tick, so none drifts from the picture.

const TICK_RATE = 60;
const STILL_MS = 600; // with no new tick for so long, the clock has stopped
const DRIFT_S = 0.35;
const LATE_S = 0.25; // a sound that is found this late still starts from its beginning
const DUCKED = 0.3; // the music's level under speech
const FADE_S = 0.01;
const DUCK_S = 0.15;
const SOUNDS_KEPT = 32;

export class Speaker {
  #connection;
  #context = null;
  #buffers = new Map(); // by source
  #playing = new Map(); // by source and start
  #heard = null;
  #timer;
  #muted = false;

  constructor(connection) {
    this.#connection = connection;
    // A browser keeps a page silent until it is touched. Streaming software does not.
    for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => this.#context?.resume(), true);
  }

  get muted() {
    return this.#muted;
  }

  set muted(isMuted) {
    this.#muted = isMuted;
    if (isMuted) this.#keepOnly([]);
  }

  /** Whether there is something to hear, and the browser will not play it before a click. */
  get isBlocked() {
    return this.#context?.state === "suspended" && this.#heard.sounds.length > 0;
  }

  /** For every picture that is shown. */
  hear({ mode, tick, sounds, speed = 1 }) {
    const { tick: before = Infinity, speed: speedBefore = 1 } = this.#heard ?? {};
    this.#heard = { tick, sounds, speed };
    if (this.#muted || mode !== "play" || tick < before) return this.#keepOnly([]);
    if (tick === before) return;
    // What slow motion adds to the wall clock is no drift.
    for (const voice of this.#playing.values()) voice.began += ((tick - before) * (1 / speedBefore - 1)) / TICK_RATE;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#keepOnly([]), STILL_MS);
    const due = sounds.filter(({ start, end }) => start <= tick && tick < (end ?? Infinity));
    if (sounds.length) this.#context ??= new AudioContext();
    for (const { source } of sounds) this.#load(source);
    this.#keepOnly(due.map(keyOf), tick);
    if (this.#context?.state !== "running") return;
    const isSpeaking = due.some(({ speech }) => speech);
    for (const sound of due) this.#play(sound, tick, sound.end === null && isSpeaking ? DUCKED : 1);
  }

  #play(sound, tick, level) {
    const { buffer } = this.#buffers.get(sound.source) ?? {};
    const { currentTime } = this.#context;
    const into = (tick - sound.start) / TICK_RATE;
    let voice = this.#playing.get(keyOf(sound));
    if (voice && Math.abs(currentTime - voice.began - into) > DRIFT_S + LATE_S) voice = this.#stop(keyOf(sound));
    const playbackRate = sound.end === null ? 1 : this.#heard.speed; // music keeps its own pace
    if (voice) voice.node.playbackRate.value = playbackRate;
    if (voice) return voice.gain.gain.setTargetAtTime(sound.volume * level, currentTime, DUCK_S);
    if (!buffer) return;
    const node = new AudioBufferSourceNode(this.#context, { buffer, playbackRate, loop: sound.end === null });
    const gain = new GainNode(this.#context, { gain: sound.volume * level });
    const offset = into < LATE_S ? 0 : into;
    node.connect(gain).connect(this.#context.destination);
    node.start(0, node.loop ? offset % buffer.duration : offset);
    const isWhole = !node.loop && (sound.end - sound.start + 2) / TICK_RATE >= buffer.duration;
    this.#playing.set(keyOf(sound), { node, gain, began: currentTime - offset, endsAt: isWhole ? sound.end : null });
  }

  /** One that has only reached its end is left to ring out, since it may have started late. */
  #keepOnly(keys, tick = -1) {
    for (const [key, { endsAt }] of this.#playing) {
      if (keys.includes(key)) continue;
      if (endsAt !== null && tick >= endsAt) this.#playing.delete(key);
      else this.#stop(key);
    }
  }

  #stop(key) {
    const { node, gain } = this.#playing.get(key);
    const { currentTime } = this.#context;
    gain.gain.setTargetAtTime(0, currentTime, FADE_S);
    node.stop(currentTime + 5 * FADE_S);
    this.#playing.delete(key);
  }

  async #load(source) {
    if (this.#buffers.has(source)) return;
    const entry = {};
    this.#buffers.set(source, entry);
    const spare = [...this.#buffers.keys()].find((other) => !this.#heard.sounds.some((one) => one.source === other));
    if (this.#buffers.size > SOUNDS_KEPT) this.#buffers.delete(spare);
    try {
      entry.buffer = await this.#context.decodeAudioData(await (await this.#fetch(source)).arrayBuffer());
    } catch (error) {
      if (error.code === "offline" || error.code === "unavailable") this.#buffers.delete(source);
      else console.warn(`The sound ${source} cannot be played: ${error.message}`);
    }
  }

  async #fetch(source) {
    const pieces = [];
    for (let offset = 0, last = false; !last; offset += pieces.at(-1).length) {
      const piece = await this.#connection.request("sound", { source, offset });
      pieces.push(piece.data);
      last = piece.last;
    }
    return new Blob(pieces);
  }
}

const keyOf = ({ source, start }) => `${start} ${source}`;
