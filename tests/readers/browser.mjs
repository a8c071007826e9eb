// Opens a report from disk in Chromium, uses it as a teacher would, and prints what happened.
import { pathToFileURL } from "node:url";
import { launch } from "./chromium.mjs";

const browser = await launch();
const page = await browser.newPage({ offline: true });
const seen = { faults: [], requests: [] };
page.on("dialog", (dialog) => seen.faults.push(dialog.message()) && dialog.dismiss());
page.on("console", (message) => seen.faults.push(message.text()));
page.on("pageerror", (error) => seen.faults.push(error.message));
page.on("request", (request) => request.isNavigationRequest() || seen.requests.push(request.url()));

// The width of A4 paper between the page's margins.
async function overflowInPrint() {
  await page.emulateMedia({ media: "print" });
  await page.setViewportSize({ width: 673, height: 900 });
  return page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
}

await page.goto(pathToFileURL(process.argv[2]).href);
const column = (place) => page.locator(`.essays tbody tr > :nth-child(${place})`).allInnerTexts();
seen.students = await column(1);
for (const order of ["ascending", "descending"]) {
  await page.locator(".essays").getByRole("button", { name: "words" }).click();
  seen[order] = (await column(2)).map(Number);
}
seen.overflow = [await overflowInPrint()];
await page.locator(".essays").getByRole("link", { name: process.argv[3] }).click();
seen.essay = await page.locator("article").innerText();
seen.washes = await page.$$eval("mark", (marks) => marks.map((m) => getComputedStyle(m).backgroundColor));
seen.overflow.push(await overflowInPrint());
await browser.close();
console.log(JSON.stringify(seen));
