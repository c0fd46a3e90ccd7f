//! What the mail so far shows of faults that would bite later.

use super::Findings;
use crate::clerk::Books;
use crate::clerk::intake::Sorter;
use crate::clerk::publishing::{OVERDUE, Postings, Ratifier};
use crate::cli::peek::Peek;
use crate::config::{Config, Forum, Trust};
use crate::daemon;
use crate::mail::{self, Letter, Origin};
use crate::post::courier::Courier;
use crate::post::{Clock, Draft, reference};
use crate::store::mail::{self as stored, Class};
use crate::store::publications::{self, State};
use crate::store::{health, postings};
use crate::words::names::counted;
use crate::words::time;
use anyhow::{Result, bail};
use std::time::Duration;

/// Of each class of mail.
const LATEST: u32 = 50;
const PATIENCE: Duration = Duration::from_secs(120);

pub(super) fn examine(books: &Books, send: bool, findings: &mut Findings) -> Result<()> {
    let (config, letters) = (books.config(), latest_letters(books)?);
    for forum in config.lists() {
        let is_post = |letter: &&Letter| {
            letter.origin == Origin::Person && letter.list_id.as_ref() == Some(&forum.list_id)
        };
        let posts: Vec<&Letter> = letters.iter().filter(is_post).collect();
        findings.warn("authors", doubt_of_authors(forum, &posts));
        findings.warn("reports", books.read(|| doubt_of_returns(books, forum))?);
    }
    findings.warn("trust", doubt_of_trust(books)?);
    findings.warn("reports", books.read(|| unseen_reports(books))?);
    if send {
        findings.note("address", daemon::block_on(send_test(config)));
    } else if config.address != config.sender()
        && !letters.iter().any(|letter| letter.recipients.contains(&config.address))
    {
        let address = &config.address;
        match daemon::block_on(Courier::new(config).probe(address)) {
            // A server that takes nothing is the outbox's finding.
            Err(_) if daemon::block_on(Courier::new(config).probe(&config.officer)).is_ok() => {
                findings.note("address", Err(anyhow::anyhow!("the mail server takes no mail for {address}, {}", so_lost(config))))
            }
            _ => findings.warn("address", format!(
                "no mail to {address} has been seen to arrive, and some hosts drop mail to a plus address or an alias. \
                 Try it with `nomicd doctor --send`"
            )),
        }
    }
    Ok(())
}

fn so_lost(config: &Config) -> String {
    format!(
        "so commands and replies would be lost. Make `address` an alias of {} that works",
        config.sender()
    )
}

/// The headers of the latest stored mail, after those of the mailbox's recent mail if the daemon has never fetched it.
fn latest_letters(books: &Books) -> Result<Vec<Letter>> {
    let (store, config, mut letters) = (books.store(), books.config(), Vec::new());
    if health::get(store, health::Part::Inbox)?.worked.is_none() {
        // A mailbox that cannot be read is the inbox's finding.
        letters.extend(daemon::block_on(Peek::new(config)?.fetch()).unwrap_or_default().into_iter().rev());
    }
    let lists = config.list_addresses();
    for class in [Class::Public, Class::Discussion, Class::Private, Class::Own] {
        for mail in stored::latest(store, class, LATEST)? {
            letters.extend(mail::open_headers(&stored::raw(store, mail.number)?, &lists));
        }
    }
    books.read(|| letters.iter_mut().try_for_each(|letter| Sorter::over(books).settle_author(letter)))?;
    Ok(letters)
}

fn doubt_of_authors(forum: &Forum, posts: &[&Letter]) -> Option<String> {
    let doubts: Vec<&String> =
        posts.iter().filter(|post| post.rewritten.is_some()).flat_map(|post| &post.author_doubt).collect();
    Some(format!(
        "{} of the last {} on {} had no certain author, and such posts are held. In the latest, {}. \
         The list must keep the author's address in Reply-To or Cc, so it cannot be anonymous. \
         If its Reply-To is another list, add that one as a [[forum]]",
        doubts.len(),
        counted(posts.len(), "post"),
        forum.address,
        doubts.first()?
    ))
}

fn doubt_of_returns(books: &Books, forum: &Forum) -> Result<Option<String>> {
    if forum.echoes.is_some() || Postings::over(books).echoes(&forum.address)? {
        return Ok(None);
    }
    let (unreturned, long_ago) =
        (postings::unreturned(books.store(), &forum.address)?, time::after(books.clock()?, -OVERDUE));
    Ok(unreturned.first().filter(|first| first.sent <= Some(long_ago)).map(|_| {
        format!(
            "{} went to {}, and none came back. So a report counts as soon as it is sent, even if the list holds it. \
             See that {} is a member, and gets its own posts. If that cannot be, as at Gmail, look in the list's \
             archive for the reports, and put `echoes = false` under its [[forum]]",
            counted(unreturned.len(), "mail"),
            forum.address,
            books.config().sender()
        )
    }))
}

/// Those of which no later issue has arrived.
fn unseen_reports(books: &Books) -> Result<Option<String>> {
    let mut unseen = Vec::new();
    for report in &books.game().rulebook()?.reports {
        let latest = publications::latest(books.store(), &report.name, books.clock()?)?;
        if let Some(latest) = latest.filter(|latest| latest.state == State::Posted)
            && Ratifier::over(books).standing_of(&latest)? == "unseen"
        {
            unseen.push(format!("{} ({})", latest.entry, latest.report));
        }
    }
    Ok((!unseen.is_empty()).then(|| {
        format!(
            "these reports never came back from the list, so they do not count: {}. Have the list's moderator approve \
             them, or mend the cause and run `nomicd revise NUMBER`",
            unseen.join(", ")
        )
    }))
}

/// A wrong `[trust]` shows as list mail that is held.
fn doubt_of_trust(books: &Books) -> Result<Option<String>> {
    let Trust::Server(server, _) = &books.config().trust else { return Ok(None) };
    let Some(last) = stored::latest(books.store(), Class::Public, 1)?.pop().filter(|last| !last.proven)
    else {
        return Ok(None);
    };
    let letter = mail::open_headers(&stored::raw(books.store(), last.number)?, &[]).unwrap_or_default();
    let found = match letter.authentication_results.as_slice() {
        [] => "it has no Authentication-Results header".into(),
        results => format!("its Authentication-Results is \"{}\"", results.join("\", then \"")),
    };
    Ok(Some(format!(
        "the latest list mail was not proven: {found}. If that mail is real, {server} must write a DKIM, SPF or DMARC \
         pass for the list's domain, or [trust] is wrong; `nomicd setup` works it out again. If only the server's \
         number differs, give its domain, as in `authserv_id = \"*.example.org\"`"
    )))
}

async fn send_test(config: &Config) -> Result<String> {
    let (address, subject) =
        (&config.address, format!("nomicd test {}", reference::token()?.get(..8).unwrap_or_default()));
    let body = "`nomicd doctor` sent this to see that the address works.\n".into();
    let mut courier = Courier::new(config);
    courier
        .send_unqueued(
            config,
            &Draft { to: address.clone(), subject: subject.clone(), body, ..Draft::default() },
            Clock::Wall,
        )
        .await?;
    courier.hang_up().await;
    match Peek::new(config)?.wait_for(&subject, PATIENCE).await? {
        Some(letter) if !matches!(letter.origin, Origin::Bounce { .. }) => {
            Ok(format!("a test mail to {address} arrived"))
        }
        _ => bail!(
            "a test mail to {address} did not arrive within {} s, {}",
            PATIENCE.as_secs(),
            so_lost(config)
        ),
    }
}
