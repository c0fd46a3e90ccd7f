//! Reports and the web site.

pub mod reports;
pub mod site;
