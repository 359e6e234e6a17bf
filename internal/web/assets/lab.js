/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement & HTMLSelectElement} */ (element(id));

/**
 * Adds a button that is on or off.
 *
 * @param {HTMLElement} parent
 * @param {string} name
 * @param {boolean} on
 * @param {(on: boolean) => void} change
 */
function addToggle(parent, name, on, change) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: name });
  button.ariaPressed = String(on);
  button.addEventListener("click", () => {
    button.ariaPressed = String(button.ariaPressed !== "true");
    change(button.ariaPressed === "true");
  });
  parent.append(button);
}

/** The controls of the interactive page. */
class Lab {
  #playing = false;
  #owed = 0;
  #lastTime = 0;
  #requested = false;
  /** @type {Set<Part>} the switches that are on */
  #on = new Set();
  /** @type {Map<number, PointerEvent>} */
  #pointers = new Map();
  #drawn = 1;

  /** @param {Tables} tables */
  constructor(tables) {
    this.tables = tables;
    this.world = new World(tables);
    this.canvas = /** @type {HTMLCanvasElement} */ (element("picture"));
    this.view = new View(this.canvas, this.world);
    this.#addButtons();
    this.#addMenus();
    this.#addSwitches();
    this.#addCounts();
    this.#listen();
    this.#reset();
  }

