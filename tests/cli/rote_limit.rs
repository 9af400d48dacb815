//! The audits of a tuning, and `tune --max-rote`.

use serde_json::Value;

use crate::external::lab_with;
use crate::lab::{Lab, assert_has, number};

const TUNE: &str = "tune --player easy --vary depth=2:4 --vary noise=0:12 --against easy \
     --tolerance 0.06 --seat both --opening-plies 4 --stones 3 --width 300 --max-pits 12";

fn rote_rates(tuned: &Value) -> Vec<f64> {
    let trials = tuned["rote_trials"].as_array().unwrap().iter();
    trials.map(|trial| number(&trial["win_rate"])).collect()
}

#[test]
#[ignore = "slow"]
fn it_takes_the_first_setting_that_is_hard_enough_to_memorise() {
    let lab = Lab::new();
    let beaten = lab.json(1, &format!("{TUNE} --max-rote 0.01"));
    assert_eq!(beaten["outcome"], "beaten-by-rote");
    let rates = rote_rates(&beaten);
    assert!(rates.len() == 3 && rates[0] > rates[2] + 0.1, "{rates:?}");

    let limit = rates[0].midpoint(rates[2]);
    let tuned = lab.json(0, &format!("{TUNE} --max-rote {limit:.3} --out tuned"));
    let tried = rote_rates(&tuned);
    let (chosen, passed_over) = tried.split_last().unwrap();
    assert!(*chosen < limit && !passed_over.is_empty());
    assert!((number(&tuned["score"]) - 0.5).abs() < 0.06);

    let flags = "--config tuned/players.toml --width 300 --max-pits 12";
    for (index, player) in ["easy", "tuned"].iter().enumerate() {
        let audit = lab.json(0, &format!("audit {player} {flags}"));
        assert_eq!(tuned["audits"][index]["rote"], audit["rote"]);
        assert_eq!(tuned["audits"][index]["variety"], audit["variety"]);
    }
}

#[test]
#[ignore = "slow"]
fn the_other_tunings_refuse_the_limit_and_show_their_audits() {
    let lab = Lab::new();
    for (mode, names) in [
        ("--levels 3 --from random --to easy --games 200", "level3"),
        ("--maximise --player easy --games 2000", "after"),
    ] {
        lab.refuses(
            &format!("tune {mode} --max-rote 0.5"),
            &["--max-rote has no meaning"],
        );
        let printed = lab.works(&format!("tune {mode} --stones 3")).out;
        let (_, audits) = printed.split_once("Rote, variety and seats").unwrap();
        assert_has(audits, &[names]);
    }
}

#[test]
#[ignore = "slow"]
fn a_program_that_plays_only_north_is_still_tuned() {
    let Some(lab) = lab_with("node") else { return };
    let module = "export default ({ turn, legal, params, random }) => {
        if (turn === 0) throw new Error('only North');
        return legal.at(random() < params.care ? -1 : 0);
    };";
    lab.write("north.mjs", module);
    let tune = "tune --player js:north.mjs:care=1 --vary care=0,1 --against random --tolerance 0.4";
    assert_has(&lab.works(tune).out, &["scores", "could not be measured"]);
}
