// The work, its history, and the controls that change it.

const byId = (id) => document.getElementById(id);
const STORE = `vkit-terrain-${DATA.key}`;
const MOST_UNDONE = 200;
const RESERVED = ["all", "given", "claim"];

let work;
let grid;
let tab = "hexes";
let suggesting = false;
let hints = new Map();
let kept = ""; // the work when it was last committed
const past = { undo: [], redo: [] };
const brush = {};

const terrainOf = (name) => work.hexes[name] ?? UNKNOWN;
const touch = (from, to) => grid.hexes.has(from) && grid.neighbours(grid.hexes.get(from)).some((hex) => hex.name === to);
const painted = (hexes) => Object.keys(hexes).filter((name) => ![UNKNOWN, OFF].includes(hexes[name]));

function complain(message) {
  byId("problem").textContent = message;
}

// The work as the folder has it. A hex that it does not list is off the map.
function firstWork() {
  const kind = (name) => (DATA.oneWay.includes(name) ? "one" : DATA.ways.includes(name) ? "way" : "side");
  const features = Object.fromEntries(Object.keys(DATA.features).map((name) => [name, kind(name)]));
  return { ...structuredClone(DATA.work), terrains: Object.keys(DATA.terrains), features };
}

function layOut() {
  grid = new Grid(work.grid, painted(work.hexes));
  grid.settings = JSON.stringify(work.grid);
}

function show() {
  if (grid?.settings !== JSON.stringify(work.grid)) layOut();
  hints = suggesting ? suggestions(image, work) : new Map();
  showControls();
  redraw();
}

function keep() {
  kept = JSON.stringify(work);
  try {
    localStorage.setItem(STORE, kept);
  } catch {
    complain("This browser cannot keep your work. Save the files before you close the page.");
  }
  show();
}

// Makes what has changed one step of the history.
function commit() {
  complain("");
  if (JSON.stringify(work) === kept) return show();
  past.undo = [...past.undo.slice(-MOST_UNDONE), kept];
  past.redo = [];
  keep();
}

function travel(from, to) {
  if (!past[from].length) return;
  past[to].push(kept);
  work = JSON.parse(past[from].pop());
  keep();
}

function button(label, onclick, pressed) {
  const node = Object.assign(document.createElement("button"), { textContent: label, onclick });
  if (pressed !== undefined) node.setAttribute("aria-pressed", pressed);
  return node;
}

function showBrushes(list, names, counts, label) {
  if (!names.includes(brush[list])) brush[list] = names[0];
  const focused = [...byId(list).children].indexOf(document.activeElement);
  byId(list).replaceChildren(...names.map((name) => {
    const node = button("", () => ((brush[list] = name), showControls()), brush[list] === name);
    const [swatch, text] = ["i", "span"].map((tag) => document.createElement(tag));
    swatch.style.background = colourOf(name, names);
    text.textContent = label(name);
    node.append(swatch, text, String(counts.filter((one) => one === name).length));
    return node;
  }));
  byId(list).children[focused]?.focus();
}

function showControls() {
  for (const node of document.querySelectorAll("[data-tab]")) {
    node.setAttribute("aria-pressed", node.dataset.tab === tab);
    byId(node.dataset.tab).hidden = node.dataset.tab !== tab;
  }
  document.querySelectorAll(".anchor").forEach((row, index) =>
    row.querySelectorAll("input").forEach((input, at) => (input.value = work.grid.anchors[index][["name", "x", "y"][at]])));
  for (const flag of ["pointy", "odd", "rowFirst"]) byId(flag).checked = work.grid[flag];
  const words = { [OFF]: "off the map", [UNKNOWN]: "not painted" };
  showBrushes("terrains", [...work.terrains, OFF, UNKNOWN], [...grid.hexes.keys()].map(terrainOf), (name) =>
    (Object.hasOwn(words, name) ? words[name] : name));
  showBrushes("features", Object.keys(work.features), work.sides.map((side) => side[2]), (name) =>
    name + (work.features[name] === "one" ? " (one way)" : ""));
  const doubts = [...hints.values()].filter((hint) => hint.doubtful).length;
  byId("suggest").setAttribute("aria-pressed", suggesting);
  Object.assign(byId("accept"), { hidden: !hints.size, textContent: `Accept ${hints.size - doubts}`, disabled: doubts === hints.size });
  byId("doubts").textContent = !suggesting ? "" : !hints.size ? "There is nothing to suggest: paint a few hexes, or you are done."
    : `Dots are suggestions. Paint any that is wrong, and the rest follow. ${doubts} marked ? are left to you.`;
  for (const way of ["undo", "redo"]) byId(way).disabled = !past[way].length;
  byId("saves").replaceChildren(...Object.entries(filesOf(work)).map(([name, text]) => button(`Save ${name}`, () => save(name, text))));
}

