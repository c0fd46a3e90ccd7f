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

// Nothing else names the allocator, and it would not be linked.
use libmimalloc_sys as _;

fn main() -> std::process::ExitCode {
    cli::main()
}
