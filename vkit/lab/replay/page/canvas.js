// A module's map, on a canvas: as SVG elements, its thousands of pieces and grid numbers would be too slow.
// It knows the elements that `vkit.vassal.drawing` writes, and no others.
const MANY_LABELS = 200;
const LEGIBLE_PX = 6;
const BURIED_PX = 1.5;
const TILE_PX = 2000;
const REST_MS = 200;
const drawings = new Map();
let sliding = null;
let resting = null;
let nextFrame = 0;
let due = false;

const cornersOf = ([x, y, width, height]) => [[x, y], [x + width, y], [x, y + height], [x + width, y + height]];

// The whole pixels round some points once a matrix has moved them, within a size if one is given.
function boundsOf(points, matrix, size) {
  const moved = points.map(([x, y]) => matrix.transformPoint({ x, y }));
  const [[x, right], [y, bottom]] = ["x", "y"].map((axis, index) => {
    const ends = [Math.floor(Math.min(...moved.map((at) => at[axis]))), Math.ceil(Math.max(...moved.map((at) => at[axis])))];
    return size ? ends.map((end) => clamp(end, 0, size[index])) : ends;
  });
  return [x, y, right - x, bottom - y];
}

// What the canvas shows, measured from a point of the pen's own space.
function inSight(pen, x, y, size) {
  return boundsOf(cornersOf([0, 0, pen.canvas.width, pen.canvas.height]), pen.getTransform().translate(x, y).inverse(), size);
}

const touches = ([x, y, width, height], [left, top, across, down], margin) =>
  x + width + margin > left && x - margin < left + across && y + height + margin > top && y - margin < top + down;
const inherited = (node, name) => node.closest(`[${name}]`)?.getAttribute(name);
const figure = (node, name) => Number(node.getAttribute(name));
const referent = (node, value) => (value?.startsWith("url(") ? node.closest("svg").querySelector(value.slice(4, -1)) : null);

// A transform, as calls of a pen's methods.
const movesOf = (transform) => [...(transform ?? "").matchAll(/(\w+)\((\S+?)(?: (\S+))?\)/g)].map(
  ([, verb, a, b = a]) => [verb, verb === "rotate" ? (a * Math.PI) / 180 : Number(a), Number(b)],
);

// A function that readies a pen to fill or to stroke as an element asks, or null if it asks for neither.
function inkOf(node, what, usual) {
  const [paint, alpha] = [inherited(node, what) ?? usual, Number(inherited(node, `${what}-opacity`) ?? 1)];
  const [tiling, key] = [referent(node, paint) && tilingOf(referent(node, paint)), `${what}Style`];
  return paint === "none" ? null : (pen) => {
    pen.globalAlpha = alpha;
    pen[key] = tiling ? tiling(pen) : paint;
  };
}

function tilingOf(node) {
  const [draw, size] = [KINDS.g(node, 1), [figure(node, "width"), figure(node, "height")]];
  return (pen) => {
    const sheet = new OffscreenCanvas(...size.map((side) => clamp(Math.round(side * painted.density), 1, TILE_PX)));
    const inner = sheet.getContext("2d");
    inner.scale(sheet.width / size[0], sheet.height / size[1]);
    draw(inner, 0, 0);
    const pattern = pen.createPattern(sheet, "repeat");
    pattern.setTransform(inner.getTransform().inverse());
    return pattern;
  };
}

// Draws in a space of its own, which the pen enters by some calls.
const moved = (calls, draw) => (pen, x, y) => {
  pen.save();
  pen.translate(x, y);
  for (const [verb, a, b] of calls) pen[verb](a, b);
  draw(pen, 0, 0);
  pen.restore();
};

function shapeOf(node, path) {
  const [fill, stroke] = [inkOf(node, "fill", "#000"), inkOf(node, "stroke", "none")];
  const line = {
    lineWidth: Number(node.getAttribute("stroke-width") ?? 1),
    lineCap: node.getAttribute("stroke-linecap") ?? "butt",
    lineJoin: node.getAttribute("stroke-linejoin") ?? "miter",
    miterLimit: 4,
  };
  return moved([], (pen) => {
    if (fill) fill(pen), pen.fill(path);
    if (stroke && line.lineWidth > 0) stroke(pen), Object.assign(pen, line).stroke(path);
  });
}

// Of a grid's numbers, only those are drawn that are in view and can be read.
function labelsOf(nodes, scale) {
  const text = nodes.at(-1).firstChild;
  const size = figure(text, "font-size");
  const reach = Math.hypot(Math.abs(parseFloat(text.getAttribute("x"))) + (size * text.textContent.length) / 2, Math.abs(figure(text, "y")) + size);
  const labels = nodes.map((node) => ({ node, box: [...movesOf(node.getAttribute("transform"))[0].slice(1), 0, 0] }));
  return (pen, x, y) => {
    if (size * painted.scale < LEGIBLE_PX) return;
    const view = inSight(pen, x, y);
    for (const label of labels) if (touches(label.box, view, reach)) (label.draw ??= drawingOf(label.node, scale))(pen, x, y);
  };
}

