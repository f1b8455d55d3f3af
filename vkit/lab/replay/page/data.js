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

// Each map's sprites, from the bottom up. A step edits them, and keeps what it took out so that it can be undone.
const shown = data.maps.map(() => []);
let wound = -1;

function wind(step) {
  while (wound < step) {
    for (const edit of steps[++wound].edits ?? []) edit[4] = shown[edit[0]].splice(edit[1], edit[2], ...edit[3]);
  }
  while (wound > step) {
    for (const [map, at, , put, taken] of (steps[wound--].edits ?? []).toReversed()) shown[map].splice(at, put.length, ...taken);
  }
}

const spritesOn = (map) => [...new Set(shown[map].toReversed())].reverse().map((id) => sprites[id]); // of two equal, the upper
const isRoll = (item) => item.dice !== undefined;
const isChat = (item) => item.said !== undefined;
const stepsWith = (kind) => steps.flatMap((step, index) => (step.told?.some(kind) ? [index] : []));
const findingsAt = Map.groupBy(findings, (finding) => finding.step);
