import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/browser.js";

export default defineConfig({
  testDir: "tests/browser",
  testMatch: "*.spec.ts",
  globalSetup: "./scripts/browser.js",
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // Starting a page keeps only one core busy, but drawing in software takes them all.
  workers: 2,
  fullyParallel: true,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: {
    serviceWorkers: "block",
    // A quarter of the pixels to draw, with the same layout. Tests that read the picture ask for 1.
    deviceScaleFactor: 0.5,
    baseURL: process.env.FOOTWORK_URL,
    launchOptions: launchOptions(),
    screenshot: "only-on-failure",
  },
});
