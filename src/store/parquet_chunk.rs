//! One column of one group of rows in `events.parquet`, encoded in memory.

use std::io::Write;

use bytes::Bytes;
use flate2::write::GzEncoder;
use parquet::basic::{Compression, Encoding, GzipLevel};
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::{ColumnCloseResult, get_column_writer, get_typed_column_writer};
use parquet::data_type::{BoolType, DataType, Int32Type, Int64Type};
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::properties::WriterPropertiesPtr;
use parquet::file::statistics::Statistics;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

use super::parquet_columns::{Event, Meaning, Values};

/// Every reader knows gzip. LZ4 and Snappy are faster, but make the file a third larger.
const GZIP_LEVEL: u32 = 1;
/// Parquet packs codes in groups of this many.
const PACKED_CODES: usize = 8;

pub fn compression() -> Result<Compression> {
    GzipLevel::try_new(GZIP_LEVEL).map(Compression::GZIP)
}

pub type EncodedChunk = (Bytes, ColumnCloseResult);

/// A column's values so far. Only the list that suits its type is used.
pub struct Chunk<'a> {
    values: &'a Values,
    longs: Vec<i64>,
    integers: Vec<i32>,
    booleans: Vec<bool>,
    codes: Vec<u8>,
}

impl<'a> Chunk<'a> {
    pub fn new(values: &'a Values) -> Self {
        Self {
            values,
            longs: Vec::new(),
            integers: Vec::new(),
            booleans: Vec::new(),
            codes: Vec::new(),
        }
    }

    /// Keeps its memory.
    pub fn clear(&mut self) {
        self.longs.clear();
        self.integers.clear();
        self.booleans.clear();
        self.codes.clear();
    }

    pub fn add(&mut self, events: &[Event]) {
        match self.values {
            Values::Long(value) => self.longs.extend(events.iter().map(value)),
            Values::Integer(value) => self.integers.extend(events.iter().map(value)),
            Values::Boolean(value) => self.booleans.extend(events.iter().map(value)),
            Values::Coded(_, add_codes) => add_codes(events, &mut self.codes),
        }
    }

    pub fn encode(
        &self,
        column: ColumnDescPtr,
        properties: WriterPropertiesPtr,
    ) -> Result<EncodedChunk> {
        match self.values {
            Values::Long(_) => encode_values::<Int64Type>(&self.longs, column, properties),
            Values::Integer(_) => encode_values::<Int32Type>(&self.integers, column, properties),
            Values::Boolean(_) => encode_values::<BoolType>(&self.booleans, column, properties),
            Values::Coded(meaning, _) => encode_codes(&self.codes, meaning, column),
        }
    }
}

fn encode_values<T: DataType>(
    values: &[T::T],
    column: ColumnDescPtr,
    properties: WriterPropertiesPtr,
) -> Result<EncodedChunk> {
    let mut sink = TrackedWrite::new(Vec::new());
    let pages = Box::new(SerializedPageWriter::new(&mut sink));
    let mut writer = get_typed_column_writer::<T>(get_column_writer(column, properties, pages));
    writer.write_batch(values, None, None)?;
    let layout = writer.close()?;
    Ok((sink.into_inner()?.into(), layout))
}

