// The random player as an ES module in a .js file, with a promise, Math.random and console output.
export async function chooseMove({ legal }) {
  console.log("thinking about", legal);
  process.stdout.write("still thinking\n");
  await new Promise((resolve) => setImmediate(resolve));
  const draws = legal.map(() => Math.random());
  return legal[draws.indexOf(Math.max(...draws))];
}
