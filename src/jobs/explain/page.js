// Steps and plays through the routes in the page's block of JSON. Text goes in only as text.

/** @typedef {{action: string, buttons: string[], cursor: number, hasRotated: boolean}} Step */
/** @typedef {{title: string, squares: number[], steps: number[]}} Route */
/** @typedef {{label: string, rows: string[], open: string, wall: string, routes: Route[] | null}} Case */
/** @typedef {{title: string, remarks: string[], sections: [string, string][]}} Heading */
/** @typedef {{heading: Heading, cases: Case[], steps: Step[]}} Data */

const COLOURS = { open: "#f6f8fa", wall: "#39414a", trail: "#79b0ff", walker: "#1f6feb", text: "#b3261e" };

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

/** @type {(square: number) => [number, number]} */
function centre(square) {
  const width = currentCase().rows[0].length;
  return [((square % width) + 0.5) * cellSize, (Math.floor(square / width) + 0.5) * cellSize];
}

/** @type {() => void} */
function chooseCase() {
  const { rows, open, wall } = currentCase();
  const routes = currentCase().routes ?? [];
  cellSize = Math.max(1, Math.min(64, Math.floor(560 / Math.max(rows.length, rows[0].length))));
  canvas.width = floor.width = rows[0].length * cellSize;
  canvas.height = floor.height = rows.length * cellSize;
  // A large grid is shown smaller than its canvas, so the walker is drawn larger to stay visible.
  pixel = Math.max(1, Math.max(canvas.width, canvas.height) / 560);
  const pen = penOf(floor);
  const gap = cellSize >= 8 ? 1 : 0;
  pen.fillStyle = "#d8dee4";
  pen.fillRect(0, 0, floor.width, floor.height);
  pen.font = `bold ${cellSize * 0.75}px sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  rows.forEach((row, y) => {
    [...row].forEach((cell, x) => {
      pen.fillStyle = cell === wall ? COLOURS.wall : COLOURS.open;
      pen.fillRect(x * cellSize, y * cellSize, cellSize - gap, cellSize - gap);
      pen.fillStyle = COLOURS.text;
      if (cell !== wall && cell !== open) pen.fillText(cell, (x + 0.5) * cellSize, (y + 0.55) * cellSize);
    });
  });
  routeChoice.replaceChildren(...routes.map((route) => element("option", route.title)));
  routeChoice.hidden = byId("controls", HTMLElement).hidden = routes.length === 0;
  chooseRoute();
}

/** @type {() => void} */
function chooseRoute() {
  slider.max = String((currentRoute()?.squares.length ?? 1) - 1);
  jump(0);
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

  // Multiplying keeps the markers readable under the trail.
  pen.save();
  pen.globalCompositeOperation = "multiply";
  pen.strokeStyle = COLOURS.trail;
  pen.lineWidth = Math.max(1, cellSize * 0.28);
  pen.lineJoin = pen.lineCap = "round";
  pen.beginPath();
  for (const square of route.squares.slice(0, at + 1)) pen.lineTo(...centre(square));
  pen.stroke();
  pen.restore();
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
