import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { agrees, choose, enter, explore, reaches, sees, serve, shell, visit } from "./support.js";

/** @type {(page: import("playwright-core").Page, string: number) => Promise<void>} */
const click = (page, string) => page.click(`#picture .tag.touchable[data-string="${string}"]`);

test("the tutorial's walk shows the values of `moves` at every step", async (t) => {
  const tutorial = readFileSync(join(import.meta.dirname, "../../../../docs/tutorial.md"), "utf8");
  const [, graph] = tutorial.match(/^dotbox explore (\S+)$/m) ?? [];
  const page = await explore(t, graph);
  await agrees(page, "triangles:4");
  const line = ["2-3", "3-4", "0-1", "0-0", "2-2"];
  for (const [made, move] of line.entries()) {
    await page.locator("#picture").getByRole("button", { name: move }).click();
    await agrees(page, graph, line.slice(0, made + 1).join(" "));
  }
  await sees(page, "#lines", "double-deal");
  assert.deepEqual(await page.locator("#picture .taken text").allTextContents(), ["P1", "P2"]);
  assert.equal(await page.locator("#picture .loose").count(), 2);
  assert.equal(await page.locator("#picture .chain").count(), 3);
  await sees(page, "#facts", "0, so P1 has control");
  await page.keyboard.press("ArrowLeft");
  await page.locator("#picture").getByRole("button", { name: "1-2 −1" }).click();
  await sees(page, "#verdict", "P2 wins 4-3");
  await page.keyboard.press("Home");
  await page.keyboard.press("+");
  await agrees(page, "triangles:5");
});

test("no value hides another or a coin, and a narrow page does not overflow", async (t) => {
  const page = await explore(t);
  await page.setViewportSize({ width: 360, height: 700 });
  for (const graph of ["wheel:7", "board:2x3", "complete:8", "edges:a-b,a-b,a-b,b-b,b-b,b-c,c-a"]) {
    await enter(page, "graph", graph);
    await agrees(page, graph);
    const overlaps = await page.locator("#picture :is(.tag rect, .face)").evaluateAll((shapes) => {
      const boxes = shapes.map((shape) => shape.getBoundingClientRect());
      /** @type {(a: DOMRect, b: DOMRect) => boolean} */
      const meet = (a, b) =>
        Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 3;
      return boxes.filter((a, index) => boxes.slice(0, index).some((b) => meet(a, b))).length;
    });
    assert.equal(overlaps, 0, graph);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  }
});

test("lines and variations work by keyboard, and the address holds them", async (t) => {
  const page = await explore(t, "wheel:5", "--after", "0-1");
  await page.locator('#picture .tag[data-string="1"]').press("Enter");
  await reaches(page, "0-1 1-2");
  await page.keyboard.press("Space");
  await reaches(page, "0-1 1-2 2-3");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("m");
  await enter(page, "move", "5-3");
  await reaches(page, "0-1 1-2 3-5");
  for (const key of ["Escape", "ArrowUp"]) await page.keyboard.press(key);
  await reaches(page, "0-1 1-2 2-3");
  await page.goBack();
  await agrees(page, "wheel:5", "0-1 1-2 3-5");
  await sees(page, ".variation", "3-5");
  await page.keyboard.press("Home");
  await reaches(page, "");
  await page.reload();
  await agrees(page, "wheel:5");
  await page.keyboard.press("End");
  await reaches(page, "0-1 1-2 3-5");
  await agrees(await visit(t, page.url()), "wheel:5", "0-1 1-2 3-5");
});

test("the best move and the best line are those of `moves --line`", async (t) => {
  const page = await explore(t, "balloon:6");
  const rows = shell("dotbox moves balloon:6 --line --format json").trim().split("\n");
  const line = rows.map((row) => JSON.parse(row).move);
  await page.click("#best-move");
  await reaches(page, line[0]);
  await page.click("#best-line");
  await reaches(page, line.join(" "));
  await sees(page, "#verdict", "The game is over");
});

test("the graph can be typed, stepped and edited", async (t) => {
  const page = await explore(t, "wheel:5", "--after", "0-1,4-5");
  await enter(page, "graph", "whel:5");
  await sees(page, "#graph-error", "did you mean wheel:n?");
  await enter(page, "graph", "complete:40");
  await sees(page, "#graph-error", "too large to draw");
  await page.getByRole("button", { name: "Lower n" }).click();
  await agrees(page, "wheel:4", "0-1");
  await choose(page, "Add");
  for (const coin of [0, 2, 3, 3]) {
    await page.click(`.touchable[data-coin="${coin}"]`);
    if (coin === 2) await agrees(page, "add(wheel:4; 0-2)", "0-1");
  }
  await agrees(page, "add(wheel:4; 0-2,3-3)", "0-1");
  await choose(page, "Remove");
  await sees(page, "#notice", "Choose a string");
  await click(page, 1);
  await agrees(page, "after(add(wheel:4; 0-2,3-3); 1-2)", "0-1");
});

