//! The week in brief: its news by topic, what awaits a decision, and the small moves gathered.
//! `templates/news.toml` says what is news.

use super::history::{Tally, names_in};
use super::kinds::{Card, Kinds, of_the_rules, values_of};
use super::{Chronicle, Templates, in_public};
use crate::game::{Audience, Effect, Game, Judge, Outcome, Remark, Space, Step, StepKind};
use crate::words::time::Time;
use crate::words::{names, text};
use anyhow::Result;
use minijinja::value::Serde;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

const MOST_OPEN: usize = 20;
const LONGEST_LINE: usize = 600;
const LONGEST_TITLE: usize = 80;

#[derive(Debug, Serialize)]
pub struct Week {
    pub since: Time,
    pub until: Time,
    /// Those that have any news.
    pub topics: Vec<Topic>,
    /// The votes and cases that await a decision, and how many more there are.
    pub open: Vec<Open>,
    pub more_open: usize,
    /// The acts that were done and made no headline, the busiest contract first.
    pub moves: Vec<Moves>,
    pub tally: Tally,
}

#[derive(Debug, Serialize)]
pub struct Topic {
    pub title: String,
    /// The oldest first.
    pub headlines: Vec<Headline>,
    /// Earlier ones, for which there is no room.
    pub more: usize,
}

#[derive(Debug, Serialize)]
pub struct Headline {
    /// A sentence, and perhaps a further line.
    pub text: String,
    pub detail: String,
    pub time: Time,
    /// The holders that it is about.
    pub about: Vec<String>,
    /// The id of its step, or "ruling 12".
    pub id: String,
}

#[derive(Debug, Serialize)]
pub struct Open {
    #[serde(flatten)]
    pub card: Card,
    /// Its next timer, and what that does.
    pub due: Option<Time>,
    pub then: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Moves {
    /// The title of the contract that they came under.
    pub contract: Option<String>,
    pub count: usize,
    /// Each with eir count, the busiest first.
    pub actors: Vec<(String, usize)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    topic: Vec<Beat>,
}

/// What one topic covers.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Beat {
    title: String,
    #[serde(default = "dozen")]
    most: usize,
    #[serde(default)]
    news: Vec<News>,
    rulings: Option<News>,
    announcements: Option<News>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct News {
    joins: Option<String>,
    leaves: Option<String>,
    switch: Option<String>,
    to: Vec<Value>,
    kind: Option<String>,
    /// One headline names all the holders.
    together: bool,
    text: String,
    detail: String,
}

fn dozen() -> usize {
    12
}

struct Editor<'a> {
    game: &'a Game,
    kinds: Kinds,
    steps: Vec<Step>,
    /// The places in `steps` of those that are told, each with a holder that it is told of.
    told: BTreeSet<(usize, String)>,
}

pub fn week(templates: &Templates, game: &Game, chronicle: &Chronicle) -> Result<Week> {
    let steps = chronicle.steps.iter().cloned().filter_map(in_public).collect();
    let mut editor = Editor { game, kinds: Kinds::load(templates)?, steps, told: BTreeSet::new() };
    let (beats, open) = (templates.table::<File>("news.toml")?.topic, editor.kinds.open(game)?);
    let changes = beats.iter().map(|beat| editor.changes(beat)).collect::<Result<Vec<_>>>()?;
    let mut topics = Vec::new();
    for (beat, mut headlines) in beats.iter().zip(changes) {
        if let Some(news) = &beat.rulings {
            headlines.extend(editor.rulings(news, chronicle)?);
        }
        if let Some(news) = &beat.announcements {
            headlines.extend(editor.announcements(news, &open)?);
        }
        headlines.sort_by_key(|headline| headline.time);
        let more = headlines.len().saturating_sub(beat.most);
        let headlines = headlines.split_off(more);
        topics.extend((!headlines.is_empty()).then(|| Topic { title: beat.title.clone(), headlines, more }));
    }
    let agenda = game.agenda()?;
    let awaited = |name: &String| {
        let next = agenda.iter().find(|(.., holder)| holder.as_ref() == Some(name));
        let (due, then) = next.map(|(due, what, _)| (*due, what.clone())).unzip();
        Ok(Open { card: editor.kinds.portrait(game, name)?.card, due, then })
    };
    Ok(Week {
        since: chronicle.since,
        until: game.now(),
        topics,
        open: open.iter().take(MOST_OPEN).map(awaited).collect::<Result<_>>()?,
        more_open: open.len().saturating_sub(MOST_OPEN),
        moves: editor.moves()?,
        tally: Tally::of(&chronicle.steps, chronicle.rulings.len()),
    })
}

