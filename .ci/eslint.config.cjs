const globals = require("globals");

module.exports = [
  require("@eslint/js").configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ["src/report/**"], languageOptions: { globals: globals.browser } },
];
