//! How a sentence is put together: its subjects, its verbs, and what hedges them.

pub mod accounting;
pub mod anaphora;
pub mod condition;
pub mod coordination;
pub mod doubt;
pub mod frame;
pub mod impersonal;
pub mod overlooked;
pub mod passage;
pub mod phrase;
pub mod predicate;
pub mod proviso;
pub mod remark;
pub mod roster;
pub mod scene;
pub mod subjects;
pub mod verbless;
