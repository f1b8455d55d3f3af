"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const { steps, findings } = data;
const last = steps.length - 1;
const $ = (id) => document.getElementById(id);
const COLOURS = ["#d0392e", "#2f78d2", "#2e9457", "#c98200", "#9a5cc6", "#1597a5", "#d1519a"];
const DASHES = ["none", "5 2", "1.5 2"];
const SMALLEST_SCALE = 0.4; // below it the figures cannot be read, so the page starts zoomed in
const PLAY_MS = 700;

let current = 0;
let timer = null;
let zoomed = null; // until the reader chooses, whatever suits the screen

// Every text goes into the page as a text node. Only the game's own pictures are markup.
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

const link = (step) => `#step=${step}`;
const turnOf = (step) => steps[step].turn ?? 0;
const tone = (finding) => (finding.severity === "error" ? "error" : "warning");
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

// The board. A step edits the list of sprites, and keeps what it took out so that it can be undone.
const sprites = [];
let wound = -1;
let nodes = new Map();

function wind(step) {
  while (wound < step) {
    for (const edit of steps[++wound].edits ?? []) edit[3] = sprites.splice(edit[0], edit[1], ...edit[2]);
  }
  while (wound > step) {
    for (const [at, , put, taken] of [...(steps[wound--].edits ?? [])].reverse()) sprites.splice(at, put.length, ...taken);
  }
}

function spriteNode(id) {
  const [picture, x, y] = data.sprites[id];
  const node = svg("g", { transform: `translate(${x} ${y})` });
  node.innerHTML = data.pictures[picture];
  return node;
}

function drawBoard() {
  wind(current);
  const wanted = new Map(sprites.map((id) => [id, nodes.get(id) ?? spriteNode(id)]));
  for (const [id, node] of nodes) if (!wanted.has(id)) node.remove();
  let next = $("board").firstChild;
  for (const node of wanted.values()) {
    if (node === next) next = next.nextSibling;
    else $("board").insertBefore(node, next);
  }
  nodes = wanted;
}

const area = ([, , width, height]) => width * height;
const usualFocus = steps.flatMap((step) => (step.focus ? [step.focus] : [])).sort((a, b) => area(a) - area(b))[0];

function frame() {
  const stage = $("stage");
  const [width, height] = steps[current].size;
  const fit = (w, h) => Math.min(stage.offsetWidth / w, stage.offsetHeight / h);
  const whole = fit(width, height);
  const close = zoomed ?? (current > 0 && whole < SMALLEST_SCALE);
  const near = Math.max(usualFocus ? fit(usualFocus[2], usualFocus[3]) : 0, SMALLEST_SCALE);
  let step = current;
  while (step > 0 && !steps[step].focus) step--;
  const focus = steps[step].focus ?? usualFocus;
  const [x, y, w, h] = focus ?? [0, 0, 0, 0];
  let scale = close ? (near > 1.05 * whole ? near : 2 * whole) : Math.min(whole, 1.5);
  if (close && focus && area(focus) > area(usualFocus)) scale = Math.min(scale, fit(w, h)); // a long move
  const board = $("board");
  board.setAttribute("viewBox", `0 0 ${width} ${height}`);
  board.setAttribute("width", Math.floor(width * scale));
  board.setAttribute("height", Math.floor(height * scale));
  $("zoom").textContent = close ? "Whole" : "Zoom";
  $("zoom").onclick = () => {
    zoomed = !close;
    frame();
  };
  stage.scrollTo((x + w / 2) * scale - stage.clientWidth / 2, (y + h / 2) * scale - stage.clientHeight / 2);
}

