// Pointing and clicking. Each widget only writes into its form's ordinary controls, which a keyboard can fill as well.

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

function draw(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

const changed = (control) => control.dispatchEvent(new Event("input", { bubbles: true }));
const placeOf = (event, svg) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());

// "None" and an answer exclude each other.
function none(form, box) {
  form.addEventListener("input", ({ target }) => {
    if (target === box && box.checked) {
      for (const other of form.querySelectorAll(".widget input:not([name$=':none'], [type=hidden])")) {
        if (other.type === "text") other.value = "";
        else other.checked = false;
      }
    } else if (target !== box && target !== form) {
      box.checked = false;
    }
  }, { capture: true }); // before the draft is saved
}

// Up, down and Enter move through a table, and a block pasted from a spreadsheet fills it.
function grid(table) {
  const cells = [...table.tBodies[0].rows].map((row) => [...row.querySelectorAll("input")]);
  cells.forEach((row, y) =>
    row.forEach((cell, x) => {
      cell.addEventListener("keydown", (event) => {
        const below = cells[y + 1]?.[x];
        const onward = below ?? cells[0][x + 1] ?? cell.form.querySelector(".send button");
        const next = { ArrowUp: cells[y - 1]?.[x], ArrowDown: below, Enter: onward }[event.key];
        if (!next || event.isComposing) return;
        event.preventDefault();
        next.focus();
      });
      cell.addEventListener("paste", (event) => {
        const block = event.clipboardData.getData("text").trimEnd().split(/\r?\n/).map((line) => line.split("\t"));
        if (block.flat().length < 2 || !block.every((line, down) => cells[y + down]?.[x + line.length - 1])) return;
        event.preventDefault();
        block.forEach((line, down) => line.forEach((text, across) => (cells[y + down][x + across].value = text)));
        changed(cell);
      });
    }),
  );
}

// A click near a point of the problem's own figure labels it +, and the next one −.
function labels(form, signs) {
  const pictures = [...form.querySelectorAll("figure > svg"), ...form.parentNode.querySelectorAll("figure > svg")];
  let svg = pictures.find((each) => each.getAttribute("aria-label") === signs.dataset.figure);
  if (!svg) return;
  if (svg.classList.contains("labelling")) {
    const copy = document.createElement("figure"); // another part has it
    svg = copy.appendChild(svg.cloneNode(true));
    svg.querySelector(".marks").remove();
    signs.before(copy);
  }
  svg.classList.add("labelling");
  const places = [...svg.querySelectorAll(".point circle")].map((dot) => [dot.cx.baseVal.value, dot.cy.baseVal.value]);
  const pairs = [...signs.children].map((group) => [...group.querySelectorAll("[type=radio]")]);
  const marks = draw(svg, "g", { class: "marks" });

  function show() {
    marks.replaceChildren();
    pairs.forEach(([plus, minus], at) => {
      if (!plus.checked && !minus.checked) return;
      const [cx, cy] = places[at], mark = draw(marks, "g", { class: plus.checked ? "plus" : "minus" });
      draw(mark, "circle", { cx, cy, r: 8 });
      draw(mark, "path", { d: `M${cx - 4.5},${cy}h9` + (plus.checked ? `M${cx},${cy - 4.5}v9` : "") });
    });
  }

  svg.addEventListener("click", (event) => {
    const { x, y } = placeOf(event, svg), distances = places.map(([u, v]) => Math.hypot(u - x, v - y));
    const least = Math.min(...distances), [plus, minus] = pairs[distances.indexOf(least)];
    if (least < 24) (plus.checked ? minus : plus).click();
  });
  form.addEventListener("input", show);
  add(signs.parentNode, "p", { className: "help", textContent: "You can also click the points in the figure." });
  show();
}

const NUMBER = String.raw`[-−]?\d+(?:\.\d+)?(?:/\d+)?`;
const PAIR = new RegExp(String.raw`\(\s*(${NUMBER})\s*,\s*(${NUMBER})\s*\)`, "g");
const SINGLE = new RegExp(String.raw`(?<=^|[,;])\s*\(?(${NUMBER})\)?\s*(?=$|[,;])`, "g");
const REACHES = [3, 5, 10, 20, 50];
const valueOf = (text = "0") => text.replace("−", "-").split("/").map(Number).reduce((top, bottom) => top / bottom);

