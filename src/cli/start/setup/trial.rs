//! Works out `[trust]` from what the mail host wrote on a message.

use super::table;
use crate::cli::output;
use crate::cli::peek::Peek;
use crate::config::{Config, Inbox, Trust, trust};
use crate::mail::{self, Letter, Origin, Results};
use crate::post::courier::Courier;
use crate::post::{Clock, Draft, reference};
use anyhow::{Result, bail};
use std::time::Duration;
use toml::Table;

/// So many of a list's latest posts must agree, so that one forgery settles nothing.
const POSTS: usize = 3;

/// The `[trust]` by which the message is proven, or why there is none.
pub fn verdict(letter: &Letter, config: &Config) -> Result<Table> {
    let Some(top) = Results::of(letter).next() else {
        bail!(
            "the test message has no Authentication-Results header. Either the mail host does not check senders, \
             or the message never left it; try one from an account at another host"
        );
    };
    let server = top.server();
    // Only Microsoft writes `compauth`. Another host's header with no name has nothing to tell it from a sender's.
    let is_known = |host: &&trust::Host| {
        host.verifier().has_checked(letter)
            && (!server.is_empty() || top.reports("compauth") || is_at_outlook(config))
    };
    let keys = match trust::HOSTS.iter().find(is_known) {
        Some(host) => table([("host", host.name.into())]),
        None if server.is_empty() => {
            bail!(
                "the mail host does not sign its Authentication-Results with its name, so a sender could forge them"
            )
        }
        None => {
            let mut keys = table([("authserv_id", server.into())]);
            keys.extend(last_check(letter, server).map(|method| ("last_check".into(), method.into())));
            keys
        }
    };
    let list = config.lists().find(|forum| letter.list_id.as_ref() == Some(&forum.list_id));
    let speaker = list.map(|forum| &forum.address).or(letter.author.as_ref().map(|author| &author.address));
    let domain = speaker.and_then(|address| address.rsplit('@').next()).unwrap_or_default();
    let trust: Trust = keys.clone().try_into()?;
    if !trust.verifier().is_some_and(|verifier| verifier.proves(letter, domain)) {
        bail!(
            "the mail host's Authentication-Results has no DKIM, SPF or DMARC pass for {domain}. It is \"{}\"",
            letter.authentication_results.join("\", then \"")
        );
    }
    Ok(keys)
}

fn is_at_outlook(config: &Config) -> bool {
    matches!(&config.inbox, Inbox::Imap(imap) if mail::is_within(&imap.server.host, "office365.com"))
}

/// Where a host's run of headers ends. Any message has an SPF and a DMARC result, while one for DKIM may be left out.
fn last_check(letter: &Letter, server: &str) -> Option<&'static str> {
    let run: Vec<Results> = Results::of(letter).take_while(|results| results.server() == server).collect();
    let place = |method| Some((run.iter().position(|results| results.reports(method))?, method));
    ["spf", "dmarc"]
        .into_iter()
        .filter_map(place)
        .max()
        .filter(|(place, _)| *place > 0)
        .map(|(_, method)| method)
}

/// Goes by the lists' recent posts, or else mails the officer and waits for the answer.
pub async fn by_mail(config: &Config, patience: Duration) -> Result<Table> {
    let mut inbox = Peek::new(config)?;
    let is_post =
        |letter: &&Letter| config.lists().any(|forum| letter.list_id.as_ref() == Some(&forum.list_id));
    let recent = inbox.fetch().await?;
    let posts = recent.iter().rev().filter(is_post).take(POSTS);
    let verdicts: Vec<Table> = posts.map_while(|post| verdict(post, config).ok()).collect();
    if let Some(agreed) =
        verdicts.first().filter(|first| verdicts.len() == POSTS && verdicts.iter().all(|it| it == *first))
    {
        return Ok(agreed.clone());
    }
    let subject = format!("nomicd test {}", reference::token()?.get(..8).unwrap_or_default());
    let (officer, address) = (&config.officer, &config.address);
    if officer == config.sender() {
        output::remark(format_args!(
            "From an account at another host, mail {address} with the subject: {subject}"
        ));
    } else {
        let body = "Reply to this mail, with any text. `nomicd setup` waits for that, to see\nhow the game's mail host proves who sent a message.\n";
        let draft =
            Draft { to: officer.clone(), subject: subject.clone(), body: body.into(), ..Draft::default() };
        let mut courier = Courier::new(config);
        courier.send_unqueued(config, &draft, Clock::Wall).await?;
        courier.hang_up().await;
        output::remark(format_args!("A test message has gone to {officer}. Reply to it; I am waiting."));
    }
    match inbox.wait_for(&subject, patience).await? {
        Some(Letter { origin: Origin::Bounce { .. }, .. }) => bail!("the test message to {officer} bounced"),
        Some(letter) => verdict(&letter, config),
        None => bail!(
            "no test message reached {address} in {} s{}",
            patience.as_secs(),
            if address.contains('+') {
                ". If the host has no plus addresses, give --commands an alias of the mailbox"
            } else {
                ""
            }
        ),
    }
}
