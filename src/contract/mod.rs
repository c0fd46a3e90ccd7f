//! The Luau host: a contract's files, what they declare, and the sandbox that runs them.

mod bridge;
pub mod bundled;
mod code;
mod declarations;
mod difference;
mod sandbox;
mod vm;

pub use code::{Code, MAIN, Source};
pub use declarations::*;
pub use difference::difference;
pub use sandbox::STRING as STRING_METHODS;
pub use vm::{Budget, Host, Vm};

/// The version of `contracts/nomicd.d.luau`.
pub const INTERFACE: u32 = 1;

/// Why something was not done. Whatever it had changed is undone.
#[derive(Debug)]
pub enum Stop {
    /// It was understood, and the rules refuse it.
    Refused(String),
    /// It was not understood for certain.
    Held(String),
    /// A contract's code erred. The `Vm` fills in whose, with the file and line.
    Broken { contract: Option<String>, error: String },
    /// The store failed, so the whole transaction is given up.
    Fault(anyhow::Error),
}

pub type Attempt<T> = Result<T, Stop>;

impl Stop {
    pub fn broken(error: impl Into<String>) -> Self {
        Self::Broken { contract: None, error: error.into() }
    }

    /// For callers to whom every kind of stop is an error.
    pub fn into_error(self) -> anyhow::Error {
        match self {
            Self::Refused(text) | Self::Held(text) | Self::Broken { error: text, .. } => {
                anyhow::anyhow!(text)
            }
            Self::Fault(error) => error,
        }
    }
}

impl From<anyhow::Error> for Stop {
    fn from(error: anyhow::Error) -> Self {
        Self::Fault(error)
    }
}

#[cfg(test)]
mod tests;