impl News {
    fn covers(&self, effect: &Effect) -> bool {
        let is_named = |name: &Option<String>| name.as_ref() == Some(&effect.key.2);
        match effect.key.0 {
            Space::Member => is_named(if effect.after.is_null() { &self.leaves } else { &self.joins }),
            Space::Switch if effect.audience != Audience::Holder => {
                is_named(&self.switch) && (self.to.is_empty() || self.to.contains(effect.new_value()))
            }
            _ => false,
        }
    }
}

impl Editor<'_> {
    /// A step makes one headline of a holder in a topic, by the first `news` that covers it.
    fn changes(&mut self, beat: &Beat) -> Result<Vec<Headline>> {
        let (mut headlines, mut seen) = (Vec::new(), BTreeSet::new());
        for news in &beat.news {
            let (mut gathered, mut last) = (BTreeSet::new(), None);
            // The first rules, and what a ratified report restores, are no events.
            for (place, step) in
                self.steps.iter().enumerate().filter(|(_, step)| step.kind != StepKind::Record)
            {
                for effect in step.effects.iter().filter(|effect| news.covers(effect)) {
                    let name = &effect.key.1;
                    if !self.is_the_rules(effect)?
                        || !self.is_of_kind(name, news)?
                        || !seen.insert((place, name.clone()))
                    {
                        continue;
                    } else if news.together {
                        (_, last) = (gathered.insert(name.clone()), Some(step));
                    } else {
                        let context = self.context(place, step, effect)?;
                        headlines.extend(self.headline(
                            news,
                            context,
                            &step.id,
                            step.time,
                            vec![name.clone()],
                        )?);
                    }
                }
            }
            if let Some(step) = last {
                let mut names: Vec<String> = gathered.into_iter().collect();
                names.sort_by(|left, right| names::natural(left, right));
                headlines.extend(self.headline(
                    news,
                    json!({ "names": names }),
                    &step.id,
                    step.time,
                    names,
                )?);
            }
        }
        self.told.extend(seen);
        Ok(headlines)
    }

    fn is_the_rules(&self, effect: &Effect) -> Result<bool> {
        let (book, name) = (self.game.rulebook()?, &effect.key.2);
        Ok(match effect.key.0 {
            Space::Member => !of_the_rules(self.game, std::slice::from_ref(name))?.is_empty(),
            _ => book.switches_named(name).iter().any(|switch| switch.by.status.authority && !switch.private),
        })
    }

    fn is_of_kind(&self, name: &str, news: &News) -> Result<bool> {
        let Some(kind) = &news.kind else { return Ok(true) };
        Ok(self.kinds.name_of(&of_the_rules(self.game, &self.game.classes_of(name)?)?) == Some(kind))
    }

    /// The holder has its present values, but for those that the step changed or took away.
    fn context(&self, place: usize, step: &Step, effect: &Effect) -> Result<Value> {
        let name = &effect.key.1;
        let mut values = values_of(self.game, name)?;
        for own in step.effects.iter().filter(|own| own.key.0 == Space::Switch && own.key.1 == *name) {
            let value = [own.new_value(), own.old()].into_iter().find(|value| !value.is_null());
            if let Some(value) = value.filter(|_| own.audience != Audience::Holder) {
                values.insert(own.key.2.clone(), value.clone());
            }
        }
        let portrait = self.kinds.portray(self.game, name, self.game.classes_of(name)?, values)?;
        let label = match text::shorten(&portrait.card.title, LONGEST_TITLE) {
            title if title.is_empty() => name.clone(),
            title => format!(
                "{name}, \"{}\",",
                title
                    .strip_suffix('.')
                    .filter(|rest| !rest.ends_with('.'))
                    .unwrap_or(&title)
                    .replace('"', "'")
            ),
        };
        let clauses = self.steps.iter().skip(place + 1).take_while(|next| next.kind == StepKind::Clause);
        let is_undone =
            |clause: &&Step| clause.actor.as_ref() == Some(name) && clause.outcome != Outcome::Done;
        let undone = clauses.clone().filter(is_undone).count();
        let instruments: BTreeSet<&str> = clauses.filter_map(|clause| clause.actor.as_deref()).collect();
        let by = match instruments.len() {
            0 => (step.kind == StepKind::Order).then_some("the officer"),
            1 => instruments.first().copied(),
            _ => None,
        };
        Ok(json!({
            "name": name, "label": label, "by": by, "undone": undone, "before": effect.old(), "after": effect.new_value(),
            "it": portrait.values, "classes": portrait.classes, "card": portrait.card,
        }))
    }

    /// Nothing if its text comes out empty.
    fn headline(
        &self,
        news: &News,
        context: Value,
        id: &str,
        time: Time,
        about: Vec<String>,
    ) -> Result<Option<Headline>> {
        let context = minijinja::Value::from(Serde(context));
        let line =
            |source| self.kinds.render(source, &context).map(|line| text::shorten(&line, LONGEST_LINE));
        let text = line(&news.text)?;
        if text.is_empty() {
            return Ok(None);
        }
        Ok(Some(Headline { text, detail: line(&news.detail)?, time, about, id: id.into() }))
    }

    /// That a held sentence was only talk, or meant what its sender chose, changes nothing that others relied on.
    fn rulings(&self, news: &News, chronicle: &Chronicle) -> Result<Vec<Headline>> {
        let mut headlines = Vec::new();
        for ruling in
            chronicle.rulings.iter().filter(|ruling| !matches!(ruling.by, Judge::Clerk | Judge::Sender))
        {
            if ruling.verdicts.iter().any(|found| found.verdict != "dismiss") {
                let context = json!({ "ruling": ruling, "verdicts": ruling.verdicts, "deputy": ruling.deputy.as_ref().map(|it| &it.name) });
                let id = format!("ruling {}", ruling.number);
                headlines.extend(self.headline(news, context, &id, ruling.time, Vec::new())?);
            }
        }
        Ok(headlines)
    }

    /// Those that repeat no headline, and are of nothing that is still open.
    fn announcements(&self, news: &News, open: &[String]) -> Result<Vec<Headline>> {
        let mut headlines = Vec::new();
        for (place, step) in self.steps.iter().enumerate() {
            for remark in &step.remarks {
                let Remark::Announce { subject, text } = remark else { continue };
                let told = self.told.iter().filter(|(told, _)| *told >= place).map(|(_, name)| name);
                if !told.chain(open).any(|name| self.is_about(subject, name, place)) {
                    let context = json!({ "subject": subject, "text": text });
                    headlines.extend(self.headline(news, context, &step.id, step.time, Vec::new())?);
                }
            }
        }
        Ok(headlines)
    }

    /// A numbered thing is told once, by how it ended. A person may be news again and again.
    fn is_about(&self, subject: &str, name: &str, place: usize) -> bool {
        names_in(subject, name)
            && (name.ends_with(|c: char| c.is_ascii_digit()) || self.told.contains(&(place, name.into())))
    }

    fn moves(&self) -> Result<Vec<Moves>> {
        let (book, mut counts) = (self.game.rulebook()?, BTreeMap::<_, BTreeMap<_, usize>>::new());
        let told: BTreeSet<usize> = self.told.iter().map(|(place, _)| *place).collect();
        for (place, step) in self.steps.iter().enumerate() {
            let is_small =
                step.kind == StepKind::Act && step.outcome == Outcome::Done && !told.contains(&place);
            if let Some(actor) = step.actor.as_ref().filter(|_| is_small) {
                let contract = step.contract.as_ref().and_then(|id| book.by_id(id));
                let actors = counts.entry(contract.map(|contract| contract.title.clone())).or_default();
                *actors.entry(actor.clone()).or_default() += 1;
            }
        }
        let gathered = |(contract, actors): (_, BTreeMap<String, usize>)| {
            let mut actors: Vec<_> = actors.into_iter().collect();
            actors.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
            Moves { contract, count: actors.iter().map(|(_, count)| count).sum(), actors }
        };
        let mut moves: Vec<Moves> = counts.into_iter().map(gathered).collect();
        moves.sort_by_key(|moves| std::cmp::Reverse(moves.count));
        Ok(moves)
    }
}
