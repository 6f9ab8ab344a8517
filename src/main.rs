//! The `croupier` command.

fn main() -> std::process::ExitCode {
    croupier::cli::main(std::env::args_os().collect()).into()
}
