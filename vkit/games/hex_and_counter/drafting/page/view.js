// The picture with the grid and the paint on it, at any zoom.

const canvas = document.querySelector("canvas");
const image = document.querySelector("img");
const view = { x: 0, y: 0, scale: 1 };
const USUAL = { clear: "#fff3a0", woods: "#148a2e", hills: "#b5651d", town: "#d62839", water: "#1e6fe0", marsh: "#20b2aa",
  road: "#e85d04", river: "#0353e9", stream: "#00b4d8" };
const SPARE = ["#9b2fae", "#ff7fb0", "#ff9f1c", "#00c2a8", "#6a4c93", "#8ac926", "#7f4f24", "#3a0ca3"];
const RING = 14; // pixels on the screen

function colourOf(name, names) {
  if (name === OFF) return "#222222";
  if (name === UNKNOWN) return "#ffffff";
  if (Object.hasOwn(USUAL, name)) return USUAL[name];
  return SPARE[names.filter((one) => !Object.hasOwn(USUAL, one)).indexOf(name) % SPARE.length];
}

function fit() {
  view.scale = 0.98 * Math.min(canvas.clientWidth / DATA.size[0], canvas.clientHeight / DATA.size[1]);
  view.x = (canvas.clientWidth - DATA.size[0] * view.scale) / 2;
  view.y = (canvas.clientHeight - DATA.size[1] * view.scale) / 2;
  redraw();
}

function zoom(by, x = canvas.clientWidth / 2, y = canvas.clientHeight / 2) {
  const factor = Math.min(Math.max(view.scale * by, 0.01), 16) / view.scale;
  Object.assign(view, { x: x - (x - view.x) * factor, y: y - (y - view.y) * factor, scale: view.scale * factor });
  redraw();
}

function pan(across, down) {
  view.x += across;
  view.y += down;
  redraw();
}

// The picture's pixel under the pointer.
function pointOf(event) {
  const box = canvas.getBoundingClientRect();
  return [(event.clientX - box.left - view.x) / view.scale, (event.clientY - box.top - view.y) / view.scale];
}

let frame = 0;

function redraw() {
  frame ||= requestAnimationFrame(() => {
    frame = 0;
    draw();
  });
}

function trace(pen, points) {
  pen.beginPath();
  points.forEach((point) => pen.lineTo(...point));
}

function write(pen, text, x, y, size) {
  pen.font = `600 ${size}px system-ui, sans-serif`;
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", strokeStyle: "#fff", fillStyle: "#000", lineWidth: size / 4 });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

function draw() {
  [canvas.width, canvas.height] = [canvas.clientWidth, canvas.clientHeight].map((side) => side * devicePixelRatio);
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.transform(view.scale, 0, 0, view.scale, view.x, view.y);
  Object.assign(pen, { lineJoin: "round", lineCap: "round", imageSmoothingQuality: "high" });
  pen.drawImage(image, 0, 0, ...DATA.size);
  const margin = grid.size * view.scale;
  const isShown = (pixel, offset, extent) => pixel * view.scale + offset > -margin && pixel * view.scale + offset < extent + margin;
  const tinted = document.getElementById("tint").checked;
  for (const hex of grid.hexes.values()) {
    if (isShown(hex.x, view.x, canvas.clientWidth) && isShown(hex.y, view.y, canvas.clientHeight)) drawHex(pen, hex, tinted);
  }
  if (tinted) work.sides.forEach((side) => drawSide(pen, ...side));
  if (tab === "align") work.grid.anchors.forEach((anchor, index) => drawRing(pen, anchor, "AB"[index]));
}

function drawHex(pen, hex, tinted) {
  const [terrain, hint, size] = [terrainOf(hex.name), hints.get(hex.name), grid.size];
  trace(pen, grid.corners(hex));
  pen.closePath();
  if (tinted && terrain !== UNKNOWN) {
    pen.fillStyle = colourOf(terrain, work.terrains) + (tab === "hexes" || terrain === OFF ? "88" : "33");
    pen.fill();
  }
  Object.assign(pen, { strokeStyle: tab === "align" ? "#e0007a" : "#0008", lineWidth: (tab === "align" ? 1.5 : 1) / view.scale });
  pen.stroke();
  if (tinted && hint && tab === "hexes") {
    pen.beginPath();
    pen.arc(hex.x, hex.y + size * 0.08, size * 0.17, 0, 2 * Math.PI);
    Object.assign(pen, { fillStyle: colourOf(hint.terrain, work.terrains), strokeStyle: "#000" });
    pen.fill();
    pen.stroke();
    if (hint.doubtful) write(pen, "?", hex.x, hex.y + size * 0.1, size * 0.28);
  }
  if (size * view.scale > 44) write(pen, hex.name, hex.x, hex.y - size * 0.3, Math.min(size * 0.2, 14 / view.scale));
}

function drawSide(pen, from, to, feature) {
  if (!touch(from, to)) return;
  const [a, b, kind] = [grid.hexes.get(from), grid.hexes.get(to), work.features[feature]];
  const names = Object.keys(work.features);
  const between = (share) => [a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share];
  trace(pen, kind === "way" ? [between(0), between(1)] : grid.side(a, b));
  if (kind === "one") { // a spur points the way in which it acts
    pen.moveTo(...between(0.5));
    pen.lineTo(...between(0.68));
  }
  const width = grid.size * (0.075 - (0.04 * names.indexOf(feature)) / names.length); // one shows beside another
  Object.assign(pen, { strokeStyle: colourOf(feature, names), lineWidth: width });
  pen.stroke();
}

function drawRing(pen, { x, y }, letter) {
  pen.beginPath();
  pen.arc(x, y, RING / view.scale, 0, 2 * Math.PI);
  Object.assign(pen, { strokeStyle: "#e0007a", fillStyle: "#fffa", lineWidth: 3 / view.scale });
  pen.fill();
  pen.stroke();
  write(pen, letter, x, y, RING / view.scale);
}
