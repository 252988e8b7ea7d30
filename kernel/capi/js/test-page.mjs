// Uses the example page in a real browser: node test-page.mjs BROWSER FOLDER PAGE
import { createReadStream, existsSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";

const [executablePath, folder, name] = process.argv.slice(2);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm" };
const server = createServer((request, response) => {
  const file = join(folder, request.url);
  if (!existsSync(file)) return response.writeHead(404).end();
  createReadStream(file).pipe(response.writeHead(200, { "content-type": TYPES[extname(file)] }));
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));

const browser = await chromium.launch({ executablePath });
try {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/${name}`);
  await page.getByText("Average 8.00").waitFor();
  await page.getByLabel("Dice").fill("4d6kh3");
  await page.getByText("Average 12.24").waitFor();
  await page.getByLabel("Dice").fill("d6 +");
  await page.getByText("at character 5").waitFor();
} finally {
  await browser.close();
  server.close();
}
