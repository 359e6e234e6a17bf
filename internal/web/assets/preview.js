/**
 * @typedef {object} Take One version of the scene.
 * @property {number} id
 * @property {string} title
 * @property {number} width
 * @property {number} height
 * @property {number} frames
 * @property {number} fps
 * @property {string} [sound]
 * @property {boolean} grid
 * @property {string[]} edited
 */

/** @typedef {{version: number, busy: boolean, problem: string, warnings: string[], take: Take | null}} State */
/** @typedef {[number, number]} Point In the pixels of the picture. */
/** @typedef {{name: string, text?: string, on?: boolean, points?: Point[], zoom?: number}} Action */

const player = new Player();
const reseeding = ["draw", "clear", "soup", "pattern", "paste"];
/** @type {State} */
let state = { version: -1, busy: true, problem: "", warnings: [], take: null };
/** @type {Action[]} */
const waiting = [];
let sending = false;
let noticeTimer = 0;

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function part(id) {
  return element(id, HTMLElement);
}

/**
 * Fetches from the server, and throws what it says if it refuses.
 * @param {string} address
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
async function ask(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) {
    throw new Error(await response.text());
  }
  return response;
}

/** @param {unknown} message */
function notify(message) {
  part("notice").textContent = message instanceof Error ? message.message : String(message);
  part("notice").hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => {
    part("notice").hidden = true;
  }, 6000);
}

/**
 * @param {Take} take
 * @returns {Source}
 */
function sourceOf(take) {
  return {
    ...take,
    async shot(frame) {
      const response = await ask(`frame?frame=${frame}`);
      return { picture: await response.blob(), generation: response.headers.get("X-Generation") ?? "" };
    },
    async neighbour(frame, direction) {
      return (await ask(`neighbour?frame=${frame}&direction=${direction}`)).json();
    },
  };
}

/** @param {State} next */
function show(next) {
  const [before, take] = [state.take, next.take];
  if (next.version < state.version) {
    return;
  }
  state = next;
  part("problem").textContent = next.problem;
  part("problem").hidden = !next.problem;
  part("warnings").replaceChildren(
    ...next.warnings.map((warning) => Object.assign(document.createElement("li"), { textContent: warning })),
  );
  if (next.busy || !take) {
    part("status").textContent = next.busy ? "Reading the scene…" : "Mend the scene and save it.";
  } else {
    const length = take.frames > 1 ? `${Number((take.frames / take.fps).toFixed(1))} s` : "one picture";
    part("status").textContent = `${take.width}×${take.height}, ${length}`;
  }
  if (!take || take.id === before?.id) {
    return;
  }
  document.title = take.title;
  part("title").textContent = take.title;
  part("grid").ariaPressed = String(take.grid);
  part("edited").hidden = take.edited.length === 0;
  part("edited-list").textContent = `Changed here, and not in your file: ${take.edited.join(", ")}.`;
  if (!take.edited.includes("palette")) {
    element("palette", HTMLSelectElement).value = "";
  }
  if (!take.edited.includes("cells")) {
    element("pattern", HTMLSelectElement).value = "";
  }
  player.load(sourceOf(take));
  if (!before && !take.sound && take.frames > 1 && !matchMedia("(prefers-reduced-motion)").matches) {
    player.setPlaying(true);
  }
}

async function followServer() {
  for (;;) {
    try {
      show(await (await ask(`state?seen=${state.version}`)).json());
    } catch {
      part("status").textContent = "lifereel has stopped.";
      state = { ...state, version: -1, take: state.take && { ...state.take, id: -1 } };
      await new Promise((resume) => setTimeout(resume, 1000));
    }
  }
}

/**
 * Joins an action to the one before it, if one action can do the work of both.
 * @param {Action | undefined} last
 * @param {Action} next
 * @returns {boolean}
 */
function joined(last, next) {
  if (!last?.points || !next.points || last.name !== next.name || next.on) {
    return false;
  }
  if (next.name === "draw") {
    last.points.push(...next.points);
    return true;
  }
  const [[from, to], [nextFrom, nextTo], zoom] = [last.points, next.points, next.zoom ?? 1];
  last.points = [from, [nextTo[0] + (to[0] - nextFrom[0]) * zoom, nextTo[1] + (to[1] - nextFrom[1]) * zoom]];
  last.zoom = (last.zoom ?? 1) * zoom;
  return true;
}

/**
 * Sends actions one at a time, since each works on the result of the last.
 * @param {Action} action
 */
async function act(action) {
  if (action.name === "draw" || action.name === "clear") {
    player.setPlaying(false);
  }
  if (!joined(waiting.at(-1), action)) {
    waiting.push(action);
  }
  while (!sending && waiting.length > 0) {
    const [next] = waiting.splice(0, 1);
    sending = true;
    try {
      const response = await ask("action", { method: "POST", body: JSON.stringify({ ...next, frame: player.frame }) });
      show(await response.json());
      if (reseeding.includes(next.name)) {
        player.seek(0);
        element("pattern", HTMLSelectElement).value = next.name === "pattern" ? (next.text ?? "") : "";
      }
    } catch (refusal) {
      waiting.length = 0;
      notify(refusal);
    }
    sending = false;
  }
}

