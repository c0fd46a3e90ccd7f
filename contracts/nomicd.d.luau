-- The contract interface, version 1. docs/authors/contracts.md is the reference.

-- A person or thing. Its switches are its fields: `knight.HP -= 2`.
export type Holder = { name: string, [string]: any }

-- Seconds since 1970, in UTC.
export type Time = number

-- One item of assets. `asset` is nil where a player named only the family ("two Notes"), and `count` for "all".
export type Lot = { family: string, asset: string?, kind: string?, count: number?, owner: Holder?, any: boolean? }
export type Holding = { family: string, asset: string, kind: string?, count: number, owner: Holder }

-- The slots of the pattern that matched, with `nomic`, any `payment`, and, if an intent was resolved,
-- its `method`, `performer`, `supporters` and `announced`.
export type Said = { [string]: any }

-- `method` is "announcement", "objection", "support", "consent" or "notice".
export type Way = { method: string, n: number?, among: string?, called: { string }?, unanimous: boolean? }
export type Change = { holder: Holder, name: string, before: any, after: any }
export type Allowance = { times: number?, per: string?, within: number?, months: number?, apart: number? }
export type Message = { subject: string, nomics: { string }, private: boolean, about: { Holder }, unsettled: boolean, topic: Holder?, sender: Holder?, sentence: string? }
-- `proof` lets a reader check the result. It is nil while the seed is secret.
export type Draw = { result: string, source: string, proof: string? }
export type Commitment = { source: string, due: Time, commitment: string?, round: number? }
export type Intent = {
    number: number,
    by: Holder,
    text: string,
    method: string,
    n: number?,
    among: string?,
    status: string,
    announced: Time,
    opens: Time,
    closes: Time,
    resolved: Time?,
    objectors: { Holder },
    supporters: { Holder },
}

-- A contract with code. `authority` is the rules'.
export type Installed = {
    contract: Holder,
    id: string,
    digest: string,
    authority: boolean,
    suspended: string?,
    offers: { string },
    -- It was made from its holder's text.
    from_text: boolean,
    -- The game keeps only some offices, and this is another's.
    followed: boolean,
}
-- Code that has passed its plays. `base` is the digest of what it would replace, and `text` a changed text.md.
-- `needs_authority` says why it does not work without the rules' authority.
export type Staged = {
    digest: string,
    id: string,
    title: string,
    needs_authority: string?,
    base: string?,
    text: string?,
    plays: number,
}
-- `outcome` is "done", "failed" or "held". `code` has the digests that would be installed.
export type Rehearsal = { outcome: string, reason: string?, changes: { Change }, code: { string } }
export type Clause = { id: string, text: string, outcome: string, reason: string? }
-- In bytes, both included.
export type Span = { first: number, last: number }
-- `nearest` is there only if there are no `spans`. `likeness` is from 0 to 1.
export type Found = { spans: { Span }, nearest: Span?, likeness: number }

-- A value, a variable such as "$actor", or a list of a function's name and its arguments.
-- See docs/authors/declaring.md.
export type Formula = any
-- A sentence of a text. It has a `meaning` only if the grammar reads every word.
export type Sentence = {
    text: string,
    paragraph: number,
    is_item: boolean,
    meaning: any,
    cues: { any },
    shortened: { { text: string, without: string, meaning: any } },
    example: string?,
}
-- What some words can name. Each has its contract's title, id and standing: `contract`, `source`, `authority`.
export type Meaning = { asset: any, class: any, switches: { any }, values: { any }, verbs: { any } }
export type Followers = { contracts: { Holder }, figures: { { holder: Holder, name: string, words: string } } }
-- It has a `refusal` if the offer stopped, and then has changed nothing.
export type Attempted = { value: any, refusal: string?, erred: boolean? }

-- What the holder of `office`, or else `person`, must do `by` a time. `draft` names the report that words it.
export type Due = { what: string, by: Time, office: Holder?, person: Holder?, draft: string? }

-- The value of an open vote's "Running Tally", which its page shows. Each of `counts` gets a button.
-- See docs/officers/site.md.
export type RunningTally = {
    counts: { { option: string, votes: number } },
    voters: { { voter: Holder, cast: string } },
    absent: { Holder },
    note: string?,
}

