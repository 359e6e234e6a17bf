const cards = /** @type {HTMLButtonElement[]} */ ([...document.querySelectorAll("#cards button")]);
const frame = /** @type {HTMLIFrameElement} */ (document.getElementById("player"));

/**
 * Returns a card's poster or film, in base 64.
 *
 * @param {HTMLElement} card
 * @param {string} kind
 */
const dataOf = (card, kind) => document.getElementById(`${kind}-${card.dataset.number}`)?.textContent ?? "";

/** @param {HTMLElement} chosen */
function choose(chosen) {
  for (const card of cards) {
    card.ariaCurrent = String(card === chosen);
  }
  const text = atob(dataOf(chosen, "film"));
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) {
    bytes[i] = text.charCodeAt(i);
  }
  frame.srcdoc = new TextDecoder().decode(bytes);
  document.getElementById("chosen")?.replaceChildren(chosen.textContent ?? "");
}

/** Starts a film that waits for a click, as one with sound does. */
function playChosen() {
  const play = frame.contentDocument?.querySelector('#play[aria-label="Play"]');
  /** @type {HTMLElement | null | undefined} */ (play)?.click();
}

for (const card of cards) {
  card.querySelector("img")?.setAttribute("src", `data:image/png;base64,${dataOf(card, "poster")}`);
  card.addEventListener("click", () => {
    frame.onload = playChosen;
    choose(card);
  });
}
choose(cards[0]);
