mod bundled_plays;
mod runner;
mod year;
