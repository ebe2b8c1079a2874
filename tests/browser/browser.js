// Headless Chromium (CHROMIUM, if it is not /usr/bin/chromium), closed after the tests of a file.
import { after } from "node:test";

import puppeteer from "puppeteer-core";

export const browser = await puppeteer.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: process.getuid?.() === 0 ? ["--no-sandbox"] : [],
});
after(() => browser.close());
