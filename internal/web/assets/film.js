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
    whole: holder.hasAttribute("data-whole"),
    generation: holder.getAttribute("data-generation") ?? "",
  }));
  const starts = shots.filter((shot, i) => shot.generation !== shots[i - 1]?.generation).map((shot) => shot.frame);
  const sound = document.getElementById("sound");
  const reel = JSON.parse(element("reel", HTMLScriptElement).text);
  const picture = Object.assign(document.createElement("canvas"), { width: reel.width, height: reel.height });
  const context = picture.getContext("2d");
  let drawn = -1;
  return {
    ...reel,
    longestGeneration: shots.reduce((a, b) => (b.generation.length > a.generation.length ? b : a)).generation,
    sound: sound ? URL.createObjectURL(fileIn(sound, "audio/wav")) : undefined,
    async shot(frame) {
      const index = shots.findLastIndex((shot) => shot.frame <= frame);
      if (index === drawn) {
        return { generation: shots[index].generation };
      }
      // A shot that is not whole has only what changed, and goes over those before it.
      const first = shots.findLastIndex((shot, i) => i <= index && (shot.whole || i === drawn + 1));
      const layers = shots.slice(first, index + 1).map((shot) => createImageBitmap(fileIn(shot.holder, "image/png")));
      const bitmaps = await Promise.all(layers);
      if (shots[first].whole) {
        context?.clearRect(0, 0, reel.width, reel.height);
      }
      for (const bitmap of bitmaps) {
        context?.drawImage(bitmap, 0, 0);
        bitmap.close();
      }
      drawn = index;
      return { picture, generation: shots[index].generation };
    },
    async neighbour(frame, direction) {
      return starts[starts.findLastIndex((start) => start <= frame) + direction] ?? frame;
    },
  };
}

const player = new Player();
player.load(embeddedSource());
player.canvas.addEventListener("click", () => player.toggle());
document.body.classList.toggle("framed", window.parent !== window);
