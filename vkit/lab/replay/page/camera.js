// Which part of which map is in view, and the mouse, the wheel and the fingers that change it.
const READABLE = 0.4; // below this scale a counter's figures cannot be read
const CLOSEST = 4;
const GLIDE_MS = 220;
const TAP_PX = 6;

let map = 0;
let gliding = 0;
const cameras = data.maps.map(() => null); // for each map: the point in the middle, the scale, and who chose it
const measureStage = () => [$("view").clientWidth, $("view").clientHeight];
let stageSize = null;
const mapBox = () => [0, 0, ...(inForce(data.maps[map].sizes, current) ?? data.maps[map].sizes[0]).slice(1)];

function fit([, , width, height]) {
  const [across, down] = stageSize;
  return Math.min(across / width, down / height);
}

function wholeView() {
  const [x, y] = centre(mapBox());
  return { x, y, scale: Math.min(fit(mapBox()), 1.5) };
}

const camera = () => (cameras[map] ??= wholeView());

// A view that leaves no empty table on one side while there is more map on the other.
function bounded({ x, y, scale, ...rest }) {
  scale = clamp(scale, wholeView().scale, CLOSEST);
  const [, , ...size] = mapBox();
  const [middleX, middleY] = [x, y].map((at, axis) => {
    const half = stageSize[axis] / scale / 2;
    return size[axis] <= 2 * half ? size[axis] / 2 : clamp(at, half, size[axis] - half);
  });
  return { ...rest, x: middleX, y: middleY, scale };
}

let painted = null;

function paint({ x, y, scale }) {
  const [[across, down], [, , width, height], board] = [stageSize, mapBox(), $("board")];
  const wanted = { viewBox: `0 0 ${width} ${height}`, width: `${width * scale}`, height: `${height * scale}` };
  for (const [name, value] of Object.entries(wanted)) if (board.getAttribute(name) !== value) board.setAttribute(name, value);
  painted = { x, y, scale, map, density: scale * devicePixelRatio };
  painted.corner = [Math.round(across / 2 - x * scale), Math.round(down / 2 - y * scale)];
  board.style.transform = `translate(${painted.corner[0]}px, ${painted.corner[1]}px)`;
  easel.draw();
}

// A short pan glides. A change of scale does not, since every frame of it would draw the whole map anew.
function look(view, glide = false) {
  cancelAnimationFrame(gliding);
  const [from, to, began] = [painted, bounded(view), performance.now()];
  cameras[map] = to;
  const near = from?.map === map && from.scale === to.scale && Math.hypot(from.x - to.x, from.y - to.y) * to.scale < 1500;
  if (!glide || !near || calm.matches) return paint(to);
  (function frame() {
    const part = 1 - (1 - Math.min((performance.now() - began) / GLIDE_MS, 1)) ** 3;
    paint({ x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part, scale: to.scale });
    if (part < 1) gliding = requestAnimationFrame(frame);
  })();
}

function inView([x, y, width, height], view) {
  const [across, down] = stageSize.map((side) => side / view.scale + 2);
  const seen = [view.x - across / 2, view.y - down / 2, across, down];
  return holds(seen, [x, y]) && holds(seen, [x + width, y + height]);
}

// Bring a box into view. A scale that the reader chose is kept; any other is the closest that reads well.
function reveal(box, closely = false) {
  const [view, whole, [x, y]] = [camera(), wholeView().scale, centre(box)];
  let scale = view.scale;
  if (closely) scale = Math.max(Math.min(fit(box), 1.5), 2 * whole);
  else if (!view.chosen) scale = whole >= READABLE ? whole : Math.min(fit(box), 1);
  const margin = view.chosen ? 0.35 : 0.15; // so much of each side may be out of sight
  const core = [box[0] + box[2] * margin, box[1] + box[3] * margin, box[2] * (1 - 2 * margin), box[3] * (1 - 2 * margin)];
  const stays = scale === view.scale && inView(core, view);
  look(stays ? view : { x, y, scale, chosen: view.chosen || closely }, true);
}

function toMap([clientX, clientY]) {
  const [stage, { x, y, scale }] = [$("view").getBoundingClientRect(), camera()];
  return [x + (clientX - stage.left - stage.width / 2) / scale, y + (clientY - stage.top - stage.height / 2) / scale];
}

function pan(across, down, glide = false) {
  const view = camera();
  look({ ...view, x: view.x + across / view.scale, y: view.y + down / view.scale }, glide);
}

// The point of the map under the pointer stays there.
function zoom(factor, pointer) {
  const view = camera();
  const [x, y] = pointer ? toMap(pointer) : [view.x, view.y];
  const scale = clamp(view.scale * factor, wholeView().scale, CLOSEST);
  const kept = view.scale / scale;
  look({ x: x + (view.x - x) * kept, y: y + (view.y - y) * kept, scale, chosen: true });
}

function watchPointers(tapped, moved) {
  const [view, fingers] = [$("view"), new Map()];
  const at = (event) => [event.clientX, event.clientY];
  let tap = null;

  function grip() {
    const [[ax, ay], [bx, by] = [ax, ay]] = fingers.values();
    return { x: (ax + bx) / 2, y: (ay + by) / 2, spread: Math.hypot(ax - bx, ay - by) };
  }

  view.onpointerdown = (event) => {
    if (event.button) return;
    view.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, at(event));
    tap = fingers.size === 1 ? at(event) : null;
  };
  view.onpointermove = (event) => {
    if (!fingers.has(event.pointerId)) return;
    if (tap && Math.hypot(event.clientX - tap[0], event.clientY - tap[1]) < TAP_PX) return;
    tap = null;
    const before = grip();
    fingers.set(event.pointerId, at(event));
    const after = grip();
    if (before.spread && after.spread) zoom(after.spread / before.spread, [before.x, before.y]);
    pan(before.x - after.x, before.y - after.y);
    moved();
  };
  view.onpointerup = view.onpointercancel = (event) => fingers.delete(event.pointerId);
  view.onclick = () => tap && tapped(tap); // not sooner, or the same tap would press what it has opened
  view.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    zoom(Math.exp(clamp(-pixels * (event.ctrlKey ? 0.01 : 0.002), -0.5, 0.5)), at(event));
    moved();
  }, { passive: false });
}
