import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "public/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  // Tests run in Node, and hand functions to the browser.
  { files: ["fuzz/**", "tests/**", "xtask/**", "crates/*/{bench,benches,tests}/**"], languageOptions: { globals: globals.node } },
];
