// A reader's main paths in Firefox, on this manual: `npm run test:firefox`.

import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { portolan, serve, writeFiles } from "../browser/support.js";
import { ENTER, back, click, expect, type, visit } from "./driver.js";

const MANUAL = fileURLToPath(new URL("../..", import.meta.url));
const KIND = "/v2/api/harbor.example.com/v1/lighthouse/";
const site = await serve(writeFiles({}));
for (const version of [["v1"], ["v2", "--alias", "latest"]]) {
  portolan("build", MANUAL, "--out", site.folder, "--base-url", site.url("/"), "--docs-version", ...version);
}

const address = () => location.href;
const isTargetInSight = () => {
  const head = document.querySelector(":target > .head");
  const { x, y, height } = head.getBoundingClientRect();
  return head.contains(document.elementFromPoint(x + 40, y + height / 2));
};

test("the search dialog opens by its key, and leads to a field", async () => {
  await visit(site.url("/v2/"));
  await type("body", "/");
  await type("dialog input[name=q]", "spec.flash.periodSeconds");
  await expect(() => document.querySelector("dialog ol[aria-busy=false] a").hash, "#spec.flash.periodSeconds");
  await type("dialog input[name=q]", ENTER);
  await expect(address, site.url(`${KIND}#spec.flash.periodSeconds`));
});

test("a link to a deep field shows it, and Back restores the filter", async () => {
  await visit(site.url("/v2/"));
  await visit(site.url(`${KIND}#spec.flash.count`));
  await expect(isTargetInSight, true);
  await type(".field-tools input", "fogHorn");
  const matches = () => [...document.querySelectorAll(".field.match")].map((row) => row.id);
  await expect(matches, ["spec.fogHorn"]);
  await click(".site-name");
  await expect(address, site.url("/v2/"));
  await back();
  await expect(matches, ["spec.fogHorn"]);
});

test("the upgrade guide follows the chosen versions", async () => {
  const actions = () => document.querySelectorAll(".upgrade[aria-busy=false] .upgrade-action .change-text").length;
  await visit(site.url("/v2/releases/upgrade/?from=v1.0.0&to=v1.2.0"));
  await expect(actions, 2);
  await click("select[name=to] option[value='v1.1.0']");
  await expect(() => location.search, "?from=v1.0.0&to=v1.1.0");
  await expect(actions, 0);
});

test("the version menu and the banner keep the page", async () => {
  await visit(site.url("/v2/checking/#formats"));
  await click("[aria-label='Version v2']");
  await click(".site-header a[href*='/v1/']");
  await expect(address, site.url("/v1/checking/#formats"));
  await click(".site-banner a");
  await expect(address, site.url("/v2/checking/#formats"));
});
