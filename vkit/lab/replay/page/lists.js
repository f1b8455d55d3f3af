// The tabs beside the map. Each panel is built when it is first opened, and gives a function that shows the step on it.
const CHUNK = 20;
const ROW_PX = 26;
const COLOURS = ["#d0392e", "#2f78d2", "#2e9457", "#c98200", "#9a5cc6", "#1597a5", "#d1519a"];
const DASHES = ["none", "5 2", "1.5 2"];
const panels = new Map();
let openTab = null;

function addTab(name, title, build) {
  $("tabs").append(html("button", { id: `tab-${name}`, role: "tab", onclick: () => showTab(name) }, title));
  panels.set(name, { build });
}

function showTab(name) {
  openTab = name;
  document.querySelector("aside").dataset.tab = name;
  for (const tab of $("tabs").children) tab.ariaSelected = tab.id === `tab-${name}`;
  const panel = panels.get(name);
  if (!panel.build) return; // the step's own tab, on a small screen
  panel.node ??= $("panels").appendChild(html("div", { id: name, role: "tabpanel" }));
  for (const node of $("panels").children) node.hidden = node !== panel.node;
  (panel.update ??= panel.build(panel.node))();
}

const updateTab = () => panels.get(openTab)?.update?.();
const row = (step, content) => html("a", { className: "row", href: link(step) }, html("small", {}, step), content);

// A row for each of these steps, under the headings of logs and turns. Only the rows near the eye are made.
function stepList(scroller, parent, listed, content, headed = true) {
  const [rows, chunks, filled, inReach] = [[], [], new Set(), new Set()];
  const headings = (index) => [data.logs, data.turns].flatMap((starts) => {
    const start = inForce(starts, listed[index]);
    return start && start !== inForce(starts, listed[index - 1] ?? -1) && starts.length > 1 ? [start[1]] : [];
  });

  function fill(chunk) {
    if (filled.has(chunk)) return;
    filled.add(chunk);
    const first = chunks.indexOf(chunk) * CHUNK;
    listed.slice(first, first + CHUNK).forEach((step, offset) => {
      const index = first + offset;
      const heading = headed ? headings(index).join(" · ") : "";
      if (heading) chunk.append(html("h3", {}, heading));
      rows[index] = chunk.appendChild(row(step, content(step, index)));
    });
    chunk.style.height = "";
  }

  // Rows above the view turn out taller than was guessed, which must not move those in it.
  function fillInPlace(chunk) {
    const [height, above] = [chunk.offsetHeight, chunk.getBoundingClientRect().top < scroller.getBoundingClientRect().top];
    fill(chunk);
    if (above) scroller.scrollTop += chunk.offsetHeight - height;
  }

  // Firefox lays out every row anew whenever the list's height changes, so rows that are left behind go.
  function emptyTheRest() {
    const spare = [...filled].filter((chunk) => !inReach.has(chunk) && !chunk.contains(marked) && !chunk.contains(document.activeElement));
    for (const [chunk, height] of spare.map((chunk) => [chunk, chunk.getBoundingClientRect().height])) {
      if (!height) continue; // its tab is closed
      filled.delete(chunk);
      chunk.replaceChildren();
      chunk.style.height = `${height}px`;
    }
  }

  const near = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) inReach[isIntersecting ? "add" : "delete"](target);
    for (const chunk of inReach) if (!filled.has(chunk)) fillInPlace(chunk);
    emptyTheRest();
  }, { root: scroller, rootMargin: "300px" });
  for (let first = 0; first < listed.length; first += CHUNK) {
    chunks.push(parent.appendChild(html("div", { className: "rows", style: `height: ${Math.min(CHUNK, listed.length - first) * ROW_PX}px` })));
    near.observe(chunks.at(-1));
  }
  let marked = null;
  return (scroll = true) => {
    const index = listed.findLastIndex((step) => step <= current);
    marked?.removeAttribute("aria-current");
    if (index < 0) return;
    for (const beside of [-10, 20, 0]) fill(chunks[Math.floor(clamp(index + beside, 0, listed.length - 1) / CHUNK)]);
    marked = rows[index];
    marked.setAttribute("aria-current", "step");
    const [item, frame] = [marked.getBoundingClientRect(), scroller.getBoundingClientRect()];
    if (scroll && (item.top < frame.top || item.bottom > frame.bottom)) scroller.scrollTop += item.top - frame.top - frame.height / 4;
  };
}

const summaryNode = (step) => html("span", { className: toneAt(step), dir: "auto" }, summary(step));

function addList(name, title, listed, content) {
  if (listed.length) addTab(name, title, (panel) => stepList(panel, panel, listed, content));
}

// A chart's lines hold a point only where their value changes.
function addChart(panel, [title, lines]) {
  const [left, right, top, bottom] = [26, 338, 6, 72];
  const values = lines.flatMap(([, points]) => points.map(([, value]) => value));
  const most = values.reduce((a, b) => Math.max(a, b), 1);
  const least = values.reduce((a, b) => Math.min(a, b), 0);
  const x = (step) => left + ((right - left) * step) / Math.max(last, 1);
  const y = (value) => bottom - ((bottom - top) * (value - least)) / (most - least);
  const plot = svg("svg", { class: "plot", viewBox: "0 0 340 78", role: "img", "aria-label": `${title} over time` });
  for (const value of [least, most]) {
    plot.append(svg("path", { class: "axis", d: `M${left} ${y(value)}H${right}` }), svg("text", { x: left - 4, y: y(value) + 3 }, value));
  }
  const legend = html("div", { className: "legend" }, html("b", {}, title));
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
    jump(Math.round((((340 * (event.clientX - box.left)) / box.width - left) / (right - left)) * last));
  };
  panel.append(html("div", { className: "chart" }, legend, plot));
  return () => {
    cursor.setAttribute("d", `M${x(current)} 0V78`);
    lines.forEach(([, points], index) => (figures[index].textContent = inForce(points, current)?.[1] ?? ""));
  };
}

function chartsPanel(panel) {
  const updates = data.charts.map((chart) => addChart(panel, chart));
  return () => updates.forEach((update) => update());
}