function save(name, text) {
  try {
    download(name, text());
    const left = [...grid.hexes.keys()].filter((at) => terrainOf(at) === UNKNOWN).length;
    complain(name === "terrain.csv" && left ? `${left} hexes are not painted yet, and were saved as ?.` : "");
  } catch (error) {
    complain(error.message);
  }
}

// Changes the grid, unless the result is none. If nothing is painted yet, a new grid starts with no hex off the map.
function align(change) {
  const before = work.grid;
  change((work.grid = structuredClone(before)));
  try {
    layOut();
    const isNudge = before.anchors.every((anchor) => grid.at(anchor.x, anchor.y)?.name === anchor.name);
    if (!isNudge && !painted(work.hexes).length) work.hexes = {};
    return "";
  } catch (error) {
    work.grid = before;
    return error.message;
  }
}

function alignNow(change) {
  const problem = align(change);
  commit();
  if (problem) complain(problem);
}

function setSide(from, to, isOn) {
  const feature = brush.features;
  const isPair = ([a, b, one]) => one === feature && ((a === from && b === to) || (work.features[one] !== "one" && a === to && b === from));
  isOn ??= !work.sides.some(isPair);
  work.sides = [...work.sides.filter((side) => !isPair(side)), ...(isOn ? [[from, to, feature]] : [])];
  return isOn;
}

// Each tool starts a stroke at a point, and gives the function that follows the pointer from there.
const TOOLS = {
  align(start) {
    const distances = work.grid.anchors.map(({ x, y }) => Math.hypot(x - start[0], y - start[1]) * view.scale);
    const index = distances.indexOf(Math.min(...distances));
    if (distances[index] > 2 * RING) return null;
    const { x, y } = work.grid.anchors[index];
    const moved = (point) => ({ x: Math.round(x + point[0] - start[0]), y: Math.round(y + point[1] - start[1]) });
    return (point) => align((settings) => Object.assign(settings.anchors[index], moved(point)));
  },
  hexes: () => (point) => {
    const hex = grid.at(...point);
    if (hex) work.hexes[hex.name] = brush.terrains;
    hints.delete(hex?.name);
  },
  sides(start) {
    let [last, isOn] = [grid.at(...start), undefined];
    if (!brush.features) return null;
    if (work.features[brush.features] !== "way") {
      const far = (hex) => Math.hypot(hex.x - start[0], hex.y - start[1]);
      const [nearest] = last ? grid.neighbours(last).sort((a, b) => far(a) - far(b)) : [];
      if (nearest && far(nearest) < grid.size * 0.9) setSide(last.name, nearest.name);
      return () => {};
    }
    return (point) => {
      const hex = grid.at(...point);
      if (!hex || hex === last || Math.hypot(hex.x - point[0], hex.y - point[1]) > grid.size * 0.4) return;
      if (last && touch(last.name, hex.name)) isOn = setSide(last.name, hex.name, isOn);
      last = hex;
    };
  },
};

let stroke = null;

canvas.onpointerdown = (event) => {
  canvas.setPointerCapture(event.pointerId);
  const point = pointOf(event);
  stroke = { point, follow: event.button || event.shiftKey ? null : TOOLS[tab](point) };
  stroke.follow?.(point);
  redraw();
};

