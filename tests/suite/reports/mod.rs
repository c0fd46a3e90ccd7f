//! What people read: reports, the digest, the site and the terminal.

mod browser;
mod figures;
mod game;
mod mail;
mod pages;
mod site;
mod terminal;
mod webdriver;
