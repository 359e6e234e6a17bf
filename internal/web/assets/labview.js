/** Draws a part of a world on a canvas. */
// biome-ignore lint/correctness/noUnusedVariables: lab.js uses it
class View {
  /** @type {number[] | null} the cell that the keyboard is at */
  cursor = null;
  /** CSS pixels to a cell. */
  scale = 1;
  /** The place in the world that is at the middle. */
  x = 0;
  y = 0;
  #zoom = 1;
  #small = document.createElement("canvas");

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {World} world
   */
  constructor(canvas, world) {
    this.canvas = canvas;
    this.world = world;
    const { width, height, look } = world.tables;
    this.look = look;
    this.rowHeight = look.honeycomb ? Math.sqrt(3) / 2 : 1;
    this.slant = look.honeycomb ? -0.5 : 0;
    Object.assign(this.#small, { width, height });
    this.pixels = new ImageData(width, height);
    /** @param {string} hex */
    const packed = (hex) => new DataView(Uint32Array.of(Number.parseInt(hex.slice(1), 16)).buffer).getUint32(0);
    this.packedColors = look.colors.map((row) => Uint32Array.from(row, packed));
    this.home();
  }

  home() {
    const [left, top, width, height] = this.world.tables.view;
    this.x = left + width / 2;
    this.y = top + height / 2;
    this.#zoom = 1;
  }

  /** @param {number} factor */
  zoom(factor) {
    const { width, height, view } = this.world.tables;
    const whole = Math.min(view[2] / width, view[3] / height);
    this.#zoom = Math.min(Math.max(this.#zoom * factor, whole * 0.8), Math.max(view[2], view[3], 8) / 6);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  centre(x, y) {
    this.x = Math.min(Math.max(x, 0), this.world.tables.width);
    this.y = Math.min(Math.max(y, 0), this.world.tables.height);
  }

  /**
   * Returns the place in the world under a pointer.
   *
   * @param {{clientX: number, clientY: number}} pointer
   */
  placeOf({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    const down = (clientY - box.top - box.height / 2) / this.scale / this.rowHeight;
    const across = (clientX - box.left - box.width / 2) / this.scale - this.slant * down;
    return [this.x + across, this.y + down];
  }

  /**
   * Moves the view as little as it takes to hold a cell.
   *
   * @param {number[]} cell
   */
  reveal([x, y]) {
    const across = Math.max(this.canvas.clientWidth / this.scale / 2 - 2, 0);
    const down = Math.max(this.canvas.clientHeight / this.scale / 2 - 2, 0);
    this.centre(Math.min(Math.max(this.x, x - across), x + across), Math.min(Math.max(this.y, y - down), y + down));
  }

  draw() {
    const { canvas, look, rowHeight, slant } = this;
    const { width, height, view } = this.world.tables;
    const size = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio) || 1);
    if (canvas.width !== size[0] || canvas.height !== size[1]) {
      [canvas.width, canvas.height] = size;
    }
    const fitted = this.#zoom * Math.min(size[0] / (view[2] - slant * view[3]), size[1] / (view[3] * rowHeight));
    const cell = fitted >= 4 ? Math.floor(fitted) : fitted;
    this.scale = cell / devicePixelRatio;
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.reset();
    pen.fillStyle = "#80808024";
    pen.fillRect(0, 0, size[0], size[1]);
    const left = Math.round(size[0] / 2 - cell * (this.x + slant * this.y));
    const top = Math.round(size[1] / 2 - cell * rowHeight * this.y);
    pen.setTransform(cell, 0, cell * slant, cell * rowHeight, left, top);
    pen.fillStyle = look.background;
    pen.fillRect(0, 0, width, height);
    if (look.round && cell >= 6) {
      this.#drawDiscs(pen);
    } else {
      this.#drawSquares(pen, cell);
    }
    if (cell >= 4 && !look.honeycomb) {
      this.#drawLines(pen, look.grid, 1 / cell);
    }
    if (this.cursor) {
      pen.strokeStyle = getComputedStyle(canvas).color;
      pen.lineWidth = 2 / this.scale;
      pen.strokeRect(this.cursor[0], this.cursor[1], 1, 1);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} cell
   */
  #drawSquares(pen, cell) {
    const { levels, dead, stride, tables } = this.world;
    const pixels = new Uint32Array(this.pixels.data.buffer);
    for (let y = 0, pixel = 0; y < tables.height; y++) {
      for (let i = (y + 1) * stride + 1, end = i + tables.width; i < end; i++) {
        const row = this.packedColors[levels[i]];
        pixels[pixel++] = dead[i] < row.length ? row[dead[i]] : 0;
      }
    }
    this.#small.getContext("2d")?.putImageData(this.pixels, 0, 0);
    pen.imageSmoothingEnabled = cell < 2;
    pen.drawImage(this.#small, 0, 0);
    const gap = Math.round(this.look.gap * cell);
    if (cell >= 4 && gap > 0) {
      this.#drawLines(pen, this.look.background, gap / cell);
    }
  }

  /** @param {CanvasRenderingContext2D} pen */
  #drawDiscs(pen) {
    const { levels, dead, tables } = this.world;
    const slanted = pen.getTransform();
    const radius = (slanted.a * (1 - this.look.gap)) / 2;
    pen.resetTransform();
    for (let y = 0; y < tables.height; y++) {
      for (let x = 0; x < tables.width; x++) {
        const i = this.world.numberOf(x, y);
        const color = this.look.colors[levels[i]][dead[i]];
        const across = slanted.e + slanted.a * (x + 0.5) + slanted.c * (y + 0.5);
        const down = slanted.f + slanted.d * (y + 0.5);
        if (color && across > -radius && down > -radius) {
          pen.fillStyle = color;
          pen.beginPath();
          pen.arc(across, down, radius, 0, 2 * Math.PI);
          pen.fill();
        }
      }
    }
    pen.setTransform(slanted);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {string} color
   * @param {number} thickness
   */
  #drawLines(pen, color, thickness) {
    const { width, height } = this.world.tables;
    const cell = pen.getTransform().a;
    const before = Math.floor((thickness * cell) / 2) / cell;
    pen.fillStyle = color;
    for (let x = 0; x <= width; x++) {
      pen.fillRect(x - before, 0, thickness, height);
    }
    for (let y = 0; y <= height; y++) {
      pen.fillRect(0, y - before, width, thickness);
    }
  }
}
