/**
 * Has the picture draw, pan and zoom.
 * @param {HTMLCanvasElement} canvas
 * @param {(action: Action) => void} act
 */
// biome-ignore lint/correctness/noUnusedVariables: preview.js uses it
function listenToPointer(canvas, act) {
  const longestPause = 500; // between turns of the wheel that are undone as one
  /** @type {{pans: boolean, last: Point, moved: boolean} | undefined} */
  let drag;
  let lastTurn = Number.NEGATIVE_INFINITY;

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  const placeOf = (event) => {
    const { width, height } = canvas;
    const box = canvas.getBoundingClientRect();
    const scale = Math.min(box.width / width, box.height / height);
    return [
      width / 2 + (event.clientX - box.left - box.width / 2) / scale,
      height / 2 + (event.clientY - box.top - box.height / 2) / scale,
    ];
  };

  canvas.addEventListener("pointerdown", (event) => {
    const pans = event.shiftKey || event.button !== 0 || part("pan").ariaPressed === "true";
    drag = { pans, last: placeOf(event), moved: !pans };
    canvas.setPointerCapture(event.pointerId);
    if (!pans) {
      act({ name: "draw", on: true, points: [drag.last] });
    }
  });
  canvas.addEventListener("pointermove", (event) => {
    if (drag) {
      const points = [drag.last, placeOf(event)];
      act({ name: drag.pans ? "view" : "draw", zoom: 1, points, joins: drag.moved });
      drag.last = points[1];
      drag.moved = true;
    }
  });
  canvas.addEventListener("lostpointercapture", () => {
    drag = undefined;
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = Math.min(Math.max(event.deltaY * (event.deltaMode ? 30 : 1), -200), 200);
    const joins = event.timeStamp - lastTurn < longestPause;
    lastTurn = event.timeStamp;
    act({ name: "view", zoom: 2 ** (-pixels / 400), points: [placeOf(event), placeOf(event)], joins });
  });
}
