const player = new Player();
const server = new Server({
  show,
  done,
  position: () => player.position,
  refused: (refusal) => {
    notify(refusal);
    showScene();
  },
  connected: (online) => {
    part("offline").hidden = online;
  },
});
const controls = new Controls(act);
const editor = new Editor(act);
const live = new LiveMIDI(player, () => server.state?.take && giveToPlayer(server.state.take));
let noticeTimer = 0;

/** @param {string} id */
function dialog(id) {
  return element(`${id}-dialog`, HTMLDialogElement);
}

/** @param {unknown} message */
function notify(message) {
  part("notice").textContent = message instanceof Error ? message.message : String(message);
  part("notice").hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => {
    part("notice").hidden = true;
  }, 7000);
}

/** @param {Action} action */
function act(action) {
  if (action.name === "draw" || action.name === "clear") {
    player.setPlaying(false);
  }
  if (action.name !== "text") {
    editor.flush();
  }
  server.act(action);
}

/** @param {Position} position */
function query({ frame, held }) {
  return `frame=${frame}&held=${held ?? ""}`;
}

/**
 * Gives the player a take. While a MIDI port plays it, it has no sound of its own.
 * @param {Take} take
 */
function giveToPlayer(take) {
  /** @type {Source["find"]} */
  const find = async (position, to) => (await ask(`position?${query(position)}&to=${to}`)).json();
  player.load({
    ...take,
    sound: live.port ? undefined : take.sound,
    find,
    async shot(frame, held) {
      const response = await ask(`frame?${query({ frame, held })}`);
      return { picture: await response.blob(), generation: response.headers.get("X-Generation") ?? "" };
    },
    neighbour: async (frame) => frame,
  });
  live.load(take);
}

function showScene() {
  const state = server.state;
  if (state) {
    editor.show(state, server.idle);
  }
  if (state && server.idle) {
    controls.show(state);
  }
}

/**
 * @param {State} state
 * @param {State | undefined} before
 */
function show(state, before) {
  const take = state.take;
  const earlier = before?.session === state.session ? before : undefined;
  part("problem").textContent = state.problem;
  part("problem").hidden = !state.problem;
  part("warnings").replaceChildren(
    ...state.warnings.map((warning) => Object.assign(document.createElement("li"), { textContent: warning })),
  );
  part("status").textContent = statusOf(state);
  part("file").textContent = state.file.replace(/.*[/\\]/, "");
  part("edited").hidden = !state.unsaved;
  part("reset-rule").hidden = !state.ownRule;
  part("open-gallery").hidden = !state.gallery;
  part("step-back").toggleAttribute("disabled", !state.back);
  part("step-forward").toggleAttribute("disabled", !state.forward);
  part("save").toggleAttribute("disabled", state.onDisk && !state.unsaved);
  if (earlier && state.notice.number !== earlier.notice.number) {
    notify(state.notice.words);
  }
  if (!before && state.gallery && !state.back && !state.onDisk) {
    showWithPictures(dialog("gallery"));
  }
  showExport(state.export, earlier?.export);
  showScene();
  if (take && take.id !== earlier?.take?.id) {
    showTake(take, !before?.take);
  }
}

/** @param {State} state */
function statusOf({ busy, take }) {
  if (busy || !take) {
    return busy ? "Reading the scene…" : "Mend the scene to see it.";
  }
  const length = take.frames > 1 ? `${Number((take.frames / take.fps).toFixed(1))} s` : "one picture";
  return `${take.width}×${take.height}, ${length}`;
}

/**
 * @param {Take} take
 * @param {boolean} isFirst
 */
function showTake(take, isFirst) {
  document.title = take.title;
  part("title").textContent = take.title;
  part("grid").ariaPressed = String(take.grid);
  part("rule").textContent = take.rule;
  giveToPlayer(take);
  if (isFirst && !take.sound && take.frames > 1 && !matchMedia("(prefers-reduced-motion)").matches) {
    player.setPlaying(true);
  }
}

/**
 * @param {Export | null} now
 * @param {Export | null | undefined} before
 */
function showExport(now, before) {
  const isRunning = Boolean(now && !now.ready && !now.problem);
  part("exporting").hidden = !isRunning;
  part("exported").hidden = !now?.ready;
  element("export-progress", HTMLProgressElement).value = now?.share ?? 0;
  const progress = now?.ready ? "is in your downloads" : `is ${now?.stage}…`;
  part("export-status").textContent = now ? now.problem || `${now.name} ${progress}` : "";
  if (now?.ready && before !== undefined && !(before?.id === now.id && before.ready)) {
    part("exported").click();
  }
}

