//! Result folders and file formats. What a folder holds is told by its settings, so nothing here
//! knows a command by name.

mod answers;
pub mod csv_table;
mod event_log;
mod event_writer;
mod events;
pub mod file;
mod folder;
mod games;
mod games_columns;
mod games_reader;
mod games_row;
mod grades;
pub mod json;
pub mod long_list;
mod parquet_chunk;
mod parquet_columns;
mod parquet_log;
mod play_log;
mod player_notes;
pub mod rule_columns;
mod short_field;
mod snapshot;
mod stored_result;

pub use answers::{Answer, read_answers, write_answers};
pub use event_log::{EventChunk, EventLog};
pub use event_writer::EventWriter;
pub use folder::{
    Folder, StageName, TallyFile, config_to_resume, remove_result, require_inputs_kept,
    require_no_input, require_no_result_file, withdraw_verdict_of, write_bare_report,
};
pub use games::RowWriter;
pub use games_reader::GamesReader;
pub use grades::{GradedMove, GradesFile, read_grades};
pub use parquet_log::write_parquet;
pub use play_log::{LoggedPlay, PlayLog};
pub use player_notes::{read_player_notes, write_player_notes};
pub use snapshot::write_snapshot;
pub use stored_result::{KnownCommands, StoredGames, StoredResult};
