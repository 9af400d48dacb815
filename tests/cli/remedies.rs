//! A remedy works. `Lab` also checks, in every test, that a flag which is advised is accepted.

use crate::every_command::{lab_with_stones, with_folders};
use crate::lab::{BINARY, Lab, assert_has};

/// The flags after these words, each with a value if it has one.
fn advised_flags(message: &str, lead: &str) -> String {
    let (_, rest) = message
        .split_once(lead)
        .unwrap_or_else(|| panic!("no {lead:?} in {message}"));
    let clause = rest
        .split([';', '\n'])
        .next()
        .unwrap()
        .split(", ")
        .next()
        .unwrap();
    let mut flags = Vec::new();
    let mut takes_value = false;
    for word in clause.split(' ') {
        let is_value = takes_value && !["to", "or", "and"].contains(&word);
        takes_value = word.starts_with("--");
        if !takes_value && !is_value {
            break;
        }
        flags.push(word);
    }
    flags.join(" ")
}

#[test]
fn the_flags_that_a_refusal_names_get_past_it() {
    let lab = lab_with_stones(4);
    let [first, second] = [0, 1].map(|game| lab.moves("played")[game].clone());
    lab.write("one-bad.txt", format!("{first}\n{second}\n1 x\n"));
    lab.write("zero.txt", "2 5 1 0\n");
    lab.write("cells.txt", "2 5 8 7 4\n");
    lab.write("short.txt", "1\n2\n");
    lab.write("counted.txt", "1 4 4 5\n2 4 4 5\n3 4 4 5\n");
    lab.write("old.csv", b"south,moves\nJ\xf6rg,3+6 2+1\n");
    lab.write("board.csv", "board,moves\nwood,3+6 2+1\n");
    lab.write("dated.csv", "start,moves\nMonday,3+6 2+1\n");
    lab.write("seat.csv", "user,seat,moves\nanna,window,3+6 2+1\n");
    lab.write("score.csv", "south_score,moves\nhigh,3+6 2+1\n");
    lab.write("mine/notes.txt", "");
    lab.ok("run --south easy --north easy --games 5 --stones 3 --empty-capture --gzip --out three");
    lab.write("three.txt", lab.moves("three").join("\n"));
    lab.ok("run --games 4 --shard 1/2 --out shard");
    lab.ok("snapshot greedy");
    let faults = [
        ("replay one-bad.txt", "add "),
        ("replay zero.txt", "legal with "),
        ("replay cells.txt", "legal with "),
        ("replay three.txt", "agree with "),
        (
            "replay three/games.csv --empty-capture=false",
            "agree with ",
        ),
        ("hint --player easy --moves '2 5 1 0'", "legal with "),
        ("replay short.txt", "add "),
        ("replay counted.txt", "add "),
        ("replay old.csv", "add "),
        ("replay board.csv", "else add "),
        ("replay dated.csv", "add "),
        ("replay seat.csv", "add "),
        ("replay score.csv", "add "),
        ("run --games 2 --out mine", "add "),
        ("run --games 2 --out played", "add "),
        (
            "run --south easy --north easy --games 5 --stones 3 --empty-capture --out three",
            "add ",
        ),
        ("merge shard", "add "),
        ("snapshot greedy --stones 3", "add "),
    ];
    for (line, lead) in faults {
        let flags = advised_flags(&lab.exits(2, line).err, lead);
        lab.ok(&format!("{line} {flags}"));
    }
}

#[test]
#[ignore = "slow"]
fn after_a_full_disk_every_command_goes_on_as_it_says() {
    let lab = lab_with_stones(4);
    let mut lines: Vec<String> = with_folders().map(|it| it.line_with_folder(4)).collect();
    lines.push("snapshot greedy".into());
    lines.push("run --south easy --north easy --games 2 --events parquet --out parquet".into());
    for line in lines {
        let script = format!("ulimit -f 4; exec \"$0\" {line}");
        let error = Lab::finish(4, lab.prepare("sh").args(["-c", &script, BINARY])).err;
        assert_has(&error, &["make room, and repeat the command"]);
        if let Some((_, resuming)) = error.split_once("To continue:\n  kalah-lab ") {
            lab.works(resuming.trim());
        }
        lab.works(&line);
    }
}

#[test]
fn a_gate_says_that_a_checks_flag_is_a_key() {
    let lab = Lab::new();
    let gate =
        "[checks.a]\ncommand = 'compare'\nbaseline = 'greedy'\ncandidate = 'greedy:depth=2'\n";
    lab.write(
        "gate.toml",
        format!("{gate}opening-plies = 0\nmax-games = 100\n"),
    );
    let printed = lab.exits(3, "gate gate.toml").out;
    assert_has(
        &printed,
        &["Add --opening-plies 6", "write opening-plies = "],
    );
    lab.write("gate.toml", format!("{gate}opening-plies = 6\n"));
    lab.ok("gate gate.toml");
}

#[test]
#[ignore = "slow"]
fn the_command_on_every_page_repeats_its_result() {
    let lab = lab_with_stones(3);
    for command in with_folders() {
        lab.works(&command.line_with_folder(3));
        let page = lab.read(&format!("{}/report.html", command.name));
        let (_, rest) = page.split_once("<code>kalah-lab ").unwrap();
        let line = rest.split("</code>").next().unwrap();
        let line = line.replace("config.toml", &format!("{}/config.toml", command.name));
        lab.works(&format!("{line} --out again-{}", command.name));
        let summary = |folder: &str| lab.read(&format!("{folder}/summary.json"));
        assert_eq!(
            summary(&format!("again-{}", command.name)),
            summary(command.name)
        );
    }
}
