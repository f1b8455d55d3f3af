// What a step tells: sentences, dice, chat and findings.
function diceNode({ dice, threshold = null }, ...after) {
  const faces = dice.map((die) => {
    const result = threshold === null ? "" : die <= threshold ? "hit" : "miss";
    return html("span", { className: `die ${result}`, title: result }, die);
  });
  return html("div", { className: "dice" }, ...faces, ...after);
}

function rollNode(roll) {
  const { label, threshold = null, modifiers = [], hits = null } = roll;
  if (threshold === null) return diceNode(roll, html("b", {}, label));
  const terms = modifiers.map(([name, n], index) => `${n < 0 ? "− " : index ? "+ " : ""}${name} ${Math.abs(n)}`);
  const sum = modifiers.reduce((total, [, n]) => total + n, 0);
  const working = terms.length ? `: ${terms.join(" ")}${sum === threshold ? "" : ` = ${sum}, kept to ${threshold}`}` : "";
  const dice = diceNode(roll, hits === null ? "" : html("b", {}, plural(hits, "hit")), faint(`Threshold ${threshold}${working}`));
  return html("div", {}, label, dice);
}

const chatNode = ({ who, said }) => html("div", { className: "chat", dir: "auto" }, html("b", {}, html("bdi", {}, who)), said);
const sentenceNode = (item) => html("p", { dir: "auto", className: item.report ? "faint" : "" }, item.report ?? item);
const toldNode = (item) => (isRoll(item) ? rollNode(item) : isChat(item) ? chatNode(item) : sentenceNode(item));
const toldText = (item) => (isRoll(item) ? `${item.label}: ${item.dice.join(", ")}` : isChat(item) ? `${item.who}: ${item.said}` : item.report ?? item);

function findingNode(finding, whole) {
  const name = finding.severity === "error" ? finding.rule : `${finding.severity} (${finding.rule})`;
  const node = html("div", { className: `finding ${finding.severity}` }, html("b", {}, name), ` ${finding.message}`);
  if (finding.reason) node.append(html("p", {}, html("b", {}, "Ruling: "), finding.reason));
  const place = !whole || finding.place !== steps[finding.step].place ? finding.place : "";
  node.append(faint([place, whole && finding.id && `id ${finding.id}`].filter(Boolean).join(" · ")));
  if (whole && finding.quote) node.append(html("blockquote", {}, finding.quote));
  return node;
}

const SEVERITIES = ["error", "unsure", "warning", "accepted"];
const gravest = (some) => SEVERITIES.map((severity) => some.find((finding) => finding.severity === severity)).find(Boolean);
const toneAt = (step) => gravest(findingsAt.get(step) ?? [])?.severity ?? "";

// A step in one line.
function summary(index) {
  const { line, told = [] } = steps[index];
  if (line) return line.replaceAll("\n", "; ");
  if (!told.length) return findingsAt.get(index)?.[0].message ?? "The table changes";
  const more = told.slice(1).filter((item) => !item.report).length;
  return toldText(told[0]) + (more ? ` (+${more})` : "");
}

function tellStep() {
  const step = steps[current];
  $("link").href = link(current);
  $("link").textContent = `Step ${current} of ${last}`;
  $("turn").textContent = inForce(data.turns, current)?.[1] ?? "";
  $("place").textContent = $("place").title = step.place ?? "";
  $("stage").classList.toggle("refused", toneAt(current) === "error");
  $("line").textContent = step.line ?? "";
  $("line").className = step.illegal ? toneAt(current) : "";
  $("told").replaceChildren(
    ...(findingsAt.get(current) ?? []).map((finding) => findingNode(finding, true)),
    ...(step.told ?? []).map(toldNode),
  );
  if (step.result) $("told").prepend(html("p", { className: "result" }, step.result));
  $("now").scrollTop = 0;
}
