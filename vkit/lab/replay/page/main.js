// Moving through the game: the buttons, the keys and the address.
const PLAY_MS = 700;
const PAN_PX = 120;
const following = () => $("follow").ariaPressed === "true";
let player = null;

// The last move that was made somewhere, as [map, x, y, width, height].
const lastFocus = () => steps.findLast((step, index) => index <= current && step.focus)?.focus;

function show(step) {
  step = clamp(step, 0, last);
  const adjacent = Math.abs(step - current) === 1;
  const [was, before] = [map, adjacent ? spritesOn(map) : []];
  current = step;
  wind(current);
  closeStack();
  tellStep();
  const [on = map, ...box] = (following() && (adjacent ? steps[current].focus : lastFocus())) || [];
  drawMap(on, box.length ? box : null);
  if (map === was) slideFrom(before);
  $("slider").value = current;
  for (const [button, target] of targets) button.disabled = target() === undefined;
  updateTab();
}

// Back undoes a jump, or a whole run of single steps. Browsers refuse to change the address very often.
let addressTimer = null;
let running = false;

function writeAddress() {
  clearTimeout(addressTimer);
  history.replaceState(null, "", link(current));
}

function travel(step, run) {
  if (clamp(step, 0, last) === current) return show(step);
  if (!run || !running) {
    writeAddress();
    history.pushState(null, "", link(clamp(step, 0, last)));
  }
  running = run;
  show(step);
  clearTimeout(addressTimer);
  addressTimer = setTimeout(writeAddress, 150);
}

function pause() {
  clearInterval(player);
  player = null;
  $("play").ariaPressed = false;
}

function walk(step) {
  pause();
  travel(step, true);
}

function jump(step) {
  pause();
  if (step !== undefined) travel(step, false);
}

function play() {
  if (player) return pause();
  if (current === last) jump(0);
  $("play").ariaPressed = true;
  player = setInterval(() => (current < last ? travel(current + 1, true) : pause()), PLAY_MS);
}

