import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";
import browsers from "./browsers.js";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["frontends/**/*.js"],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    plugins: { compat },
    settings: { browsers, lintAllEsApis: true },
    rules: {
      "compat/compat": "error",
      "no-restricted-properties": [
        "error",
        { property: "checkVisibility", message: "Safari has it only from 17.4." },
        // Names must stay text.
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  {
    files: ["frontends/**/page/start.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: { "no-var": "off" },
  },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
];
