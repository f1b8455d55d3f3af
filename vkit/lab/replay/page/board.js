// The map in view: its sprites, and the marks of the last move and of the chosen piece.
const SLIDE_MS = 200;
const CROWD = 400;
const NEAR_PX = 60;
const MANY_LABELS = 600;
const BLOCK_PX = 250;
const LEGIBLE_PX = 6;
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

// In idle moments, so that no later step waits for it: read every picture, and lay out the large SVG files.
const loaded = [];

async function prepare() {
  const idle = () => new Promise((done) => (window.requestIdleCallback ?? setTimeout)(done));
  const pen = html("canvas", { width: 1, height: 1 }).getContext("2d");
  for (const [, , src] of Object.values(data.images).filter(([, , src]) => src.startsWith("data:image/svg"))) {
    await idle();
    const image = html("img", { src });
    loaded.push(image);
    await image.decode().then(() => pen.drawImage(image, 0, 0), () => {});
  }
  for (const picture of data.pictures.keys()) {
    if (picture % 50 === 0) await idle();
    patternOf(picture);
  }
  document.body.dataset.prepared = true;
}

// A grid may have thousands of numbers. They are sorted into blocks, of which only those that can be read are drawn.
function blocksOf(texts) {
  const parents = Map.groupBy([...texts].map((text) => (text.parentNode.childElementCount === 1 ? text.parentNode : text)), (label) => label.parentNode);
  return [...parents].flatMap(([parent, labels]) => {
    const blocks = Map.groupBy(labels, (label) => {
      const [, x = label.getAttribute("x"), y = label.getAttribute("y")] = /translate\((\S+) (\S+)\)/.exec(label.getAttribute("transform")) ?? [];
      return `${Math.floor(x / BLOCK_PX)} ${Math.floor(y / BLOCK_PX)}`;
    });
    const size = Number(labels[0].querySelector("text")?.getAttribute("font-size") ?? labels[0].getAttribute("font-size"));
    return [...blocks].map(([key, some]) => {
      const middle = new DOMPoint(...key.split(" ").map((at) => (Number(at) + 0.5) * BLOCK_PX));
      return { parent, middle, size, node: svg("g", {}, ...some) };
    });
  });
}

function transformOf(node) {
  const own = DOMMatrix.fromMatrix(node.transform.baseVal.consolidate()?.matrix);
  return node.parentNode.id === "sprites" ? own : transformOf(node.parentNode).multiply(own);
}

function showLabels() {
  const reach = stageSize.map((side) => side / painted.scale / 2 + 0.6 * BLOCK_PX);
  for (const block of [...drawn].flatMap((node) => node.blocks ?? [])) {
    const legible = block.size * painted.scale >= LEGIBLE_PX;
    if (legible) block.at ??= block.middle.matrixTransform(transformOf(block.parent));
    const wanted = legible && Math.abs(block.at.x - painted.x) < reach[0] && Math.abs(block.at.y - painted.y) < reach[1];
    if (!wanted) block.node.remove();
    else if (!block.node.parentNode) block.parent.append(block.node);
  }
}

function spriteNode({ picture, box: [x, y], transform = `translate(${x} ${y})`, opacity = 1 }) {
  const node = patternOf(picture).cloneNode(true);
  node.setAttribute("transform", transform);
  if (opacity !== 1) node.setAttribute("opacity", opacity);
  return node;
}

function boardNode(sprite) {
  if (!sprite.node) {
    sprite.node = spriteNode(sprite);
    const texts = sprite.name === null ? sprite.node.querySelectorAll("text") : [];
    if (texts.length > MANY_LABELS) sprite.node.blocks = blocksOf(texts);
  }
  return sprite.node;
}

// On a crowded map, only the pieces near the view are drawn, and from afar only the top of each stack.
function worthDrawing(all) {
  if (all.length < CROWD) return all;
  const [across, down] = stageSize.map((side) => side / painted.scale / 2 + NEAR_PX);
  return all.filter(({ name, stack, box }, index) => {
    if (name === null) return true;
    const [[x, y], above] = [centre(box), all[index + 1]];
    if (Math.abs(x - painted.x) > across + box[2] / 2 || Math.abs(y - painted.y) > down + box[3] / 2) return false;
    return stack === null || above?.stack !== stack || Math.hypot(above.box[0] - box[0], above.box[1] - box[1]) * painted.scale > 1.5;
  });
}

function drawSprites() {
  const [before, parent] = [drawn, $("sprites")];
  drawn = new Set(worthDrawing(spritesOn(map)).map(boardNode));
  for (const node of before) if (!drawn.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of drawn) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
  showLabels();
}

// The pieces that a single step has moved slide from where they were.
function slideFrom(before) {
  const [origins, stayed] = [new Map(before.toReversed().map((sprite) => [sprite.piece, centre(sprite.box)])), new Set(before)];
  const fresh = spritesOn(map).filter((sprite) => sprite.piece !== null && !stayed.has(sprite) && origins.has(sprite.piece));
  for (const piece of fresh.length < 60 && !calm.matches ? new Set(fresh.map((sprite) => sprite.piece)) : []) {
    const parts = partsOf(piece, map);
    const [[fromX, fromY], [toX, toY]] = [origins.get(piece), centre(parts[0].box)];
    if (fromX === toX && fromY === toY) continue;
    const translate = [`${fromX - toX}px ${fromY - toY}px`, "0 0"];
    for (const sprite of parts) boardNode(sprite).animate({ translate }, { duration: SLIDE_MS, easing: "ease-out" });
  }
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

function drawMarks() {
  const stroke = (d, kind) => (d ? [svg("path", { d, class: `${kind} edge` }), svg("path", { d, class: kind })] : []);
  const marks = (steps[current].marks ?? []).filter(([on]) => on === map);
  const moves = marks.map(([, box, origin]) => outline(box) + (origin ? arrow(origin, box) : ""));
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
