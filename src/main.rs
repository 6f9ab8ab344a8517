//! The `croupier` command.

#[cfg(not(feature = "embedded-cli"))]
mod cli;
#[cfg(feature = "embedded-cli")]
use croupier::cli;

fn main() -> std::process::ExitCode {
    cli::main(std::env::args_os().collect()).into()
}
