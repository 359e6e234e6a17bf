/** The scene's text, with its mistakes marked in place. */
// biome-ignore lint/correctness/noUnusedVariables: preview.js uses it
class Editor {
  #text = element("text", HTMLTextAreaElement);
  #marked = part("marked");
  #timer = 0;
  #lastSent = Number.NEGATIVE_INFINITY;

  /** @param {(action: Action) => void} act */
  constructor(act) {
    const pause = 150; // milliseconds
    this.act = act;
    this.#text.addEventListener("input", () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.flush(), pause);
      this.#marked.replaceChildren();
    });
    this.#text.addEventListener("blur", () => this.flush());
    this.#text.addEventListener("scroll", () => {
      this.#marked.scrollTop = this.#text.scrollTop;
    });
  }

  /** Sends whatever has been typed. Typing without a break is undone as one. */
  flush() {
    const longestBreak = 1500;
    if (this.#timer) {
      clearTimeout(this.#timer);
      this.#timer = 0;
      this.act({ name: "text", text: this.#text.value, joins: performance.now() - this.#lastSent < longestBreak });
      this.#lastSent = performance.now();
    }
  }

  /**
   * @param {State} state
   * @param {boolean} settled The server has all that was typed.
   */
  show({ text, marks }, settled) {
    if (!settled || this.#timer) {
      return;
    }
    if (this.#text.value !== text) {
      const { selectionStart, scrollTop } = this.#text;
      Object.assign(this.#text, { value: text, selectionStart, selectionEnd: selectionStart, scrollTop });
      this.#lastSent = Number.NEGATIVE_INFINITY;
    }
    this.#text.ariaInvalid = String(marks.length > 0);
    this.#text.title = marks.map(({ line, words }) => `Line ${line}: ${words}`).join("\n");
    this.#marked.replaceChildren(...(marks.length > 0 ? text.split("\n") : []).flatMap(this.#marker(marks)));
    this.#marked.scrollTop = this.#text.scrollTop;
  }

  /**
   * Returns a function that gives a line with its first mistake marked.
   * @param {Mark[]} marks
   * @returns {(line: string, index: number) => (string | Node)[]}
   */
  #marker(marks) {
    return (line, index) => {
      const mark = marks.find((mark) => mark.line === index + 1);
      const characters = [...line, " "];
      if (!mark) {
        return [`${line}\n`];
      }
      const first = Math.min(mark.column, characters.length) - 1;
      const marked = document.createElement("mark");
      marked.textContent = characters.slice(first, first + mark.width).join("");
      return [characters.slice(0, first).join(""), marked, `${characters.slice(first + mark.width).join("")}\n`];
    };
  }
}