-- An open claim of error. `office` is that of the report which it doubts.
export type Claim = { number: number, by: Holder, text: string, time: Time, office: string? }
-- An election or a sortition that is in progress.
export type Race = { office: Holder, began: Time, phase: string, candidates: { Holder } }

-- Events.

-- `text` is its text.md. `created` is false if players had agreed to a contract of that title, or it `replaced` older code.
export type Installation = {
    contract: Holder,
    founder: Holder?,
    text: string?,
    authority: boolean,
    created: boolean,
    replaced: boolean,
}
export type FirstRule = {
    number: number,
    title: string,
    power: number,
    revision: number,
    text: string,
    category: string?,
    history: { string },
    annotations: { string },
    written_power: string?,
}
export type Act = { actor: Holder, contract: Holder, verb: string, id: string, clause: string?, tags: { string }, said: Said }
-- Where voting limits are kept: a player's `switch`, and any setting of `contract` that is their `cap`.
export type LimitSource = { contract: Holder, switch: string, cap: string? }

-- The details of each event. A listener with the rules' authority can refuse what is happening, with `fail`.
export type Events = {
    -- The engine's.
    ["install"]: Installation,
    ["installed"]: Installation,
    ["rules"]: { FirstRule },
    ["before act"]: Act,
    ["after act"]: Act,
    ["acting for"]: { actor: Holder, principal: Holder, contract: Holder, verb: string, said: Said },
    ["welcome"]: { actor: Holder },
    ["intended"]: { actor: Holder, number: number, contract: Holder, verb: string, said: Said },
    ["staged"]: Staged,
    ["uninstalled"]: { contract: Holder },
    -- An act has failed. A listener may `hold` it.
    ["refused"]: { actor: Holder, phrase: string, reason: string },
    -- An adopted text gives no instruction.
    ["no instruction"]: { instrument: Holder },
    -- A clause says how things are, and no instruction reads it. It is the `whole` text if "no instruction" was answered.
    ["statement"]: { instrument: Holder, text: string, whole: boolean },
    ["ruleset layout"]: { heading: string?, ending: string?, descriptions: { [string]: string }, pads: boolean },
    -- The officer applies a text.
    ["adopted elsewhere"]: { name: string, text: string, ai: number, title: string? },
    -- A row or passage of a person's report that states no switch or asset. A listener that takes it must `say` so.
    ["report item"]: { office: string, headings: { string }, fields: { [string]: string }, text: string },
    -- The holder of an office has posted its report.
    ["report posted"]: { office: string, monthly: boolean },
    -- For a receipt, after `preview`. The listener carries out the text as if adopted, and all that it does is taken back.
    ["previewing"]: { instrument: Holder },

    -- The library's, for a condition about the proposal with that `number`, or else that `title`.
    ["adoption asked"]: { number: number?, title: string? },

    -- Of every game that keeps rules. `former` is the rule whose place it takes.
    ["rule written"]: { rule: Holder, instrument: Holder?, former: Holder? },
    ["rule repealed"]: { rule: Holder },
    ["proposal submitted"]: { proposal: Holder },
    ["voting opened"]: { proposal: Holder, at_once: boolean? },
    ["first vote"]: { voter: Holder, proposal: Holder },
    -- Before the proposal takes effect.
    ["vote closed"]: {
        proposal: Holder,
        number: number,
        adopted: boolean,
        supporters: { Holder },
        opponents: { Holder },
        voters: { Holder },
        absent: { Holder },
    },
    ["won"]: { winner: Holder, how: string },
    ["marks asked"]: { holder: Holder },

    -- Plain Rules'. `stating` asks for a new rule, or for more text at the end of `rule`.
    ["stating"]: { instrument: Holder, text: string, title: string, rule: Holder? },
    ["text runs"]: { contract: Holder },
    ["texts changed"]: {},

    -- Of turns, trades and auctions. A listener may refuse `moving`.
    ["turn began"]: { actor: Holder },
    ["turn skipped"]: { actor: Holder },
    ["turn ended"]: { actor: Holder },
    ["round began"]: {},
    ["round ended"]: {},
    ["tradable"]: { asset: string },
    ["moving"]: { from: Holder, to: Holder, asset: string, count: number },

    -- Declared offices'. A listener may refuse the deal or the reward.
    -- `x` is the X of its price, `count` the number that stood for a `#`, and `paid` the payment, if one was stated.
    ["deal made"]: {
        contract: Holder,
        name: string,
        actor: Holder,
        x: number?,
        count: number?,
        paid: { Lot },
        goods: { Lot },
    },
    ["reward asked"]: { name: string },
    ["rewarded"]: { contract: Holder, name: string, actor: Holder, player: Holder, why: string? },

    -- The Initial Set's. A listener may refuse the change.
    ["mutable rules counted"]: { before: number, number: number },

    -- Agora's.

    ["registered"]: { person: Holder, nomic: string, first: boolean },
    ["deputised"]: { deputy: Holder, office: Holder },
    -- `power` is the higher of the rule's before and after.
    ["rule changed"]: { rule: Holder, instrument: Holder, power: number },
    -- Before an edit of a text that is no rule's.
    ["amending a text"]: { instrument: Holder, target: Holder },
    ["contract amended"]: { contract: Holder, instrument: Holder },
    ["party left"]: { actor: Holder, contract: Holder },
    ["points awarded"]: { contest: Holder, contestmaster: Holder, to: Holder, count: number, nomic: string },
    ["proposal resolved"]: { proposal: Holder, votes: { FOR: number, AGAINST: number, PRESENT: number } },
    -- Whenever a contract is installed, and before each distribution.
    ["voting limits"]: {},
    ["case judged"]: { case: Holder, judge: Holder, on_time: boolean },

    -- Today's Agora's.
    -- What officers and judges have yet to do. The listener changes nothing.
    ["due asked"]: {},
    -- For the ADoP's report.
    ["elections asked"]: {},
    ["decision resolved"]: { matter: Holder, outcome: string },

    -- Roster's.
    ["joined"]: { actor: Holder },
    ["left"]: { actor: Holder },

    -- Statutes'. Before the change, which is "enact", "amend", "retitle" or "repeal". `kind` is the rule's.
    ["rule change"]: { instrument: Holder, change: string, kind: string? },
    -- Before a change to a `holder`'s `switch`, or to assets of a `family`.
    ["state change"]: { instrument: Holder, holder: Holder?, switch: string?, family: string? },
    -- `rule` is the first title of a rule that code stood behind.
    ["repealed"]: { rule: string },

    -- Matters'.
    ["proposed"]: { actor: Holder, matter: Holder, class: string? },
    ["voted"]: { actor: Holder, matter: Holder, option: string },
    ["counting"]: { matter: Holder },

    -- Atomica's. A dynasty may refuse the claim, resets what its players have at a victory, and starts at an ascension.
    ["claim of victory"]: { actor: Holder },
    ["victory"]: {},
    ["ascension"]: {},
}

