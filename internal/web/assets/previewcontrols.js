/**
 * Shows a dialog, and fetches its pictures one at a time for as long as it is open. All at once, they would take every
 * connection that the browser allows, and the page could do nothing else.
 * @param {HTMLDialogElement} shown
 */
async function showWithPictures(shown) {
  shown.showModal();
  for (const image of shown.querySelectorAll("img")) {
    if (shown.open && image.isConnected && !image.src) {
      image.src = image.dataset.picture ?? "";
      await image.decode().catch(() => {});
    }
  }
}

/**
 * Fills the dialog of choices with cards, and shows it.
 * @param {string} title
 * @param {{picture: string, name: string, about?: string, group?: string, choose: () => void}[]} cards
 */
function offer(title, cards) {
  const list = part("choices");
  part("choice-title").textContent = title;
  part("again").hidden = true;
  list.classList.remove("nine");
  list.replaceChildren();
  for (const [group, own] of Map.groupBy(cards, (card) => card.group)) {
    if (group) {
      list.append(Object.assign(document.createElement("h3"), { textContent: group }));
    }
    for (const { picture, name, about, choose } of own) {
      const button = Object.assign(document.createElement("button"), { title: about ?? "", onclick: choose });
      const image = Object.assign(document.createElement("img"), { alt: "" });
      image.dataset.picture = picture;
      button.append(image, name);
      list.append(button);
    }
  }
  showWithPictures(element("choice-dialog", HTMLDialogElement));
}

/**
 * @param {string} key
 * @param {string} value
 */
function thumbnailOf(key, value) {
  return `thumbnail?${new URLSearchParams({ key, value })}`;
}

/**
 * Returns a value of the scene as a field shows it, without quotes.
 * @param {string | undefined} written
 * @returns {string | undefined}
 */
function unquoted(written) {
  return written?.startsWith('"') ? JSON.parse(written) : written;
}

/** Keeps a field for each key in step with the scene. */
// biome-ignore lint/correctness/noUnusedVariables: preview.js uses it
class Controls {
  #form = element("controls", HTMLFormElement);
  #tracks = "";
  /** @type {Element | undefined} the slider or the colour that is being moved */
  #moving;

  /** @param {(action: Action) => void} act */
  constructor(act) {
    this.act = act;
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    this.#form.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLInputElement && ["range", "color"].includes(target.type)) {
        this.#send(target, this.#moving === target);
        this.#moving = target;
      }
    });
    this.#form.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) {
        this.#send(target, this.#moving === target);
        this.#moving = undefined;
      }
    });
    this.#form.addEventListener("click", ({ target }) => {
      const button = target instanceof Element ? target.closest("button") : null;
      const field = button?.parentElement?.querySelector("[name]");
      if (button?.className === "unset") {
        this.act({ name: "set", key: field?.getAttribute("name") ?? "", text: "" });
      } else if (button?.className === "browse" && field instanceof HTMLSelectElement) {
        this.#browse(field);
      }
    });
  }

  /**
   * @param {HTMLInputElement | HTMLSelectElement} field
   * @param {boolean} joins
   */
  #send(field, joins) {
    const key = field.name;
    let text = field.value;
    if (field instanceof HTMLInputElement && field.type === "checkbox") {
      text = key === "music" ? (field.checked ? "{}" : "") : String(field.checked);
    }
    field.parentElement?.querySelector("output")?.replaceChildren(text);
    if (key === "seed" && text) {
      this.act({ name: "pattern", text });
    } else if (key && key !== "seed") {
      this.act({ name: "set", key, text, joins });
    }
  }

  /** @param {HTMLSelectElement} field */
  #browse(field) {
    const cards = [...field.options].slice(1).map(({ value, title, dataset }) => ({
      picture: thumbnailOf(field.name, value),
      name: value,
      about: title,
      group: dataset.group,
      choose: () => {
        field.value = value;
        this.#send(field, false);
      },
    }));
    offer(field.name, cards);
  }

  /** @param {State} state */
  show({ values, take }) {
    this.#listTracks(take?.tracks ?? []);
    for (const control of /** @type {NodeListOf<HTMLElement>} */ (this.#form.querySelectorAll("[data-path]"))) {
      const path = control.dataset.path ?? "";
      const field = /** @type {HTMLInputElement | HTMLSelectElement} */ (control.querySelector("[name]"));
      const given = unquoted(values[path] ?? (path === "seed" ? undefined : values[`${path}.file`]));
      control.hidden = !this.#applies(path, values, take);
      control.classList.toggle("given", given !== undefined && !["seed", "music", "seed.soup.size"].includes(path));
      const isTyping = field === document.activeElement && field.type === "text";
      if (!isTyping && field !== this.#moving) {
        this.#fill(field, path === "seed" ? (unquoted(values["seed.pattern"]) ?? given) : given, take?.defaults[path]);
      }
    }
  }

  /**
   * @param {string} path
   * @param {Record<string, string>} values
   * @param {Take | null} take
   */
  #applies(path, values, take) {
    if (path.startsWith("seed.soup.")) {
      return "seed.soup" in values;
    }
    if (path.startsWith("music.")) {
      return Boolean(take?.tracks) || "music" in values;
    }
    return path !== "time.generation" || take?.frames === 1 || path in values;
  }

  /**
   * @param {HTMLInputElement | HTMLSelectElement} field
   * @param {string | undefined} given
   * @param {string} usual
   */
  #fill(field, given, usual = "") {
    if (field instanceof HTMLSelectElement) {
      const known = [...field.options].find(({ value }) => value && value.toLowerCase() === given?.toLowerCase());
      field.options[0].textContent = known || given === undefined ? usual || "default" : "your own";
      field.value = known?.value ?? "";
      const image = field.parentElement?.querySelector("img");
      image?.toggleAttribute("src", Boolean(known));
      if (image && known) {
        image.src = thumbnailOf(field.name, known.value);
      }
    } else if (field.type === "checkbox") {
      field.checked = field.name === "music" ? given !== undefined : /^(true|yes|on)$/.test(given ?? usual);
    } else if (field.type === "range") {
      field.value = String(Number.isNaN(Number(given)) ? usual || field.min : given);
      field.parentElement?.querySelector("output")?.replaceChildren(given ?? usual);
    } else if (field.type === "color") {
      field.value = usual || given || "#000000";
    } else {
      field.value = given ?? "";
      field.placeholder = usual;
    }
  }

  /** @param {string[]} names */
  #listTracks(names) {
    if (JSON.stringify(names) === this.#tracks) {
      return;
    }
    this.#tracks = JSON.stringify(names);
    const template = element("track", HTMLTemplateElement).innerHTML;
    part("tracks").innerHTML = names
      .map((_, i) => template.replaceAll("tracks.", `tracks.${i}.`).replaceAll("tracks-", `tracks-${i}-`))
      .join("");
    for (const [i, legend] of part("tracks").querySelectorAll("legend").entries()) {
      legend.textContent = names[i];
    }
  }
}
