import { defineConfig } from "vitest/config";

export default defineConfig({
  // The time limits only catch a hang. Speed is measured in bench/.
  test: { include: ["test/**/*.test.ts"], testTimeout: 90_000, hookTimeout: 90_000 },
});
