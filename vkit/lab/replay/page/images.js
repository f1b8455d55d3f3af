// A module's images, decoded for the canvas. Each is kept at several sizes, so that any zoom copies few pixels.
const HELD_PIXELS = 120e6;
const SVG_PIXELS = 2e6;
const SMALLEST_PX = 16;
const held = new Map(); // by id: a promise that it is `ready`, and then its `sizes`, from the largest down
const lacking = new Set(); // what the frame in view still waits for
const enlarged = new Map(); // the parts of SVG images that it shows larger than they are kept, each with a way to draw it
let sharp = new Map(); // those that have been drawn, which waits until the view rests
let heldPixels = 0;
let frame = 0;

function rasterized(vector, [width, height], [x, y, across, down], density) {
  const sheet = new OffscreenCanvas(Math.ceil(across * density), Math.ceil(down * density));
  const pen = sheet.getContext("2d");
  pen.scale(sheet.width / across, sheet.height / down);
  pen.drawImage(vector, -x, -y, width, height);
  return sheet.transferToImageBitmap();
}

async function decode(image, [width, height, src]) {
  let bitmap;
  if (src.startsWith("data:image/svg")) {
    await (image.vector = html("img", { src })).decode();
    const fitting = Math.sqrt(SVG_PIXELS / width / height);
    bitmap = rasterized(image.vector, image.size, [0, 0, width, height], clamp(fitting, Math.min(2.8 * fitting, 1), CLOSEST));
  } else {
    const text = atob(src.slice(src.indexOf(",") + 1));
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    bitmap = await createImageBitmap(new Blob([bytes]));
  }
  const sizes = [bitmap];
  while (Math.max(bitmap.width, bitmap.height) > SMALLEST_PX) {
    const half = { resizeWidth: Math.ceil(bitmap.width / 2), resizeHeight: Math.ceil(bitmap.height / 2) };
    sizes.push((bitmap = await createImageBitmap(bitmap, half)));
  }
  heldPixels += image.pixels = sizes[0].width * sizes[0].height;
  return sizes;
}

function load(id) {
  if (!held.has(id)) {
    const image = { id, size: data.images[id].slice(0, 2) };
    image.ready = decode(image, data.images[id]).catch(() => []).then((sizes) => (image.sizes = sizes));
    held.set(id, image);
  }
  return held.get(id);
}

// An image that the frame in view shows.
function needed(id) {
  const image = load(id);
  image.frame = frame;
  if (!image.sizes) lacking.add(image.ready);
  return image;
}

// Past the limit, those go that the frame in view does not show.
function forgetImages() {
  for (const [id, image] of held) {
    if (heldPixels <= HELD_PIXELS) return;
    if (image.frame === frame || !image.pixels) continue;
    heldPixels -= image.pixels;
    held.delete(id);
  }
}

// In idle moments, so that no later step waits for them.
async function loadImages() {
  const ids = Object.keys(data.images);
  for (let next = 0; next < ids.length && heldPixels < HELD_PIXELS; ) {
    await idle();
    const batch = [];
    for (let pixels = 0; next < ids.length && pixels < 2e5; pixels += batch.at(-1).size[0] * batch.at(-1).size[1]) batch.push(load(ids[next++]));
    await Promise.all(batch.map((image) => image.ready));
  }
}

// `density` is how many of the screen's pixels one of the image's is wide.
function drawImage(pen, image, x, y, density) {
  const { id, size, sizes, vector } = image;
  if (!sizes?.length) return;
  pen.globalAlpha = 1;
  if (vector && size[0] * density > 1.05 * sizes[0].width) {
    const part = size[0] * size[1] * density ** 2 < SVG_PIXELS ? [0, 0, ...size] : inSight(pen, x, y, size);
    if (part[2] <= 0 || part[3] <= 0) return;
    const key = `${id} ${part} ${density}`;
    enlarged.set(key, () => rasterized(vector, size, part, density));
    if (sharp.has(key)) return pen.drawImage(sharp.get(key), x + part[0], y + part[1], part[2], part[3]);
  }
  pen.drawImage(sizes.findLast((bitmap) => bitmap.width >= size[0] * density) ?? sizes[0], x, y, size[0], size[1]);
}

const isBlurred = () => [...enlarged.keys()].some((key) => !sharp.has(key));

function sharpen() {
  sharp = new Map([...enlarged].map(([key, draw]) => [key, sharp.get(key) ?? draw()]));
}
