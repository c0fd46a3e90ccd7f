//! Running the daemon, and looking after it.

pub mod backups;
pub mod doctor;
pub mod inbox;
pub mod manual;
pub mod members;
pub mod run;
pub mod status;
pub mod upkeep;
