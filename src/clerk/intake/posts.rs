//! Turns a stored message into an entry of the journal, exactly once.

use super::bare_replies::BareReplies;
use super::copies::Copies;
use super::observer::Observer;
use super::posted_reports::{PostedReport, PostedReports};
use crate::clerk::arrival::{self, Arrival};
use crate::clerk::books::{ActFinder, Foreseen};
use crate::clerk::correspondence::private;
use crate::clerk::desk::Stager;
use crate::clerk::publishing::OfficersCopies;
use crate::game::{Entry, Post};
use crate::mail::{Body, Line};
use crate::reading::{Kind, Reading};
use crate::store::mail::{self, Class};
use crate::store::outbox;
use anyhow::Result;

/// A thread is followed no further back than this.
const MOST_PARENTS: usize = 12;

/// What came of a message that could act.
pub enum Taken {
    NoActs,
    /// It is past a limit, which this names.
    Refused(String),
    /// It is another copy of a message that has acted.
    Copy,
    Entered(i64),
}

owner!(Posts {
    books,
    config,
    store,
    game,
    officers_copies: OfficersCopies,
    act_finder: ActFinder,
    bare_replies: BareReplies,
    stager: Stager,
    copies: Copies,
    posted_reports: PostedReports,
    observer: Observer
});

