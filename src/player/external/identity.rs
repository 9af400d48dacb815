//! The files that identify a player: what a module really loads, or what a command may.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::conduct::fixed_draws;
use super::connection::{Connection, Subject, Supervision};
use super::description::External;
use super::file_watch::{Files, real_path};
use super::folder_sources::{FolderSources, MAX_ENTRIES};
use super::ledger::Ledger;
use super::listed_files;
use super::node::FileEvent;
use crate::error::{Error, Result};
use crate::game::{Game, Position, Seat};
use crate::player::question::Question;
use crate::progress::Progress;
use crate::text;

/// A module is asked for so many moves, since it may load more when it first needs it.
const FIRST_MOVES: usize = 4;

/// All that is known without running it.
pub fn named_files(external: &External, ledger: &Ledger, progress: &dyn Progress) -> Result<Files> {
    let mut paths = Vec::new();
    for file in &external.files {
        if let Some(pattern) = file.pattern() {
            paths.extend(listed_files::matching(pattern, &file.location)?);
        } else if file.is_single_file() {
            ledger.expect(&file.location, &file.fingerprint);
            paths.push(file.location.clone());
        }
    }
    let mut files = fingerprints(paths.iter().map(|path| real_path(path)), ledger);
    if external.launch.is_module() {
        return Ok(files);
    }
    let main_folder = external.main_file().real_folder();
    for folder in BTreeSet::from([&main_folder, &external.launch.folder]) {
        let sources = FolderSources::find(folder);
        if !sources.has_subfolders {
            progress.warn(&format!(
                "{} holds over {} files, so an edit in its subfolders is not seen; list those of \
                 the player under files in its table, or give it a folder of its own",
                text::shown_path(folder),
                text::grouped(MAX_ENTRIES as u64)
            ));
        }
        files.extend(fingerprints(sources.files, ledger));
    }
    Ok(files)
}

/// What a module reads as it starts and makes its first moves.
pub fn loaded_files(subject: &Subject, supervision: &Supervision) -> Result<Files> {
    let mut events = first_file_events(subject, supervision)?;
    if events.iter().any(|it| matches!(it, FileEvent::Wrote(_))) {
        // It may have made a cache, which it reads from now on.
        events = first_file_events(subject, supervision)?;
    }
    let ledger = &supervision.files.ledger;
    let read = events.iter().filter_map(|event| match event {
        FileEvent::Read(path) => Some(real_path(path)),
        _ => None,
    });
    Ok(fingerprints(
        read.filter(|it| !ledger.is_rewritten(it)),
        ledger,
    ))
}

fn fingerprints(paths: impl IntoIterator<Item = PathBuf>, ledger: &Ledger) -> Files {
    let with_fingerprint = |path: PathBuf| ledger.look_at(&path).map(|hash| (path, hash));
    paths.into_iter().filter_map(with_fingerprint).collect()
}

/// A fault only ends the questions. The work itself reports it, with its game.
fn first_file_events(subject: &Subject, supervision: &Supervision) -> Result<Vec<FileEvent>> {
    let mut connection = match Connection::start(subject, supervision) {
        Err(Error::Failed(_)) => return Ok(Vec::new()),
        started => started?,
    };
    connection.file_events = Some(Vec::new());
    for question in first_questions(subject) {
        match connection.ask(&question, Ok) {
            Err(Error::Failed(_)) => break,
            asked => asked?,
        };
    }
    connection.end()?;
    Ok(connection.file_events.take().unwrap_or_default())
}

/// South's, from the first move of a random game to its last.
fn first_questions(subject: &Subject) -> Vec<Question> {
    let rules = subject.rules;
    let mut game = Game::new(Position::start(rules), rules);
    let mut questions = Vec::new();
    while !game.position().is_over() {
        let question = Question::next_in(&game, 1, fixed_draws(1, game.moves().len()));
        let position = question.position;
        let pit = question.draws.highest(position.legal_moves());
        game.push(position.play_legal(pit, rules));
        if position.turn() == Seat::South && question.is_choice() {
            questions.push(question);
        }
    }
    let last = questions.len() - 1;
    let spread = (0..FIRST_MOVES).map(|step| step * last / (FIRST_MOVES - 1));
    let places: BTreeSet<usize> = spread.collect();
    places.into_iter().map(|it| questions[it].clone()).collect()
}