// A board on which a click puts down a point, or takes one away. The text box holds the answer.
function board(input) {
  const plane = input.dataset.dimension === "2", most = Number(input.dataset.most);
  const box = document.createElement("div");
  box.className = "board";
  input.before(box);
  const svg = draw(box, "svg", {
    viewBox: plane ? "-236 -212 450 436" : "-222 -20 444 48",
    tabindex: 0,
    role: "application",
    "aria-label": "Board of points. The arrow keys move, and Enter puts down or takes away a point.",
  });
  const tools = add(box, "div", { className: "tools" });
  const told = add(box, "p", { className: "help", role: "status" });
  const advice = `Click to place up to ${most} point${most > 1 ? "s" : ""}, or type ${most > 1 ? "them" : "it"} below. A second click takes one away.`;
  let zoom = 2, cursor = [0, 0];

  const typed = () =>
    [...input.value.matchAll(plane ? PAIR : SINGLE)].map((match) => ({ match, at: [valueOf(match[1]), valueOf(match[2])] }));
  const written = ([x, y]) => (plane ? `(${x}, ${y})` : `${x}`);
  const within = (value) => Math.max(-REACHES[zoom], Math.min(REACHES[zoom], Math.round(value))) + 0;

  function show() {
    const reach = REACHES[zoom], unit = 200 / reach, half = plane ? 200 : 5;
    svg.replaceChildren();
    for (let n = -reach; n <= reach; n += reach > 20 ? 5 : 1) {
      const d = `M${n * unit},${-half}V${half}` + (plane || !n ? `M-200,${n * unit}H200` : "");
      draw(svg, "path", { d, class: n && plane ? "rule" : "axis" });
      if (n % Math.ceil(reach / 5)) continue;
      const text = String(n).replace("-", "−");
      draw(svg, "text", { x: n * unit, y: half + 17, "text-anchor": "middle" }, text);
      if (plane) draw(svg, "text", { x: -204, y: 4 - n * unit, "text-anchor": "end" }, text);
    }
    for (const { at: [x, y] } of typed()) {
      if (Number.isFinite(x + y)) draw(svg, "circle", { cx: x * unit, cy: -y * unit, r: 6, class: "placed" });
    }
    draw(svg, "circle", { cx: cursor[0] * unit, cy: -cursor[1] * unit, r: 10, class: "cursor" });
  }

  function toggle() {
    if (input.matches(":disabled")) return;
    const points = typed(), text = input.value;
    const old = points.find(({ at }) => at[0] === cursor[0] && at[1] === cursor[1])?.match;
    if (!old && points.length >= most) {
      told.textContent = `That is all ${most}. Take one away first.`;
      return;
    }
    const pieces = old ? [text.slice(0, old.index), text.slice(old.index + old[0].length)] : [text, written(cursor)];
    input.value = pieces.map((piece) => piece.replace(/^[\s,;]+|[\s,;]+$/g, "")).filter(Boolean).join(", ");
    changed(input);
    told.textContent = `${old ? "Took away" : "Placed"} ${written(cursor)}.`;
  }

  function aim(x, y) {
    cursor = [within(x), plane ? within(y) : 0];
    const unit = 200 / REACHES[zoom], ring = svg.querySelector(".cursor");
    ring.setAttribute("cx", cursor[0] * unit);
    ring.setAttribute("cy", -cursor[1] * unit);
  }

  function aimAt(event) {
    const { x, y } = placeOf(event, svg), unit = 200 / REACHES[zoom];
    aim(x / unit, -y / unit);
  }

  svg.addEventListener("pointermove", aimAt);
  svg.addEventListener("click", (event) => {
    aimAt(event);
    toggle();
  });
  svg.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (step) {
      aim(cursor[0] + step[0], cursor[1] + step[1]);
      told.textContent = `At ${written(cursor)}.`;
    } else if (event.key === "Enter" || event.key === " ") {
      toggle();
    } else {
      return;
    }
    event.preventDefault();
  });
  for (const [textContent, step] of [["Zoom in", -1], ["Zoom out", 1]]) {
    add(tools, "button", { type: "button", className: "quiet", textContent }).addEventListener("click", () => {
      zoom = Math.max(0, Math.min(REACHES.length - 1, zoom + step));
      aim(...cursor);
      show();
    });
  }

  function fit() {
    const furthest = Math.max(...typed().flatMap(({ at }) => at.map(Math.abs)));
    while (furthest > REACHES[zoom] && zoom < REACHES.length - 1) zoom++;
    told.textContent = advice;
    show();
  }

  input.addEventListener("input", fit);
  fit();
}

export function enhance(form) {
  form.querySelectorAll("[name$=':none']").forEach((box) => none(form, box));
  form.querySelectorAll("table.grid").forEach(grid);
  form.querySelectorAll(".signs[data-figure]").forEach((signs) => labels(form, signs));
  form.querySelectorAll("input[data-dimension]").forEach(board);
}