canvas.onpointermove = (event) => {
  const point = pointOf(event);
  const hex = grid.at(...point);
  const hint = hex && hints.get(hex.name);
  const what = (terrain) => (terrain === OFF ? "off the map" : terrain === UNKNOWN ? "not painted" : terrain);
  byId("under").textContent = hex ? `${hex.name}: ${hint ? `perhaps ${what(hint.terrain)}` : what(terrainOf(hex.name))}` : "";
  if (!stroke) return;
  const [across, down] = [point[0] - stroke.point[0], point[1] - stroke.point[1]];
  if (!stroke.follow) return pan(across * view.scale, down * view.scale);
  const steps = tab === "align" ? 1 : Math.ceil(Math.hypot(across, down) / (grid.size / 6)); // a quick hand misses no hex
  for (let step = 1; step <= steps; step++) stroke.follow([stroke.point[0] + (across * step) / steps, stroke.point[1] + (down * step) / steps]);
  stroke.point = point;
  redraw();
};

canvas.onpointerup = canvas.onpointercancel = () => {
  if (stroke?.follow) commit();
  stroke = null;
};

canvas.oncontextmenu = (event) => event.preventDefault();
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event.offsetX, event.offsetY);
}, { passive: false });

document.onkeydown = (event) => {
  if (event.target.matches("input:not([type=checkbox]), select")) return;
  const key = event.key.toLowerCase();
  const shift = { arrowleft: [80, 0], arrowright: [-80, 0], arrowup: [0, 80], arrowdown: [0, -80] }[key];
  if ((event.ctrlKey || event.metaKey) && ["z", "y"].includes(key)) byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
  else if (event.ctrlKey || event.metaKey || event.altKey) return;
  else if (shift) pan(...shift);
  else if (["+", "=", "-"].includes(key)) zoom(key === "-" ? 1 / 1.4 : 1.4);
  else return;
  event.preventDefault();
};

// A form that adds a terrain or a feature.
function adding(form, list, add) {
  byId(form).onsubmit = (event) => {
    event.preventDefault();
    const input = event.target.querySelector("input");
    const name = input.value.trim().toLowerCase().replace(/\s+/g, "-");
    if (!/^\p{L}[\p{L}\p{N}_-]{0,39}$/u.test(name) || RESERVED.includes(name)) return complain("Give a name such as light-woods.");
    add(name, event.target.querySelector("select")?.value);
    [brush[list], input.value] = [name, ""];
    input.blur();
    commit();
  };
}

adding("new-terrain", "terrains", (name) => (work.terrains = [...new Set([...work.terrains, name])]));
adding("new-feature", "features", (name, kind) => (work.features = { ...work.features, [name]: kind, ...work.features }));
for (const node of document.querySelectorAll("[data-tab]")) node.onclick = () => ((tab = node.dataset.tab), show());
for (const flag of ["pointy", "odd", "rowFirst"]) byId(flag).onchange = ({ target }) => alignNow((settings) => (settings[flag] = target.checked));
document.querySelectorAll(".anchor").forEach((row, index) => {
  row.onchange = () => {
    const [name, x, y] = [...row.querySelectorAll("input")].map((input) => input.value);
    alignNow((settings) => (settings.anchors[index] = { name: name.trim().toUpperCase(), x: Math.round(x), y: Math.round(y) }));
  };
});
byId("suggest").onclick = () => ((suggesting = !suggesting), show());
byId("accept").onclick = () => {
  for (const [name, { terrain, doubtful }] of hints) if (!doubtful) work.hexes[name] = terrain;
  commit();
};
byId("undo").onclick = () => travel("undo", "redo");
byId("redo").onclick = () => travel("redo", "undo");
byId("tint").onchange = redraw;
byId("in").onclick = () => zoom(1.4);
byId("out").onclick = () => zoom(1 / 1.4);
byId("fit").onclick = fit;
window.onresize = redraw;

function start() {
  work = firstWork();
  layOut();
  for (const name of Object.keys(work.hexes).length ? grid.hexes.keys() : []) work.hexes[name] ??= OFF;
  try {
    const stored = JSON.parse(localStorage.getItem(STORE)) ?? work;
    work = { ...stored, terrains: [...new Set([...work.terrains, ...stored.terrains])], features: { ...stored.features, ...work.features } };
  } catch {
    // The first change says that nothing can be kept.
  }
  kept = JSON.stringify(work);
  tab = painted(work.hexes).length ? "hexes" : "align";
  show();
  fit();
}

window.onload = () => {
  try {
    start();
  } catch (error) {
    complain(`The grid in game.toml cannot be used. ${error.message}`);
  }
};
