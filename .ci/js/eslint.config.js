import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["frontends/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      // Names must stay text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["examples/**/*.mjs"], languageOptions: { globals: globals.node } },
];
