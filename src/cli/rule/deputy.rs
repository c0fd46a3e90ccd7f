//! `nomicd deputy`.

use crate::clerk::desk::Deputies;
use crate::cli::{Context, output};
use crate::store::deputies;
use crate::words::time::{self, Time};
use anyhow::Result;
use serde_json::{Value, json};

/// Lets an address get your mail and rule by reply, for a time; or lists those that can
#[derive(clap::Args)]
pub struct Deputy {
    address: Option<lettre::Address>,
    /// When it ends [default: in 30 days]
    #[arg(long, value_name = "TIME", value_parser = time::parse, requires = "address")]
    until: Option<Time>,
    /// End it now
    #[arg(long, requires = "address", conflicts_with = "until")]
    remove: bool,
}

impl Deputy {
    pub fn run(self, context: &Context) -> Result<()> {
        let books = context.books()?;
        match self.address.map(|address| address.to_string().to_lowercase()) {
            Some(address) if self.remove => Deputies::over(&books).release(&address)?,
            Some(address) => {
                Deputies::over(&books).appoint(&address, self.until)?;
                output::remark(format_args!("`nomicd run` will send {address} all that is waiting."));
            }
            None => {}
        }
        let serving = books.read(|| deputies::serving(books.store(), books.mail_date()?))?;
        let data: Value =
            serving.iter().map(|it| json!({ "address": it.address, "until": it.until })).collect();
        context.show(&data, |_| {
            let rows = serving.iter().map(|deputy| vec![deputy.address.clone(), time::spoken(deputy.until)]);
            output::table(&["Deputy", "Until (UTC)"], rows, "There is no deputy.")
        })
    }
}
