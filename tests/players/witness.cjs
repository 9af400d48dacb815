// Plays the first legal cell, and logs each request with the process that got it.
const { appendFileSync } = require("node:fs");

module.exports = (request) => {
  appendFileSync("requests.jsonl", `${JSON.stringify({ pid: process.pid, ...request })}\n`);
  return request.legal[0];
};
