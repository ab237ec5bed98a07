// Steps and plays through the routes in the page's block of JSON. Text goes in only as text.

/** @typedef {{action: string, buttons: string[], cursor: number, hasRotated: boolean}} Step */
/** @typedef {(number | null)[]} Costs */
/**
 * @typedef {{title: string, squares: number[], steps: number[], costs: number[], notes: string[],
 *   reach: Costs, regions: boolean, hazard: Costs}} Route
 */
/**
 * @typedef {{label: string, rows: string[], open: string, wall: string, texts: Record<string, string>,
 *   layers: number, points: [string, number][], routes: Route[] | null}} Case
 */
/** @typedef {{title: string, remarks: string[], sections: [string, string][]}} Heading */
/** @typedef {{heading: Heading, cases: Case[], steps: Step[]}} Data */

const COLOURS = { open: "#f6f8fa", wall: "#39414a", trail: "#79b0ff", walker: "#1f6feb", text: "#b3261e" };
const WASHES = { reach: "#c9f0d2", hazard: "#ffc599" };

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function byId(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${id}`);
}

/** @type {(tag: string, text: string, className?: string) => HTMLElement} */
const element = (tag, text, className = "") =>
  Object.assign(document.createElement(tag), { textContent: text, className });

/** @type {Data} */
const data = JSON.parse(byId("data", HTMLElement).textContent ?? "");
const caseChoice = byId("case", HTMLSelectElement);
const routeChoice = byId("track", HTMLSelectElement);
const slider = byId("slider", HTMLInputElement);
const canvas = byId("grid", HTMLCanvasElement);
const playButton = byId("play", HTMLButtonElement);
/** The cells, drawn once for each case. */
const floor = document.createElement("canvas");
let cellSize = 1;
/** The canvas pixels in one pixel of the screen, about. */
let pixel = 1;
let timer = 0;

/** @type {() => Case} */
const currentCase = () => data.cases[caseChoice.selectedIndex];
/** @type {() => Route | undefined} */
const currentRoute = () => currentCase().routes?.[routeChoice.selectedIndex];
/** @type {(surface: HTMLCanvasElement) => CanvasRenderingContext2D} */
const penOf = (surface) => /** @type {CanvasRenderingContext2D} */ (surface.getContext("2d"));

/** Layers stand in reading order, this many abreast and a cell apart. @type {() => number} */
const layersAbreast = () => Math.ceil(Math.sqrt(currentCase().layers));

/** The column and the row of the canvas where a square is. @type {(square: number) => [number, number]} */
function spot(square) {
  const { rows, layers } = currentCase();
  const [width, height] = [rows[0].length, rows.length / layers];
  const layer = Math.floor(square / width / height);
  return [
    (layer % layersAbreast()) * (width + 1) + (square % width),
    Math.floor(layer / layersAbreast()) * (height + 1) + (Math.floor(square / width) % height),
  ];
}

/** @type {(square: number) => [number, number]} */
function centre(square) {
  const [x, y] = spot(square);
  return [(x + 0.5) * cellSize, (y + 0.5) * cellSize];
}

/** @type {(pen: CanvasRenderingContext2D, square: number) => void} */
function fillCell(pen, square) {
  const [x, y] = spot(square);
  const side = cellSize >= 8 ? cellSize - 1 : cellSize;
  pen.fillRect(x * cellSize, y * cellSize, side, side);
}

/** @type {(pen: CanvasRenderingContext2D, square: number, text: string) => void} */
function write(pen, square, text) {
  const [x, y] = centre(square);
  pen.fillText(text, x, y + 0.05 * cellSize, 0.9 * cellSize);
}

/** @type {() => void} */
function chooseCase() {
  const { rows, open, wall, texts, layers, points } = currentCase();
  const routes = currentCase().routes ?? [];
  const width = layersAbreast() * (rows[0].length + 1) - 1;
  const height = Math.ceil(layers / layersAbreast()) * (rows.length / layers + 1) - 1;
  cellSize = Math.max(1, Math.min(64, Math.floor(560 / Math.max(width, height))));
  canvas.width = floor.width = width * cellSize;
  canvas.height = floor.height = height * cellSize;
  // A large grid is shown smaller than its canvas, so the walker is drawn larger to stay visible.
  pixel = Math.max(1, Math.max(canvas.width, canvas.height) / 560);
  const pen = penOf(floor);
  pen.fillStyle = "#d8dee4";
  pen.fillRect(0, 0, floor.width, floor.height);
  pen.font = `bold ${cellSize * 0.75}px sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  rows.forEach((row, y) => {
    [...row].forEach((cell, x) => {
      const isWall = wall.includes(cell);
      pen.fillStyle = isWall ? COLOURS.wall : COLOURS.open;
      fillCell(pen, y * row.length + x);
      pen.fillStyle = isWall ? COLOURS.open : COLOURS.text;
      if (cell !== wall && cell !== open) write(pen, y * row.length + x, texts[cell] ?? cell);
    });
  });
  pen.fillStyle = COLOURS.text;
  pen.font = `bold ${cellSize * 0.4}px sans-serif`;
  for (const [name, square] of points) write(pen, square, name);
  routeChoice.replaceChildren(...routes.map((route) => element("option", route.title)));
  routeChoice.hidden = byId("controls", HTMLElement).hidden = routes.length === 0;
  chooseRoute();
}

