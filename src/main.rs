//! nomicd keeps a nomic played by e-mail.

mod apart;
mod arguments;
mod chance;
mod clerk;
mod cli;
mod config;
mod contract;
mod daemon;
mod export;
mod game;
#[cfg(test)]
mod layers;
mod mail;
mod offices;
mod play;
mod post;
mod reading;
mod report;
mod site;
mod store;
mod words;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::main()
}
