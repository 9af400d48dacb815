const globals = require("globals");

module.exports = [
  // The template is whole only once players.mjs is put into it, and tests run that.
  { ignores: ["tests/data/", "**/*.template.js"] },
  require("@eslint/js").configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ["src/report/**"], languageOptions: { globals: globals.browser } },
];
