//! How likely a built-in player is to make each move.

use super::spec::{Kind, Player};
use crate::error::Result;
use crate::game::{Rows, Rules};
use crate::search::{Odds, Searcher};

/// `of_perfect` gives the odds of the perfect player with some noise. Those of an external player
/// are not known.
pub fn exact_odds(
    player: &Player,
    searcher: &mut Searcher,
    rows: Rows,
    rules: Rules,
    of_perfect: impl FnOnce(i32) -> Result<Odds>,
) -> Result<Option<Odds>> {
    let legal = rows.own.occupied();
    let odds = match &player.kind {
        _ if legal.len() == 1 => Odds::even(legal),
        Kind::Random => Odds::even(legal),
        Kind::Search(level) => {
            let mut lookahead = level.lookahead;
            if let Some(budget) = level.budget() {
                lookahead.depth = searcher.depth_reached(budget, rows, rules, &lookahead)?;
            }
            searcher.odds(rows, rules, &lookahead, level.noise)?
        }
        Kind::Casual(casual) => casual.odds(searcher, rows, rules)?,
        Kind::Perfect { noise } => of_perfect(*noise)?,
        Kind::External(_) => return Ok(None),
    };
    Ok(Some(odds))
}

#[cfg(test)]
mod tests {
    use crate::game::{Position, Rules};
    use crate::player::{MoveChooser, Player, Question, Resources};
    use crate::search::Draws;
    use crate::testing::Dice;

    #[test]
    fn each_move_comes_up_as_often_as_its_odds_say() {
        const TRIALS: u32 = 10_000;
        let rules = Rules::default();
        let mut chooser = MoveChooser::new(&Resources::default(), &Default::default());
        let mut dice = Dice::new(1);
        for spec in [
            "random",
            "greedy",
            "easy",
            "easy:noise=9",
            "medium:depth=4",
            "medium:device=2000,noise=2",
            "casual:sharpness=0.4",
        ] {
            let player: Player = spec.parse().unwrap();
            for position in [
                Position::start(rules),
                "1,0,9,3,2,1,5/4,4,4,4,5,0,6/s".parse().unwrap(),
                "1,1,1,0,0,0,20/2,2,2,0,0,0,19/n".parse().unwrap(),
            ] {
                let mut picks = [0; 6];
                for _ in 0..TRIALS {
                    let draws = Draws([(); 6].map(|()| (dice.unit() * f64::from(u32::MAX)) as u32));
                    let choice = chooser.choose(&player, rules, &Question::alone(position, draws));
                    picks[choice.unwrap().pit.index()] += 1;
                }
                let odds = chooser.odds(&player, position, rules).unwrap().unwrap();
                for (picked, chance) in picks.into_iter().zip(odds.0) {
                    let share = f64::from(picked) / f64::from(TRIALS);
                    let error = (chance * (1.0 - chance) / f64::from(TRIALS)).sqrt();
                    assert!(
                        (share - chance).abs() <= 4.0 * error,
                        "{spec} in {position}"
                    );
                }
            }
        }
    }
}
