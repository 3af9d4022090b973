// The real binary, and a real browser. DOTBOX and CHROMIUM name them, if they are not the usual.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

const target = process.env.CARGO_TARGET_DIR ?? resolve(import.meta.dirname, "../../../../target");
const binary = process.env.DOTBOX ?? resolve(target, "debug/dotbox");

/** @param {string} line */
export const shell = (line) =>
  execFileSync("bash", ["-c", `dotbox() { "$0" "$@"; }; ${line}`, binary], { encoding: "utf8" });

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? shell("command -v chromium").trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

/**
 * Starts a server, which ends with the test.
 * @param {import("node:test").TestContext} test
 * @param {string[]} words
 */
export async function serve(test, ...words) {
  const flags = ["--no-open", "--quiet", "--threads=1", "--memory=256M"];
  const server = spawn(binary, ["explore", ...flags, ...words], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  test.after(() => server.kill());
  const [line] = await once(server.stdout, "data");
  return { server, address: String(line).trim() };
}

/**
 * Opens a tab. The test fails if its script does, or if it asks anything of another server.
 * @param {import("node:test").TestContext} test
 * @param {string} address
 */
export async function visit(test, address) {
  const page = await browser.newPage();
  /** @type {unknown[]} */
  const faults = [];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => faults.push(error));
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(address).origin) faults.push(request.url());
  });
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  await page.locator("#picture svg").waitFor();
  return page;
}

/** @type {(test: import("node:test").TestContext, ...words: string[]) => Promise<Page>} */
export const explore = async (test, ...words) => visit(test, (await serve(test, ...words)).address);

/** @type {(page: Page, selector: string, text: string | RegExp) => Promise<void>} */
export const sees = (page, selector, text) =>
  page.locator(selector).filter({ hasText: text }).first().waitFor({ state: "attached" });

/** @type {(page: Page, moves: string) => Promise<unknown>} */
export const reaches = (page, moves) =>
  page.waitForFunction((it) => document.getElementById("record-text")?.textContent === it, moves);

/** @type {(page: Page, id: string, text: string) => Promise<void>} */
export async function enter(page, id, text) {
  await page.fill(`#${id}`, text);
  await page.press(`#${id}`, "Enter");
}

/** @type {(page: Page, name: string) => Promise<void>} */
export const choose = (page, name) => page.getByRole("radio", { name }).check();

/**
 * Waits for a position and all its values, and compares the picture's with those of `moves`.
 * @param {Page} page
 * @param {string} graph
 * @param {string} moves
 */
export async function agrees(page, graph, moves = "") {
  await page.waitForFunction((it) => document.title === `${it} · dotbox`, graph);
  await reaches(page, moves);
  await sees(page, "#search-state", "Every value is proven");
  const rows = shell(`dotbox moves '${graph}' --after '${moves}' --format json`).trim().split("\n");
  const expected = rows.map((row) => JSON.parse(row)).map((it) => [it.move, it.margin, it.optimal]);
  const shown = await page
    .locator("#picture .tag:not(.cut)")
    .evaluateAll((tags) =>
      tags.map((tag) => [
        tag.querySelector("title")?.textContent?.split(" ")[0],
        Number(tag.querySelector("text")?.textContent?.replace("−", "-")),
        tag.matches(".best"),
      ]),
    );
  assert.deepEqual(shown, expected);
}
