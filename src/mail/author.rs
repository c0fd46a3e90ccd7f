//! Who wrote a message, also where a list has put an address of its own in `From`.

use super::Mailbox;
use super::headers::{self, Headers};
use super::lists::{Kinship, Lists};

pub const SEVERAL_FROMS: &str = "the message has more than one From header, so its author is unknown";

pub struct Author {
    pub mailbox: Option<Mailbox>,
    pub doubt: Option<String>,
    pub rewritten: Option<Rewritten>,
}

/// What a list left of the author when it replaced `From`.
#[derive(Clone, Debug)]
pub struct Rewritten {
    /// With the author's own name, where the list kept that.
    from: Mailbox,
    /// Groups.io writes the author's address into its own.
    encoded: Option<String>,
    /// Nothing shows that `from` is the list which carried the message.
    is_other_list: bool,
    reply_to: Vec<(Mailbox, Kinship)>,
    cc: Vec<Mailbox>,
    /// Where Sympa and Google Groups keep the author.
    original: Vec<Mailbox>,
    /// The envelope's sender, which Mailman 3 and Google Groups record.
    envelope: Option<String>,
    is_mailman_2: bool,
}

pub fn find(headers: &Headers, lists: &Lists) -> Author {
    if headers.all("From").nth(1).is_some() {
        return Author { mailbox: None, doubt: Some(SEVERAL_FROMS.into()), rewritten: None };
    }
    let mut from = headers.mailboxes("From").into_iter();
    let (mailbox, other) = (from.next(), from.next());
    match mailbox.as_ref().filter(|_| other.is_none()).and_then(|from| Rewritten::of(headers, from, lists)) {
        Some(rewritten) => {
            let (mailbox, doubt) = rewritten.author(|_| false);
            Author { mailbox, doubt, rewritten: Some(rewritten) }
        }
        None => {
            let doubt = other.map(|_| "its From header names more than one author".into());
            Author { mailbox, doubt, rewritten: None }
        }
    }
}

impl Rewritten {
    fn of(headers: &Headers, from: &Mailbox, lists: &Lists) -> Option<Self> {
        // Sympa writes "Ada (via business Mailing List)", and may put her address before the "via".
        let whole = from.name.as_deref().unwrap_or_default();
        let split = whole.rsplit_once(" (via ").or_else(|| whole.rsplit_once(" via "));
        let (name, via) = split.map_or((whole, None), |(own, via)| (own, Some(via)));
        let name =
            name.rsplit_once(" (").filter(|(_, aside)| !aside.contains(')')).map_or(name, |(own, _)| own);
        let encoded = lists.decoded(&from.address);
        let is_carrier = encoded.is_some() || lists.is_known(&from.address);
        if !is_carrier && !via.is_some_and(|via| lists.may_be_called(&from.address, via)) {
            return None;
        }
        let name = name.trim_matches(['\'', '"', ' ', '(']);
        let people = |header: &str| {
            let mut found = headers.mailboxes(header);
            found.retain(|one| one.address != from.address && lists.kinship(&one.address) != Kinship::List);
            found
        };
        let with_kinship = |mailbox: Mailbox| match lists.kinship(&mailbox.address) {
            _ if mailbox.address == from.address => (mailbox, Kinship::List),
            kinship => (mailbox, kinship),
        };
        // The list's own `X-MailFrom` follows any that the sender supplied.
        let at_google =
            headers.first("X-Google-Group-Id").is_some() && headers.all("X-Original-Sender").count() == 1;
        let googles = headers.all("X-Original-Sender").last().filter(|_| at_google);
        let envelope =
            headers.all("X-MailFrom").last().or(googles).and_then(|value| headers::mailboxes(value).pop());
        Some(Self {
            from: Mailbox { name: (!name.is_empty()).then(|| name.into()), address: from.address.clone() },
            encoded,
            is_other_list: !is_carrier,
            reply_to: headers.mailboxes("Reply-To").into_iter().map(with_kinship).collect(),
            cc: people("Cc"),
            original: people("X-Original-From"),
            envelope: envelope.map(|sender| sender.address),
            is_mailman_2: headers.first("X-BeenThere").is_some(),
        })
    }

    /// The addresses about which `author` may ask.
    pub fn addresses(&self) -> impl Iterator<Item = &String> {
        let neighbours = self.reply_to.iter().filter(|(_, kinship)| *kinship == Kinship::Neighbour);
        let encoded = self.encoded.iter().flat_map(|own| [own, &self.from.address]);
        neighbours.map(|(mailbox, _)| &mailbox.address).chain(encoded)
    }

