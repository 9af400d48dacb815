//! What we send to the adapter, whose `requests.mjs` makes the protocol's requests of it.
//!
//! Writing and parsing JSON would take longer than a quick player's move. A *frame* is its length
//! in four bytes, and then its contents. All numbers have their lowest byte first.

use std::io::Write;

use serde_json::{Map, Value, json};

use crate::game::{Position, Rules};
use crate::player::external::protocol::{self, VERSION};
use crate::player::question::Question;

/// The first frame, in JSON: what all requests have in common.
pub fn add_preamble(
    rules: Rules,
    params: &Map<String, Value>,
    watches_history: bool,
    out: &mut Vec<u8>,
) {
    let preamble = json!({
        "protocol": VERSION,
        "rules": rules,
        "params": params,
        "watchesHistory": watches_history,
    });
    with_length(out, |out| out.extend(preamble.to_string().bytes()));
}

/// Every later frame: requests, which get a reply each. If there are several, it may be brief.
pub fn add_requests(questions: &[Question], out: &mut Vec<u8>) {
    with_length(out, |out| {
        out.push((questions.len() > 1).into());
        for question in questions {
            add_request(question, out);
        }
    });
}

fn add_request(question: &Question, out: &mut Vec<u8>) {
    let position = question.position;
    out.push(position.turn() as u8);
    out.extend((question.game as f64).to_le_bytes());
    add_text(position, out);
    add_text(question.start, out);
    with_length(out, |out| out.extend(position.cells()));
    with_length(out, |out| out.extend(&question.moves));
    with_length(out, |out| out.extend(protocol::legal_cells(position)));
    for fraction in protocol::fractions(question) {
        out.extend(fraction.to_le_bytes());
    }
}

fn add_text(position: Position, out: &mut Vec<u8>) {
    with_length(out, |out| {
        write!(out, "{position}").expect("writing to memory cannot fail");
    });
}

fn with_length(out: &mut Vec<u8>, add_contents: impl FnOnce(&mut Vec<u8>)) {
    let length_at = out.len();
    out.extend(0u32.to_le_bytes());
    let contents_at = out.len();
    add_contents(out);
    let length = (out.len() - contents_at) as u32;
    out[length_at..contents_at].copy_from_slice(&length.to_le_bytes());
}
