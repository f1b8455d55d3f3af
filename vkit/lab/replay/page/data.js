// The game, as `film.py` and `story.py` wrote it, and the small tools that every part uses.
const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const { steps, findings } = data;
const last = steps.length - 1;
let current = 0;

// Every text goes into the page as a text node. Only pictures are markup.
function html(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const faint = (text) => html("span", { className: "faint" }, text);
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const link = (step) => `#step=${step}`;
const idle = () => new Promise((done) => (window.requestIdleCallback ?? setTimeout)(done));
const calm = matchMedia("(prefers-reduced-motion: reduce)");

// Of entries [step, ...] in the order of their steps, the one in force at a step.
const inForce = (entries, step) => entries.findLast(([from]) => from <= step);

// A box is [x, y, width, height].
const centre = ([x, y, width, height]) => [x + width / 2, y + height / 2];
const holds = ([x, y, width, height], [px, py]) => px >= x && px <= x + width && py >= y && py <= y + height;

// A sprite with a name is a piece, or a part of one. A hidden piece has no `piece` number to be followed by.
const sprites = data.sprites.map(([picture, x, y, name = null, place, piece, stack], index) => {
  const [width, height] = data.pictures[picture];
  const about = name === null ? {} : { name: data.words[name], place: data.words[place], piece, stack };
  return { picture, box: [x, y, width, height], name: null, piece: null, ...about, ...data.turned[index] };
});

// Each map's sprites, from the bottom up. A step edits them, and a jump starts from the nearest still before it.
const STILL_STEPS = 100;
const stills = [data.maps.map(() => [])];
let shown = data.maps.map(() => []);
let wound = 0; // how many steps that holds

function wind(step) {
  const still = Math.min(Math.floor(step / STILL_STEPS), stills.length - 1);
  if (wound > step + 1 || wound < still * STILL_STEPS) [shown, wound] = [stills[still].map((ids) => [...ids]), still * STILL_STEPS];
  while (wound <= step) {
    for (const [map, at, taken, put] of steps[wound].edits ?? []) shown[map].splice(at, taken, ...put);
    if (++wound === stills.length * STILL_STEPS) stills.push(shown.map((ids) => [...ids]));
  }
}

const spritesOn = (map) => [...new Set(shown[map].toReversed())].reverse().map((id) => sprites[id]); // of two equal, the upper
const isRoll = (item) => item.dice !== undefined;
const isChat = (item) => item.said !== undefined;
const stepsWith = (kind) => steps.flatMap((step, index) => (step.told?.some(kind) ? [index] : []));
const findingsAt = Map.groupBy(findings, (finding) => finding.step);
