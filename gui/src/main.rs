//! The `wargauge` program.

fn main() -> std::process::ExitCode {
    wargauge::cli::main()
}
