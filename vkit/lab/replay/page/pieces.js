// Pieces: what is in a stack, the search, and a piece's history.
const MOST_FOUND = 60;
const histories = new Map();
let chosen = null;
let showFound = () => {};

// The steps that concern a piece, each with its map and its sprite afterwards. It has none while it is gone or hidden.
function historyOf(piece) {
  if (histories.has(piece)) return histories.get(piece);
  const entries = [];
  let now = {};
  steps.forEach(({ pieces, edits = [] }, step) => {
    if (!pieces?.includes(piece)) return;
    const put = edits.flatMap(([map, , , ids]) => ids.map((id) => ({ map, sprite: sprites[id] })));
    const found = put.find(({ sprite }) => sprite.piece === piece);
    now = steps[step].gone?.includes(piece) ? {} : (found ?? now);
    entries.push({ step, ...now });
  });
  return histories.set(piece, entries).get(piece);
}

const placeText = (on, sprite) => [sprite.place, data.maps.length > 1 && data.maps[on].name].filter(Boolean).join(", ");

// Where each piece that can be followed stands now.
function whereAll() {
  const found = new Map();
  data.maps.forEach((_, on) => {
    for (const sprite of spritesOn(on)) {
      if (sprite.piece === null) continue;
      if (!found.has(sprite.piece)) found.set(sprite.piece, { on, parts: [] });
      found.get(sprite.piece).parts.push(sprite);
    }
  });
  return found;
}

function pieceNode(parts, below, pressed = true) {
  const [{ box, name, piece }] = parts;
  const face = svg("svg", { class: "face", viewBox: box.join(" "), "aria-hidden": true }, ...parts.map(spriteNode));
  const words = html("span", { dir: "auto" }, name, faint(below));
  if (piece === null || !pressed) return html("div", { className: "piece" }, face, words);
  return html("button", { className: "piece", title: "Show its history", onclick: () => choose(piece) }, face, words);
}

function closeStack() {
  $("stack").hidden = true;
}

// Every piece under a point, with the rest of their stacks, from the top down.
function openStack(pointer) {
  const [point, pieces] = [toMap(pointer), spritesOn(map).filter((sprite) => sprite.name !== null)];
  const under = pieces.filter((sprite) => holds(sprite.box, point));
  const distance = (sprite) => Math.hypot(...centre(sprite.box).map((at, axis) => at - point[axis]));
  const top = under.at(-1);
  const beside = (sprite) => sprite.box[2] === top.box[2] && sprite.box[3] === top.box[3]; // the boxes of hexes overlap
  const nearest = under.filter(beside).reduce((a, b) => (distance(b) <= distance(a) ? b : a), top);
  if (!nearest) return closeStack();
  const together = (sprite) => (nearest.stack === null ? sprite.place === nearest.place && under.includes(sprite) : sprite.stack === nearest.stack);
  const wanted = new Set(pieces.filter(together).map((sprite) => sprite.piece ?? sprite));
  const parts = Map.groupBy(pieces.filter((sprite) => wanted.has(sprite.piece ?? sprite)), (sprite) => sprite.piece ?? sprite);
  const heading = [nearest.place, parts.size > 1 && plural(parts.size, "piece")].filter(Boolean).join(": ");
  const [stack, stage] = [$("stack"), $("stage").getBoundingClientRect()];
  stack.replaceChildren(html("h3", {}, heading), ...[...parts.values()].reverse().map((some) => pieceNode(some, "")));
  stack.hidden = false;
  const [x, y] = [pointer[0] - stage.left, pointer[1] - stage.top];
  const left = x + 24 + stack.offsetWidth < stage.width ? x + 24 : x - 24 - stack.offsetWidth;
  stack.style.left = `${clamp(left, 8, stage.width - stack.offsetWidth - 8)}px`;
  stack.style.top = `${clamp(y - 40, 8, stage.height - stack.offsetHeight - 8)}px`;
}

function choose(piece) {
  chosen = piece;
  closeStack();
  showTab("search");
  showFound();
  const { on, parts } = whereAll().get(piece) ?? {};
  if (!parts) return drawMarks();
  const [x, y, width, height] = parts[0].box;
  drawMap(on, [x - 3 * width, y - 3 * height, 7 * width, 7 * height]);
}

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function showHistory(panel, found) {
  const [entries, heading] = [historyOf(chosen), html("div", {})];
  const listed = entries.map((entry) => entry.step);
  found.append(heading);
  const update = stepList(panel, found, listed, (step, index) => {
    const { map: on, sprite } = entries[index];
    const state = sprite ? [sprite.name, placeText(on, sprite)].filter(Boolean).join(" at ") : "gone, or out of sight";
    return html("span", { dir: "auto" }, state, html("br", {}), faint(summary(step)));
  }, false);
  return () => {
    const { on, parts } = whereAll().get(chosen) ?? {};
    const first = entries.find((entry) => entry.sprite).sprite;
    const card = pieceNode(parts ?? [first], parts ? placeText(on, parts[0]) : "not in sight at this step", false);
    card.append(html("button", { ariaLabel: "Close the history", style: "margin-left: auto", onclick: () => choose(null) }, "✕"));
    heading.replaceChildren(card);
    update(false);
  };
}

function showMatches(panel, found, words) {
  const matches = (text) => words.every((word) => text.includes(word));
  const standing = whereAll();
  const named = new Map(); // a piece is found by any name that it ever had, and by where it stands now
  const known = new Map(data.words.map((word) => [word, matches(plain(word))]));
  for (const sprite of sprites) if (sprite.piece !== null && known.get(sprite.name) && !named.has(sprite.piece)) named.set(sprite.piece, sprite);
  for (const [piece, { parts: [sprite] }] of standing) if (matches(plain(`${sprite.name} ${sprite.place}`))) named.set(piece, sprite);
  const pieces = [...named].sort(([a], [b]) => standing.has(b) - standing.has(a));
  if (pieces.length) found.append(html("h3", {}, plural(pieces.length, "piece") + (pieces.length > MOST_FOUND ? `: the first ${MOST_FOUND}` : "")));
  for (const [piece, sprite] of pieces.slice(0, MOST_FOUND)) {
    const { on, parts } = standing.get(piece) ?? {};
    found.append(pieceNode(parts ?? [sprite], parts ? placeText(on, parts[0]) : "not in sight at this step"));
  }
  const listed = steps.flatMap((step, index) => {
    step.text ??= plain([step.line ?? "", ...(step.told ?? []).map(toldText)].join("\n"));
    return matches(step.text) ? [index] : [];
  });
  if (listed.length) found.append(html("h3", {}, plural(listed.length, "step")));
  if (!found.firstChild) found.append(html("p", { className: "faint" }, "Nothing matches."));
  const update = stepList(panel, found, listed, summaryNode, false);
  return () => update(false);
}

function searchPanel(panel) {
  const query = html("input", { id: "query", type: "search", placeholder: "A piece, a place or a word", ariaLabel: "Search" });
  const found = html("div", { id: "found" });
  let update = () => {};
  showFound = () => {
    const words = plain(query.value).split(/\s+/).filter(Boolean);
    found.replaceChildren();
    panel.scrollTop = 0;
    if (chosen !== null) update = showHistory(panel, found);
    else update = words.length ? showMatches(panel, found, words) : () => {};
    update();
  };
  query.oninput = () => choose(null);
  query.addEventListener("keydown", (event) => event.key === "Enter" && found.querySelector("button.piece, a")?.click());
  panel.append(query, found);
  return () => update();
}