// What happened in a step.
function rollNode({ label, dice, threshold, modifiers, hits }) {
  const faces = dice.map((die) => {
    const result = threshold === null ? "" : die <= threshold ? "hit" : "miss";
    return html("span", { className: `die ${result}`, title: result }, die);
  });
  const row = html("div", { className: "dice" }, ...faces);
  if (threshold === null) {
    row.append(html("b", {}, label));
    return row;
  }
  if (hits !== null) row.append(html("b", {}, plural(hits, "hit")));
  const terms = modifiers.map(([name, n], index) => `${n < 0 ? "− " : index ? "+ " : ""}${name} ${Math.abs(n)}`);
  const sum = modifiers.reduce((total, [, n]) => total + n, 0);
  const working = terms.length ? `: ${terms.join(" ")}${sum === threshold ? "" : ` = ${sum}, kept to ${threshold}`}` : "";
  return html("div", {}, label, row, html("p", { className: "faint" }, html("b", {}, `Threshold ${threshold}`), working));
}

function findingNode(finding, inList) {
  const name = finding.severity === "error" ? finding.rule : `${finding.severity} (${finding.rule})`;
  const node = html(inList ? "a" : "div", { className: `finding ${tone(finding)}` }, html("b", {}, name), ` ${finding.message} `);
  if (inList || finding.place !== steps[finding.step].place) node.append(html("span", { className: "faint" }, finding.place));
  if (inList) node.href = link(finding.step);
  else if (finding.quote) node.append(html("blockquote", {}, `${data.quoting}: ${finding.quote}`));
  return node;
}

function drawStep() {
  const step = steps[current];
  $("now").scrollTop = 0;
  $("link").href = link(current);
  $("link").textContent = `Step ${current} of ${last}`;
  $("turn").textContent = step.turn ? `· turn ${step.turn}` : "";
  $("place").textContent = step.place ?? "";
  $("stage").classList.toggle("refused", Boolean(step.illegal));
  $("line").textContent = step.line;
  $("line").className = step.illegal ? "error" : "";
  $("told").replaceChildren(
    ...findings.filter((finding) => finding.step === current).map((finding) => findingNode(finding, false)),
    ...(step.told ?? []).map((item) => (typeof item === "string" ? html("p", {}, item) : rollNode(item))),
  );
}

// A chart's lines hold a point only where their value changes. It gives the function that shows a step on it.
function addChart([title, lines]) {
  const [left, right, top, bottom] = [26, 338, 6, 62];
  const values = lines.flatMap(([, points]) => points.map(([, value]) => value));
  const most = values.reduce((a, b) => Math.max(a, b), 1);
  const least = values.reduce((a, b) => Math.min(a, b), 0);
  const x = (step) => left + ((right - left) * step) / Math.max(last, 1);
  const y = (value) => bottom - ((bottom - top) * (value - least)) / (most - least);
  const plot = svg("svg", { class: "plot", viewBox: "0 0 340 68", role: "img", "aria-label": `${title} over time` });
  for (const value of [least, most]) {
    plot.append(svg("path", { class: "axis", d: `M${left} ${y(value)}H${right}` }), svg("text", { x: left - 4, y: y(value) + 3 }, value));
  }
  const legend = html("div", { className: "legend" }, html("h3", {}, title));
  const figures = lines.map(([name, points], index) => {
    const pen = { stroke: COLOURS[index % COLOURS.length], "stroke-dasharray": DASHES[index % DASHES.length] };
    const d = points.map(([step, value], n) => (n ? `H${x(step)}V${y(value)}` : `M${x(step)} ${y(value)}`)).join("");
    const figure = html("b", {});
    plot.append(svg("path", { ...pen, d: `${d}H${right}` }));
    legend.append(html("span", {}, svg("svg", {}, svg("path", { ...pen, d: "M0 4H18" })), html("bdi", {}, name), " ", figure));
    return figure;
  });
  const cursor = plot.appendChild(svg("path", { class: "cursor" }));
  plot.onclick = (event) => {
    const box = plot.getBoundingClientRect();
    go(Math.round((((340 * (event.clientX - box.left)) / box.width - left) / (right - left)) * last));
  };
  $("charts").append(html("div", { className: "chart" }, legend, plot));
  return () => {
    cursor.setAttribute("d", `M${x(current)} 0V68`);
    lines.forEach(([, points], index) => {
      figures[index].textContent = points.findLast(([step]) => step <= current)?.[1] ?? "";
    });
  };
}

