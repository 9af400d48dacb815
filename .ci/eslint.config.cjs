const globals = require("globals");

module.exports = [
  { ignores: ["tests/data/"] },
  require("@eslint/js").configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ["src/report/**"], languageOptions: { globals: globals.browser } },
];
