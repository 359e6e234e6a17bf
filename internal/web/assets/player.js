/**
 * A part of a film, which lasts until the next.
 * @typedef {{title: string, frame: number}} Chapter
 */

/**
 * A frame, and the generation that it is held at, since a quick film has more of those than frames.
 * @typedef {{frame: number, held?: string}} Position
 */

/**
 * Where a player's frames come from.
 * @typedef {object} Source
 * @property {string} title
 * @property {number} frames
 * @property {number} fps
 * @property {string} [longestGeneration] The one with the most digits, if it is known.
 * @property {Chapter[]} [chapters] In order.
 * @property {number[] | null} [keys] Frames to mark on the slider.
 * @property {string} [sound] The address of a WAV file.
 * @property {(frame: number, held?: string) => Promise<{picture?: ImageBitmapSource, generation: string}>} shot There is no picture if it is the same as the last.
 * @property {(frame: number, direction: 1 | -1) => Promise<number>} neighbour The first frame of the next generation, or of the one before.
 * @property {(from: Position, to: "next" | "previous" | "end" | "held") => Promise<Position>} [find] A source that can draw any generation has this in place of neighbour.
 */

/**
 * Returns an element that the page is known to have.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new Error(`the page has no ${id}`);
  }
  return found;
}

/**
 * Reports whether a key press is meant for the control that has the focus, or for the browser.
 * The speed menu takes none of the player's keys: it is worked with Enter and the up and down arrows.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function isTaken(event) {
  const target = event.target;
  return (
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    target instanceof HTMLTextAreaElement ||
    (target instanceof HTMLInputElement && target.id !== "seek") ||
    (target instanceof Element && target.closest("dialog, summary") !== null) ||
    (target instanceof HTMLSelectElement && target.id !== "speed" && !/^[+=-]$/.test(event.key)) ||
    (target instanceof HTMLButtonElement && event.key === " ")
  );
}

/**
 * Returns a generation as the controls show it: every digit, or a power of ten if a phone has no room for them.
 * @param {string} generation
 * @returns {string}
 */
function shortened(generation) {
  const mostDigits = 20;
  if (generation.length <= mostDigits) {
    return generation;
  }
  const power = String(generation.length - 1).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]);
  return `≈${generation[0]}.${generation.slice(1, 6)}×10${power}`;
}

/** Shows a film's chapters, as marks on the slider and as a row of buttons. */
class Chapters {
  #list = element("chapters", HTMLElement);
  #marks = element("marks", HTMLElement);
  /** @type {Chapter[]} */
  #chapters = [];

  /**
   * @param {Source} source
   * @param {(frame: number) => void} seek
   */
  load(source, seek) {
    this.#chapters = source.chapters ?? [];
    this.#list.hidden = this.#chapters.length === 0;
    this.#list.replaceChildren();
    this.#marks.replaceChildren();
    /** @type {(frame: number, className: string) => void} */
    const mark = (frame, className) => {
      const span = Object.assign(document.createElement("span"), { className });
      span.style.left = `${(100 * frame) / Math.max(source.frames - 1, 1)}%`;
      this.#marks.append(span);
    };
    for (const { title, frame } of this.#chapters) {
      const button = Object.assign(document.createElement("button"), { type: "button", textContent: title, title });
      button.addEventListener("click", () => seek(frame));
      this.#list.append(button);
      mark(frame, "");
    }
    for (const frame of source.keys ?? []) {
      mark(Math.min(frame, source.frames - 1), "key");
    }
  }

  /**
   * Returns the first frame of the chapter after a frame's, or of the one before.
   * @param {number} frame
   * @param {1 | -1} direction
   * @returns {number}
   */
  neighbour(frame, direction) {
    const index = this.#indexAt(frame) + direction;
    return this.#chapters[index]?.frame ?? (index < 0 && this.#chapters.length > 0 ? 0 : frame);
  }

