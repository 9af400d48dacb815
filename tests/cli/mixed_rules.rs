//! Two sources of rules never make a third game in silence.

use crate::lab::{Lab, assert_has};

const RUN: &str = "run --south random --north random --stones 2 --games 20";

#[test]
fn a_stored_config_states_its_standard_rules_too() {
    let lab = Lab::new();
    lab.ok(&format!("{RUN} --leftovers nobody --out house"));
    lab.ok(&format!("{RUN} --out standard"));
    lab.ok("run --config house/config.toml --config standard/config.toml --out both");
    assert_eq!(lab.read("both/games.csv"), lab.read("standard/games.csv"));
    lab.refuses(
        "run standard/config.toml --out house --resume --games 40",
        &["leftovers"],
    );
}

#[test]
fn a_players_own_parameter_is_no_rule_whatever_its_name() {
    let Some(lab) = crate::external::lab_with("node") else {
        return;
    };
    lab.write("ai.mjs", "export default ({ legal }) => legal[0];");
    lab.write(
        "ai.toml",
        "[players.ai]\njs = 'ai.mjs'\nparams = { ending = 1 }",
    );
    let sweep = "sweep --config ai.toml --games 1 --stones 1 --vary rules=ending-mover";
    lab.ok(&format!("{sweep} --player ai --vary ending=2"));
    lab.refuses(&format!("{sweep} --vary ending=mover"), &["varied too"]);
}

#[test]
fn one_files_rules_are_not_assumed_for_another() {
    let lab = Lab::new();
    lab.ok(&format!("{RUN} --leftovers nobody --out house"));
    lab.write("list.txt", "1 2 3\n");
    let flags = "--stones 2 --leftovers nobody";
    for files in ["house/games.csv list.txt", "list.txt house/games.csv"] {
        lab.refuses(&format!("review {files}"), &[&format!("add {flags},")]);
        lab.ok(&format!("review {files} {flags}"));
    }
}

#[test]
fn a_log_may_count_the_pits_when_it_stops_at_a_majority() {
    let lab = Lab::new();
    let start = "0,0,0,0,2,1,12/1,0,0,0,0,1,7/s";
    for (scores, code) in [("13,7", 0), ("15,9", 0), ("14,10", 2), ("15,7", 2)] {
        let log = format!("start,moves,south_score,north_score\n\"{start}\",6,{scores}");
        lab.write("log.csv", log);
        lab.exits(code, "review log.csv --stones 2 --stop-at-majority --force");
    }
}

#[test]
fn a_hint_says_that_its_margins_ignore_a_majority() {
    let lab = Lab::new();
    for way in ["--player perfect", "--value-only"] {
        let printed = lab.ok(&format!("hint --stones 1 --stop-at-majority {way}"));
        assert_has(&printed.out, &["goes on after a majority"]);
    }
}
