--!strict
-- One attempt to make declarations of a text's sentences.
--
-- Code cannot catch an error, so a part that meets something it cannot use calls `refuse`, and goes on with any
-- value. The draft is then thrown away, and made again without that sentence.

-- What the grammar made of some words.
export type Tree = any

export type Text = {
    holder: Holder,
    -- That of the contract which is made from it. It outlasts a change of number.
    id: string,
    power: number,
    -- It is a players' contract, and not a rule.
    confined: boolean,
    order: number,
    since: Time,
    -- The details of the vote that wrote it. Only `proposal` is known beforehand.
    vote: { [string]: any }?,
    -- The names that it declares just by using them. While it is first read, any may be.
    implied: { string }?,
    -- What it gave the game when it was last made.
    declared: { string }?,
}

-- `one` is a single holder, who may be nobody, and `list` is several.
export type Party = { one: Formula?, list: Formula?, words: string, post: string?, is_actor: boolean? }
-- Steps that later clauses may add to: those of a loop, of a branch, or of a whole verb or duty.
export type Frame = { steps: { Formula }, branch: { Formula }? }

export type Scope = {
    frames: { Frame },
    they: Party?,
    other: Party?,
    subject: Party?,
    -- Which facts the event gives: "proposal", "tally", "newcomer", "roll".
    has: { [string]: boolean },
    letters: { [string]: Tree },
    -- The names of the assets and switches that its formulas read, and of those that they change.
    reads: { string },
    writes: { string },
    -- What a later sentence may refine.
    verb: any,
    losses: { any },
    amount: any,
    foremost: any,
    loop: any,
    -- It keeps something true, and is no moment at which more could happen.
    is_lasting: boolean?,
    -- It gives what outlasts a player's leaving.
    is_lucrative: boolean?,
    -- The asset or switch of which it waits for a player to have enough, if that is all that it waits for.
    goal: string?,
    -- What was paid for the proposal that it is about.
    fee: { Tree }?,
    -- The tests of the sentences before, where each is one case of a roll.
    cases: { Formula },
}

export type Draft = {
    text: Text,
    made: { { any } },
    things: { [string]: any },
    verbs: { any },
    -- Offices and accounts, which are holders and no declarations.
    holders: { any },
    implied: { string },
    sentences: { Sentence },
    -- Its sentences that are known not to run.
    prose: { Sentence },
    -- The game's own words for a player or a proposal, of which this text is a source.
    glossary: { [string]: string },
    -- By point of scoring: "sets", or "replaces" if it also stops what earlier rules say on that point.
    scoring: { [string]: string },
    -- It says that it prevails over these rules.
    prevails: { [string]: boolean },
    meanings: { [string]: any },
    sentence: number,
    fault: { sentence: number, reason: string }?,
    scope: Scope?,
    last_thing: any,
    -- What a bare number counts: the thing of the amount before it.
    last_counted: any,
    majority: string?,
    -- By setting, the last declaration that overrides it.
    overrides: { [string]: any },
    -- The last sentence on each subject from which the next can go on: "vote", "passing", "transmutation", "denial".
    last: { [string]: number },
    -- What the last sentence waited for, and whose it was, for one that goes on "If it fails".
    last_event: { sentence: number, event: Tree, who: Tree?, fee: { Tree }? }?,
    -- By sentence.
    words: { [number]: { string } },
    leans: { [number]: boolean },
    topics: { [number]: { string } },
    matters: { [number]: { string } },
    tries: { [number]: string },
    -- What its verb gets or changes.
    objects: { [number]: string },
    last_checks: { () -> () },
    count: number,
    truths: number,
}

local draft = { GAME = "Game" }

local SENTENCES_A_TEXT = 1000

function draft.new(text: Text, meanings: { [string]: any }): Draft
    return {
        text = text,
        made = {},
        things = {},
        verbs = {},
        holders = {},
        implied = {},
        prose = {},
        glossary = {},
        scoring = {},
        prevails = {},
        meanings = meanings,
        sentence = 0,
        words = {},
        leans = {},
        topics = {},
        matters = {},
        overrides = {},
        last = {},
        tries = {},
        objects = {},
        last_checks = {},
        count = 0,
        truths = 0,
    } :: any
