// Follows `report --watch` of the binary PACPROOF in headless Chromium, across a restart.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { browser } from "./browser.js";

test("an open tab says that the preview has stopped, and reloads when another starts", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "preview-"));
  const servers = [];
  context.after(() => {
    servers.forEach((server) => server.kill());
    rmSync(folder, { recursive: true, maxRetries: 3 });
  });
  const serve = async (chain, port) => {
    writeFileSync(join(folder, "a.yaml"), `body: [{claim: c, chain: ${chain}}]`);
    servers.push(spawn(process.env.PACPROOF, ["report", "a.yaml", "--watch", "--port", port], { cwd: folder }));
    const [line] = await once(servers.at(-1).stdout, "data");
    return new URL(String(line).match(/http:[^;]*/)[0]);
  };

  const address = await serve("1 = 1", "0");
  const page = await browser.newPage();
  await page.goto(address.href);
  await page.waitForSelector(".statement.is-proved");
  servers[0].kill();
  const alert = await page.waitForSelector("[role=alert]", { visible: true });
  assert.match(await alert.evaluate((it) => it.textContent), /has stopped/);

  await serve("1 = 2", address.port);
  await page.waitForSelector(".statement.is-refuted");
  assert.ok(await page.$eval("[role=alert]", (it) => it.hidden));
});