// Each gives a function that draws an element with a pen, from a point. `scale` is by how much its picture enlarges it.
const KINDS = {
  g(node, scale) {
    const nodes = [...node.children];
    if (nodes.length > MANY_LABELS && nodes.every((one) => one.firstChild?.localName === "text")) return labelsOf(nodes, scale);
    const parts = nodes.filter((one) => KINDS[one.localName]).map((one) => drawingOf(one, scale));
    return parts.length === 1 ? parts[0] : (pen, x, y) => parts.forEach((draw) => draw(pen, x, y));
  },
  use(node, scale) {
    const [id, left, top] = [node.getAttribute("href").slice(1), figure(node, "x"), figure(node, "y")];
    return (pen, x, y) => drawImage(pen, needed(id), x + left, y + top, scale * painted.density);
  },
  path: (node) => shapeOf(node, new Path2D(node.getAttribute("d"))),
  circle(node) {
    const path = new Path2D();
    path.arc(figure(node, "cx"), figure(node, "cy"), figure(node, "r"), 0, 2 * Math.PI);
    return shapeOf(node, path);
  },
  text(node) {
    const [style, weight, size, family] = ["style", "weight", "size", "family"].map((name) => node.getAttribute(`font-${name}`) ?? "");
    const [font, fill, baseline] = [`${style} ${weight} ${size}px ${family}`, inkOf(node, "fill", "#000"), figure(node, "y")];
    const [starts, room] = [node.getAttribute("x").split(" ").map(Number), figure(node, "textLength") || undefined];
    const runs = starts.length === node.textContent.length ? [...node.textContent] : [node.textContent];
    return (pen, x, y) => {
      if (!fill) return;
      fill(pen);
      pen.font = font;
      runs.forEach((run, index) => pen.fillText(run, x + starts[index], y + baseline, room));
    };
  },
};

// What is faint is drawn whole on a sheet of its own, or the lower layers of a piece would shine through the upper.
function faded(draw, node) {
  const outline = node.querySelector("clipPath path")?.getAttribute("d") ?? "";
  const points = [...outline.matchAll(/(-?[\d.]+) (-?[\d.]+)/g)].map((found) => found.slice(1).map(Number));
  return moved([], (pen) => {
    const [x, y, width, height] = boundsOf(points, pen.getTransform(), [pen.canvas.width, pen.canvas.height]);
    if (width <= 0 || height <= 0) return;
    const inner = new OffscreenCanvas(width, height).getContext("2d");
    inner.setTransform(new DOMMatrix().translate(-x, -y).multiply(pen.getTransform()));
    draw(inner, 0, 0);
    pen.resetTransform();
    Object.assign(pen, { globalAlpha: figure(node, "opacity") }).drawImage(inner.canvas, x, y);
  });
}

function drawingOf(node, scale) {
  const moves = movesOf(node.getAttribute("transform"));
  let draw = KINDS[node.localName](node, moves.reduce((all, [verb, by]) => (verb === "scale" ? all * by : all), scale));
  if (node.hasAttribute("opacity")) draw = faded(draw, node);
  // A clip path is one outline. A mask is one too, and then the holes in it.
  const stencil = referent(node, node.getAttribute("clip-path") ?? node.getAttribute("mask"));
  const [whole, ...holes] = [...(stencil?.children ?? [])].map((path) => path.getAttribute("d"));
  if (stencil) moves.push(["clip", new Path2D(whole), "nonzero"], ...holes.map((hole) => ["clip", new Path2D(whole + hole), "evenodd"]));
  if (moves.length > 1 || (moves.length && moves[0][0] !== "translate")) return moved(moves, draw);
  const [, across, down] = moves[0] ?? [];
  return moves.length ? (pen, x, y) => draw(pen, x + across, y + down) : draw;
}

function pictureDrawing(picture) {
  if (!drawings.has(picture)) {
    const { firstChild } = Object.assign(svg("svg", {}), { innerHTML: `<g>${data.pictures[picture][2]}</g>` });
    drawings.set(picture, drawingOf(firstChild, 1));
  }
  return drawings.get(picture);
}

// From afar, only the top of a stack shows.
function buried({ stack = null, box }, above) {
  if (stack === null || above?.stack !== stack) return false;
  return box.every((value, index) => Math.abs(above.box[index] - value) * painted.scale < BURIED_PX);
}

function paintCanvas() {
  const [canvas, pen, all] = [$("canvas"), $("canvas").getContext("2d"), spritesOn(map)];
  const [width, height] = stageSize.map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  pen.reset();
  pen.setTransform(painted.density, 0, 0, painted.density, ...painted.corner.map((at) => Math.round(at * devicePixelRatio)));
  const [view, behind] = [inSight(pen, 0, 0), 1 - (sliding?.animation.effect.getComputedTiming().progress ?? 1)];
  [due, frame] = [false, frame + 1];
  lacking.clear();
  enlarged.clear();
  all.forEach((sprite, index) => {
    const shift = behind ? sliding.shifts.get(sprite) : null;
    if (!shift && (!touches(sprite.box, view, 8) || buried(sprite, all[index + 1]))) return;
    const [draw, [x, y]] = [pictureDrawing(sprite.picture), shift?.map((way) => way * behind) ?? [0, 0]];
    if (sprite.transform) moved(movesOf(sprite.transform), draw)(pen, x, y);
    else draw(pen, sprite.box[0] + x, sprite.box[1] + y);
  });
  forgetImages();
  $("board").ariaBusy = lacking.size > 0;
  clearTimeout(resting);
  cancelAnimationFrame(nextFrame);
  if (behind) nextFrame = requestAnimationFrame(repaint);
  else if (lacking.size) Promise.all(lacking).then(repaint);
  else if (isBlurred()) resting = setTimeout(() => (sharpen(), repaint()), REST_MS);
}

// Once, however many things have changed.
function repaint() {
  if (!due) queueMicrotask(paintCanvas);
  due = true;
}

const onCanvas = {
  draw: repaint,
  slide(shifts) {
    sliding = { shifts, animation: $("canvas").animate(null, SLIDE) };
  },
  async prepare() {
    await idle();
    await Promise.all(lacking);
    for (const picture of data.pictures.keys()) {
      if (picture % 100 === 0) await idle();
      pictureDrawing(picture);
    }
    await loadImages();
  },
};