/** @param {Action} action */
function done(action) {
  if (["draw", "clear", "soup", "pattern", "paste", "open"].includes(action.name)) {
    player.seek(0);
  }
  if (action.name === "open") {
    player.setPlaying(true);
  } else if (action.name === "shuffle") {
    offerShuffled();
  }
}

function offerShuffled() {
  const { shuffled, version } = /** @type {State} */ (server.state);
  const cards = Array.from({ length: shuffled }, (_, index) => ({
    picture: `shuffled?index=${index}&frame=${player.frame}&version=${version}`,
    name: String(index + 1),
    choose: () => act({ name: "take", index }),
  }));
  offer("Choose a variation", cards);
  part("choices").classList.add("nine");
  part("again").hidden = false;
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

// It pauses, so that the picture that is exported is the one that was chosen.
function offerExport() {
  player.setPlaying(false);
  dialog("export").showModal();
}

function save() {
  if (server.state?.onDisk) {
    act({ name: "save" });
    return;
  }
  element("new-name", HTMLInputElement).value = server.state?.file ?? "";
  dialog("save").showModal();
}

/** @type {Record<string, () => unknown>} */
const buttons = {
  "zoom-in": () => moveView(1.5),
  "zoom-out": () => moveView(1 / 1.5),
  fit: () => act({ name: "fit" }),
  grid: () => act({ name: "grid", on: !server.state?.take?.grid }),
  draw: () => chooseTool(false),
  pan: () => chooseTool(true),
  clear: () => act({ name: "clear" }),
  soup: () => act({ name: "soup" }),
  undo: () => act({ name: "undo" }),
  "step-back": () => act({ name: "back" }),
  "step-forward": () => act({ name: "forward" }),
  "reset-rule": () => act({ name: "reset-rule" }),
  shuffle: () => act({ name: "shuffle" }),
  again: () => act({ name: "shuffle" }),
  save,
  "save-new": () => act({ name: "save", text: element("new-name", HTMLInputElement).value }),
  "open-gallery": () => showWithPictures(dialog("gallery")),
  "open-export": offerExport,
  "cancel-export": () => act({ name: "cancel" }),
  "full-screen": () => part("screen").requestFullscreen().catch(notify),
  paste: () => dialog("paste").showModal(),
  "use-pasted": () => act({ name: "paste", text: element("pasted", HTMLTextAreaElement).value }),
  "copy-scene": () => copy("scene"),
  "copy-rle": () => copy(`rle?${query(player.position)}`),
  "save-rle": () => part("save-rle").setAttribute("href", `rle?${query(player.position)}`),
};

function listenToButtons() {
  for (const [id, action] of Object.entries(buttons)) {
    part(id).addEventListener("click", action);
  }
  for (const button of part("formats").querySelectorAll("button")) {
    button.addEventListener("click", () => act({ name: "export", text: button.value }));
  }
  for (const button of part("gallery").querySelectorAll("button")) {
    button.addEventListener("click", () => act({ name: "open", text: button.dataset.name }));
  }
}

function listenToKeys() {
  /** @type {Record<string, string>} */
  const plain = { c: "clear", g: "soup", l: "grid", f: "fit", z: "zoom-in", x: "zoom-out" };
  /** @type {Record<string, Point>} */
  const ways = { ArrowLeft: [-0.1, 0], ArrowRight: [0.1, 0], ArrowUp: [0, -0.1], ArrowDown: [0, 0.1] };
  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    /** @type {Record<string, string>} */
    const withControl = { s: "save", y: "step-forward", z: event.shiftKey ? "step-forward" : "step-back" };
    const way = event.shiftKey && ways[event.key];
    let action = way ? () => moveView(1, ...way) : buttons[plain[key]];
    if (event.ctrlKey || event.metaKey) {
      action = buttons[withControl[key]];
    } else if (isTaken(event)) {
      return;
    }
    if (action && !document.querySelector("dialog[open]")) {
      event.preventDefault();
      action();
    }
  });
  document.addEventListener("paste", (event) => {
    if (!(event.target instanceof Element && event.target.closest("dialog, textarea, [type=text]"))) {
      act({ name: "paste", text: event.clipboardData?.getData("text") });
    }
  });
}

listenToPointer(player.canvas, act);
listenToButtons();
listenToKeys();
server.follow();
