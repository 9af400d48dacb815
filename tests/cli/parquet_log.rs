//! `events.parquet`, as a reader of that format sees it.

use std::collections::HashMap;
use std::fs::File;

use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::file::statistics::Statistics;
use parquet::record::Field;

use crate::lab::{Lab, rows};

#[test]
fn it_is_the_same_from_any_threads_shards_or_stored_games() {
    let lab = Lab::new();
    let line = "run --south random --north easy --games 9000";
    lab.ok(&format!("{line} --events parquet --out whole"));
    lab.ok(&format!("{line} --events parquet --threads 1 --out alone"));
    lab.assert_same("whole", "alone");
    for shard in [1, 2] {
        lab.ok(&format!(
            "{line} --events none --shard {shard}/2 --out {shard}"
        ));
    }
    lab.ok("merge 1 2 --events parquet --out merged");
    lab.assert_same("whole", "merged");
}

#[test]
fn it_holds_what_the_csv_files_hold() {
    for flags in [
        "--south easy --north easy --games 1 --stones 1",
        "--south random --north easy --games 300 --stones 6 --no-capture --opening-plies 3",
    ] {
        let lab = Lab::new();
        lab.ok(&format!("run {flags} --out csv"));
        lab.ok(&format!("run {flags} --events parquet --out log"));
        let file = File::open(lab.path("log/events.parquet")).unwrap();
        let reader = SerializedFileReader::new(file).unwrap();
        let stored = rows_of(&reader);
        let games = rows(&lab.path("csv/games.csv"));
        let events = rows(&lab.path("csv/events.csv"));
        assert_eq!(stored.len(), events.len());
        for (index, (row, event)) in stored.iter().zip(&events).enumerate() {
            let game = &games[event["game"].parse::<usize>().unwrap() - 1];
            let mut expected = event.clone();
            for key in ["winner", "south_score", "north_score"] {
                expected.insert(key.into(), game[key].clone());
            }
            expected.insert("player".into(), game[&event["seat"]].clone());
            for cell in row.keys().filter_map(|key| key.strip_prefix("before_")) {
                let stones = match &event["ply"][..] {
                    "1" if cell.ends_with("store") => "0",
                    "1" => &event["stones_per_pit"],
                    _ => &events[index - 1][cell],
                };
                expected.insert(format!("before_{cell}"), stones.into());
            }
            assert_eq!(*row, expected);
        }

        // A query skips a group of rows by these.
        for column in reader.metadata().row_group(0).columns() {
            if let Some(Statistics::Int32(stated)) = column.statistics() {
                let name = column.column_descr().name();
                let values = || stored.iter().map(|row| row[name].parse::<i32>().unwrap());
                assert_eq!(stated.min_opt().copied(), values().min(), "{name}");
                assert_eq!(stated.max_opt().copied(), values().max(), "{name}");
            }
        }
    }
}

fn rows_of(reader: &impl FileReader) -> Vec<HashMap<String, String>> {
    let as_text = |(name, field): (String, Field)| match field {
        Field::Str(text) => (name, text),
        other => (name, other.to_string()),
    };
    let rows = reader.get_row_iter(None).unwrap();
    rows.map(|row| {
        row.unwrap()
            .into_columns()
            .into_iter()
            .map(as_text)
            .collect()
    })
    .collect()
}
