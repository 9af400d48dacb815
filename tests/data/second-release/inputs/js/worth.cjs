const { again } = require("./weights.json");

let moves = 0;

exports.worth = (stones, pit, { greed = 0 }) => {
  if (++moves > Number(process.env.STOP_AFTER)) process.exit(1);
  return again * (pit + stones === 6) + greed * stones;
};