end

function draft.refuse(d: Draft, reason: string): any
    d.fault = d.fault or { sentence = d.sentence, reason = reason }
    return nil
end

-- For what only the whole text can settle.
function draft.at_last(d: Draft, check: () -> ())
    local sentence = d.sentence
    table.insert(d.last_checks, function()
        d.sentence = sentence
        check()
    end)
end

local function add_to(lists: { [number]: { string } }, sentence: number, item: string)
    lists[sentence] = lists[sentence] or {}
    table.insert(lists[sentence], item)
end

-- Adds to the sentence's paraphrase.
function draft.say(d: Draft, words: string)
    add_to(d.words, d.sentence, words:sub(1, 1):upper() .. words:sub(2))
end

-- Prose that restricts something, and has this word, keeps the sentence from running.
function draft.concerns(d: Draft, word: string)
    add_to(d.topics, d.sentence, word)
end

-- The sentence settles a matter, such as a tie. Prose of its rule that has the cue for that keeps it from running.
function draft.settles(d: Draft, matter: string)
    add_to(d.matters, d.sentence, matter)
end

-- Whether this sentence or the one before spoke of that. If so, this one leans on it.
function draft.follows(d: Draft, subject: string): boolean
    local place = d.last[subject] or -1
    d.leans[d.sentence] = d.leans[d.sentence] or place == d.sentence - 1
    return place == d.sentence or place == d.sentence - 1
end

function draft.variable(d: Draft, noun: string): string
    d.count += 1
    return `{noun}{d.count}`
end

-- Those of one moment run in order of rule, then of sentence.
function draft.declare(d: Draft, kind: string, fields: any): any
    if table.find({ "duty", "timer", "standing", "on", "override" }, kind) then
        d.count += 1
        fields.name = fields.name or `sentence {d.sentence}{if kind == "duty" then "" else `.{d.count}`}`
        fields.order = fields.order or d.text.order * SENTENCES_A_TEXT + d.sentence * 2
    end
    table.insert(d.made, { kind, fields })
    return fields
end

function draft.scope(steps: { Formula }): Scope
    return {
        frames = { { steps = steps } },
        has = {},
        letters = {},
        reads = {},
        writes = {},
        losses = {},
        cases = {},
    } :: any
end

function draft.add(d: Draft, step: Formula)
    local frames = (d.scope :: Scope).frames
    table.insert(frames[#frames].steps, step)
end

-- Adds a step that has steps of its own, and goes on within it.
function draft.open(d: Draft, step: { Formula }, inner: { Formula }, is_branch: boolean?)
    draft.add(d, step)
    table.insert((d.scope :: Scope).frames, { steps = inner, branch = if is_branch then step else nil })
end

function draft.close_to(d: Draft, depth: number)
    local frames = (d.scope :: Scope).frames
    while #frames > depth do
        table.remove(frames)
    end
end

-- Text that a formula must not take for a variable.
function draft.literal(text: string): Formula
    return if text:sub(1, 1) == "$" then { "quote", text } else text
end

function draft.all(conditions: { Formula }): Formula
    return if #conditions == 1 then conditions[1] else { "and", table.unpack(conditions) }
end

function draft.contains(tree: any, is_sought: (any) -> any): boolean
    if is_sought(tree) then
        return true
    end
    for _, part in if type(tree) == "table" then tree else {} do
        if draft.contains(part, is_sought) then
            return true
        end
    end
    return false
end

-- Each text has a keyed switch for what it must remember. A key starts with words, so that it outlasts an amendment.
function draft.memory(id: string): string
    return `Memory of {id}`
end

function draft.recall(d: Draft, key: { Formula }): Formula
    return { "entry", draft.GAME, draft.memory(d.text.id), { "text", table.unpack(key) } }
end

function draft.remember(d: Draft, key: { Formula }, value: Formula?): Formula
    return { "set_entry", draft.GAME, draft.memory(d.text.id), { "text", table.unpack(key) }, value }
end

return draft
