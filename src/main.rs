//! The `cassini` program.

fn main() -> std::process::ExitCode {
    cassini::main()
}