  /**
   * Lights the button of a frame's chapter, and brings it into view without moving the page.
   * @param {number} frame
   */
  show(frame) {
    const lit = this.#list.querySelector("[aria-current]");
    const current = this.#list.children.item(this.#indexAt(frame));
    if (current === lit) {
      return;
    }
    lit?.removeAttribute("aria-current");
    if (current instanceof HTMLElement) {
      current.ariaCurrent = "true";
      this.#list.scrollLeft = current.offsetLeft + (current.offsetWidth - this.#list.clientWidth) / 2;
    }
  }

  /**
   * @param {number} frame
   * @returns {number}
   */
  #indexAt(frame) {
    return this.#chapters.findLastIndex((chapter) => chapter.frame <= frame);
  }
}

/** Plays a source on the page's canvas, and works the page's controls. */
// biome-ignore lint/correctness/noUnusedVariables: the script of each page uses it
class Player {
  canvas = element("picture", HTMLCanvasElement);
  #play = element("play", HTMLButtonElement);
  #mute = element("mute", HTMLButtonElement);
  #slider = element("seek", HTMLInputElement);
  #speed = element("speed", HTMLSelectElement);
  #generation = element("generation", HTMLElement);
  #chapters = new Chapters();
  #audio = new Audio();
  /** @type {Source | undefined} */
  #source;
  #seconds = 0;
  #playing = false;
  #sliderHeld = false;
  #generationWidth = 0;
  #lastTick = 0;
  #drawing = false;
  #seeks = 0;
  #steps = Promise.resolve();
  /** @type {string | undefined} */
  #held;
  /** @type {{source?: Source, frame?: number, held?: string, generation?: string}} */
  #shown = {};

