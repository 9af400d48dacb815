"use strict";
// Steps each board through its lines. Every position is in the page, so no rule is known here.

const GRAPH = { width: 400, height: 64, margin: 6, labels: 32 };
/** A level game is drawn flat, and not stretched to the graph's height. */
const LEAST_EXTENT = 8;
const COPIED_MS = 1500;

/**
 * @param {Element} parent
 * @param {string} selector
 */
function part(parent, selector) {
  return /** @type {HTMLElement} */ (parent.querySelector(selector));
}

/**
 * @param {Element} parent
 * @param {string} selector
 */
function parts(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * @param {HTMLElement} figure
 * @param {string} position
 * @param {string | undefined} sownCell
 */
function drawBoard(figure, position, sownCell) {
  const fields = position.split(/[,/]/);
  const turn = fields.at(-1);
  for (const cell of parts(figure, "g[data-cell]")) {
    part(cell, ".count").textContent = fields[Number(cell.dataset.cell)];
    cell.classList.toggle("sown", cell.dataset.cell === sownCell);
  }
  for (const seat of parts(figure, "[data-seat]")) {
    seat.classList.toggle("turn", seat.dataset.seat === turn);
  }
  part(figure, ".board").setAttribute("aria-label", position);
  part(figure, "code").textContent = position;
}

/**
 * @param {HTMLElement} figure
 * @param {HTMLElement[]} steps
 * @param {number} current
 */
function drawGraph(figure, steps, current) {
  const known = steps.filter((step) => step.dataset.value !== undefined);
  const extent = Math.max(LEAST_EXTENT, ...known.map((step) => Math.abs(Number(step.dataset.value))));
  /** @param {HTMLElement} step */
  const pointOf = (step) => {
    const along = steps.indexOf(step) / Math.max(steps.length - 1, 1);
    const up = Number(step.dataset.value) / extent;
    const x = GRAPH.labels + along * (GRAPH.width - GRAPH.labels - GRAPH.margin);
    const y = GRAPH.height / 2 - up * (GRAPH.height / 2 - GRAPH.margin);
    return [x, y];
  };
  part(figure, ".graph polyline").setAttribute("points", known.map(pointOf).join(" "));
  part(figure, ".highest").textContent = `+${extent}`;
  part(figure, ".lowest").textContent = `-${extent}`;

  const value = steps[current].dataset.value;
  const dot = part(figure, ".graph circle");
  dot.style.display = value === undefined ? "none" : "";
  let valueText = "?";
  if (value !== undefined) {
    const [x, y] = pointOf(steps[current]);
    dot.setAttribute("cx", String(x));
    dot.setAttribute("cy", String(y));
    valueText = Number(value) > 0 ? `+${value}` : value;
  }
  part(figure, ".measure").textContent = `${steps[0].dataset.measure}: ${valueText}`;
}

/** @param {HTMLElement} figure */
function enableSteps(figure) {
  const lines = parts(figure, "ol");
  const chooser = /** @type {HTMLSelectElement} */ (part(figure, "select"));
  const shownAt = () => Number(lines[chooser.selectedIndex].dataset.shownAt);
  let current = 0;

  /** @param {number} wanted */
  function show(wanted) {
    const line = lines[chooser.selectedIndex];
    const steps = [line, ...parts(line, "li")];
    current = Math.max(0, Math.min(wanted, steps.length - 1));
    const step = steps[current];
    const isShown = current === shownAt();
    drawBoard(figure, step.dataset.position ?? "", isShown ? undefined : step.dataset.cell);
    drawGraph(figure, steps, current);
    figure.classList.toggle("elsewhere", !isShown);
    part(figure, ".step").textContent = `${current}/${steps.length - 1} ${current ? step.textContent : ""}`;
  }

  /** @type {Record<string, () => number>} */
  const targets = {
    Home: () => 0,
    ArrowLeft: () => current - 1,
    ArrowRight: () => current + 1,
    End: () => Infinity,
  };
  for (const button of parts(figure, "[data-key]")) {
    button.addEventListener("click", () => show(targets[button.dataset.key ?? ""]()));
  }
  figure.addEventListener("keydown", (event) => {
    const isForTheBrowser = event.altKey || event.ctrlKey || event.metaKey;
    if (event.key in targets && !isForTheBrowser) {
      event.preventDefault();
      show(targets[event.key]());
    }
  });
  chooser.addEventListener("change", () => show(shownAt()));
  part(figure, ".controls").hidden = false;
  show(shownAt());
}

/** @param {HTMLElement} figure */
function enableCopying(figure) {
  const button = part(figure, ".copy");
  const label = button.textContent;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(part(figure, "code").textContent ?? "");
    button.textContent = button.dataset.done ?? label;
    setTimeout(() => (button.textContent = label), COPIED_MS);
  });
  // A page from a server without encryption has no clipboard.
  button.hidden = !navigator.clipboard;
}

for (const figure of parts(document.body, ".stepper")) {
  enableCopying(figure);
  if (figure.querySelector("ol")) enableSteps(figure);
}
