//! The `tfsh` program.

use std::process::ExitCode;
use std::thread;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // Only the pages that are used are ever touched, so a large stack costs nothing.
    let shell = thread::Builder::new().stack_size(tfsh::STACK_SIZE).spawn(|| {
        std::process::exit(tfsh::cli::run(std::env::args_os()).code().into());
    });
    match shell {
        // The thread ends the process itself, unless it has panicked.
        Ok(shell) => drop(shell.join()),
        Err(error) => eprintln!("Error: Cannot start a thread: {error}"),
    }
    ExitCode::FAILURE
}