/** Without a route to follow, the slider goes through the costs. @type {() => void} */
function chooseRoute() {
  const { squares = [0], reach = [], hazard = [] } = currentRoute() ?? {};
  const costs = squares.length > 0 ? [] : reach.concat(hazard).map(Number);
  const highest = costs.reduce((most, cost) => Math.max(most, cost), 0);
  slider.max = String(Math.max(squares.length - 1, highest));
  jump(highest);
}

/**
 * Tints the cells that are reached by the cost `now`.
 * @type {(pen: CanvasRenderingContext2D, costs: Costs, now: number, colour: string) => void}
 */
function wash(pen, costs, now, colour) {
  pen.fillStyle = colour;
  costs.forEach((cost, square) => {
    if (cost !== null && cost <= now) fillCell(pen, square);
  });
}

/**
 * Draws the steps between `squares` as a line, and the jumps as a dotted one.
 * @type {(pen: CanvasRenderingContext2D, squares: number[]) => void}
 */
function drawTrail(pen, squares) {
  const [steps, jumps] = [new Path2D(), new Path2D()];
  squares.forEach((square, index) => {
    const [from, to] = [centre(squares[Math.max(0, index - 1)]), centre(square)];
    const isStep = Math.abs(from[0] - to[0]) + Math.abs(from[1] - to[1]) <= cellSize;
    if (isStep) {
      steps.lineTo(...to);
    } else {
      steps.moveTo(...to);
      jumps.moveTo(...from);
      jumps.lineTo(...to);
    }
  });
  pen.strokeStyle = COLOURS.trail;
  pen.lineWidth = Math.max(1, cellSize * 0.28);
  pen.lineJoin = pen.lineCap = "round";
  pen.stroke(steps);
  pen.lineWidth = Math.max(1, cellSize * 0.14);
  pen.setLineDash([0, 2 * pen.lineWidth]);
  pen.stroke(jumps);
}

