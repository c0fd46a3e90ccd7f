//! Starting a game.

pub mod demo;
pub mod init;
pub mod setup;
