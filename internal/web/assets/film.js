/**
 * Returns the file that an element holds as base64.
 * @param {Element} holder
 * @param {string} type
 * @returns {Blob}
 */
function fileIn(holder, type) {
  const text = atob(holder.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) {
    bytes[i] = text.charCodeAt(i);
  }
  return new Blob([bytes], { type });
}

/**
 * Returns the frames and the sound that this file holds.
 * @returns {Source}
 */
function embeddedSource() {
  const shots = Array.from(document.querySelectorAll("[data-frame]"), (holder) => ({
    holder,
    frame: Number(holder.getAttribute("data-frame")),
    generation: holder.getAttribute("data-generation") ?? "",
  }));
  const starts = shots.filter((shot, i) => shot.generation !== shots[i - 1]?.generation).map((shot) => shot.frame);
  const sound = document.getElementById("sound");
  let last = { index: -1, picture: new Blob() };
  return {
    ...JSON.parse(element("reel", HTMLScriptElement).text),
    sound: sound ? URL.createObjectURL(fileIn(sound, "audio/wav")) : undefined,
    async shot(frame) {
      const index = shots.findLastIndex((shot) => shot.frame <= frame);
      if (index !== last.index) {
        last = { index, picture: fileIn(shots[index].holder, "image/png") };
      }
      return { picture: last.picture, generation: shots[index].generation };
    },
    async neighbour(frame, direction) {
      return starts[starts.findLastIndex((start) => start <= frame) + direction] ?? frame;
    },
  };
}

new Player().load(embeddedSource());
