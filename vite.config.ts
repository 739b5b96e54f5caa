import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the site work under any path of any static host.
  base: "./",
  clearScreen: false,
  server: { host: "127.0.0.1", watch: { ignored: ["**/target/**", "**/test-results/**"] } },
  optimizeDeps: { entries: ["index.html"] },
  build: { target: "es2022" },
});
