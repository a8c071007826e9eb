// Prints how far a page sticks out of a phone's screen, and writes it as a PDF.
import { pathToFileURL } from "node:url";
import { launch } from "./chromium.mjs";

const browser = await launch();
const page = await browser.newPage({ offline: true, viewport: { width: 360, height: 740 } });
await page.goto(pathToFileURL(process.argv[2]).href);
const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
await page.pdf({ path: process.argv[3], format: "A4" });
await browser.close();
console.log(JSON.stringify({ overflow }));