-- What a listener returns, for the events that ask something. It returns nil to leave the question to others.
export type Answers = {
    -- True allows it.
    ["acting for"]: boolean,
    -- Sentences for the new player to try.
    ["welcome"]: { string },
    -- True takes the code.
    ["staged"]: boolean,
    -- The instrument that carries out the text.
    ["adopted elsewhere"]: Holder,
    ["adoption asked"]: boolean,
    -- The title of an office that has a share in that reward.
    ["reward asked"]: string,
    ["due asked"]: { Due },
    ["elections asked"]: { Race },
    -- True lets the edit go ahead.
    ["amending a text"]: boolean,
    ["voting limits"]: LimitSource,
    -- True offers the whole text as one "statement".
    ["no instruction"]: boolean,
    -- True takes it as done.
    ["statement"]: boolean,
    -- The rule.
    ["stating"]: Holder,
    -- Which of its sentences run, with a blank line between each two.
    ["marks asked"]: string,
    -- True lets a fixed asset be traded.
    ["tradable"]: boolean,
    -- The kind that a new rule gets.
    ["rule change"]: string,
    -- The votes for each option.
    ["counting"]: { [string]: number },
}

declare HOUR: number
declare DAY: number
declare WEEK: number

-- Declarations, made at the top level of a file.

declare function contract(declared: {
    title: string,
    interface: number,
    summary: string,
    needs: { string }?,
    stands_for: string?,
    hears_talk: boolean?,
    joinable: boolean?,
    concerns: { string }?,
    rule: string?,
}): ()

declare function class(declared: {
    name: string,
    called: { string }?,
    members: { string }?,
    plane: { min: number, max: number }?,
    per_nomic: boolean?,
}): ()

