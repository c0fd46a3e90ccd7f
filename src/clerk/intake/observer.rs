//! Follows another office's report, and audits a person's report of an office that the game keeps.

use super::posted_reports::{PostedReport, PostedReports};
use crate::clerk::arrival::Arrival;
use crate::clerk::correspondence::Mailer;
use crate::clerk::desk::Sifter;
use crate::game::{Difference, Entrant, Entry, Opening, Order, Space, Standing, StepKind};
use crate::offices::reports::{Account, Dated, Remark, Statement};
use crate::store::mail::{self, Class};
use crate::store::{Purpose, meta, steps, tally};
use crate::words::names::counted;
use crate::words::text;
use crate::words::time::{self, DAY, Time};
use anyhow::Result;
use serde_json::Value;
use std::collections::BTreeSet;

/// A report is written some time before it is sent, and misses the acts since.
const WRITING: i64 = DAY;
/// Nobody pays for an entry of this kind, so it has a limit of its own.
const MOST_STATEMENTS: usize = 5000;

owner!(Observer {
    books,
    config,
    store,
    game,
    mailer: Mailer,
    posted_reports: PostedReports,
    sifter: Sifter
});

impl Observer<'_> {
    /// Call it after the acts beside the report, since one may be what makes its sender the officer.
    pub fn observe(&self, arrival: &Arrival, report: PostedReport, has_acts: bool) -> Result<()> {
        let Arrival { mail, letter, .. } = arrival;
        let is_sound =
            |copy: &mail::Stored| copy.proven && copy.class == Class::Public && copy.address == mail.address;
        let is_first = !mail::copies(self.store, &mail.message_id)?
            .iter()
            .any(|copy| copy.number < mail.number && is_sound(copy));
        if !is_sound(mail) || !is_first {
            return Ok(());
        }
        let PostedReport { office, sender, .. } = &report;
        let is_holders = self.posted_reports.is_holder(sender, &mail.address, office)?;
        if is_holders && report.is_published && letter.author_doubt.is_none() {
            self.note_publication(&report)?;
        }
        let Some(account) = report.account.clone() else { return Ok(()) };
        let obstacle = if !is_holders {
            Some(format!(
                "the game does not have em as the {office}. If e is, run `nomicd set \"{office}\" Holder \"{sender}\"`"
            ))
        } else if account.statements.len() > MOST_STATEMENTS {
            Some(format!("it states more than {MOST_STATEMENTS} things"))
        } else {
            letter.author_doubt.clone().or(letter.body_doubt.clone())
        };
        match obstacle {
            Some(_)
                if tally::add(
                    self.store,
                    &format!("unheeded reports of {sender}"),
                    self.books.mail_date()?,
                )? > 1 =>
            {
                Ok(())
            }
            Some(why) => {
                let remedy = if report.is_kept { "reconcile" } else { "load" };
                let text = format!(
                    "{sender}'s post \"{}\" looks like the {office}'s report, but {why}. To use this issue, save it and run `nomicd {remedy} FILE`.",
                    letter.subject
                );
                self.tell(&format!("A report of the {office}'s is not used"), &text, [])
            }
            None if report.is_kept => self.audit(&report, account, has_acts),
            None => self.follow(&report, account),
        }
    }

    /// For a contract of the game's own that keeps track of when reports appear.
    fn note_publication(&self, PostedReport { office, sender, is_monthly, .. }: &PostedReport) -> Result<()> {
        let (book, remit) = (self.game.rulebook()?, self.game.remit()?);
        let mut listeners = book.listeners.iter().filter(|listener| listener.event == Opening::POSTED);
        if listeners.any(|listener| remit.as_ref().is_none_or(|remit| remit.covers(&listener.by))) {
            let orders = vec![Order::Open(Opening::Posted { office: office.clone(), monthly: *is_monthly })];
            self.books.enter(
                self.game.now(),
                &Entry::Orders { orders, why: Some(format!("By {sender}'s post.")) },
            )?;
        }
        Ok(())
    }

    fn tell<const N: usize>(
        &self,
        subject: &str,
        opening: &str,
        sections: [(&str, &[Remark]); N],
    ) -> Result<()> {
        if !self.books.sends_mail()? {
            return Ok(());
        }
        let sections =
            sections.into_iter().filter_map(|(heading, remarks)| Remark::section(heading, remarks));
        let parts: Vec<String> = [text::wrap(opening, "", "")].into_iter().chain(sections).collect();
        self.mailer.tell_officer(
            subject,
            parts.join("\n\n") + "\n",
            &Purpose::Notice,
            self.books.mail_date()?,
        )
    }

    /// No report speaks of the future.
    fn date_of(&self, account: &Account) -> Dated {
        let now = self.game.now();
        account.date.map_or(Dated::exactly(now), |date| Dated {
            first: date.first.min(now),
            last: date.last.min(now),
        })
    }

    fn differences_at(&self, time: Time, statements: &[Statement]) -> Result<Vec<(usize, Difference)>> {
        self.sifter.back_at(Some(time), || self.sifter.differences(statements))
    }

    /// The officer has posted the daemon's report with changes, so it does not count.
    pub fn tell_of_altered_copy(
        &self,
        complaint: &str,
        report: Option<PostedReport>,
        has_acts: bool,
    ) -> Result<()> {
        let account = report.filter(|report| report.is_kept).and_then(|report| report.account);
        let differences = account.map_or(Ok(Vec::new()), |account| self.discrepancies(&account, has_acts))?;
        self.tell("Your copy of a report does not count", complaint, [("Differences", &differences)])
    }

    fn discrepancies(&self, account: &Account, has_acts: bool) -> Result<Vec<Remark>> {
        let (now, date, statements) = (self.game.now(), self.date_of(account), account.all());
        let mut differences = self.differences_at(date.last, &statements)?;
        // It may take in what has happened since its date, and may or may not take in the acts beside it.
        for time in
            [(date.last < now).then_some(now), has_acts.then(|| time::after(now, -1))].into_iter().flatten()
        {
            let other = self.differences_at(time, &statements)?;
            differences.retain(|(place, _)| other.iter().any(|(own, _)| own == place));
        }
        let line = |place: &usize| statements.get(*place).map_or(0, |statement| statement.line);
        Ok(differences
            .iter()
            .map(|(place, difference)| Remark::at(line(place), difference.to_string()))
            .collect())
    }

    fn audit(&self, report: &PostedReport, mut account: Account, has_acts: bool) -> Result<()> {
        let (differences, date, statements) =
            (self.discrepancies(&account, has_acts)?, self.date_of(&account), account.all());
        let name = account.report.clone().unwrap_or_default();
        let values = self.sifter.back_at(None, || {
            // Nobody is made, since a ratification only sets values.
            let is_value =
                |order: &Order| matches!(order, Order::Set { .. } | Order::Open(Opening::Balance { .. }));
            self.sifter.steps_of(
                statements.iter().map(|statement| statement.order.clone()).filter(is_value).collect(),
            )?;
            self.game.rulebook()?.report(&name).map_or(Ok(Vec::new()), |own| self.game.stated_by(own))
        })?;
        self.sifter.back_at(None, || self.sifter.sift(&mut account).map(drop))?;
        self.sifter.keep_as_published(&name, &report.layout, values, None)?;
        let whose = format!("{}'s report as {}", report.sender, report.office);
        let verdict = match differences.len() {
            0 => "agrees with the game".into(),
            count => format!("differs from the game in {}", counted(count, "place")),
        };
        let opening = format!(
            "{whose} {verdict}, as of {}. The game is not changed by it.{}",
            time::spoken(date.last),
            if differences.is_empty() {
                ""
            } else {
                " `nomicd why` traces a figure of the game's to its acts."
            }
        );
        account.warnings.retain(|warning| {
            differences.iter().all(|difference| !warning.text.starts_with(&difference.text))
        });
        self.tell(
            &format!("{whose} {verdict}"),
            &opening,
            [
                ("Differences", &differences),
                ("Warnings", &account.warnings),
                ("Not compared", &account.left_out),
            ],
        )
    }

    fn follow(&self, report: &PostedReport, mut account: Account) -> Result<()> {
        let (date, latest) = (self.date_of(&account), format!("followed {}", report.office));
        // A revision of an older issue must not undo a newer one.
        if meta::get(self.store, &latest)?.is_some() && date.last < meta::time(self.store, &latest)? {
            return Ok(());
        }
        meta::set_time(self.store, &latest, date.first)?;
        account.statements.append(&mut account.omissions);
        self.guard_officers_address(&mut account)?;
        let outdated = self.allow_for_acts(&mut account, date)?;
        let is_passed_over = std::mem::take(&mut account.left_out);
        let steps = self.sifter.back_at(None, || self.sifter.sift(&mut account))?;
        let changing = account.statements.iter().zip(&steps).filter(|(_, step)| !step.effects.is_empty());
        let (orders, changes): (Vec<Order>, Vec<Remark>) = changing
            .map(|(statement, step)| {
                (statement.order.clone(), Remark::at(statement.line, statement.wording(step)))
            })
            .unzip();
        if orders.is_empty() && account.left_out.is_empty() && account.warnings.is_empty() && !account.has_gap
        {
            return Ok(());
        }
        let whose = format!("{}'s report as {}", report.sender, report.office);
        let opening = match orders.is_empty() {
            true => format!("{whose} changes nothing here."),
            false => {
                let entry = self
                    .books
                    .enter(self.game.now(), &Entry::Orders { orders, why: Some(format!("By {whose}.")) })?;
                format!("The game now follows {whose}. `nomicd void {entry}` takes that back.")
            }
        };
        account.left_out.extend(is_passed_over);
        let sections = [
            ("Changed", &changes[..]),
            ("Left as it is, for an act since", &outdated),
            ("Warnings", &account.warnings),
            ("Left out", &account.left_out),
        ];
        self.tell(&format!("Followed: {whose}"), &opening, sections)
    }

    /// Mail from any address of the officer's can publish a report, so only e adds one.
    fn guard_officers_address(&self, account: &mut Account) -> Result<()> {
        let officer = self.game.person_at(&self.config.officer)?;
        for statement in &mut account.statements {
            if let Order::Open(Opening::Entrant(Entrant { name, addresses, .. })) = &mut statement.order
                && officer.as_ref() == Some(name)
            {
                let own = self.game.addresses_of(name)?;
                for address in addresses.extract_if(.., |address| !own.contains(address)) {
                    account.warnings.push(Remark::at(
                        statement.line,
                        format!("{address} is given as your address, and only you can add one"),
                    ));
                }
            }
        }
        Ok(())
    }

    /// Takes out what the game has seen change since the report was written, and gives it.
    fn allow_for_acts(&self, account: &mut Account, date: Dated) -> Result<Vec<Remark>> {
        let (now, mut outdated) = (self.game.now(), Vec::new());
        let written = date.first.min(time::after(now, -WRITING));
        let (mut lately, mut since) = (BTreeSet::new(), BTreeSet::new());
        steps::each_between(self.store, time::after(written, 1), now, |step| {
            for effect in step.effects.iter().filter(|_| matches!(step.kind, StepKind::Act | StepKind::Duty))
            {
                let name = if effect.key.0 == Space::Member { "" } else { &effect.key.2 };
                lately.insert((effect.key.1.clone(), name.to_owned()));
                since.extend((step.time > date.last).then(|| (effect.key.1.clone(), name.to_owned())));
            }
            Ok(())
        })?;
        if lately.is_empty() {
            return Ok(outdated);
        }
        let statements = std::mem::take(&mut account.statements);
        let in_game = |time: Time| self.differences_at(time, &statements);
        let (before, at_date, present) = (in_game(written)?, in_game(date.last)?, in_game(now)?);
        let mut absent = BTreeSet::new();
        for (place, statement) in statements.iter().enumerate() {
            let of = |differences: &[(usize, Difference)]| {
                let is_own = |difference: &Difference| !difference.name.ends_with(" of");
                differences
                    .iter()
                    .find(|(own, difference)| *own == place && is_own(difference))
                    .map(|(_, difference)| difference.game.clone())
            };
            let (subject, mut statement) = (statement.subject(), statement.clone());
            let subject = (subject.0.to_owned(), subject.1.to_owned());
            let is_gone = |entrant: &Entrant| entrant.standing == Some(Standing::Former);
            let was_so = match &statement.order {
                // The game did not know the person then.
                Order::Open(Opening::Entrant(entrant)) if is_gone(entrant) => {
                    of(&before).is_none_or(|game| game.is_null())
                }
                Order::Open(Opening::Entrant(_)) => {
                    of(&before).is_none_or(|game| game != "former" && !game.is_null())
                }
                Order::Open(Opening::Balance { count: 0, .. }) => {
                    of(&before).is_none_or(|game| game.is_null())
                }
                _ => of(&before).is_none(),
            };
            match (&mut statement.order, of(&present)) {
                (Order::Set { holder, .. }, _) if absent.contains(holder) => continue,
                // An office lapses with its holder.
                (Order::Set { value, .. }, _) if absent.contains(value) => continue,
                (Order::Open(Opening::Balance { count, .. }), game)
                    if since.contains(&subject) && !was_so =>
                {
                    let own = |game: Option<Value>| game.map_or(*count, |game| game.as_i64().unwrap_or(0));
                    *count = (*count + own(game) - own(of(&at_date))).max(0);
                }
                (order, Some(_)) if since.contains(&subject) || lately.contains(&subject) && was_so => {
                    absent.extend(matches!(order, Order::Open(Opening::Entrant(_))).then_some(subject.0));
                    let difference = present.iter().find(|(own, _)| *own == place);
                    outdated.extend(
                        difference.map(|(_, difference)| Remark::at(statement.line, difference.to_string())),
                    );
                    continue;
                }
                _ => {}
            }
            account.statements.push(statement);
        }
        Ok(outdated)
    }
}
