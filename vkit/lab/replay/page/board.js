// The map in view: its sprites, and the marks of the last move and of the chosen piece.
const SLIDE = { duration: 200, easing: "ease-out" };
const MOST_SLIDING = 60;
const patterns = new Map();
let drawn = new Set();

// Each `use` gives way to its image, since a browser takes far longer over a `use`.
function patternOf(picture) {
  if (!patterns.has(picture)) {
    const node = Object.assign(svg("g", {}), { innerHTML: data.pictures[picture][2] });
    for (const use of node.querySelectorAll("use")) {
      const [width, height, href] = data.images[use.href.baseVal.slice(1)] ?? [];
      if (!href) continue;
      const image = svg("image", { width, height, href, preserveAspectRatio: "none" });
      for (const { name, value } of use.attributes) if (name !== "href") image.setAttribute(name, value);
      use.replaceWith(image);
    }
    patterns.set(picture, node);
  }
  return patterns.get(picture);
}

function spriteNode({ picture, box: [x, y], transform = `translate(${x} ${y})`, opacity = 1 }) {
  const node = patternOf(picture).cloneNode(true);
  node.setAttribute("transform", transform);
  if (opacity !== 1) node.setAttribute("opacity", opacity);
  return node;
}

const boardNode = (sprite) => (sprite.node ??= spriteNode(sprite));

// A game's own art may be any SVG, and is small enough to stand in the page as elements.
const asElements = {
  draw() {
    const [before, parent] = [drawn, $("sprites")];
    drawn = new Set(spritesOn(map).map(boardNode));
    for (const node of before) if (!drawn.has(node)) node.remove();
    let next = parent.firstChild;
    for (const node of drawn) {
      if (node === next) next = next.nextSibling;
      else parent.insertBefore(node, next);
    }
  },
  slide(shifts) {
    for (const [sprite, [across, down]] of shifts) boardNode(sprite).animate({ translate: [`${across}px ${down}px`, "0 0"] }, SLIDE);
  },
  prepare: idle,
};
const easel = data.canvas ? onCanvas : asElements;

// The pieces that a single step has moved slide from where they were.
function slideFrom(before) {
  const [origins, stayed] = [new Map(before.toReversed().map((sprite) => [sprite.piece, centre(sprite.box)])), new Set(before)];
  const fresh = spritesOn(map).filter((sprite) => sprite.piece !== null && !stayed.has(sprite) && origins.has(sprite.piece));
  const shifts = new Map();
  for (const piece of fresh.length < MOST_SLIDING && !calm.matches ? new Set(fresh.map((sprite) => sprite.piece)) : []) {
    const parts = partsOf(piece, map);
    const shift = centre(parts[0].box).map((to, axis) => origins.get(piece)[axis] - to);
    for (const sprite of shift.some(Boolean) ? parts : []) shifts.set(sprite, shift);
  }
  if (shifts.size) easel.slide(shifts);
}

const partsOf = (piece, on) => spritesOn(on).filter((sprite) => sprite.piece === piece);
const outline = ([x, y, width, height]) => `M${x} ${y}h${width}v${height}h${-width}z`;

// It stops at the edge of the piece that has arrived.
function arrow([fromX, fromY], box) {
  const [toX, toY] = centre(box);
  const [angle, size] = [Math.atan2(toY - fromY, toX - fromX), Math.min(box[2], box[3])];
  const back = ([x, y], length, turn = 0) => [x - length * Math.cos(angle + turn), y - length * Math.sin(angle + turn)];
  if (Math.hypot(toX - fromX, toY - fromY) < 0.7 * size) return "";
  const tip = back([toX, toY], 0.55 * size);
  return `M${fromX} ${fromY}L${tip}M${back(tip, size / 4, 0.5)}L${tip}L${back(tip, size / 4, -0.5)}`;
}

// A stack that moves gets one mark round it all, which leaves its top piece to be seen.
function merged(marks) {
  const kept = [];
  for (const [, box, origin] of marks) {
    const mark = kept.find(([other, from]) => holds(other, centre(box)) && Math.abs(other[2] - box[2]) < box[2] && within(from, origin, box[2]));
    if (!mark) kept.push([box, origin]);
    else [mark[0], mark[1]] = [boundsOf([mark[0], box].flatMap(cornersOf), new DOMMatrix()), mark[1] ?? origin];
  }
  return kept;
}

const within = (one, other, reach) => (one && other ? Math.hypot(one[0] - other[0], one[1] - other[1]) < reach : true);

function drawMarks() {
  const stroke = (d, kind) => (d ? [svg("path", { d, class: `${kind} edge` }), svg("path", { d, class: kind })] : []);
  const marks = (steps[current].marks ?? []).filter(([on]) => on === map);
  const moves = merged(marks).map(([box, origin]) => outline(box) + (origin ? arrow(origin, box) : ""));
  const nodes = stroke(moves.join(""), "move");
  const [here] = chosen === null ? [] : partsOf(chosen, map);
  if (here) {
    const past = historyOf(chosen).filter((entry) => entry.step <= current);
    const trail = past.slice(past.findLastIndex((entry) => entry.map !== map) + 1).map((entry) => centre(entry.sprite.box));
    nodes.push(...stroke(trail.length > 1 ? `M${trail.join("L")}` : "", "chosen trail"), ...stroke(outline(here.box), "chosen"));
  }
  $("marks").replaceChildren(...nodes);
}

// The sprites are drawn when the camera looks, for which it needs a box, or else the view that it had.
function drawMap(wanted, box) {
  map = wanted;
  $("map").value = map;
  drawMarks();
  if (box) reveal(box);
  else look(camera().chosen || current || !following() ? camera() : wholeView(), true);
}
