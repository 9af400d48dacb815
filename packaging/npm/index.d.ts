// What a js: player is asked, and what it may answer.

/** The rules of the game that is being played. */
export interface Rules {
  /** The stones in each pit at the start. */
  stones: number;
  ending: "either-row" | "mover";
  leftovers: "owner" | "finisher" | "nobody";
  emptyCapture: boolean;
  noCapture: boolean;
  skipOrigin: boolean;
  stopAtMajority: boolean;
  empty_capture: boolean;
  no_capture: boolean;
  skip_origin: boolean;
  stop_at_majority: boolean;
}

/** A request for one move. */
export interface Request<Params = Record<string, unknown>> {
  /** The mover's six pits, in the order of sowing. `own[0]` faces `other[5]`. */
  own: number[];
  /** The opponent's six pits, in the order of sowing. */
  other: number[];
  ownStore: number;
  otherStore: number;
  own_store: number;
  other_store: number;
  /** South's pits and store, and then North's: 14 cells. */
  board: number[];
  /** 0 for South, and 1 for North. */
  turn: 0 | 1;
  /** The board and the turn as text. */
  position: string;
  /** The legal cells, from 0-5 or 7-12. */
  legal: number[];
  /** A random number in [0, 1) for each legal cell. */
  draws: number[];
  /** Gives the draws, and then further ones that derive from them. */
  random(): number;
  /** The game's first position, as text. */
  start: string;
  /** The cells played since `start`. */
  moves: number[];
  /** The number of `moves`. */
  ply: number;
  /** The game's number. Do not seed from it, since the two games of a pair have different ones. */
  game: number;
  /** What follows the file in `js:ai.js:depth=6`, or `params` in a config. */
  params: Params;
  rules: Rules;
  protocol: 1;
  id: number;
}

/** What a reply may tell besides its move. */
export interface Details {
  /** The 14 cells by your own rules, after the move and any final sweep. */
  board?: Iterable<number>;
  /** With `other` and the stores, the same board from the mover's side. */
  own?: ArrayLike<number>;
  other?: ArrayLike<number>;
  ownStore?: number;
  otherStore?: number;
  own_store?: number;
  other_store?: number;
  /** Whether your rules give an extra turn. */
  extraTurn?: boolean;
  extra_turn?: boolean;
  /** Your score for each move in `legal`. */
  scores?: ArrayLike<number>;
  /** The depth that your search reached, from 1 to 255. */
  depth?: number;
}

/** A `pit` from 1 to 6, or a cell from `legal` as `move` or as a bare number. */
export type Reply = number | (({ pit: number } | { move: number }) & Details);

/** The function that a js: player exports, by default or as `chooseMove`. */
export type ChooseMove<Params = Record<string, unknown>> = (
  request: Request<Params>,
) => Reply | Promise<Reply>;
