//! nomicd keeps a nomic played by e-mail.

mod arguments;
mod authoring;
mod chance;
mod clerk;
mod cli;
mod config;
mod contract;
mod daemon;
mod export;
mod game;
mod mail;
mod play;
mod post;
mod progress;
mod reading;
mod report;
mod site;
mod store;
mod tables;
mod words;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::main()
}
