import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["bin/", "dist/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-cond-assign": ["error", "always"],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["assets/panel/**"], languageOptions: { globals: globals.browser } },
  { files: ["agents/**"], languageOptions: { globals: globals.nodeBuiltin } },
];