  constructor() {
    this.#audio.loop = true;
    this.#audio.preload = "none"; // a preview makes its sound only when it is asked for
    this.#listenToKeys();
    this.#listenToControls();
    this.#listenToSound();
    requestAnimationFrame((time) => this.#tick(time));
  }

  #listenToKeys() {
    /** @type {Record<string, () => void>} */
    const keys = {
      " ": () => this.toggle(),
      ArrowLeft: () => this.step(-1),
      ArrowRight: () => this.step(1),
      PageUp: () => this.step(-1),
      PageDown: () => this.step(1),
      Home: () => this.seek(0),
      End: () => this.#end(),
      "[": () => this.seek(this.#chapters.neighbour(this.frame, -1)),
      "]": () => this.seek(this.#chapters.neighbour(this.frame, 1)),
      "-": () => this.#changeSpeed(-1),
      "+": () => this.#changeSpeed(1),
      "=": () => this.#changeSpeed(1),
      m: () => this.#mute.click(),
    };
    document.addEventListener("keydown", (event) => {
      const action = keys[event.key] ?? keys[event.key.toLowerCase()];
      if (action && !isTaken(event) && !(event.shiftKey && event.key.startsWith("Arrow"))) {
        event.preventDefault();
        action();
      }
    });
    // A control that was used with the pointer gives up the focus, so that the keys go on working the player.
    let pointed = false;
    for (const type of ["pointerdown", "keydown"]) {
      document.addEventListener(type, () => {
        pointed = type === "pointerdown";
      });
    }
    for (const [type, control] of Object.entries({ click: HTMLButtonElement, change: HTMLSelectElement })) {
      document.addEventListener(type, () => {
        if (pointed && document.activeElement instanceof control) {
          document.activeElement.blur();
        }
      });
    }
    document.addEventListener("change", ({ target }) => {
      if (pointed && target instanceof HTMLInputElement && target.type !== "text") {
        target.blur();
      }
    });
  }

  #listenToControls() {
    this.#play.addEventListener("click", () => this.toggle());
    element("back", HTMLButtonElement).addEventListener("click", () => this.step(-1));
    element("forward", HTMLButtonElement).addEventListener("click", () => this.step(1));
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));
    this.#slider.addEventListener("pointerdown", (event) => this.#holdSlider(event.button === 0));
    for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
      document.addEventListener(type, () => this.#holdSlider(false));
    }
    this.#speed.addEventListener("change", () => this.#followWithSound());
    this.#mute.addEventListener("click", () => {
      this.#audio.muted = !this.#audio.muted;
      this.#mute.ariaPressed = String(this.#audio.muted);
    });
  }

  /** Headphones, media keys and a phone's lock screen pause and play the sound without the page's controls. */
  #listenToSound() {
    this.#audio.addEventListener("loadedmetadata", () => this.#followWithSound());
    for (const type of ["pause", "play"]) {
      this.#audio.addEventListener(type, () => {
        const sounding = !this.#audio.paused;
        if (!this.#source?.sound || sounding === this.#running) {
          return;
        }
        this.#seconds = this.#audio.currentTime;
        this.setPlaying(sounding);
        this.#draw();
      });
    }
  }

  /** @returns {boolean} */
  get #running() {
    return this.#playing && !this.#sliderHeld;
  }

  /** @returns {number} */
  get frame() {
    return this.#source ? Math.min(Math.floor(this.#seconds * this.#source.fps + 1e-6), this.#source.frames - 1) : 0;
  }

  /** @returns {Position} */
  get position() {
    return { frame: this.frame, held: this.#held };
  }

  /** The canvas is told "moved" whenever this changes other than by time passing. */
  get motion() {
    return { seconds: this.#seconds, speed: Number(this.#speed.value), running: this.#running };
  }

  /**
   * Follows another clock, without telling anyone.
   * @param {number} seconds
   */
  keepTime(seconds) {
    this.#seconds = seconds;
  }

  /**
   * Goes on with another source: if it is paused, at the same generation, and otherwise from the same time.
   * @param {Source} source
   */
  load(source) {
    const isDrawn = this.#shown.frame === this.frame && !this.#drawing;
    const generation = this.#playing ? undefined : (this.#held ?? (isDrawn ? this.#shown.generation : undefined));
    if (source.sound !== this.#source?.sound) {
      if (source.sound) {
        this.#audio.src = source.sound;
      } else {
        this.#audio.removeAttribute("src");
        this.#audio.load();
      }
    }
    this.#source = source;
    this.#mute.hidden = !source.sound;
    this.#slider.max = String(source.frames - 1);
    this.#chapters.load(source, (frame) => this.seek(frame));
    this.#generationWidth = shortened(source.longestGeneration ?? "").length;
    this.#seconds = Math.min(this.#seconds, (source.frames - 1) / source.fps);
    this.#held = generation;
    this.#followWithSound(false);
    if (generation && source.find) {
      this.#go("held");
    }
    this.#draw();
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    this.#playing = playing;
    this.#held = playing ? undefined : this.#held;
    this.#play.ariaLabel = playing ? "Pause" : "Play";
    this.#followWithSound();
  }

  /** Plays if it is paused, and pauses if it is playing. */
  toggle() {
    this.setPlaying(!this.#playing);
  }

  /**
   * @param {number} frame
   * @param {string} [held]
   */
  seek(frame, held) {
    if (this.#source) {
      this.#seeks++;
      this.#held = held;
      this.#seconds = Math.min(frame, this.#source.frames - 1) / this.#source.fps;
      this.#followWithSound();
      this.#draw();
    }
  }

  /**
   * Pauses, and moves by one generation. Steps wait their turn, so none is lost.
   * @param {1 | -1} direction
   */
  step(direction) {
    this.setPlaying(false);
    if (this.#source?.find) {
      this.#go(direction > 0 ? "next" : "previous");
      return;
    }
    this.#steps = this.#steps
      .then(async () => this.seek((await this.#source?.neighbour(this.frame, direction)) ?? 0))
      .catch(() => {});
  }

  #end() {
    this.seek(Number.POSITIVE_INFINITY);
    if (this.#source?.find) {
      this.setPlaying(false);
      this.#go("end");
    }
  }

  /**
   * Asks the source for a position, and goes there unless the player has been moved meanwhile.
   * @param {"next" | "previous" | "end" | "held"} to
   */
  #go(to) {
    this.#steps = this.#steps
      .then(async () => {
        const seeks = this.#seeks;
        const found = await this.#source?.find?.(this.position, to);
        if (found && seeks === this.#seeks && !this.#playing) {
          this.seek(found.frame, found.held);
        }
      })
      .catch(() => {});
  }

  /** @param {boolean} held */
  #holdSlider(held) {
    if (held !== this.#sliderHeld) {
      this.#sliderHeld = held;
      this.#followWithSound();
    }
  }

  /** @param {number} by */
  #changeSpeed(by) {
    this.#speed.selectedIndex = Math.min(Math.max(this.#speed.selectedIndex + by, 0), this.#speed.length - 1);
    this.#followWithSound();
  }

  #followWithSound(moved = true) {
    if (moved) {
      this.canvas.dispatchEvent(new Event("moved"));
    }
    this.#audio.playbackRate = Number(this.#speed.value);
    this.#audio.currentTime = this.#seconds;
    if (this.#running && this.#source?.sound) {
      // A browser refuses sound until the page is used. The pictures play on without it.
      this.#audio.play().catch(() => {});
    } else {
      this.#audio.pause();
    }
  }

  /** @param {number} time */
  #tick(time) {
    const longestTick = 0.25; // a hidden tab does not tick, and should not jump ahead
    const passed = Math.min((time - this.#lastTick) / 1000, longestTick);
    this.#lastTick = time;
    const isComing = this.#running && this.#source?.sound && this.#audio.readyState < HTMLMediaElement.HAVE_METADATA;
    document.getElementById("sound-coming")?.toggleAttribute("hidden", !isComing || this.#audio.paused);
    if (this.#running && this.#source) {
      const sounding = !this.#audio.paused && this.#audio.readyState >= HTMLMediaElement.HAVE_METADATA;
      const seconds = sounding ? this.#audio.currentTime : this.#seconds + passed * Number(this.#speed.value);
      this.#seconds = seconds % (this.#source.frames / this.#source.fps);
      this.#draw();
    }
    requestAnimationFrame((next) => this.#tick(next));
  }

  /** Shows the current frame. Frames that pass while one is on its way are skipped. */
  async #draw() {
    this.#slider.valueAsNumber = this.frame;
    this.#chapters.show(this.frame);
    while (
      !this.#drawing &&
      this.#source &&
      (this.#shown.source !== this.#source || this.#shown.frame !== this.frame || this.#shown.held !== this.#held)
    ) {
      const [source, frame, held] = [this.#source, this.frame, this.#held];
      this.#shown = { source, frame, held, generation: this.#shown.generation };
      this.#drawing = true;
      try {
        const { picture, generation } = await source.shot(frame, held);
        this.#shown.generation = generation;
        if (picture) {
          this.#paint(await createImageBitmap(picture));
        }
        this.#describe(source.title, generation);
      } catch {
        // The last good picture stays.
      }
      this.#drawing = false;
    }
  }

  /** @param {ImageBitmap} bitmap */
  #paint(bitmap) {
    if (this.canvas.width !== bitmap.width || this.canvas.height !== bitmap.height) {
      [this.canvas.width, this.canvas.height] = [bitmap.width, bitmap.height];
    }
    const context = this.canvas.getContext("2d");
    context?.clearRect(0, 0, bitmap.width, bitmap.height);
    context?.drawImage(bitmap, 0, 0);
    bitmap.close();
  }

  /**
   * @param {string} title
   * @param {string} generation
   */
  #describe(title, generation) {
    const label = this.#generation;
    label.textContent = shortened(generation);
    // The label never narrows, so that the slider does not move under the pointer.
    this.#generationWidth = Math.max(this.#generationWidth, label.textContent.length);
    label.style.minWidth = `${this.#generationWidth}ch`;
    label.title = `Generation ${generation}`;
    this.#slider.ariaValueText = label.title;
    const alt = document.getElementById("alt")?.getAttribute("content");
    this.canvas.ariaLabel = `${title}, generation ${generation}${alt ? `. ${alt}` : ""}`;
  }
}
