//! The `dotbox` command.

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    dotbox::main(env::args_os()).into()
}
