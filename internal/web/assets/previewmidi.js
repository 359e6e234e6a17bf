/**
 * @typedef {{at: number, bytes: number[]}} Message
 * @typedef {{messages: Message[], bars: number[], seconds: number}} Score It lasts as long as the pictures.
 */

const midiClock = 0xf8;
const midiStart = 0xfa;
const midiContinue = 0xfb;
const midiStop = 0xfc;
const songPosition = 0xf2;

/**
 * Plays the score to a MIDI port, in time with the player. Messages are sent a little ahead, each with its time, so that
 * a busy page does not disturb the beat.
 */
// biome-ignore lint/correctness/noUnusedVariables: preview.js uses it
class LiveMIDI {
  /** @type {MIDIOutput | undefined} */
  port;
  #menu = element("midi-port", HTMLSelectElement);
  /** @type {Score | undefined} */
  #score;
  /** @type {Score | undefined} which takes over at the next bar */
  #coming;
  /** @type {{origin: number, speed: number, sent: number} | undefined} sent is the seconds of the score so far */
  #run;
  /** @type {Set<number>} each note that has been started and not ended, as its channel and its key */
  #sounding = new Set();
  #latest = 0;
  #asked = 0;

  /**
   * @param {Player} player
   * @param {() => void} changed Told when a port is chosen, or given up.
   */
  constructor(player, changed) {
    this.player = player;
    part("midi-connect").addEventListener("click", () => this.#connect(changed));
    player.canvas.addEventListener("moved", () => this.#restart());
    addEventListener("pagehide", () => this.#stop());
    document.addEventListener("visibilitychange", () => this.#sendAhead());
    setInterval(() => this.#sendAhead(), 25);
  }

  /** @param {() => void} changed */
  async #connect(changed) {
    if (!navigator.requestMIDIAccess) {
      part("midi-status").textContent = "This browser has no Web MIDI. Use Chrome, Edge or Firefox, or export MIDI.";
      return;
    }
    const access = await navigator.requestMIDIAccess().catch(() => undefined);
    if (!access) {
      part("midi-status").textContent = "The browser did not allow MIDI. Allow it for this page, and try again.";
      return;
    }
    const choose = () => {
      this.#stop();
      this.port = access.outputs.get(this.#menu.value);
      changed();
    };
    access.onstatechange = () => {
      const chosen = this.#menu.value;
      const ports = [...access.outputs.values()].map(
        ({ name, id }) => new Option(name ?? id, id, false, id === chosen),
      );
      this.#menu.replaceChildren(new Option("Off", ""), ...ports);
      part("midi-status").textContent =
        ports.length > 0 ? "" : "There is no MIDI port. Plug one in, or make a virtual one.";
      if (this.#menu.value !== chosen) {
        choose();
      }
    };
    access.onstatechange(/** @type {MIDIConnectionEvent} */ (new Event("statechange")));
    this.#menu.onchange = choose;
    this.#menu.hidden = false;
    part("midi-connect").hidden = true;
  }

  /** @param {Take} take */
  async load(take) {
    const asked = ++this.#asked;
    if (!this.port) {
      return;
    }
    const heard = await ask("midi").then(
      (response) => response.json(),
      () => undefined,
    );
    if (asked !== this.#asked) {
      return;
    }
    part("midi-status").textContent = heard ? "" : "There is nothing to play. Turn on music, in a scene that moves.";
    this.#coming = { messages: [], bars: [], ...heard, seconds: take.frames / take.fps };
    if (!this.#run) {
      this.#restart();
    }
  }

  /**
   * @param {number[]} bytes
   * @param {number} time
   */
  #send(bytes, time) {
    const [kind, note] = [bytes[0] >> 4, ((bytes[0] & 15) << 8) | bytes[1]];
    if (kind === 0x9 && bytes[2] > 0) {
      this.#sounding.add(note);
    } else if ((kind === 0x8 || kind === 0x9) && !this.#sounding.delete(note)) {
      return;
    }
    this.#latest = Math.max(this.#latest, time);
    this.port?.send(bytes, this.#latest);
  }

  /** @param {number} time */
  #endNotes(time) {
    for (const note of [...this.#sounding]) {
      this.#send([0x80 | (note >> 8), note & 0xff, 0], time);
    }
  }

  /** Whatever has been sent ahead cannot be called back, so the ends follow it. */
  #stop() {
    const [sustain, allNotesOff] = [64, 123];
    if (!this.#run) {
      return;
    }
    this.#run = undefined;
    const now = performance.now();
    this.#endNotes(now);
    for (let channel = 0; channel < 16; channel++) {
      this.#send([0xb0 | channel, sustain, 0], now);
      this.#send([0xb0 | channel, allNotesOff, 0], now);
    }
    this.#send([midiStop], now);
  }

  #restart() {
    this.#stop();
    [this.#score, this.#coming] = [this.#coming ?? this.#score, undefined];
    const { seconds, speed, running } = this.player.motion;
    if (this.port && this.#score && running) {
      this.#run = { origin: performance.now() - (1000 * seconds) / speed, speed, sent: seconds };
      this.#begin(this.#score, seconds, performance.now());
      this.#sendAhead();
    }
  }

  /**
   * Sends the instruments and controllers that are in force at some seconds of a score.
   * @param {Score} score
   * @param {number} seconds
   * @param {number} time
   * @returns {number} the clock's pulses so far
   */
  #catchUp(score, seconds, time) {
    const past = score.messages.filter(({ at }) => at < seconds).map(({ bytes }) => bytes);
    const settings = past.filter(([status]) => status >= 0xb0 && status < 0xf0);
    for (const bytes of new Map(settings.map((b) => [b[0] < 0xc0 ? `${b[0]} ${b[1]}` : b[0], b])).values()) {
      this.#send(bytes, time);
    }
    return past.filter(([status]) => status === midiClock).length;
  }

  /**
   * @param {Score} score
   * @param {number} seconds
   * @param {number} time
   */
  #begin(score, seconds, time) {
    const sixteenths = Math.min(Math.round(this.#catchUp(score, seconds, time) / 6), 0x3fff);
    if (seconds > 0) {
      this.#send([songPosition, sixteenths & 0x7f, sixteenths >> 7], time);
    }
    this.#send([seconds > 0 ? midiContinue : midiStart], time);
  }

  #sendAhead() {
    const ahead = document.hidden ? 1500 : 100; // a hidden page is woken only once a second
    const run = this.#run;
    while (run && this.#score) {
      const score = this.#score;
      /** @param {number} seconds */
      const timeOf = (seconds) => run.origin + (1000 * seconds) / run.speed;
      const horizon = ((performance.now() + ahead - run.origin) * run.speed) / 1000;
      const nextBar = this.#coming ? (score.bars.find((bar) => bar >= run.sent) ?? score.seconds) : score.seconds;
      const turn = Math.min(nextBar, score.seconds);
      const until = Math.min(horizon, turn);
      for (const { at, bytes } of score.messages.filter(({ at }) => at >= run.sent && at < until)) {
        this.#send(bytes, timeOf(at));
      }
      run.sent = Math.max(run.sent, until);
      if (horizon < turn) {
        return;
      }
      this.#turn(run, turn, timeOf(turn));
    }
  }

  /**
   * Goes on in the same bar of the score that is coming, or from the start.
   * @param {{origin: number, speed: number, sent: number}} run
   * @param {number} seconds
   * @param {number} time
   */
  #turn(run, seconds, time) {
    const old = /** @type {Score} */ (this.#score);
    const next = this.#coming ?? old;
    const sameBar = seconds < old.seconds ? (next.bars[old.bars.indexOf(seconds)] ?? 0) : 0;
    [this.#score, this.#coming] = [next, undefined];
    run.sent = sameBar < next.seconds ? sameBar : 0;
    run.origin = time - (1000 * run.sent) / run.speed;
    this.#endNotes(time);
    if (run.sent > 0) {
      this.#catchUp(next, run.sent, time);
    } else {
      this.#begin(next, 0, time);
    }
    this.player.keepTime(Math.max(((performance.now() - run.origin) * run.speed) / 1000, 0));
  }
}