impl Posts<'_> {
    /// Plays public or private mail.
    pub fn take_post(&self, arrival: &Arrival) -> Result<Taken> {
        self.take_foreseen(arrival, None)
    }

    /// As `take_post`. A reading made ahead of time is used if the game's verbs are still the same.
    pub fn take_foreseen(&self, arrival: &Arrival, foreseen: Option<Foreseen>) -> Result<Taken> {
        // A duty may change the verbs.
        self.game.advance(arrival.mail.time.max(self.game.now()))?;
        let rest = self.officers_copies.take_officers_copy(arrival)?;
        let report = match &rest {
            Some(rest) if rest.complaint.is_none() => None,
            _ => self.posted_reports.report_in(arrival)?,
        };
        let (mut besides_report, complaint) =
            rest.map_or((None, None), |rest| (Some(rest.body), rest.complaint));
        if let Some(report) = &report {
            report.remove_from(besides_report.get_or_insert_with(|| arrival.letter.body.clone()));
        }
        let taken = self.take_acts(arrival, besides_report, report.as_ref(), foreseen)?;
        let has_acts = matches!(taken, Taken::Entered(_));
        match (complaint, report) {
            (Some(complaint), report) => self.observer.tell_of_altered_copy(&complaint, report, has_acts)?,
            (None, Some(report)) => self.observer.observe(arrival, report, has_acts)?,
            (None, None) => {}
        }
        Ok(taken)
    }

    fn take_acts(
        &self,
        arrival: &Arrival,
        besides_report: Option<Body>,
        report: Option<&PostedReport>,
        foreseen: Option<Foreseen>,
    ) -> Result<Taken> {
        let private =
            (arrival.mail.class == Class::Private).then(|| private::without_commands(&arrival.letter));
        let read = match private.as_ref().or(besides_report.as_ref()) {
            Some(part) => self.act_finder.readings(&arrival.mail.address, part)?,
            None => {
                self.act_finder.readings_foreseen(&arrival.mail.address, &arrival.letter.body, foreseen)?
            }
        };
        let mut readings = match read {
            Ok(readings) => readings,
            Err(limit) => return Ok(Taken::Refused(limit)),
        };
        if readings.is_empty() && private.is_none() && besides_report.is_none() {
            readings = self.bare_replies.readings_in_thread(arrival)?;
        }
        report.iter().for_each(|report| report.doubt(&mut readings));
        if private.is_some() {
            let book = self.game.rulebook()?;
            readings.retain(|reading| book.hears_in_private(reading));
        }
        if readings.is_empty() {
            let address = arrival.mail.address.clone();
            if self.game.rulebook()?.hears_talk()
                && arrival.mail.class == Class::Public
                && self.post_of(arrival, Vec::new())?.doubt.is_none()
                && self.game.person_at(&address)?.is_some()
            {
                self.books.enter(arrival.mail.time, &Entry::Talk { address })?;
            }
            return Ok(Taken::NoActs);
        }
        for reading in readings.iter_mut().filter(|reading| reading.requoted && reading.doubt.is_none()) {
            reading.doubt = self.doubt_of_quotation(arrival, reading)?.map(String::from);
        }
        let mut post = self.post_of(arrival, readings)?;
        if self.copies.merge_copy(arrival, &mut post)? {
            return Ok(Taken::Copy);
        }
        post.staging = self.stager.staging_of(arrival, &post)?;
        Ok(Taken::Entered(self.books.enter(arrival.mail.time, &Entry::Post(post))?))
    }

    pub fn post_of(
        &self,
        Arrival { mail, letter, forum, .. }: &Arrival,
        readings: Vec<Reading>,
    ) -> Result<Post> {
        let parents: Vec<String> = letter.parents.iter().take(MOST_PARENTS).cloned().collect();
        let is_direct = mail.class == Class::Direct;
        let unproven = (!mail.proven).then(|| {
            let carrier = forum.filter(|forum| !forum.relay && !is_direct);
            format!(
                "nothing proves that it came from {}",
                carrier.map_or(&mail.address, |forum| &forum.address)
            )
        });
        let unlisted = forum.filter(|_| is_direct).map(|forum| {
            let besides = unproven.as_ref().map(|why| format!(", and {why}")).unwrap_or_default();
            format!(
                "no copy came from {}, so it is not certain that it was public (a list may send none to an address in To or Cc){besides}",
                forum.address
            )
        });
        let mut nomics: Vec<String> = forum.iter().map(|forum| forum.nomic.clone()).collect();
        for other in self.config.lists_addressed(letter).into_iter().filter(|_| is_direct) {
            nomics.extend(Some(other.nomic.clone()).filter(|nomic| !nomics.contains(nomic)));
        }
        let mut publications = self.publications_answered(&parents)?;
        if let Some(claim) =
            readings.iter().find(|reading| reading.kind == Kind::Coe && publications.is_empty())
        {
            publications.extend(self.posted_reports.report_doubted(&letter.subject, &claim.text)?);
        }
        let authorless = mail.address.is_empty().then(|| "it names no author".to_owned());
        Ok(Post {
            mail: mail.number,
            message_id: mail.message_id.clone(),
            address: mail.address.clone(),
            name: letter.author.as_ref().and_then(|author| author.name.clone()),
            subject: letter.subject.clone(),
            nomics,
            private: forum.is_none(),
            publications,
            parents,
            doubt: unlisted
                .or(unproven)
                .or(letter.author_doubt.clone())
                .or(authorless)
                .or(letter.body_doubt.clone()),
            overlooked: false,
            readings: readings.into(),
            staging: None,
        })
    }

    /// The entries of the nearest reports in a thread.
    fn publications_answered(&self, parents: &[String]) -> Result<Vec<i64>> {
        for parent in parents {
            if let Some(mail) =
                outbox::find(self.store, parent)?.filter(|mail| !mail.purpose.reports().is_empty())
            {
                return Ok(mail.purpose.reports().into());
            }
        }
        Ok(Vec::new())
    }

    /// "TTttPF" performs only the sender's own acts, and only those that have not yet been public.
    fn doubt_of_quotation(&self, arrival: &Arrival, reading: &Reading) -> Result<Option<&'static str>> {
        let copies = arrival
            .letter
            .parents
            .first()
            .map(|parent| mail::copies(self.store, parent))
            .transpose()?
            .unwrap_or_default();
        let sender = self.game.person_at(&arrival.mail.address)?;
        for copy in copies.iter().filter(|copy| copy.proven) {
            if copy.address != arrival.mail.address
                && (sender.is_none() || self.game.person_at(&copy.address)? != sender)
            {
                continue;
            }
            let (letter, _) = arrival::reopen(self.store, self.config, copy.number)?;
            if self
                .act_finder
                .readings(&copy.address, &letter.body)?
                .unwrap_or_default()
                .iter()
                .any(|own| own.phrase == reading.phrase)
            {
                let was_public =
                    copies.iter().any(|other| other.class == Class::Public && other.address == copy.address);
                return Ok(was_public.then_some("the quoted act was already sent to a public forum"));
            }
        }
        // The daemon may never have had the quoted message, and then the line above the quotation is all there is.
        let lines = &arrival.letter.body.lines;
        let above = lines
            .iter()
            .take_while(|line| line.depth == 0)
            .filter(|line| !line.text.trim().is_empty())
            .last();
        let name = arrival.letter.author.as_ref().and_then(|author| author.name.as_ref());
        let names_sender = |line: &Line| {
            let words = format!(" {} ", line.text.replace(['<', '>', ',', ':', '"'], " "));
            [&arrival.mail.address]
                .into_iter()
                .chain(name)
                .chain(&sender)
                .any(|name| words.contains(&format!(" {name} ")))
        };
        let is_attributed = copies.is_empty()
            && above.is_some_and(|line| line.text.trim_end().ends_with(':') && names_sender(line));
        Ok((!is_attributed).then_some("the quoted act is not plainly the sender's own"))
    }
}
