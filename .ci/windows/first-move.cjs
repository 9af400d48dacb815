// A command player that plays its first legal move.
const lines = require("node:readline").createInterface({ input: process.stdin });

lines.on("line", (line) => {
  const { id, legal } = JSON.parse(line);
  console.log(JSON.stringify({ id, move: legal[0] }));
});
