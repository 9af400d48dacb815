// Prints the positions that the plain search visits in a second of processor time.
import { usedMilliseconds } from "./clock.mjs";
import { measureRate } from "./plain-search.mjs";

console.log(String(measureRate(usedMilliseconds, 7, 40)));
