// The work as the files of a game folder.

function csv(rows) {
  const quoted = (cell) => (/[",\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return rows.map((row) => row.map(quoted).join(",") + "\n").join("");
}

function toml(value) {
  if (Array.isArray(value)) return `[${value.map(toml).join(", ")}]`;
  if (typeof value !== "object") return JSON.stringify(value);
  return `{ ${Object.entries(value).map(([key, one]) => `${toml(key)} = ${toml(one)}`).join(", ")} }`;
}

// TOML with one key of a table set, and all else as it was.
function withKey(text, table, key, value) {
  const lines = text.split("\n");
  const start = lines.findIndex((line) => new RegExp(`^\\s*\\[\\s*${table}\\s*\\]`).test(line));
  const length = lines.slice(start + 1).findIndex((line) => /^\s*\[+[\w. ]+\]/.test(line));
  const own = lines.slice(start + 1, length < 0 ? undefined : start + 1 + length);
  const spread = new RegExp(`^\\s*\\[\\s*${table}\\.${key}\\b`);
  if (start < 0 || lines.some((line) => spread.test(line)) || own.some((line) => line.trim().startsWith(`${key}.`))) {
    throw new Error(`Set this in game.toml yourself, under [${table}]: ${key} = ${toml(value)}`);
  }
  const at = own.findIndex((line) => new RegExp(`^\\s*${key}\\s*=`).test(line));
  let [count, open] = [0, 0];
  while (at >= 0 && at + count < own.length && (!count || open > 0)) {
    const bare = own[at + count++].replace(/"[^"]*"|#.*/g, "");
    open += bare.replace(/[^[{]/g, "").length - bare.replace(/[^\]}]/g, "").length;
  }
  lines.splice(start + 1 + Math.max(at, 0), count, `${key} = ${toml(value)}`);
  return lines.join("\n");
}

// Names with their looks: a plain list if each that has a look is called by it.
function declaration(looks, added, usual) {
  const all = { ...looks, ...Object.fromEntries(added.map((name) => [name, usual(name)])) };
  return Object.entries(all).every(([name, look]) => !look || look === name) ? Object.keys(all) : all;
}

function settingsOf(work) {
  let text = DATA.settings;
  const set = (table, key, value) => (text = withKey(text, table, key, value));
  const [was, now] = [DATA.work.grid, work.grid];
  if (was.pointy !== now.pointy) set("map", "pointy", now.pointy);
  if (was.odd !== now.odd) set("map", "shifted", now.odd ? "odd" : "even");
  if (was.rowFirst !== now.rowFirst) set("map", "row_first", now.rowFirst);
  const anchors = anchorsOnMap(work);
  if (JSON.stringify(anchors) !== JSON.stringify(was.anchors)) {
    const centres = Object.fromEntries(anchors.map(({ name, x, y }) => [name, [x, y]]));
    DATA.aligns.forEach((table) => set(table, "centres", centres));
  }
  const terrains = work.terrains.filter((name) => !Object.hasOwn(DATA.terrains, name));
  if (terrains.length) set("map", "terrain", declaration(DATA.terrains, terrains, (name) => (DATA.looks.includes(name) ? name : "")));
  const features = Object.keys(work.features).filter((name) => !Object.hasOwn(DATA.features, name));
  const look = (name) => (DATA.sideLooks.includes(name) ? name : work.features[name] === "way" ? "road" : "");
  if (features.length) set("map", "hexsides", declaration(DATA.features, features, look));
  const oneWay = features.filter((name) => work.features[name] === "one");
  if (oneWay.length) set("map", "one_way", [...DATA.oneWay, ...oneWay]);
  return text;
}

// The game wants its two centres on the map. If one has been painted off it, the farthest pair stands in.
function anchorsOnMap(work) {
  const hexes = [...grid.hexes.values()].filter((hex) => terrainOf(hex.name) !== OFF && grid.onPicture([hex.x, hex.y]));
  if (hexes.length < 2 || work.grid.anchors.every((anchor) => terrainOf(anchor.name) !== OFF)) return work.grid.anchors;
  hexes.sort((a, b) => a.x + a.y - b.x - b.y);
  return [hexes[0], hexes.at(-1)].map(({ name, x, y }) => ({ name, x: Math.round(x), y: Math.round(y) }));
}

function unitsOf() {
  const [headings, ...rows] = DATA.units;
  const [hex, pixel] = [headings.indexOf("hex"), headings.indexOf("pixel")];
  const before = new Grid(DATA.work.grid, []);
  const moved = (row) => {
    const point = /^\d+ \d+$/.test(row[pixel]) && row[pixel].split(" ").map(Number);
    const was = point && before.at(...point);
    const isUntouched = was && (was.name === row[hex] || +was.name === +row[hex]);
    return isUntouched ? row.with(hex, grid.at(...point)?.name ?? UNKNOWN) : row;
  };
  return csv([headings, ...rows.map(moved)]);
}

// Each file that there is to save, with the function that gives its text.
function filesOf(work) {
  const onMap = (name) => grid.hexes.has(name) && terrainOf(name) !== OFF;
  const names = () => [...grid.hexes.keys()].filter(onMap).sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const sides = () => work.sides.filter(([from, to]) => onMap(from) && onMap(to) && touch(from, to)).sort();
  const files = {
    "terrain.csv": () => csv([["hex", "terrain"], ...names().map((name) => [name, terrainOf(name)])]),
    "hexsides.csv": () => csv([["from", "to", "feature"], ...sides()]),
    "game.toml": () => settingsOf(work),
    "units.csv": unitsOf,
  };
  if (!DATA.units.length || JSON.stringify(work.grid) === JSON.stringify(DATA.work.grid)) delete files["units.csv"];
  try {
    if (settingsOf(work) === DATA.settings) delete files["game.toml"];
  } catch {
    // Its button tells what to set by hand.
  }
  return files;
}

function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}
