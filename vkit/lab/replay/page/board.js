// The map in view: its sprites, and the marks of the last move and of the chosen piece.
const SLIDE_MS = 200;
const MANY_LABELS = 600;
const BLOCK_PX = 250;
const LEGIBLE_PX = 6;
const patterns = new Map();
let drawn = new Map();

// An image is unpacked when the first picture that uses it is drawn.
function pictureNode(picture) {
  if (!patterns.has(picture)) {
    const node = svg("g", {});
    node.innerHTML = data.pictures[picture][2];
    for (const use of node.querySelectorAll("use")) {
      const id = use.href.baseVal.slice(1);
      if (id in data.images) $("images").insertAdjacentHTML("beforeend", data.images[id]);
      delete data.images[id];
    }
    patterns.set(picture, node);
  }
  return patterns.get(picture).cloneNode(true);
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

function showLabels() {
  const reach = stageSize().map((side) => side / painted.scale / 2 + 0.6 * BLOCK_PX);
  for (const block of [...drawn.values()].flatMap((node) => node.blocks ?? [])) {
    const legible = block.size * painted.scale >= LEGIBLE_PX;
    if (legible) block.at ??= block.middle.matrixTransform(DOMMatrix.fromMatrix($("sprites").getCTM().inverse().multiply(block.parent.getCTM())));
    const wanted = legible && Math.abs(block.at.x - painted.x) < reach[0] && Math.abs(block.at.y - painted.y) < reach[1];
    if (!wanted) block.node.remove();
    else if (!block.node.parentNode) block.parent.append(block.node);
  }
}

function spriteNode({ picture, box: [x, y], transform = `translate(${x} ${y})`, opacity = 1 }) {
  const node = pictureNode(picture);
  node.setAttribute("transform", transform);
  if (opacity !== 1) node.setAttribute("opacity", opacity);
  return node;
}

function boardNode(sprite) {
  if (sprite.name !== null) return spriteNode(sprite);
  if (sprite.node) return sprite.node;
  const node = spriteNode(sprite);
  const texts = node.querySelectorAll("text");
  if (texts.length > MANY_LABELS) [node.blocks, sprite.node] = [blocksOf(texts), node];
  return node;
}

function drawSprites(slide) {
  const [before, parent, origins] = [drawn, $("sprites"), new Map()];
  drawn = new Map(spritesOn(map).map((sprite) => [sprite, before.get(sprite) ?? boardNode(sprite)]));
  for (const [sprite, node] of before) {
    if (sprite.piece !== null && !origins.has(sprite.piece)) origins.set(sprite.piece, centre(sprite.box));
    if (!drawn.has(sprite)) node.remove();
  }
  let next = parent.firstChild;
  for (const node of drawn.values()) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
  if (slide && !calm.matches) slideFrom(origins, before);
}

function slideFrom(origins, before) {
  const fresh = [...drawn.keys()].filter((sprite) => !before.has(sprite) && origins.has(sprite.piece));
  for (const piece of fresh.length < 60 ? new Set(fresh.map((sprite) => sprite.piece)) : []) {
    const parts = partsOf(piece, map);
    const [[fromX, fromY], [toX, toY]] = [origins.get(piece), centre(parts[0].box)];
    if (fromX === toX && fromY === toY) continue;
    const translate = [`${fromX - toX}px ${fromY - toY}px`, "0 0"];
    for (const sprite of parts) drawn.get(sprite).animate({ translate }, { duration: SLIDE_MS, easing: "ease-out" });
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

function drawMap(wanted, slide = false) {
  const same = wanted === map;
  map = wanted;
  $("map").value = map;
  drawSprites(slide && same);
  drawMarks();
  if (!same) look(camera());
}
