<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="kalah-lab" tests="2" skipped="0" failures="1" errors="0">
    <testsuite name="kalah-lab" tests="2" skipped="0" errors="0" failures="1">
        <testcase name="plugs-in" classname="kalah-lab.check"/>
        <testcase name="not-weaker" classname="kalah-lab.compare">
            <failure message="UNDECIDED: easy needs more games against js:js/player.mjs. It scored 50.0 % in 8 games, which in Elo is 0 (-296 to 296). A verdict needs an interval that would settle it even with one more pair against it; raise --games, or leave it out for a sequential test." type="undecided">UNDECIDED: easy needs more games against js:js/player.mjs. It scored 50.0 % in 8 games, which in Elo is 0 (-296 to 296). A verdict needs an interval that would settle it even with one more pair against it; raise --games, or leave it out for a sequential test.

Games begin with 6 random opening plies. Brackets hold 95 % intervals.

The test: not-weaker, with a margin of 20 Elo
                                         Candidate
  Score                      50.0 % (15.4 to 84.6)
  Elo                              0 (-296 to 296)
  Likelihood of superiority                 50.0 %
  LLR of 0 against -20 Elo                    0.01
  A fixed number of games is judged by the Elo interval. Unless the players are identical, the verdict must also hold with one more pair against it.

Pair outcomes
  Points  Pairs
  0           1  ██████████████
  0.5         0
  1           2  ████████████████████████████
  1.5         0
  2           1  ██████████████

The candidate by seat
  Seat   Won  Drawn  Lost                  Score
  South    3      0     1  75.0 % (0.0 to 100.0)
  North    1      0     3  25.0 % (0.0 to 100.0)

Behaviour side by side
                              Candidate               Baseline
  Extra-turn rate  10.9 % (0.0 to 24.0)  27.3 % (14.2 to 40.3)
  Capture rate     18.2 % (0.0 to 43.4)    7.6 % (0.0 to 19.9)
  Mean capture      2.60 (1.90 to 3.30)    2.60 (0.95 to 4.25)
  Moves per game: 21.1 (11.2 to 31.0).

Where the candidate (C) did worse than the baseline (B): the first differing move

  Game 2 of games.csv, move 8, 0,1,2,4,3,0,1/0,3,0,2,4,4,0/n: North plays pit 2 in place of 6. With perfect play, that gains 4 stones.
         6B   5    4    3    2C   1     North to move
  ┌────┬────┬────┬────┬────┬────┬────┬────┐
  │    │ 4  │ 4  │ 2  │ 0  │ 3  │ 0  │    │
  │ 0  ├────┼────┼────┼────┼────┼────┤ 1  │
  │    │ 0  │ 1  │ 2  │ 4  │ 3  │ 0  │    │
  └────┴────┴────┴────┴────┴────┴────┴────┘
         1    2    3    4    5    6     South
  It did worse in 1 of the match&apos;s 4 pairs, and those shown part latest. To see a game of games.csv, give its number to replay --game. A move has a cost if at most 30 stones are in play.
</failure>
        </testcase>
    </testsuite>
</testsuites>
