// Its weights are in another file. It names "./unused.mjs" and never loads it.
import { worth } from "./worth.cjs";

export default function chooseMove({ own, params, random }) {
  const values = own.map((stones, pit) => (stones ? worth(stones, pit, params) + random() : -99));
  return { pit: values.indexOf(Math.max(...values)) + 1 };
}
