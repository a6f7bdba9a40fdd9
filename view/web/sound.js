// Synthesises each sound from two partials and a burst of filtered noise.

import { byId, isPressed, setPressed } from "./dom.js";
import { clamp } from "./math.js";

/** @import { Effect } from "./wire.js" */

/** More than this are only noise, so a frame plays its loudest few. */
const MAX_VOICES = 20;
const MAX_IN_A_FRAME = 3;
/** The ratio of the first two modes of a struck bar. */
const OVERTONE = 2.76;

export class Speaker {
  /** @type {{context: AudioContext, output: AudioNode, noise: AudioBuffer} | undefined} */
  #audio;
  #voices = 0;
  #mute = byId("mute");

  constructor() {
    const stored = remembered();
    setPressed(this.#mute, stored?.getItem("carom-muted") === "true");
    this.#mute.onclick = () => {
      setPressed(this.#mute, !isPressed(this.#mute));
      stored?.setItem("carom-muted", String(isPressed(this.#mute)));
    };
    for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, () => this.#wake());
    if (navigator.userActivation?.hasBeenActive) this.#wake();
  }

  /** Browsers allow this only once the user has done something. */
  #wake() {
    if (!this.#audio) {
      const context = new AudioContext();
      const output = new DynamicsCompressorNode(context);
      output.connect(context.destination);
      const noise = new AudioBuffer({ length: context.sampleRate, sampleRate: context.sampleRate });
      noise.copyToChannel(
        Float32Array.from({ length: noise.length }, () => 2 * Math.random() - 1),
        0,
      );
      this.#audio = { context, output, noise };
    }
    void this.#audio.context.resume();
  }

  /** @param {Effect[]} effects */
  play(effects) {
    if (isPressed(this.#mute) || document.hidden) return;
    const sounds = effects.filter(({ volume }) => volume > 0).sort((a, b) => b.volume - a.volume);
    for (const sound of sounds.slice(0, MAX_IN_A_FRAME)) {
      if (this.#voices < MAX_VOICES) this.#strike(sound);
    }
  }

  /** @param {Effect} sound */
  #strike(sound) {
    if (this.#audio?.context.state !== "running") return;
    const { context, output, noise } = this.#audio;
    const frequency = clamp(sound.pitch, 20, context.sampleRate / 8);
    const [volume, hiss, seconds] = [0.5 * clamp(sound.volume, 0, 1), clamp(sound.noise, 0, 1), clamp(sound.seconds, 0.01, 5)];

    /** @type {(source: AudioScheduledSourceNode, through: AudioNode, peak: number, lasts: number) => void} */
    const ring = (source, through, peak, lasts) => {
      const envelope = new GainNode(context, { gain: 0 });
      envelope.gain.setValueAtTime(0, context.currentTime);
      envelope.gain.linearRampToValueAtTime(peak, context.currentTime + 0.002);
      envelope.gain.setTargetAtTime(0, context.currentTime + 0.002, lasts / 6);
      through.connect(envelope).connect(output);
      source.start();
      source.stop(context.currentTime + lasts + 0.01);
    };
    const tone = new OscillatorNode(context, { frequency });
    const overtone = new OscillatorNode(context, { frequency: frequency * OVERTONE });
    const rustle = new AudioBufferSourceNode(context, { buffer: noise, loop: true });
    ring(tone, tone, volume * (1 - 0.6 * hiss), seconds);
    ring(overtone, overtone, volume * volume * (1 - hiss), seconds / 3); // so a harder blow is brighter
    ring(
      rustle,
      rustle.connect(new BiquadFilterNode(context, { frequency: 4 * frequency })),
      3 * volume * hiss,
      seconds * Math.max(hiss, 0.3),
    );
    this.#voices++;
    tone.onended = () => this.#voices--;
  }
}

/** Returns the browser's storage, unless its settings forbid it. */
function remembered() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}
