//! Fits the network that orders the solver's moves, and writes its weights into the source tree.
//!
//! ```sh
//! cargo run --release --features fit-move-order --example fit_move_order
//! ```

use std::error::Error;
use std::fs;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let weights = kalah_lab::fit_move_order(|line| println!("{line}"))?;
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/solver/order.weights");
    fs::write(path, weights)?;
    Ok(())
}