test("the computer punishes a mistake, with the values hidden even after a reload", async (t) => {
  const page = await explore(t, "triangles:4");
  await choose(page, "Play");
  await page.click("#play-P1");
  await page.waitForURL(/play=P1/);
  await page.reload();
  await sees(page, "#verdict", "Your move");
  assert.equal(await page.locator("#picture .tag:not(.blank)").count(), 0);
  await enter(page, "move", "0-0");
  await sees(page, "#lines", /2P2/);
  await sees(page, "#verdict", "Your move");
  await page.click("#back");
  await reaches(page, "");
  await page.click("#last");
  await page.click("#best-line");
  await sees(page, "#verdict", "P2 wins 7-0");
});

test("a review names the move that lost, and leads to it", async (t) => {
  const page = await explore(t, "board:2x2");
  await choose(page, "Review");
  const review = async (/** @type {string} */ record) => {
    await page.fill("#record", record);
    await page.getByRole("button", { name: "Review" }).click();
  };
  await review("1. a1b1 2. a1b1");
  await sees(page, "#record-error", "move 2: `a1b1` is already drawn");
  await review("1. a1b1 2. b2c2 # a remark\n3. a2a3");
  await sees(page, "#review", "Move 3, a2-a3, made a win for P1 into a tie.");
  await page.click("#review li button");
  await agrees(page, "board:2x2", "a1-b1 b2-c2");
});

test("what is taken away is what the commands give", async (t) => {
  const page = await explore(t, "loops(cycle:4)", "--after", "0-1");
  await agrees(page, "loops(cycle:4)", "0-1");
  await choose(page, "Export");
  const saved = async (/** @type {string} */ id) => {
    const [download] = await Promise.all([page.waitForEvent("download"), page.click(id)]);
    return readFileSync(await download.path(), "utf8");
  };
  const position = "'loops(cycle:4)' --after 0-1";
  assert.equal(await saved("#save-svg"), shell(`dotbox draw ${position} --moves`));
  assert.equal(await saved("#save-tikz"), shell(`dotbox draw ${position} --moves --format tikz`));
  assert.equal(await saved("#save-record"), "0-1\n");
  assert.equal(shell(await page.innerText("#command-text")), shell(`dotbox moves ${position}`));
});

test("a search without end holds up neither its own tab nor another", async (t) => {
  const { address } = await serve(t, "complete:12");
  const page = await visit(t, address);
  await sees(page, "#search-state", "Searching: 0 of 66");
  await sees(page, "#verdict", "−12..+12");
  await agrees(await visit(t, `${address}#graph=petersen`), "petersen");
  const abandoned = page.waitForRequest((request) => request.postDataJSON()?.ask === "stop");
  await click(page, 0);
  await abandoned;
  await sees(page, "#search-state", "Searching: 0 of 65");
  await page.click("#pause");
  await sees(page, "#search-state", "Paused");
  await enter(page, "graph", "wheel:4");
  await agrees(page, "wheel:4");
});

test("an answer that comes late is not shown", async (t) => {
  const page = await explore(t, "wheel:6");
  await agrees(page, "wheel:6");
  /** @type {Promise<import("playwright-core").Route>} */
  const held = new Promise((hold) =>
    page.route("**/api", (route) => {
      const { ask, at } = route.request().postDataJSON();
      return ask === "search" && at.cuts.length === 1 ? hold(route) : route.continue();
    }),
  );
  await click(page, 0);
  const late = await held;
  assert.equal(await page.locator("#picture .tag:not(.blank)").count(), 0);
  await enter(page, "move", "2-6");
  await agrees(page, "wheel:6", "0-1 2-6");
  await late.continue();
  await (await late.request().response())?.finished();
  await agrees(page, "wheel:6", "0-1 2-6");
});

test("labels stay text", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "dotbox-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const [file, label] = [join(folder, "my graph.csv"), "<b>it's & $x</b>"];
  writeFileSync(file, `source,target\n${label},b-c\nb-c,d\nd,${label}\nd,d\n`);
  const page = await explore(t, file);
  await click(page, 0);
  await page.waitForURL(/moves=/);
  await page.reload();
  await reaches(page, `${label}-"b-c"`);
  await sees(page, "#picture .caption", label);
  assert.equal(await page.locator("b", { hasText: "it's" }).count(), 0);
  const command = (await page.textContent("#command-text")) ?? "";
  assert.match(shell(command), /my graph.csv after 1 move/);
});

test("the page says when the server has gone, and goes on when it is back", async (t) => {
  const { server, address } = await serve(t, "wheel:4", "--after", "0-1");
  const page = await visit(t, address);
  server.kill("SIGINT");
  await once(server, "exit");
  await page.locator("#offline").waitFor();
  const reloaded = page.waitForEvent("load");
  await serve(t, "--port", new URL(address).port);
  await reloaded;
  await agrees(page, "wheel:4", "0-1");
  assert.equal(await page.isVisible("#offline"), false);
});