  #addButtons() {
    const actions = {
      play: () => this.#play(!this.#playing),
      step: () => this.#step(),
      reset: () => this.#reset(),
      clear: () => this.world.clear(),
      random: () => this.#scatter(),
      in: () => this.view.zoom(1.5),
      out: () => this.view.zoom(1 / 1.5),
    };
    for (const [id, act] of Object.entries(actions)) {
      element(id).addEventListener("click", act);
    }
    field("speed").value = String(Math.log2(this.tables.speed));
  }

  #addMenus() {
    const { names, presets } = this.tables;
    if (names) {
      const states = names.flatMap((name, state) => (name && state > 0 ? [new Option(name, String(state))] : []));
      field("tool").options[0].replaceWith(...states);
      field("tool").selectedIndex = 0;
    }
    const menu = field("presets");
    menu.hidden = !presets;
    menu.append(...(presets ?? []).map(({ name }) => new Option(name)));
    menu.addEventListener("change", () => {
      const preset = presets?.[menu.selectedIndex - 1];
      if (preset) {
        this.world.clear();
        this.world.paste(preset.cells);
        this.view.home();
      }
    });
  }

  #addSwitches() {
    for (const part of this.tables.switches ?? []) {
      this.#on.add(part);
      addToggle(element("switches"), part.name, true, (on) => this.#turn(part, on));
    }
  }

  /**
   * @param {Part} part
   * @param {boolean} on
   */
  #turn(part, on) {
    if (this.tables.joined) {
      this.world.sweepAround(part.cells);
    }
    if (on) {
      this.#on.add(part);
      this.world.paste(part.cells);
      return;
    }
    this.#on.delete(part);
    const beneath = new Map(Array.from(cellsIn(this.tables.seed), ([number, state]) => [number, state]));
    for (const [number] of cellsIn(part.cells)) {
      this.world.put(number, beneath.get(number) ?? 0);
    }
  }

  #addCounts() {
    const counts = this.tables.rule.counts;
    if (!counts) {
      return;
    }
    const outcomes = this.world.outcomes;
    const all = [0, 1, 2, 3, 4, 5, 6, 7, 8];
    /** @param {number} first */
    const digits = (first) => all.filter((count) => outcomes[first + count] === 1).join("");
    const name = () => {
      element("rule").textContent = `B${digits(0)}/S${digits(all.length)}`;
    };
    for (const [state, id] of ["birth", "survival"].entries()) {
      for (const count of all) {
        const index = state * all.length + count;
        addToggle(element(id), String(count), outcomes[index] === 1, (on) => {
          outcomes[index] = on ? 1 : state * counts.dying;
          name();
        });
      }
    }
    element("counts").hidden = false;
    name();
  }

  #listen() {
    const canvas = this.canvas;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#drag(event));
    canvas.addEventListener("lostpointercapture", (event) => this.#pointers.delete(event.pointerId));
    canvas.addEventListener("keydown", (event) => this.#type(event));
    canvas.addEventListener("blur", () => {
      this.view.cursor = null;
    });
    canvas.addEventListener("wheel", (event) => {
      if (event.ctrlKey || document.activeElement === canvas) {
        event.preventDefault();
        this.view.zoom(Math.exp(-event.deltaY / 300));
      }
    });
    for (const type of ["click", "change", "keydown", "pointerdown", "focusout", "wheel"]) {
      document.addEventListener(type, () => this.#show());
    }
    new ResizeObserver(() => this.#show()).observe(canvas);
  }

  #reset() {
    this.world.clear();
    this.world.paste(this.tables.seed);
    for (const part of this.#on) {
      this.world.paste(part.cells);
    }
    while (this.world.generation < this.tables.from) {
      this.world.step();
    }
    field("presets").selectedIndex = 0;
    this.view.home();
    this.#show();
  }

  #scatter() {
    const { width, height, names } = this.tables;
    const kinds = names ? names.length - 1 : 1;
    this.world.clear();
    for (let i = 0; i < width * height; i++) {
      if (Math.random() < (names ? kinds / (kinds + 1) : 0.35)) {
        this.world.put(this.world.numberOf(i % width, Math.floor(i / width)), 1 + Math.floor(Math.random() * kinds));
      }
    }
  }

  #step() {
    this.#play(false);
    this.world.step();
    element("status").textContent = `Generation ${this.world.generation}, ${this.world.population} cells`;
  }

  /** @param {boolean} playing */
  #play(playing) {
    this.#playing = playing;
    this.#owed = 0;
    this.#lastTime = performance.now();
    element("play").ariaLabel = playing ? "Pause" : "Play";
  }

  #show() {
    if (!this.#requested) {
      this.#requested = true;
      requestAnimationFrame((time) => this.#frame(time));
    }
  }

  /** @param {number} time */
  #frame(time) {
    const longestWait = 0.1;
    this.#requested = false;
    if (this.#playing) {
      const seconds = Math.min(Math.max(time - this.#lastTime, 0) / 1000, longestWait);
      this.#lastTime = time;
      for (this.#owed += seconds * 2 ** field("speed").valueAsNumber; this.#owed >= 1; this.#owed--) {
        this.world.step();
      }
      this.#show();
    }
    this.view.draw();
    element("generation").textContent = String(this.world.generation);
    element("population").textContent = String(this.world.population);
  }

  /**
   * Returns the state that the tool gives a cell. Drawing on what is drawn erases it.
   *
   * @param {number} number
   */
  #stateFor(number) {
    const chosen = field("tool").value === "move" ? 1 : Number(field("tool").value);
    return this.world.cells[number] === chosen ? 0 : chosen;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, event);
    const [x, y] = this.view.placeOf(event).map(Math.floor);
    this.#drawn = this.#stateFor(this.world.numberOf(x, y));
    this.#drag(event);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last) {
      return;
    }
    const other = [...this.#pointers.values()].find((pointer) => pointer !== last);
    const [fromX, fromY] = this.view.placeOf(last);
    const [x, y] = this.view.placeOf(event);
    this.#pointers.set(event.pointerId, event);
    if (other) {
      /** @param {PointerEvent} pointer */
      const away = (pointer) => Math.hypot(pointer.clientX - other.clientX, pointer.clientY - other.clientY) || 1;
      this.view.zoom(away(event) / away(last));
      this.view.centre(this.view.x + (fromX - x) / 2, this.view.y + (fromY - y) / 2);
    } else if (field("tool").value === "move" || event.buttons > 1) {
      this.view.centre(this.view.x + fromX - x, this.view.y + fromY - y);
    } else {
      this.#drawLine(fromX, fromY, x, y);
    }
    this.#show();
  }

  /**
   * @param {number} fromX
   * @param {number} fromY
   * @param {number} x
   * @param {number} y
   */
  #drawLine(fromX, fromY, x, y) {
    const steps = Math.ceil(2 * Math.hypot(x - fromX, y - fromY)) || 1;
    for (let i = 1; i <= steps; i++) {
      const number = this.world.numberOf(
        Math.floor(fromX + ((x - fromX) * i) / steps),
        Math.floor(fromY + ((y - fromY) * i) / steps),
      );
      if (number >= 0) {
        this.world.put(number, this.#drawn);
      }
    }
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => this.#moveCursor(-1, 0),
      ArrowRight: () => this.#moveCursor(1, 0),
      ArrowUp: () => this.#moveCursor(0, -1),
      ArrowDown: () => this.#moveCursor(0, 1),
      Enter: () => this.#drawAtCursor(),
      " ": () => this.#play(!this.#playing),
      n: () => this.#step(),
      "+": () => this.view.zoom(1.5),
      "=": () => this.view.zoom(1.5),
      "-": () => this.view.zoom(1 / 1.5),
    };
    const act = actions[event.key] ?? actions[event.key.toLowerCase()];
    if (act && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      act();
    }
  }

  /**
   * @param {number} across
   * @param {number} down
   * @returns {number} the cell that it is then at
   */
  #moveCursor(across, down) {
    const [fromX, fromY] = this.view.cursor ?? [Math.floor(this.view.x), Math.floor(this.view.y)];
    const x = Math.min(Math.max(fromX + across, 0), this.tables.width - 1);
    const y = Math.min(Math.max(fromY + down, 0), this.tables.height - 1);
    this.view.cursor = [x, y];
    this.view.reveal([x, y]);
    const number = this.world.numberOf(x, y);
    const state = this.world.cells[number];
    const words = this.tables.names?.[state] || (state > 0 ? "alive" : "dead");
    element("status").textContent = `${x + this.tables.left}, ${y + this.tables.top}: ${words}`;
    return number;
  }

  #drawAtCursor() {
    const number = this.#moveCursor(0, 0);
    this.world.put(number, this.#stateFor(number));
    this.#moveCursor(0, 0);
  }
}

async function openLab() {
  const packed = Uint8Array.from(atob(element("lab").dataset.tables ?? ""), (character) => character.charCodeAt(0));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  Object.assign(window, { running: new Lab(await new Response(unpacked).json()) });
}

openLab();
