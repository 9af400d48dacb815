//! The `kalah-lab` command.

fn main() -> std::process::ExitCode {
    kalah_lab::command_line()
}