/**
 * @param {MouseEvent} event
 * @returns {Point}
 */
function placeOf(event) {
  const { width, height } = player.canvas;
  const box = player.canvas.getBoundingClientRect();
  const scale = Math.min(box.width / width, box.height / height);
  return [
    width / 2 + (event.clientX - box.left - box.width / 2) / scale,
    height / 2 + (event.clientY - box.top - box.height / 2) / scale,
  ];
}

/**
 * Zooms about the middle of the picture, and pans by shares of its size.
 * @param {number} zoom
 * @param {number} across
 * @param {number} down
 */
function moveView(zoom, across = 0, down = 0) {
  const { width, height } = player.canvas;
  /** @type {Point} */
  const middle = [width / 2, height / 2];
  act({ name: "view", zoom, points: [[width * (0.5 + across), height * (0.5 + down)], middle] });
}

function listenToPointer() {
  /** @type {{pans: boolean, last: Point} | undefined} */
  let drag;
  player.canvas.addEventListener("pointerdown", (event) => {
    drag = { pans: event.shiftKey || event.button !== 0 || part("pan").ariaPressed === "true", last: placeOf(event) };
    player.canvas.setPointerCapture(event.pointerId);
    if (!drag.pans) {
      act({ name: "draw", on: true, points: [drag.last] });
    }
  });
  player.canvas.addEventListener("pointermove", (event) => {
    if (drag) {
      const points = [drag.last, placeOf(event)];
      drag.last = points[1];
      act({ name: drag.pans ? "view" : "draw", zoom: 1, points });
    }
  });
  for (const end of ["pointerup", "pointercancel"]) {
    player.canvas.addEventListener(end, () => {
      drag = undefined;
    });
  }
  player.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  player.canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = Math.min(Math.max(event.deltaY * (event.deltaMode ? 30 : 1), -200), 200);
    act({ name: "view", zoom: 2 ** (-pixels / 400), points: [placeOf(event), placeOf(event)] });
  });
}

/** @param {boolean} pans */
function chooseTool(pans) {
  part("pan").ariaPressed = String(pans);
  part("draw").ariaPressed = String(!pans);
  part("screen").classList.toggle("panning", pans);
}

/** @param {string} address */
async function copy(address) {
  try {
    await navigator.clipboard.writeText(await (await ask(address)).text());
    notify("Copied.");
  } catch (refusal) {
    notify(refusal);
  }
}

function listenToControls() {
  const dialog = element("paste-dialog", HTMLDialogElement);
  /** @type {Record<string, () => unknown>} */
  const buttons = {
    "zoom-in": () => moveView(1.5),
    "zoom-out": () => moveView(1 / 1.5),
    fit: () => act({ name: "fit" }),
    grid: () => act({ name: "grid", on: !state.take?.grid }),
    draw: () => chooseTool(false),
    pan: () => chooseTool(true),
    clear: () => act({ name: "clear" }),
    soup: () => act({ name: "soup" }),
    undo: () => act({ name: "undo" }),
    paste: () => dialog.showModal(),
    "use-pasted": () => act({ name: "paste", text: element("pasted", HTMLTextAreaElement).value }),
    "copy-scene": () => copy(`scene?frame=${player.frame}`),
    "save-scene": () => part("save-scene").setAttribute("href", `scene?frame=${player.frame}`),
    "copy-rle": () => copy(`rle?frame=${player.frame}`),
    "save-rle": () => part("save-rle").setAttribute("href", `rle?frame=${player.frame}`),
  };
  for (const [id, action] of Object.entries(buttons)) {
    part(id).addEventListener("click", action);
  }
  const [palettes, patterns] = [element("palette", HTMLSelectElement), element("pattern", HTMLSelectElement)];
  palettes.addEventListener("change", () => act({ name: "palette", text: palettes.value }));
  patterns.addEventListener("change", () => patterns.value && act({ name: "pattern", text: patterns.value }));

  /** @type {Record<string, () => unknown>} */
  const keys = {
    c: buttons.clear,
    g: buttons.soup,
    l: buttons.grid,
    f: buttons.fit,
    z: buttons["zoom-in"],
    x: buttons["zoom-out"],
  };
  /** @type {Record<string, Point>} */
  const ways = { ArrowLeft: [-0.1, 0], ArrowRight: [0.1, 0], ArrowUp: [0, -0.1], ArrowDown: [0, 0.1] };
  document.addEventListener("keydown", (event) => {
    const way = event.shiftKey && ways[event.key];
    const action = way ? () => moveView(1, ...way) : keys[event.key.toLowerCase()];
    if (action && !isTaken(event)) {
      event.preventDefault();
      action();
    }
  });
  document.addEventListener("paste", (event) => {
    if (!dialog.open) {
      act({ name: "paste", text: event.clipboardData?.getData("text") });
    }
  });
}

listenToPointer();
listenToControls();
followServer();
