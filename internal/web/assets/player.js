/**
 * Where a player's frames come from.
 * @typedef {object} Source
 * @property {string} title
 * @property {number} frames
 * @property {number} fps
 * @property {string} [sound] The address of a WAV file.
 * @property {(frame: number) => Promise<{picture?: ImageBitmapSource, generation: string}>} shot There is no picture if it is the same as the last.
 * @property {(frame: number, direction: 1 | -1) => Promise<number>} neighbour The first frame of the next generation, or of the one before.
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
    (target instanceof HTMLSelectElement && !/^[+=-]$/.test(event.key)) ||
    (target instanceof HTMLButtonElement && event.key === " ")
  );
}

/** Plays a source on the page's canvas, and works the page's controls. */
// biome-ignore lint/correctness/noUnusedVariables: the script of each page uses it
class Player {
  canvas = element("picture", HTMLCanvasElement);
  #play = element("play", HTMLButtonElement);
  #mute = element("mute", HTMLButtonElement);
  #slider = element("seek", HTMLInputElement);
  #speed = element("speed", HTMLSelectElement);
  #audio = new Audio();
  /** @type {Source | undefined} */
  #source;
  #seconds = 0;
  #playing = false;
  #lastTick = 0;
  #drawing = false;
  #steps = Promise.resolve();
  /** @type {{source?: Source, frame?: number}} */
  #shown = {};

  constructor() {
    this.#audio.loop = true;
    this.#audio.preload = "none"; // a preview makes its sound only when it is asked for
    /** @type {Record<string, () => void>} */
    const keys = {
      " ": () => this.setPlaying(!this.#playing),
      ArrowLeft: () => this.step(-1),
      ArrowRight: () => this.step(1),
      PageUp: () => this.step(-1),
      PageDown: () => this.step(1),
      Home: () => this.seek(0),
      End: () => this.seek(Number.POSITIVE_INFINITY),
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
    this.#play.addEventListener("click", () => this.setPlaying(!this.#playing));
    element("back", HTMLButtonElement).addEventListener("click", () => this.step(-1));
    element("forward", HTMLButtonElement).addEventListener("click", () => this.step(1));
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));
    this.#speed.addEventListener("change", () => this.#followWithSound());
    this.#audio.addEventListener("loadedmetadata", () => this.#followWithSound());
    this.#mute.addEventListener("click", () => {
      this.#audio.muted = !this.#audio.muted;
      this.#mute.ariaPressed = String(this.#audio.muted);
    });
    requestAnimationFrame((time) => this.#tick(time));
  }

  /** @returns {number} */
  get frame() {
    return this.#source ? Math.min(Math.floor(this.#seconds * this.#source.fps + 1e-6), this.#source.frames - 1) : 0;
  }

  /**
   * Goes on with another source, from the same time if it lasts that long.
   * @param {Source} source
   */
  load(source) {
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
    this.seek(this.frame);
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    this.#playing = playing;
    this.#play.ariaLabel = playing ? "Pause" : "Play";
    this.#followWithSound();
  }

  /** @param {number} frame */
  seek(frame) {
    if (this.#source) {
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
    this.#steps = this.#steps
      .then(async () => this.seek((await this.#source?.neighbour(this.frame, direction)) ?? 0))
      .catch(() => {});
  }

  /** @param {number} by */
  #changeSpeed(by) {
    this.#speed.selectedIndex = Math.min(Math.max(this.#speed.selectedIndex + by, 0), this.#speed.length - 1);
    this.#followWithSound();
  }

  #followWithSound() {
    this.#audio.playbackRate = Number(this.#speed.value);
    this.#audio.currentTime = this.#seconds;
    if (this.#playing && this.#source?.sound) {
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
    if (this.#playing && this.#source) {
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
    while (
      !this.#drawing &&
      this.#source &&
      (this.#shown.source !== this.#source || this.#shown.frame !== this.frame)
    ) {
      const [source, frame] = [this.#source, this.frame];
      this.#shown = { source, frame };
      this.#drawing = true;
      try {
        const { picture, generation } = await source.shot(frame);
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
    const label = element("generation", HTMLElement);
    label.textContent = generation;
    label.title = `Generation ${generation}`;
    this.#slider.ariaValueText = label.title;
    this.canvas.ariaLabel = `${title}, generation ${generation}`;
  }
}
