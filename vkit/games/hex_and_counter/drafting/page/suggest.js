// Suggests a hex's terrain by the painted hex that looks most like it.

const LEVELS = 6; // of red, of green and of blue
const SAMPLES = 16; // across a hex
const REACH = 0.38; // of a hex's size: its middle, without the features of its sides
const DOUBT = 0.7; // the likeliest terrain is in doubt unless its distance is under this share of the next

// How much of each colour a hex has, as square roots, so that a few trees count beside much plain ground.
function lookOf(pixels, scale, hex) {
  const counts = new Float32Array(LEVELS ** 3);
  const radius = grid.size * REACH;
  let total = 0;
  for (let y = Math.round((hex.y - radius) * scale); y <= (hex.y + radius) * scale; y++) {
    for (let x = Math.round((hex.x - radius) * scale); x <= (hex.x + radius) * scale; x++) {
      const inside = x >= 0 && y >= 0 && x < pixels.width && y < pixels.height;
      if (!inside || Math.hypot((x + 0.5) / scale - hex.x, (y + 0.5) / scale - hex.y) > radius) continue;
      const at = 4 * (y * pixels.width + x);
      const levels = [0, 1, 2].map((channel) => (pixels.data[at + channel] / 256) * (LEVELS - 1));
      for (let corner = 0; corner < 8; corner++) { // shared among the nearest bins, lest like colours fall apart
        let [bin, weight] = [0, 1];
        for (let channel = 0; channel < 3; channel++) {
          const [upper, part] = [(corner >> channel) & 1, levels[channel] % 1];
          bin = bin * LEVELS + Math.floor(levels[channel]) + upper;
          weight *= upper ? part : 1 - part;
        }
        counts[bin] += weight;
      }
      total++;
    }
  }
  return counts.map((count) => Math.sqrt(count / (total || 1)));
}

const sampled = new WeakMap();

function looksOf(image) {
  if (!sampled.has(grid)) {
    const scale = Math.min(1, SAMPLES / (2 * REACH * grid.size));
    const canvas = document.createElement("canvas");
    [canvas.width, canvas.height] = DATA.size.map((side) => Math.ceil(side * scale));
    const context = canvas.getContext("2d");
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, DATA.size[0] * scale, DATA.size[1] * scale);
    const pixels = context.getImageData(0, 0, canvas.width, canvas.height);
    sampled.set(grid, new Map([...grid.hexes].map(([name, hex]) => [name, lookOf(pixels, scale, hex)])));
  }
  return sampled.get(grid);
}

const MOST_EXAMPLES = 40; // of each terrain

// For each hex that is not painted, its likeliest terrain and whether that is in doubt.
function suggestions(image, work) {
  const looks = looksOf(image);
  const examples = new Map();
  for (const [name, terrain] of Object.entries(work.hexes)) {
    const wasNeverListed = terrain === OFF && !(name in DATA.work.hexes); // nobody chose it by its look
    if (terrain === UNKNOWN || wasNeverListed || !looks.has(name)) continue;
    examples.set(terrain, [...(examples.get(terrain) ?? []).slice(1 - MOST_EXAMPLES), looks.get(name)]);
  }
  const found = new Map();
  for (const [name, look] of examples.size ? looks : []) {
    if (terrainOf(name) !== UNKNOWN) continue;
    const ranked = [...examples].map(([terrain, others]) => [Math.min(...others.map((one) => apart(look, one))), terrain]);
    const [[least, terrain], [next] = [0.5]] = ranked.sort((a, b) => a[0] - b[0]);
    found.set(name, { terrain, doubtful: least > DOUBT * next });
  }
  return found;
}

function apart(a, b) {
  let sum = 0;
  for (let bin = 0; bin < a.length; bin++) sum += (a[bin] - b[bin]) ** 2;
  return Math.sqrt(sum);
}