declare function words(declared: { name: string, values: { string }, aliases: { [string]: string }? }): ()

export type Switch = {
    name: string,
    of: string?,
    type: string?,
    values: { string }?,
    called: { string }?,
    default: any,
    derived: ((Holder) -> any)?,
    accepts: ((any, any) -> boolean)?,
    min: number?,
    max: number?,
    private: boolean?,
    internal: boolean?,
    keyed: boolean?,
    per_nomic: boolean?,
    secured: number?,
    rule: string?,
    figure: string?,
    help: string?,
}
declare function switch(declared: Switch): ()
declare function setting(declared: Switch): ()

declare function asset(declared: {
    name: string,
    called: { string }?,
    kinds: string?,
    format: string?,
    owners: { string }?,
    fixed: boolean?,
    indestructible: boolean?,
    perishable: boolean?,
    per_nomic: boolean?,
}): ()

export type Verb = {
    name: string,
    says: { string },
    clause: string?,
    help: string?,
    example: string?,
    unlisted: boolean?,
    by: string?,
    strangers: boolean?,
    payment: string?,
    forum: string?,
    tags: { string }?,
    dependent: ({ Way } | (Holder, Said) -> { Way }?)?,
    rule: string?,
    applies: Formula?,
    requires: { { that: Formula, otherwise: Formula } }?,
    times: Formula?,
    limit: Formula?,
    costs: { [string]: Formula }?,
    payee: Formula?,
    each: Formula?,
    takes: { [string]: Formula }?,
    gives: { [string]: Formula }?,
    sets: { [string]: Formula }?,
    does: { Formula }?,
    act: ((Holder, Said) -> ...any)?,
}
declare function action(declared: Verb): ()
declare function instruction(declared: Verb): ()

declare function duty(declared: {
    name: string,
    every: string,
    on: { string }?,
    order: number?,
    clause: string?,
    help: string?,
    rule: string?,
    applies: Formula?,
    requires: { { that: Formula, otherwise: Formula } }?,
    times: Formula?,
    each: Formula?,
    takes: { [string]: Formula }?,
    gives: { [string]: Formula }?,
    sets: { [string]: Formula }?,
    does: { Formula }?,
    run: (() -> ())?,
}): ()
declare function timer(declared: {
    name: string,
    order: number?,
    private: boolean?,
    reminds: string?,
    clause: string?,
    help: string?,
    applies: Formula?,
    requires: { { that: Formula, otherwise: Formula } }?,
    times: Formula?,
    each: Formula?,
    takes: { [string]: Formula }?,
    gives: { [string]: Formula }?,
    sets: { [string]: Formula }?,
    does: { Formula }?,
    run: ((Holder) -> ())?,
}): ()
declare function standing(declared: {
    name: string,
    watches: { string },
    order: number?,
    applies: Formula?,
    requires: { { that: Formula, otherwise: Formula } }?,
    times: Formula?,
    each: Formula?,
    takes: { [string]: Formula }?,
    gives: { [string]: Formula }?,
    sets: { [string]: Formula }?,
    does: { Formula }?,
    run: (({ Change }) -> ())?,
}): ()
declare function on(declared: {
    name: string,
    event: string,
    own: boolean?,
    order: number?,
    rule: string?,
    applies: Formula?,
    requires: { { that: Formula, otherwise: Formula } }?,
    times: Formula?,
    limit: Formula?,
    costs: { [string]: Formula }?,
    payee: Formula?,
    each: Formula?,
    takes: { [string]: Formula }?,
    gives: { [string]: Formula }?,
    sets: { [string]: Formula }?,
    does: { Formula }?,
    run: ((any) -> ...any)?,
}): ()
declare function override(declared: { name: string, order: number?, does: { Formula }?, run: ((Holder) -> any)? }): ()
declare function offer(declared: { name: string, rules_only: boolean?, run: (...any) -> ...any }): ()

declare function report(declared: {
    name: string,
    title: string,
    office: string,
    weekly: boolean?,
    every: string?,
    everywhere: boolean?,
    ratifies: boolean?,
    history: boolean?,
    when: string?,
    draft: boolean?,
    headings: { [string]: string }?,
    data: (() -> any)?,
}): ()

declare function require(file: string): any

-- Outcomes and words.

