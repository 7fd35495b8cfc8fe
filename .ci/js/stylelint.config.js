import browsers from "./browsers.js";

// These only refine a page that works without them.
const REFINEMENTS = [
  "-webkit-tap-highlight-color",
  "accent-color",
  "forced-color-adjust",
  "text-size-adjust",
  "text-wrap",
];

// The plugin overlooks some functions, such as light-dark(), so each is looked up and listed here.
const FUNCTIONS = [
  ...["attr", "calc", "clamp", "env", "max", "min", "minmax", "repeat", "url", "var"],
  ...["blur", "brightness", "drop-shadow", "hsl", "rgb", "linear-gradient", "radial-gradient"],
  ...["cubic-bezier", "rotate", "scale", "translate"],
];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [
      true,
      {
        browserslist: browsers,
        allow: { features: REFINEMENTS.map((name) => `properties.${name}`) },
      },
    ],
    "function-allowed-list": FUNCTIONS,
    // It overlooks nesting, relative colours and subgrid too.
    "max-nesting-depth": 0,
    "declaration-property-value-disallowed-list": { "/./": [/\(from /, /subgrid/] },
  },
};
