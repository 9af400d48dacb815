//! Is an external player still the one that played the stored work?
//!
//! Its files cannot tell, since a program may load its parts in any way. So it is asked again for
//! moves that it made: those of the stored games, or else a sample that was taken for this.

mod recall;
mod sampling;
mod shards;
mod stored_moves;

pub use recall::{require_unchanged, warn_of_trust};
pub use sampling::{representatives, take_sample};
pub use shards::common_answers;
