import { execSync } from "node:child_process";
import { chromium } from "playwright-core";

const found = "command -v chromium || command -v chromium-browser || command -v google-chrome";

export const launch = () => chromium.launch({ executablePath: execSync(found).toString().trim() });
