// Where the hexes lie on the picture. Two named centres fix the whole grid.

const DATA = JSON.parse(document.getElementById("data").textContent);
const UNKNOWN = "?";
const OFF = "-";

// The two numbers in a name such as 0512 or E12, or null.
function placeOf(name) {
  if (/^(\d{4}|\d{6})$/.test(name)) return [+name.slice(0, name.length / 2), +name.slice(name.length / 2)];
  const found = /^(([A-Z])\2*)(\d{1,3})$/.exec(name);
  return found && [26 * (found[1].length - 1) + found[2].charCodeAt(0) - 64, +found[3]];
}

// The name of a place, spelled like a model. Null if there is no such name.
function nameLike(model, first, second) {
  const pad = (number, digits) => String(number).padStart(digits, "0");
  if (/^\d/.test(model)) {
    const digits = model.length / 2;
    const fits = [first, second].every((number) => number >= 0 && number < 10 ** digits);
    return fits ? pad(first, digits) + pad(second, digits) : null;
  }
  if (first < 1 || second < 0 || second > 999) return null;
  const letters = String.fromCharCode(65 + ((first - 1) % 26)).repeat(Math.ceil(first / 26));
  return letters + pad(second, /\D0\d/.test(model) ? model.replace(/\D/g, "").length : 1);
}

class Grid {
  // Throws a message for the user if the settings make no grid.
  constructor({ pointy, odd, rowFirst, anchors }, listed) {
    Object.assign(this, { pointy, odd, rowFirst });
    const places = anchors.map((anchor) => placeOf(anchor.name));
    if (places.includes(null)) throw new Error("A hex's name is like 0512 or E12.");
    const [a, b] = places.map((place) => this.cell(place));
    if (a[0] === b[0] || a[1] === b[1]) throw new Error("Choose two hexes that differ in both column and row.");
    this.step = [(anchors[1].x - anchors[0].x) / (b[0] - a[0]), (anchors[1].y - anchors[0].y) / (b[1] - a[1])];
    this.origin = [anchors[0].x - a[0] * this.step[0], anchors[0].y - a[1] * this.step[1]];
    const spans = [0, 1].map((axis) => [0, DATA.size[axis]].map((edge) => (edge - this.origin[axis]) / this.step[axis]));
    if (!spans.every(([from, to]) => Math.abs(to - from) <= DATA.mostSide)) throw new Error("These hexes are too small.");
    this.size = Math.abs(this.step[pointy ? 0 : 1]); // between opposite sides
    this.hexes = new Map();
    this.byPlace = new Map();
    listed.forEach((name) => this.add(name));
    const [columns, rows] = spans.map((span) => [Math.floor(Math.min(...span)) - 1, Math.max(...span)]);
    for (let column = columns[0]; column <= columns[1]; column++) {
      for (let row = rows[0]; row <= rows[1]; row++) {
        const name = nameLike(anchors[0].name, ...(rowFirst ? [row, column] : [column, row]));
        if (name && this.onPicture(this.centre(placeOf(name)))) this.add(name);
      }
    }
  }

  add(name) {
    const place = placeOf(name);
    if (this.byPlace.has(String(place))) return;
    const [x, y] = this.centre(place);
    const hex = { name, x, y };
    this.hexes.set(name, hex);
    this.byPlace.set(String(place), hex);
  }

  onPicture([x, y]) {
    return x >= 0 && y >= 0 && x < DATA.size[0] && y < DATA.size[1];
  }

  cell(place) {
    const [column, row] = this.rowFirst ? [place[1], place[0]] : place;
    const shift = (Math.abs((this.pointy ? row : column) % 2) === +this.odd) / 2;
    return this.pointy ? [column + shift, row] : [column, row + shift];
  }

  centre(place) {
    return this.cell(place).map((count, axis) => this.origin[axis] + count * this.step[axis]);
  }

  // The hex that holds a point, if any does.
  at(x, y) {
    const near = [x, y].map((pixel, axis) => Math.round((pixel - this.origin[axis]) / this.step[axis]));
    let [best, least] = [null, Infinity];
    for (const column of [-1, 0, 1].map((by) => near[0] + by)) {
      for (const row of [-1, 0, 1].map((by) => near[1] + by)) {
        const place = this.rowFirst ? [row, column] : [column, row];
        const centre = this.centre(place);
        const distance = Math.hypot(centre[0] - x, centre[1] - y);
        if (distance < least) [best, least] = [place, distance];
      }
    }
    return this.byPlace.get(String(best));
  }

  // Offsets in lines of hexes and along a line, as points round a hex.
  around(hex, offsets) {
    const [across, down] = this.step;
    return offsets.map(([line, along]) =>
      this.pointy ? [hex.x + along * across, hex.y + line * down] : [hex.x + line * across, hex.y + along * down]);
  }

  corners(hex) {
    return this.around(hex, [[-1 / 3, -0.5], [1 / 3, -0.5], [2 / 3, 0], [1 / 3, 0.5], [-1 / 3, 0.5], [-2 / 3, 0]]);
  }

  neighbours(hex) {
    const points = this.around(hex, [[0, -1], [1, -0.5], [1, 0.5], [0, 1], [-1, 0.5], [-1, -0.5]]);
    return points.map((point) => this.at(...point)).filter(Boolean);
  }

  // The two ends of the side between neighbours.
  side(a, b) {
    const far = ([x, y]) => Math.hypot(x - b.x, y - b.y);
    return this.corners(a).sort((p, q) => far(p) - far(q)).slice(0, 2);
  }
}
