import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["web/static/lib/"] },
  js.configs.recommended,
  {
    files: ["web/static/*.js"],
    languageOptions: { globals: { ...globals.browser, htmx: "readonly", Panzoom: "readonly" } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
