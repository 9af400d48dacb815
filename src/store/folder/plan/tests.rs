//! Each situation, and its plan.

use super::*;
use crate::testing::jobs;

/// A result as `STATE: COMMAND LINE`, where the state has any of the words below.
fn occupant(description: &str) -> Option<Occupant> {
    let (state, line) = description.split_once(": ")?;
    Some(Occupant {
        settings: jobs::read(line).unwrap().settings,
        is_finished: state.contains("done"),
        holds_games: !state.contains("empty"),
        edit: state.contains("edited").then(|| "an edit".into()),
        has_identity: true,
    })
}

fn outline(survey: &Survey, line: &str) -> String {
    let job = jobs::read(&line.replace(" IN PLACE", "")).unwrap();
    let reuse = Reuse {
        in_place: line.ends_with(" IN PLACE"),
        ..job.destination.reuse
    };
    match plan(survey, &job.settings, reuse) {
        FolderPlan::Refuse(Refusal::OtherSettings(place, differences)) => {
            let keys: Vec<String> = differences.into_iter().map(|found| found.key).collect();
            format!("Refuse {place:?}: {}", keys.join(" "))
        }
        FolderPlan::Refuse(Refusal::Edited(place, _)) => format!("Refuse {place:?}: edited"),
        FolderPlan::Refuse(refusal) => format!("Refuse: {refusal:?}"),
        plan => format!("{plan:?}"),
    }
}

/// What the folder holds | what its staging subfolder holds | what is wanted | the plan.
const PLANS: &str = "
    | | run | Fresh(Root)
    | | run --resume | Fresh(Root)

    done: run | | run | Replace(Staging)
    done: run | | run --gzip --lang de --threads 3 | Replace(Staging)
    done: run | | run --resume | Extend
    done: run | | run --resume --games 2000 --events none | Extend
    done: run | | run --games 2000 | Refuse Root: games
    done: run | | run --resume --games 10 | Refuse Root: games
    done: run | | run --resume --games 2000 --seed 2 | Refuse Root: seed
    done: run | | run --seed 2 --force | Replace(Staging)
    done: run | | run --seed 2 --force --resume | Refuse Root: seed
    done: run | | run --clock | Refuse Root: clock
    done: run | | run --gzip IN PLACE | Replace(Staging)
    done: run --shard 1/2 | | run --shard 1/2 --resume --games 2000 | Refuse Root: games
    done: run --shard 1/2 | | run --shard 2/2 | Refuse Root: shard
    done: COMPARE | | COMPARE --resume --max-games 200000 | Extend
    done: COMPARE | | COMPARE --resume --games 200000 | Refuse Root: max-games games
    done: ladder | | ladder --resume --games 2000 | Extend
    done: sweep | | sweep --resume --games 4000 --vary noise=1 | Refuse Root: vary
    done: tune --levels 3 --games 2 | | tune --levels 3 --games 4 --resume | Refuse Root: games
    done: diff easy hard | | diff easy hard --games 400 | Refuse Root: games

    begun: run | | run | Continue(Root)
    begun: run | | run --resume --games 2000 | Continue(Root)
    begun: run | | run --games 2000 | Refuse Root: games
    begun: run | | run --resume --gzip | Extend
    begun: run | | run --force | Replace(Root)
    begun: run | | run --force --resume | Continue(Root)
    begun: run | | run IN PLACE | Replace(Staging)
    begun: run | empty: run --gzip | run --resume | Continue(Root)
    empty: run | | run --seed 2 | Refuse Root: seed

    done, edited: run | | run | Refuse Root: edited
    done, edited: run | | run --resume --games 2000 | Refuse Root: edited
    done, edited: run | | run --force | Replace(Staging)
    begun, edited: run | | run --resume | Refuse Root: edited
    begun, edited: run | | run --force | Replace(Root)
    empty, edited: run | | run --resume | Replace(Root)
    done: run | begun, edited: run --games 2000 | run --games 2000 | Refuse Staging: edited

    done: run | begun: run --games 2000 | run --games 2000 --resume | ContinueExtending
    done: run | begun: run --games 2000 | run --games 3000 --resume | ContinueExtending
    done: run | begun: run --games 2000 | run --games 2000 | Continue(Staging)
    done: run | begun: run --games 2000 | run | Refuse Staging: games
    done: run | begun: run --games 2000 | run IN PLACE | Refuse Staging: games
    done: run | begun: run | run --resume | Continue(Staging)
    done: run | begun: run --gzip | run IN PLACE | Replace(Staging)
    done: run | begun: run --seed 2 | run --seed 2 --resume | Continue(Staging)
    done: run | begun: run --seed 2 | run --force | Replace(Staging)
    done: run | empty: run --seed 2 | run --resume | Extend";

#[test]
fn every_situation_has_its_plan() {
    let rows = PLANS.lines().filter(|row| !row.trim().is_empty());
    for row in rows {
        let row = row.replace("COMPARE", "compare --candidate easy");
        let cells: Vec<&str> = row.split('|').map(str::trim).collect();
        let [result, staged, wanted, expected] = cells[..] else {
            panic!("{row} has not four cells");
        };
        let survey = Survey {
            result: occupant(result),
            staged: occupant(staged),
            has_staging_folder: !staged.is_empty(),
            ..Survey::default()
        };
        assert_eq!(outline(&survey, wanted), expected, "{row}");
    }
}

#[test]
fn work_is_at_stake_if_it_is_built_on_or_replaced_unasked() {
    let (root, both) = (&[Place::Root][..], &[Place::Root, Place::Staging][..]);
    for (result, staged, wanted, at_stake) in [
        ("done: run", "", "run", root),
        ("done: run", "", "run --resume --games 2000", root),
        ("begun: run", "", "run", root),
        ("begun: run", "", "run --force --resume", root),
        (
            "done: run",
            "begun: run --games 2000",
            "run --resume --games 2000",
            both,
        ),
        ("done: run", "empty: run", "run", root),
        ("done: run", "begun: run", "run --resume", &[Place::Staging]),
        ("done: run", "empty: run --seed 2", "run --seed 2", &[]),
        ("done: run", "empty: run", "run --force --resume", &[]),
        ("done: run", "", "run --force", &[]),
        ("empty: run", "", "run", &[]),
    ] {
        let survey = Survey {
            result: occupant(result),
            staged: occupant(staged),
            has_staging_folder: !staged.is_empty(),
            ..Survey::default()
        };
        let job = jobs::read(wanted).unwrap();
        let reuse = job.destination.reuse;
        let plan = plan(&survey, &job.settings, reuse);
        assert_eq!(work_at_stake(&survey, &plan, reuse), at_stake, "{wanted}");
    }
}

#[test]
fn a_users_files_are_never_written_over() {
    let with_notes = Survey {
        any_name: Some("notes.txt".into()),
        ..Survey::default()
    };
    assert_eq!(
        outline(&with_notes, "run"),
        r#"Refuse: NotEmpty("notes.txt")"#
    );
    assert_eq!(outline(&with_notes, "run --force"), "Fresh(Root)");

    for (result, plan) in [
        ("", r#"Refuse: UsersFile("games.csv")"#),
        ("done: ladder", r#"Refuse: UsersFile("games.csv")"#),
        ("done: compare --candidate easy", "Replace(Staging)"),
    ] {
        let survey = Survey {
            result: occupant(result),
            taken_names: vec!["games.csv".into()],
            ..Survey::default()
        };
        assert_eq!(outline(&survey, "run --force"), plan);
    }
}
