//! The `knave` command.

mod cli;

fn main() -> std::process::ExitCode {
    // Windows gives the main thread 1 MiB, which is less than any other thread here gets.
    stacker::maybe_grow(2 << 20, 8 << 20, cli::run)
}