const charts = data.charts.map(addChart);
const moves = steps.map((step, index) => {
  if (index && turnOf(index) !== turnOf(index - 1)) $("moves").append(html("p", { className: "faint" }, `Turn ${turnOf(index)}`));
  return $("moves").appendChild(html("a", { href: link(index), className: step.illegal ? "error" : "", tabIndex: -1 }, step.line));
});

// Moving through the game.
let addressTimer = null;

function show(step) {
  moves[current].removeAttribute("aria-current");
  current = Math.max(0, Math.min(last, step));
  moves[current].setAttribute("aria-current", "step");
  $("slider").value = current;
  drawBoard();
  drawStep();
  frame();
  for (const update of charts) update();
  const [list, item] = [$("moves"), moves[current]];
  const top = item.offsetTop - list.scrollTop;
  if (top < 0 || top + item.offsetHeight > list.clientHeight) list.scrollTop += top - list.clientHeight / 3;
  clearTimeout(addressTimer); // browsers refuse to change the address very often
  addressTimer = setTimeout(() => history.replaceState(null, "", link(current)), 150);
}

function pause() {
  clearInterval(timer);
  timer = null;
  $("play").textContent = "Play";
}

function go(step) {
  pause();
  show(step);
}

function play() {
  if (timer) return pause();
  if (current === last) show(0);
  $("play").textContent = "Pause";
  timer = setInterval(() => (current < last ? show(current + 1) : pause()), PLAY_MS);
}

function turn(direction) {
  let step = current + direction;
  while (step > 0 && step < last && turnOf(step) === turnOf(step - 1)) step += direction;
  go(step);
}

function nextFinding() {
  if (findings.length) go((findings.find((finding) => finding.step > current) ?? findings[0]).step);
}

const KEYS = {
  ArrowLeft: () => go(current - 1),
  ArrowRight: () => go(current + 1),
  PageUp: () => turn(-1),
  PageDown: () => turn(1),
  Home: () => go(0),
  End: () => go(last),
  " ": play,
  f: nextFinding,
  z: () => $("zoom").click(),
};
const addressed = (address) => Number(/#step=(\d+)$/.exec(address)?.[1] ?? 0);

addEventListener("keydown", (event) => {
  const action = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.altKey || event.metaKey) return;
  if (event.key === " " && event.target.tagName === "BUTTON") return;
  event.preventDefault();
  action();
});
addEventListener("click", (event) => {
  const anchor = event.target.closest("a[href]");
  if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(addressed(anchor.href));
  if (anchor.matches(".finding")) {
    scrollTo(0, 0);
    document.querySelector("aside").scrollTo(0, 0);
  }
});
addEventListener("hashchange", () => go(addressed(location.hash)));
addEventListener("resize", frame);
$("back").onclick = KEYS.ArrowLeft;
$("next").onclick = KEYS.ArrowRight;
$("turn-back").onclick = KEYS.PageUp;
$("turn-next").onclick = KEYS.PageDown;
$("play").onclick = play;
$("slider").max = last;
$("slider").oninput = () => go($("slider").valueAsNumber);

$("now").classList.toggle("brief", !findings.length && steps.every((step) => (step.told ?? []).length < 5));
$("about").textContent = data.about;
$("verdict").textContent = (data.legal ? "Legal" : "Illegal") + (findings.length ? `: ${plural(findings.length, "finding")}` : "");
for (const finding of findings) {
  const flag = html("a", { href: link(finding.step), className: tone(finding), title: finding.rule, tabIndex: -1 });
  flag.style.left = `${(100 * finding.step) / Math.max(last, 1)}%`;
  $("flags").append(flag);
  $("findings").append(findingNode(finding, true));
}
if (findings.length) {
  const first = findings.find((finding) => finding.severity === "error") ?? findings[0];
  Object.assign($("verdict"), { href: link(first.step), className: tone(first) });
}
for (const note of data.notes) $("notes").append(html("p", { className: "faint" }, note));
$("findings").hidden = !findings.length;
$("notes").hidden = !data.notes.length;
show(addressed(location.hash || (data.legal ? "" : $("verdict").href))); // an illegal game opens at its fault
