//! `events.parquet`, written one group of rows at a time.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{Compression, GzipLevel};
use parquet::column::writer::{ColumnCloseResult, get_column_writer, get_typed_column_writer};
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DataType, Int32Type, Int64Type};
use parquet::errors::{ParquetError, Result as ParquetResult};
use parquet::file::properties::{EnabledStatistics, WriterProperties, WriterPropertiesPtr};
use parquet::file::writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite};
use parquet::schema::parser::parse_message_type;
use parquet::schema::types::ColumnDescPtr;
use rayon::prelude::*;

use super::games_reader::GamesReader;
use super::parquet_columns::{Column, Event, Values, columns};
use crate::error::{Error, Result};
use crate::game::BySeat;
use crate::progress::Progress;

/// A group ends with the first game that reaches this many rows.
const ROWS_PER_GROUP: usize = 1 << 18;
/// Every reader knows gzip, and a higher level saves little for its time.
const GZIP_LEVEL: u32 = 2;

/// Compresses on the current rayon pool.
pub fn write_parquet(
    path: &Path,
    mut games: GamesReader,
    players: &BySeat<String>,
    progress: &dyn Progress,
) -> Result<()> {
    let failed = |cause| Error::writing(path, &as_io_error(cause));
    let columns = columns(players, games.rules(), games.columns().depths);
    let mut log = ParquetLog::create(path, columns).map_err(failed)?;
    let mut events = Vec::new();
    let mut games_in_group = 0;
    while let Some((number, record)) = games.next()? {
        events.extend(Event::all_of(number, record));
        games_in_group += 1;
        if events.len() >= ROWS_PER_GROUP {
            log.add_group(&events).map_err(failed)?;
            events.clear();
            progress.advance(std::mem::take(&mut games_in_group));
        }
    }
    if !events.is_empty() {
        log.add_group(&events).map_err(failed)?;
    }
    log.writer.close().map_err(failed)?;
    Ok(())
}

/// A full disk has its own remedy, so its kind must not be lost.
fn as_io_error(cause: ParquetError) -> io::Error {
    match cause {
        ParquetError::External(inner) => inner.downcast().map_or_else(io::Error::other, |it| *it),
        other => io::Error::other(other),
    }
}

struct ParquetLog {
    writer: SerializedFileWriter<File>,
    columns: Vec<Column>,
}

impl ParquetLog {
    fn create(path: &Path, columns: Vec<Column>) -> ParquetResult<Self> {
        let fields: String = columns.iter().map(field).collect();
        let schema = parse_message_type(&format!("message events {{ {fields} }}"))?;
        let properties = WriterProperties::builder()
            .set_compression(Compression::GZIP(GzipLevel::try_new(GZIP_LEVEL)?))
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_data_page_row_count_limit(usize::MAX)
            .set_created_by("kalah-lab".into())
            .build();
        let file = File::create(path)?;
        let writer = SerializedFileWriter::new(file, Arc::new(schema), Arc::new(properties))?;
        Ok(Self { writer, columns })
    }

    fn add_group(&mut self, events: &[Event]) -> ParquetResult<()> {
        let descriptors = self.writer.schema_descr().columns();
        let properties = self.writer.properties();
        let encode = |(column, descriptor): (&Column, &ColumnDescPtr)| {
            let chunk = Chunk {
                descriptor: descriptor.clone(),
                properties: properties.clone(),
            };
            chunk.encode_column(column, events)
        };
        let columns = self.columns.par_iter().zip(descriptors);
        let chunks: Vec<_> = columns.map(encode).collect::<ParquetResult<_>>()?;

        let mut group = self.writer.next_row_group()?;
        for (bytes, layout) in chunks {
            group.append_column(&bytes, layout)?;
        }
        group.close()?;
        Ok(())
    }
}

fn field(column: &Column) -> String {
    let name = &column.name;
    match column.values {
        Values::Long(_) => format!("required int64 {name};"),
        Values::Integer(_) => format!("required int32 {name};"),
        Values::Boolean(_) => format!("required boolean {name};"),
        Values::Text(..) => format!("required binary {name} (STRING);"),
    }
}

/// One column of one group, which is encoded in memory so that all can be at once.
struct Chunk {
    descriptor: ColumnDescPtr,
    properties: WriterPropertiesPtr,
}

type EncodedChunk = (Bytes, ColumnCloseResult);

impl Chunk {
    fn encode_column(self, column: &Column, events: &[Event]) -> ParquetResult<EncodedChunk> {
        let events = events.iter();
        match &column.values {
            Values::Long(value) => self.encode::<Int64Type>(events.map(value)),
            Values::Integer(value) => self.encode::<Int32Type>(events.map(value)),
            Values::Boolean(value) => self.encode::<BoolType>(events.map(value)),
            Values::Text(words, place) => {
                let words: Vec<ByteArray> = words.iter().map(|it| it.as_str().into()).collect();
                self.encode::<ByteArrayType>(events.map(|event| words[place(event)].clone()))
            }
        }
    }

    fn encode<T: DataType>(
        self,
        values: impl Iterator<Item = T::T>,
    ) -> ParquetResult<EncodedChunk> {
        let values: Vec<T::T> = values.collect();
        let mut sink = TrackedWrite::new(Vec::new());
        let pages = Box::new(SerializedPageWriter::new(&mut sink));
        let writer = get_column_writer(self.descriptor, self.properties, pages);
        let mut writer = get_typed_column_writer::<T>(writer);
        writer.write_batch(&values, None, None)?;
        let layout = writer.close()?;
        Ok((sink.into_inner()?.into(), layout))
    }
}
