// A command player that never answers, and whose child holds its output open.
const { spawn } = require("node:child_process");

const idle = "require('fs').writeFileSync('child-started', ''); setInterval(() => {}, 1000)";
spawn(process.execPath, ["--eval", idle], { stdio: "inherit", detached: true });