declare function check(holds: any, reason: string): ()
declare function fail(reason: string): never
declare function hold(reason: string): never
declare function say(text: string): ()
declare function note(breach: string): ()
declare function announce(subject: string, text: string?): ()
declare function tell(person: Holder, subject: string, text: string?): ()
declare function refer(text: string): ()

-- Holders and classes.

declare function this(): Holder
declare function caller(): Holder
declare function find(name: string, class: string?): Holder?
declare function named(name: string): Holder
declare function create(class: string, name: string): Holder
declare function alias(holder: Holder, name: string): ()
declare function is(holder: Holder?, class: string): boolean
declare function members(class: string): { Holder }
declare function enrol(holder: Holder, class: string): ()
declare function expel(holder: Holder, class: string): ()
declare function flipped(switch: string): { Holder }
declare function ranked(class: string, switch: string, most: number?): { Holder }
declare function entry(holder: Holder, switch: string, key: string | Holder): any
declare function set_entry(holder: Holder, switch: string, key: string | Holder, value: any): ()
declare function entries(holder: Holder, switch: string): { { key: any, value: any } }
declare function describe(switch: string, holder: Holder?): { holder: Holder, name: string, contract: Holder, setting: boolean, secured: number? }
declare function parse(holder: Holder, switch: string, written: string): any
declare function nomics(): { string }
declare function within(name: string, nomic: string): string

-- Assets.

declare function count(owner: Holder, asset: string): number
declare function holdings(owner: Holder, family: string?): { Holding }
declare function owners(asset: string): { Holding }
declare function grant(owner: Holder, asset: string, count: number?): ()
declare function revoke(owner: Holder, asset: string, count: number?): ()
declare function transfer(from: Holder, to: Holder, asset: string, count: number?): ()
declare function settle(owner: Holder, lots: { Lot }): { Holding }
declare function pay(payer: Holder, payment: { Lot }?, prices: { [string]: number }): { Holding }
declare function may_own(owner: Holder, asset: string): boolean
declare function traits(asset: string): { contract: Holder, fixed: boolean, indestructible: boolean }?

-- Time.

declare function now(): Time
declare function start_of(period: string, time: Time?): Time
declare function add_months(time: Time, months: number): Time
declare function date(time: Time): string
declare function allow(holder: Holder, name: string, allowance: Allowance): ()
declare function schedule(timer: string, time: Time, holder: Holder?): ()
declare function cancel(timer: string, holder: Holder?): ()

-- Chance and numbers.

declare function roll(sides: number, subject: string?): number
declare function hidden_roll(sides: number, subject: string?): number
declare function draw(purpose: string, candidates: { string }, subject: string?): Draw
declare function next_draw(): Commitment
declare function next_number(series: string, above: number?): number

-- Other contracts, and the message.

declare function call(offer: string, ...: any): any
declare function attempt(offer: string, ...: any): Attempted
declare function emit(event: string, details: any): { any }
declare function carry_out(text: string, instrument: Holder, all_or_nothing: boolean?): { Clause }
declare function perform(text: string, person: Holder): ()
declare function holds(condition: string, person: Holder): boolean?
declare function message(): Message?
declare function mention(holder: Holder): ()
declare function last_posted(person: Holder): { time: Time, address: string }?
declare function intents(since: number?): { Intent }

-- Amending contracts.

declare function installed(contract: string | Holder): Installed?
declare function attached_code(): Staged
declare function install(digest: string, authority: boolean, founder: Holder?): ()
declare function uninstall(contract: Holder): ()
declare function rehearse(text: string, instrument: Holder): Rehearsal
declare function preview(instrument: Holder): ()
declare function search(text: string, words: string, exact: boolean?): Found
declare function difference(old: string, new: string): string
declare function code_difference(digest: string): string

-- Texts that run, and rules that code follows.

declare function sentences(text: string): { Sentence }
declare function meaning(words: string): Meaning
declare function declare(id: string, declarations: { { any } }, authority: boolean?): string?
declare function discard(name: string): ()
declare function squatter(name: string): Holder?
declare function evict(name: string): ()
declare function foresee(instrument: Holder): { string }
declare function followers(rule: string): Followers
declare function set_repealed(rule: string, is_repealed: boolean): ()

-- Published reports.

declare function claim_error(text: string): number
declare function last_published(report: string): Time?
declare function claims(): { Claim }
declare function answer_claim(number: number, status: string): ()
declare function ratify(report: string): ()