/** @type {(step: number) => void} */
function show(step) {
  slider.valueAsNumber = step;
  const pen = penOf(canvas);
  pen.drawImage(floor, 0, 0);
  const route = currentRoute();
  const at = slider.valueAsNumber;
  const { action, buttons = [], cursor, hasRotated } = data.steps[route?.steps[at] ?? -1] ?? {};
  byId("panel", HTMLElement).replaceChildren(
    ...buttons.map((name, slot) => element("span", name, slot === cursor ? "cursor" : "")),
  );
  const status = byId("status", HTMLElement);
  if (!route) {
    status.textContent = currentCase().routes ? "There is no route: the goal is out of reach." : "";
    return;
  }
  status.textContent = action
    ? `${buttons.length > 0 ? "Second" : "Step"} ${at} of ${slider.max}: ${action}${hasRotated ? ", then the panel rotates" : ""}`
    : `Step ${at} of ${slider.max}, square ${at + 1}`;
  if (route.notes[at]) status.textContent += ` (${route.notes[at]})`;
  if (route.squares.length === 0) status.textContent = `Cost ${at} of ${slider.max}`;
  if (route.reach.length > 0) {
    status.textContent += route.regions ? ". Each step adds a region in green" : ". Green is within reach by then";
  }
  if (route.hazard.length > 0) status.textContent += ". Orange is the hazard";

  // Multiplying keeps the markers readable under the trail.
  pen.save();
  pen.globalCompositeOperation = "multiply";
  wash(pen, route.reach, route.costs[at] ?? at, WASHES.reach);
  wash(pen, route.hazard, route.costs[at] ?? at, WASHES.hazard);
  drawTrail(pen, route.squares.slice(0, at + 1));
  pen.restore();
  if (route.squares.length === 0) return;
  pen.strokeStyle = COLOURS.walker;
  pen.lineWidth = Math.max(2.5 * pixel, cellSize * 0.09);
  pen.beginPath();
  pen.arc(...centre(route.squares[at]), Math.max(4 * pixel, cellSize * 0.42), 0, 2 * Math.PI);
  pen.stroke();
}

/** @type {() => void} */
function pause() {
  clearInterval(timer);
  timer = 0;
  playButton.textContent = "Play";
}

/** @type {(step: number) => void} */
function jump(step) {
  pause();
  show(step);
}

/** A route of any length plays in about twenty seconds at most. @type {() => void} */
function playOrPause() {
  const last = Number(slider.max);
  if (timer) {
    pause();
    return;
  }
  if (slider.valueAsNumber === last) show(0);
  playButton.textContent = "Pause";
  timer = window.setInterval(
    () => {
      show(slider.valueAsNumber + Math.ceil(last / 1000));
      if (slider.valueAsNumber === last) pause();
    },
    Math.max(20, Math.min(400, 20000 / last)),
  );
}

/** Each button's id, its key, and what both do. @type {[string, string, () => void][]} */
const ACTIONS = [
  ["first", "Home", () => jump(0)],
  ["back", "ArrowLeft", () => jump(slider.valueAsNumber - 1)],
  ["play", " ", playOrPause],
  ["next", "ArrowRight", () => jump(slider.valueAsNumber + 1)],
  ["last", "End", () => jump(Number(slider.max))],
];

for (const [id, , act] of ACTIONS) byId(id, HTMLElement).addEventListener("click", act);
document.addEventListener("keydown", (event) => {
  const action = ACTIONS.find(([, key]) => key === event.key);
  const isTaken = event.key === " " && event.target instanceof HTMLSelectElement;
  if (!action || isTaken || event.altKey || event.ctrlKey || event.metaKey || data.cases.length === 0) return;
  event.preventDefault();
  action[2]();
});
slider.addEventListener("input", () => jump(slider.valueAsNumber));
caseChoice.addEventListener("change", chooseCase);
routeChoice.addEventListener("change", chooseRoute);

document.title = byId("title", HTMLElement).textContent = data.heading.title;
byId("remarks", HTMLElement).append(...data.heading.remarks.map((remark) => element("p", remark)));
byId("sections", HTMLElement).append(
  ...data.heading.sections.flatMap(([title, text]) => [element("h2", title), element("pre", text || "(nothing)")]),
);
for (const { label } of data.cases) caseChoice.append(element("option", label));
byId("player", HTMLElement).hidden = data.cases.length === 0;
if (data.cases.length > 0) chooseCase();