    /// The likeliest author, and why e is not certain. `is_person` knows addresses that are no list's.
    pub fn author(&self, is_person: impl Fn(&str) -> bool) -> (Option<Mailbox>, Option<String>) {
        if let Some(own) = &self.encoded {
            // A game may know someone only by the list's spelling of eir address.
            let address =
                if is_person(&self.from.address) && !is_person(own) { &self.from.address } else { own };
            return (Some(Mailbox { address: address.clone(), name: self.from.name.clone() }), None);
        }
        let is_list = |(mailbox, kinship): &(Mailbox, Kinship)| match kinship {
            Kinship::List => true,
            Kinship::Neighbour => {
                !self.is_named(mailbox) && !self.has_sent(mailbox) && !is_person(&mailbox.address)
            }
            Kinship::Stranger => false,
        };
        let replying: Vec<&Mailbox> =
            self.reply_to.iter().filter(|one| !is_list(one)).map(|one| &one.0).collect();
        // Mailman leaves the author in Cc when replies go to a list, and otherwise in Reply-To.
        let replies_go_to_list = replying.len() < self.reply_to.len();
        let cc = self.cc.iter().filter(|_| replies_go_to_list || self.reply_to.is_empty());
        let mut seen = std::collections::BTreeSet::new();
        let mut candidates: Vec<&Mailbox> =
            replying.iter().copied().chain(cc).chain(&self.original).collect();
        candidates.retain(|mailbox| seen.insert(&mailbox.address));

        let is_placed = |mailbox: &Mailbox| {
            replies_go_to_list
                && replying.iter().all(|other| other.address == mailbox.address)
                && self.is_placed_in_cc(mailbox)
        };
        let named: Vec<&Mailbox> =
            candidates.iter().copied().filter(|mailbox| self.is_named(mailbox)).collect();
        // The sender can fill all these headers, so one of several is believed only if every sign agrees.
        let certain = match (candidates.as_slice(), named.as_slice(), &self.envelope) {
            ([only], ..) => Some(*only).filter(|only| {
                self.has_sent(only) || self.is_named(only) || only.name.is_none() || self.from.name.is_none()
            }),
            (_, [one], Some(_)) => {
                Some(*one).filter(|one| self.has_sent(one) && (!self.is_mailman_2 || is_placed(one)))
            }
            (_, [one], None) => Some(*one).filter(|one| is_placed(one)),
            // For an author who gave no name, Mailman takes the one in its roster.
            (_, [], None) => {
                self.cc.first().filter(|first| self.is_mailman_2 && first.name.is_none() && is_placed(first))
            }
            _ => None,
        };
        let certain = certain.filter(|_| !self.is_other_list);
        let sender = candidates.iter().find(|mailbox| self.has_sent(mailbox));
        let likeliest = certain.or(sender.or(named.last()).or(candidates.last()).copied());
        let mailbox = likeliest.map(|mailbox| {
            let name = self.from.name.clone().filter(|_| certain.is_some() || self.is_named(mailbox));
            Mailbox { name: name.or_else(|| mailbox.name.clone()), address: mailbox.address.clone() }
        });
        (mailbox, certain.is_none().then(|| self.doubt(&candidates)))
    }

    /// Mailman 2.1 puts the author first, and Mailman 3 last. A first entry with no name may be the author's too.
    fn is_placed_in_cc(&self, mailbox: &Mailbox) -> bool {
        let is_it = |other: &Mailbox| other.address == mailbox.address;
        self.cc
            .first()
            .is_some_and(|first| is_it(first) || first.name.is_some() && self.cc.last().is_some_and(is_it))
    }

    fn has_sent(&self, mailbox: &Mailbox) -> bool {
        self.envelope.as_ref() == Some(&mailbox.address)
    }

    /// Mailman names an author who gave no name by eir address, or by its local part.
    fn is_named(&self, mailbox: &Mailbox) -> bool {
        let Some(name) = self.from.name.as_deref().map(str::to_lowercase) else { return false };
        mailbox.name.as_ref().is_some_and(|own| own.to_lowercase() == name)
            || mailbox.address.split('@').next() == Some(name.trim_end_matches('-'))
            || name == mailbox.address
    }

    fn doubt(&self, candidates: &[&Mailbox]) -> String {
        let who = self.from.name.as_deref().unwrap_or("its author");
        let addresses: Vec<&str> =
            candidates.iter().take(5).map(|mailbox| mailbox.address.as_str()).collect();
        match addresses.join(" or ").as_str() {
            "" => format!("the list replaced its From address, and no header gives the address of {who}"),
            some => format!("the list replaced its From address, and it is not certain that {who} is {some}"),
        }
    }
}