// Mail and chat programs leave a full stop or a bracket on the end of a link.
const addressed = (address) => Number(/#.*?step(?:=|%3D)(\d+)/i.exec(address)?.[1] ?? opening);

function arrive() {
  clearTimeout(addressTimer);
  running = false;
  pause();
  show(addressed(location.hash));
}

let toastTimer = null;

async function copyLink() {
  writeAddress();
  const copied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
  Object.assign($("toast"), { hidden: false, textContent: copied ? `The link to step ${current} is copied.` : location.href });
  if (!copied) getSelection().selectAllChildren($("toast"));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").hidden = true), copied ? 2000 : 10000);
}

// Jumps
const stops = {
  log: data.logs.length > 1 ? data.logs.map(([step]) => step) : [],
  turn: data.turns.map(([step]) => step),
  roll: stepsWith(isRoll),
  chat: stepsWith(isChat),
  finding: [...findingsAt.keys()].sort((a, b) => a - b),
};
const after = (unit) => stops[unit].find((step) => step > current);
const before = (unit) => stops[unit].findLast((step) => step < current);
const targets = new Map([
  [$("back"), () => (current > 0 ? current - 1 : undefined)],
  [$("next"), () => (current < last ? current + 1 : undefined)],
]);

function addJump(unit, word) {
  const button = (way, title, d, target) => {
    const icon = svg("svg", { viewBox: "0 0 16 16" }, svg("path", { d }));
    const node = html("button", { id: `${unit}-${way}`, title, ariaLabel: title, onclick: () => jump(target(unit)) }, icon);
    targets.set(node, () => target(unit));
    return node;
  };
  $("jumps").append(html("div", { id: `jump-${unit}`, className: "jump" },
    button("back", `Previous ${word}`, "M8 3 3 8l5 5M13 3 8 8l5 5", before),
    html("span", {}, word),
    button("next", `Next ${word}`, "m3 3 5 5-5 5M8 3l5 5-5 5", after),
  ));
  $("unit").append(html("option", { value: unit }, word));
}

function chooseUnit() {
  for (const node of document.querySelectorAll(".jump")) node.classList.toggle("chosen", node.id === `jump-${$("unit").value}`);
}

function toFinding(step) {
  jump(step);
  if ($("tab-now").offsetParent) showTab("now");
}

// The view
function showMap(wanted) {
  closeStack();
  drawMap((wanted + data.maps.length) % data.maps.length);
}

function wholeOrClose() {
  const [on, ...box] = lastFocus() ?? [];
  if (camera().scale > 1.01 * wholeView().scale) look({ ...wholeView(), chosen: true });
  else if (on === map) reveal(box, true);
  else zoom(2.5);
}

function toggleFollowing() {
  $("follow").ariaPressed = !following();
  show(current);
}

function search() {
  showTab("search");
  $("query").focus();
}

const panning = (across, down) => () => pan(across * PAN_PX, down * PAN_PX, true);
const KEYS = {
  ArrowLeft: () => walk(current - 1),
  ArrowRight: () => walk(current + 1),
  PageUp: () => jump(before(stops.turn.length ? "turn" : "log") ?? 0),
  PageDown: () => jump(after(stops.turn.length ? "turn" : "log") ?? last),
  Home: () => jump(0),
  End: () => jump(last),
  " ": play,
  l: () => jump(after("log")),
  r: () => jump(after("roll")),
  c: () => jump(after("chat")),
  f: () => toFinding(after("finding") ?? stops.finding[0]),
  "+": () => zoom(1.5),
  "=": () => zoom(1.5),
  "-": () => zoom(1 / 1.5),
  w: panning(0, -1),
  a: panning(-1, 0),
  s: panning(0, 1),
  d: panning(1, 0),
  z: wholeOrClose,
  v: toggleFollowing,
  m: () => showMap(map + 1),
  "/": search,
  "?": () => $("keys").showModal(),
  Escape: () => ($("stack").hidden && chosen !== null ? choose(null) : closeStack()),
};
const SHIFTED = {
  ArrowUp: KEYS.w,
  ArrowLeft: KEYS.a,
  ArrowDown: KEYS.s,
  ArrowRight: KEYS.d,
  l: () => jump(before("log")),
  r: () => jump(before("roll")),
  c: () => jump(before("chat")),
  f: () => toFinding(before("finding")),
  m: () => showMap(map - 1),
};

addEventListener("keydown", (event) => {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const action = (event.shiftKey && SHIFTED[key]) || KEYS[key];
  if (event.target.id === "query") return key === "Escape" && event.target.blur();
  if (!action || event.ctrlKey || event.altKey || event.metaKey || $("keys").open) return;
  if (key === " " && event.target.matches("button, summary, select")) return;
  event.preventDefault();
  action();
});
addEventListener("click", (event) => {
  const anchor = event.target.closest("a[href]");
  if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (anchor.id === "link") return copyLink();
  const [panel, top] = [anchor.closest("[role=tabpanel]"), anchor.getBoundingClientRect().top];
  (panel ? jump : toFinding)(addressed(anchor.hash));
  if (!panel || !anchor.isConnected) return;
  panel.scrollTop += anchor.getBoundingClientRect().top - top; // the row stays under the pointer, if it can
  updateTab();
});
addEventListener("popstate", arrive);
new ResizeObserver(() => {
  stageSize = measureStage();
  const [on, ...box] = lastFocus() ?? [];
  if (!camera().chosen && on === map && following()) reveal(box);
  else look(camera().chosen ? camera() : wholeView());
  if (openTab === "now" && !$("tab-now").offsetParent) showTab("moves");
}).observe($("view"));
watchPointers(openStack, closeStack);
const BUTTONS = {
  back: "ArrowLeft", next: "ArrowRight", play: " ", "finding-next": "f", help: "?",
  "zoom-in": "+", "zoom-out": "-", zoom: "z", follow: "v",
};
for (const [id, key] of Object.entries(BUTTONS)) $(id).onclick = KEYS[key];
$("slider").max = last;
$("slider").oninput = () => walk($("slider").valueAsNumber);
$("slider").onchange = () => (running = false);
$("unit").onchange = chooseUnit;
$("map").onchange = () => showMap(Number($("map").value));

// What never changes
const worst = gravest(findings);
const opening = worst?.severity === "error" ? worst.step : 0; // an illegal game opens at its fault
const along = (step) => `left: ${(100 * step) / Math.max(last, 1)}%`;

$("about").textContent = $("about").title = data.about;
if (data.verdict) Object.assign($("verdict"), { hidden: false, textContent: data.verdict });
if (worst) {
  Object.assign($("verdict"), { href: link(worst.step), className: worst.severity });
  Object.assign($("finding-next"), { hidden: false, className: worst.severity });
}
if (data.notes.length) {
  const [first, ...more] = data.notes.toSorted((a, b) => b.includes("checked") - a.includes("checked")); // what was not checked leads
  $("notes").hidden = false;
  $("notes").firstChild.append(html("b", {}, more.length ? `${data.notes.length} notes. ` : "Note. "), first);
  $("notes").append(...more.map((note) => html("p", {}, note)));
}
const ticks = stops.log.length ? stops.log : stops.turn;
$("flags").append(
  ...(ticks.length < 150 ? ticks : []).map((step) => html("i", { style: along(step) })),
  ...stops.finding.map((step) => html("a", { href: link(step), className: toneAt(step), style: along(step), title: summary(step), tabIndex: -1 })),
);
$("map").append(...data.maps.map(({ name }, index) => html("option", { value: index }, name)));
$("map").hidden = data.maps.length < 2;
for (const [unit, word] of [["turn", data.turn_name], ["log", "log"], ["roll", "roll"]]) if (stops[unit].length) addJump(unit, word);
$("jumps").hidden = !$("unit").length;
chooseUnit();

const only = (kind, node) => (step) => html("div", {}, ...steps[step].told.filter(kind).map(node));
addTab("now", "Step", null);
addList("moves", "Moves", [...steps.keys()], summaryNode);
addList("findings", "Findings", stops.finding, (step) => html("div", {}, ...findingsAt.get(step).map((one) => findingNode(one, false))));
addList("dice", "Dice", stops.roll, only(isRoll, (roll) => diceNode(roll, faint(roll.label))));
addList("chat", "Chat", stops.chat, only(isChat, chatNode));
if (data.charts.length) addTab("charts", "Charts", chartsPanel);
addTab("search", "Search", searchPanel);
map = data.first_map;
stageSize = measureStage();
arrive();
showTab($("tab-now").offsetParent ? "now" : "moves");
easel.prepare().then(() => {
  wind(last);
  wind(current);
  document.body.dataset.prepared = true;
});