/// The codes are places in a dictionary already. The crate's writer would look up each value.
fn encode_codes(codes: &[u8], meaning: &Meaning, column: ColumnDescPtr) -> Result<EncodedChunk> {
    let lowest = codes.iter().copied().fold(u8::MAX, u8::min);
    let highest = codes.iter().copied().fold(0, u8::max);
    let mut sink = TrackedWrite::new(Vec::new());
    let mut pages = SerializedPageWriter::new(&mut sink);
    let dictionary = pages.write_page(dictionary_page(meaning, highest)?)?;
    let data = pages.write_page(data_page(codes, highest)?)?;
    pages.close()?;

    let mut metadata = ColumnChunkMetaData::builder(column)
        .set_compression(compression()?)
        .set_encodings(vec![Encoding::PLAIN, Encoding::RLE_DICTIONARY])
        .set_num_values(codes.len() as i64)
        .set_total_compressed_size((dictionary.compressed_size + data.compressed_size) as i64)
        .set_total_uncompressed_size((dictionary.uncompressed_size + data.uncompressed_size) as i64)
        .set_dictionary_page_offset(Some(dictionary.offset as i64))
        .set_data_page_offset(data.offset as i64);
    if let Meaning::Integer = meaning {
        let [lowest, highest] = [lowest, highest].map(|code| Some(code.into()));
        metadata =
            metadata.set_statistics(Statistics::int32(lowest, highest, None, Some(0), false));
    }
    let layout = ColumnCloseResult {
        bytes_written: dictionary.bytes_written + data.bytes_written,
        rows_written: codes.len() as u64,
        metadata: metadata.build()?,
        bloom_filter: None,
        column_index: None,
        offset_index: None,
    };
    Ok((sink.into_inner()?.into(), layout))
}

/// What each code up to the `highest` stands for.
fn dictionary_page(meaning: &Meaning, highest: u8) -> Result<CompressedPage> {
    let mut entries = Vec::new();
    for code in 0..=highest {
        match meaning {
            Meaning::Integer => entries.extend(i32::from(code).to_le_bytes()),
            Meaning::Text(words) => {
                let word = &words[usize::from(code)];
                entries.extend((word.len() as u32).to_le_bytes());
                entries.extend(word.bytes());
            }
        }
    }
    let page = Page::DictionaryPage {
        buf: compressed(&entries)?,
        num_values: u32::from(highest) + 1,
        encoding: Encoding::PLAIN,
        is_sorted: false,
    };
    Ok(CompressedPage::new(page, entries.len()))
}

/// The width of a code in bits, and then all codes as one bit-packed run.
fn data_page(codes: &[u8], highest: u8) -> Result<CompressedPage> {
    let width = highest.max(1).ilog2() as usize + 1;
    let groups = codes.len().div_ceil(PACKED_CODES);
    let mut bytes = Vec::with_capacity((groups + 2) * width + PACKED_CODES);
    bytes.push(width as u8);
    // The lowest bit tells packed codes from a repeated one.
    push_varint(groups << 1 | 1, &mut bytes);
    let (whole_groups, rest) = codes.as_chunks::<PACKED_CODES>();
    for &group in whole_groups {
        push_packed(group, width, &mut bytes);
    }
    if !rest.is_empty() {
        let mut padded = [0; PACKED_CODES];
        padded[..rest.len()].copy_from_slice(rest);
        push_packed(padded, width, &mut bytes);
    }
    let page = Page::DataPage {
        buf: compressed(&bytes)?,
        num_values: codes.len() as u32,
        encoding: Encoding::RLE_DICTIONARY,
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    };
    Ok(CompressedPage::new(page, bytes.len()))
}

/// A group fills `width` bytes, with its first code in the lowest bits.
#[inline(always)]
fn push_packed(group: [u8; PACKED_CODES], width: usize, bytes: &mut Vec<u8>) {
    let mut packed = u64::from_le_bytes(group);
    // Closes the gap within each pair of codes, then within each four, and then within all eight.
    for (codes, lower_halves) in [
        (1, 0x00ff_00ff_00ff_00ff),
        (2, 0xffff_0000_ffff),
        (4, 0xffff_ffff),
    ] {
        packed = packed & lower_halves | (packed & !lower_halves) >> (codes * (8 - width));
    }
    let end = bytes.len() + width;
    // A copy of a fixed size is one store.
    bytes.extend_from_slice(&packed.to_le_bytes());
    bytes.truncate(end);
}

/// Seven bits to a byte, whose highest bit says that more follow.
fn push_varint(mut number: usize, bytes: &mut Vec<u8>) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn compressed(bytes: &[u8]) -> Result<Bytes> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::new(GZIP_LEVEL));
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?.into())
}
