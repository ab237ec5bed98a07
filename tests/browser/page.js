// Drives the pages of `explain --html` and `stress --html` in Chromium, by mouse and by keyboard.
//
//   node page.js GRIDPROOF CHROMIUM FOLDER      the pages and their screenshots go into FOLDER

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [gridproof, executablePath, folder] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, chromiumSandbox: process.getuid?.() !== 0 });
const page = await browser.newPage({ viewport: { width: 1100, height: 900 } });
/** @type {string[]} */
const troubles = [];
page.on("pageerror", (error) => troubles.push(error.message));
page.on("request", (request) => request.url().startsWith("file:") || troubles.push(request.url()));

/** @type {(name: string, command: string[], program?: string[]) => Promise<void>} */
async function open(name, command, program = []) {
  const path = resolve(folder, `${name}.html`);
  const { status, stderr } = spawnSync(gridproof, [...command, "--html", path, ...program]);
  assert.equal(status, program.length > 0 ? 1 : 0, String(stderr));
  await page.goto(pathToFileURL(path).href);
}

/** @type {(text: string) => Promise<void>} */
const expectStatus = async (text) => assert.equal(await page.textContent("#status"), text);
/** @type {(name: string) => Promise<Buffer>} */
const screenshot = (name) => page.screenshot({ path: resolve(folder, `${name}.png`) });

await open("superbot", ["explain", "superbot", "corpus/superbot/sample.in"]);
await expectStatus("Second 0 of 12: start");
await page.selectOption("#case", { index: 1 });
await page.click("#next");
await page.keyboard.press("ArrowRight");
await expectStatus("Second 2 of 4: press left, then the panel rotates");
assert.equal(await page.textContent("#panel .cursor"), "down");
await screenshot("superbot");
await page.keyboard.press(" ");
await page.getByText("Second 4 of 4").waitFor();
assert.equal(await page.textContent("#play"), "Play");
await page.click("#back");
await expectStatus("Second 3 of 4: press down");
await page.keyboard.press("Home");
await page.keyboard.press("ArrowLeft");
await expectStatus("Second 0 of 4: start");
await page.selectOption("#case", { index: 3 });
await expectStatus("There is no route: the goal is out of reach.");

await open("corn", ["explain", "corn", "corpus/corn/long-walk.in"]);
await page.locator("#slider").fill("900");
await expectStatus("Step 900 of 1930, square 901");
await screenshot("corn");
await page.selectOption("#track", { index: 2 });
await page.keyboard.press("End");
await expectStatus("Step 4 of 4, square 5");

const markup = "</script><img src=x onerror=document.title=1><!--";
await open("stress", ["stress", "corn", "--shrink-time", "1"], ["--", "echo", markup]);
assert.equal(await page.locator("pre").nth(2).textContent(), markup);
assert.equal(await page.locator("img").count(), 0);
assert.match(await page.title(), /^corn, wrong-answer/);
await page.emulateMedia({ colorScheme: "dark" });
await screenshot("stress");

assert.deepEqual(troubles, []);
await browser.close();
