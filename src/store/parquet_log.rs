//! `events.parquet`, written one group of rows at a time.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;

use parquet::basic::Encoding;
use parquet::errors::{ParquetError, Result as ParquetResult};
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use parquet::schema::types::ColumnDescPtr;
use rayon::prelude::*;

use super::games_reader::GamesReader;
use super::parquet_chunk::{Chunk, compression};
use super::parquet_columns::{Column, Event, Meaning, Values, columns};
use crate::error::{Error, Result};
use crate::game::BySeat;
use crate::progress::Progress;

/// A group ends with the first game that reaches this many rows.
const ROWS_PER_GROUP: usize = 1 << 18;
/// So many rows are turned into columns at a time, which stay in the processor's nearest cache.
const ROWS_AT_ONCE: usize = 256;

/// Works on the current rayon pool.
pub fn write_parquet(
    path: &Path,
    mut games: GamesReader,
    players: &BySeat<String>,
    progress: &dyn Progress,
) -> Result<()> {
    let failed = |cause| Error::writing(path, &as_io_error(cause));
    let columns = columns(players, games.rules(), games.columns().depths);
    let mut writer = create(path, &columns).map_err(failed)?;
    let mut group = RowGroup::new(&columns);
    let mut next_group = RowGroup::new(&columns);
    group.read(&mut games)?;
    while group.games > 0 {
        let (read, written) = rayon::join(
            || next_group.read(&mut games),
            || group.write(&mut writer).map_err(failed),
        );
        written?;
        read?;
        progress.advance(group.games);
        std::mem::swap(&mut group, &mut next_group);
    }
    writer.close().map_err(failed)?;
    Ok(())
}

/// A full disk has its own remedy, so its kind must not be lost.
fn as_io_error(cause: ParquetError) -> io::Error {
    match cause {
        ParquetError::External(inner) => inner.downcast().map_or_else(io::Error::other, |it| *it),
        other => io::Error::other(other),
    }
}

fn create(path: &Path, columns: &[Column]) -> ParquetResult<SerializedFileWriter<File>> {
    let fields: String = columns.iter().map(field).collect();
    let schema = parse_message_type(&format!("message events {{ {fields} }}"))?;
    let properties = WriterProperties::builder()
        .set_compression(compression()?)
        .set_statistics_enabled(EnabledStatistics::Chunk)
        .set_column_dictionary_enabled("game".into(), false)
        .set_column_encoding("game".into(), Encoding::DELTA_BINARY_PACKED)
        .set_offset_index_disabled(true)
        .set_data_page_row_count_limit(usize::MAX)
        .set_created_by("kalah-lab".into())
        .build();
    SerializedFileWriter::new(File::create(path)?, Arc::new(schema), Arc::new(properties))
}

fn field(column: &Column) -> String {
    let name = &column.name;
    match column.values {
        Values::Long(_) => format!("required int64 {name};"),
        Values::Integer(_) | Values::Coded(Meaning::Integer, _) => {
            format!("required int32 {name};")
        }
        Values::Boolean(_) => format!("required boolean {name};"),
        Values::Coded(Meaning::Text(_), _) => format!("required binary {name} (STRING);"),
    }
}

struct RowGroup<'a> {
    chunks: Vec<Chunk<'a>>,
    games: u64,
}

impl<'a> RowGroup<'a> {
    fn new(columns: &'a [Column]) -> Self {
        Self {
            chunks: columns.iter().map(|it| Chunk::new(&it.values)).collect(),
            games: 0,
        }
    }

    /// Replaces its games with the next ones.
    fn read(&mut self, games: &mut GamesReader) -> Result<()> {
        self.chunks.iter_mut().for_each(Chunk::clear);
        self.games = 0;
        let mut rows = 0;
        let mut events = Vec::new();
        while rows < ROWS_PER_GROUP
            && let Some((number, record)) = games.next()?
        {
            events.extend(Event::all_of(number, record));
            rows += record.game.moves().len();
            self.games += 1;
            if events.len() >= ROWS_AT_ONCE {
                self.add(&events);
                events.clear();
            }
        }
        self.add(&events);
        Ok(())
    }

    fn add(&mut self, events: &[Event]) {
        for chunk in &mut self.chunks {
            chunk.add(events);
        }
    }

    fn write(&self, writer: &mut SerializedFileWriter<File>) -> ParquetResult<()> {
        let properties = writer.properties();
        let encode = |(chunk, column): (&Chunk, &ColumnDescPtr)| {
            chunk.encode(column.clone(), properties.clone())
        };
        let chunks = self.chunks.par_iter().zip(writer.schema_descr().columns());
        let encoded: Vec<_> = chunks.map(encode).collect::<ParquetResult<_>>()?;

        let mut group = writer.next_row_group()?;
        for (bytes, layout) in encoded {
            group.append_column(&bytes, layout)?;
        }
        group.close()?;
        Ok(())
    }
}
