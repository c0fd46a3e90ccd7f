//! The two ways to start, each as its guide tells it.

mod drafts;
mod following;
mod friends;
pub mod guide;
mod loading;
mod offices;
mod one_office;
mod relay;
mod setup;
mod spreadsheets;
mod takeover;
