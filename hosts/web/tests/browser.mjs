// Chromium, and a server of one folder, for the tests that need a page.
import { execFileSync } from "node:child_process";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { preview } from "vite";

const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
after(() => browser.close());

/** Returns the folder's address, which is not the server's root. */
export async function serve(folder) {
  const options = { configFile: false, appType: "mpa", base: "/under/a/path/", build: { outDir: folder }, logLevel: "silent" };
  const server = await preview({ ...options, preview: { host: "127.0.0.1", port: 0 } });
  after(() => server.close());
  return server.resolvedUrls.local[0];
}

/** `faults` gathers console errors, exceptions, and requests to other sites, which are not sent. */
export async function openPage(address, { viewport = { width: 960, height: 540 }, before } = {}) {
  const page = await browser.newPage({ viewport });
  const faults = [];
  page.setDefaultTimeout(180000);
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  await page.route((url) => url.origin !== new URL(address).origin, (route) => {
    faults.push(`a request for ${route.request().url()}`);
    return route.abort();
  });
  if (before) {
    await page.addInitScript(before);
  }
  await page.goto(address);
  return { page, faults };
}
