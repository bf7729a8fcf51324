// Drives a stock Firefox through geckodriver, which Playwright cannot do. Both must be on PATH.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 20_000;
/** WebDriver's code for the key. */
export const ENTER = "\uE007";

const driver = spawn("geckodriver", ["--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
process.on("exit", () => driver.kill());
await once(driver, "spawn");
const [greeting] = await once(driver.stdout, "data");
let root = `http://${/Listening on (\S+)/.exec(greeting)[1]}/session`;

async function send(path, body = {}, method = "POST") {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(root + path, { method, headers, body: JSON.stringify(body) });
  const { value } = await response.json();
  assert.ok(response.ok, value?.message);
  return value;
}

after(() => send("", {}, "DELETE").finally(() => driver.kill()));
const options = { args: ["-headless", "-width=1366", "-height=768"] };
const alwaysMatch = { "moz:firefoxOptions": options, timeouts: { implicit: PATIENCE_MS } };
root += `/${(await send("", { capabilities: { alwaysMatch } })).sessionId}`;

async function element(selector) {
  const found = await send("/element", { using: "css selector", value: selector });
  return `/element/${Object.values(found)[0]}`;
}

export const visit = (url) => send("/url", { url });
export const back = () => send("/back");
export const click = async (selector) => send(`${await element(selector)}/click`);
export const type = async (selector, text) => send(`${await element(selector)}/value`, { text });

/** Waits until `look`, which runs in the page, gives `wanted`. */
export async function expect(look, wanted) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return assert.deepEqual(await send("/execute/sync", { script: `return (${look})()`, args: [] }), wanted);
    } catch (problem) {
      if (Date.now() > deadline) throw problem;
    }
    await sleep(50);
  }
}
