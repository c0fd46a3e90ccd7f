//! Transactions. One inside another is a savepoint.

use super::Store;
use anyhow::Result;

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    /// One unchanging view, which holds up no writer.
    Read,
    Write,
    /// Writes, and then takes it all back.
    Rehearse,
}

impl Store {
    pub fn transaction<T>(&self, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        self.within(Access::Write, || work(self))
    }

    /// If `work` fails, nothing of it is kept.
    pub fn within<T>(&self, access: Access, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let (begin, commit, undo) = match (self.is_in_transaction(), access) {
            (true, _) => ("SAVEPOINT part", "RELEASE part", "ROLLBACK TO part; RELEASE part"),
            (false, Access::Read) => ("BEGIN", "COMMIT", "ROLLBACK"),
            (false, _) => ("BEGIN IMMEDIATE", "COMMIT", "ROLLBACK"),
        };
        self.conn.execute_batch(begin)?;
        let news = self.news.borrow().as_ref().map(Vec::len);
        let end = if access == Access::Write { commit } else { undo };
        let result = work().and_then(|value| Ok(self.conn.execute_batch(end).map(|()| value)?));
        if let Some((steps, earlier)) = self.news.borrow_mut().as_mut().zip(news).filter(|_| result.is_err())
        {
            steps.truncate(earlier);
        }
        if result.is_err() && self.is_in_transaction() {
            self.conn.execute_batch(undo)?;
        }
        result
    }

    pub fn is_in_transaction(&self) -> bool {
        !self.conn.is_autocommit()
    }
}
