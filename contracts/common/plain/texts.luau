--!strict
-- Keeps the contract that is made from each text in step with that text, and with the rest of the game.

local draft = require("./draft")
local making = require("./making")
local names = require("./names")
local reading = require("./reading")
local wording = require("./wording")

-- What is kept of a text that runs.
type Record = draft.Text & {
    written: string,
    declared: { string },
    used: { string },
    currencies: { string },
    holders: { string },
    glossary: reading.Glossary?,
    scoring: { [string]: string }?,
    marks: { making.Mark },
}

-- What its sentences were read to mean, which changes only when they do.
switch { name = "Reading", of = "holder", internal = true }
switch { name = "Running", of = "holder", internal = true }
-- The id of the text that made an office or an account.
switch { name = "Declared By", of = "holder", type = "text", internal = true }

switch { name = "In Use", default = false, internal = true }

local texts = {}

-- Texts that lean on each other settle within this many readings each.
local MOST_ROUNDS = 5
local CONTRACTS_ORDER = 1e7

function texts.line(mark: making.Mark): string
    local hint = if mark.hint then ` {if mark.runs then "Try: " else ""}{mark.hint}` else ""
    return if mark.runs
        then `Runs: "{mark.text}" {mark.words}.{hint}`
        else `Prose: "{mark.text}" It does not run, since {mark.words}.{hint}`
end

function texts.lines(holder: Holder): { string }
    local lines = {}
    for _, mark in holder.Running and holder.Running.marks or {} do
        table.insert(lines, texts.line(mark))
    end
    return lines
end

local function forget(id: string)
    for _, kept in if installed(id) then entries(draft.GAME :: any, draft.memory(id)) else {} do
        set_entry(draft.GAME :: any, draft.memory(id), kept.key, nil)
    end
end

local function put_in_force(record: Record, made: { { any } }): string?
    if #made == 0 then
        forget(record.id)
        return declare(record.id, {})
    end
    local summary = `What the sentences of {record.holder} do.`
    local declarations: { any } = table.clone(made)
    table.insert(declarations, 1, { "contract", { title = record.holder, interface = 1, summary = summary } })
    table.insert(
        declarations,
        { "switch", { name = draft.memory(record.id), of = names.GAME_CLASS, internal = true, keyed = true } }
    )
    return declare(record.id, declarations, not record.confined)
end

local function keep_holders(record: Record, made: { any })
    local kept: { string } = {}

    for _, new in made do
        if new.evicts then
            texts.stop(named(new.name))
            evict(new.name)
        end
        local holder = find(new.name) or create(new.class, new.name)
        enrol(holder, new.class)
        holder["Declared By"] = record.id
        for _, other in new.called or {} do
            if not find(other) then
                alias(holder, other)
            end
        end
        table.insert(kept, new.name :: string)
    end
    for _, name in record.holders do
        for _, class in if table.find(kept, name) then {} else { "office", "account" } do
            if meaning(class).class then
                expel(name :: any, class)
            end
        end
    end
    record.holders = kept
end

-- Makes its declarations from what its sentences were read to mean.
local function remake(holder: Holder, record: Record, sentences: { Sentence })
    local tried = attempt("plain.make", record, sentences)
    local fault = tried.refusal or put_in_force(record, tried.value.declarations)
    local made: making.Made = tried.value
    if fault then
        made = making.nothing(record, sentences, `nothing could be made of the text ({fault})`)
        put_in_force(record, {})
    end
    if tried.erred then
        refer(`No sentence of {holder} runs, because the code of {this()} erred on it: {fault}.`)
    end
    keep_holders(record, made.holders)
    record.marks, record.implied = made.marks, made.implied
    record.declared, record.used, record.currencies = made.declared, made.used, made.currencies
    record.glossary = if next(made.glossary) then made.glossary else nil
    record.scoring = if next(made.scoring) then made.scoring else nil
    holder.Running = if #sentences > 0 then record else nil
    this()["In Use"] = this()["In Use"] or #record.declared > 0 and not record.confined
    if installed(record.id) then
        emit("text runs", { contract = holder })
    end
end

local function joined(left: { string }, right: { string }): { string }
    local all = table.clone(left)
    for _, item in right do
        table.insert(all, item)
    end
    return all
end

-- Reads again each text that uses one of the names, or every text if none are given.
function texts.follow(changed: { string }?, except: Holder?)
    local gone = changed or {}
    for _ = 1, MOST_ROUNDS do
        local keys: { [string]: boolean }, further: { string } = {}, {}
        for _, name in changed or {} do
            keys[wording.key(name)] = true
        end
        for _, holder in flipped("Running") do
            local record: Record, is_touched = holder.Running, changed == nil
            for _, key in record.used do
                is_touched = is_touched or keys[key] == true
            end
            if not is_touched or holder == except then
                continue
            end
            local marks, declared = record.marks, record.declared
            remake(holder, record, holder.Reading)
            for place, mark in record.marks do
                if mark.runs ~= marks[place].runs then
                    say(`{holder} is changed by this. {texts.line(mark)}`)
                end
            end
            if table.concat(declared, "\n") ~= table.concat(record.declared, "\n") then
                further = joined(further, joined(declared, record.declared))
            end
        end
        changed, except, gone = further, nil, joined(gone, further)
        if #further == 0 then
            break
        end
    end
    for _, name in gone do
        discard(name)
    end
    emit("texts changed", {})
end

local function id_for(holder: Holder): string
    return if is(holder, "rule")
        then `rule_{holder.name:match("%d+")}`
        else holder.name:lower():gsub("[^%w]+", "-"):gsub("^-", ""):gsub("-$", "")
end

-- Reads a new or changed text, and says what each sentence does. `former` is the rule whose place it has taken.
function texts.run(holder: Holder, power: number, former: Holder?, vote: { [string]: any }?)
    local earlier: Record? = (former or holder).Running
    local written: string = holder.Text or ""
    if earlier and earlier.written == written and earlier.power == power and not former then
        return
    end
    local is_same = earlier and earlier.written == written
    local read = if is_same then (former or holder).Reading else reading.read(written, earlier and earlier.id)
    if former then
        former.Running, former.Reading = nil, nil
    end
    local is_rule = is(holder, "rule")
    local record: Record = {
        holder = holder,
        id = if earlier then earlier.id else id_for(holder),
        power = power,
        confined = not is_rule,
        order = if is_rule then tonumber(holder.name:match("%d+")) or 0 else CONTRACTS_ORDER,
        since = if earlier and is_same then earlier.since else now(),
        vote = if earlier and is_same then earlier.vote else vote,
        written = written,
        declared = if earlier then earlier.declared else {},
        holders = if earlier then earlier.holders else {},
        used = {},
        marks = {},
    } :: any
    local before = record.declared
    remake(holder, record, read)
    local runs = false
    for _, mark in record.marks do
        runs = runs or mark.runs
    end
    if not is_rule and not runs and not installed(record.id) then
        holder.Running = nil
    end
    holder.Reading = if holder.Running then read else nil
    for _, line in texts.lines(holder) do
        say(line)
    end
    if is_rule or #before > 0 then
        texts.follow(joined(before, record.declared), holder)
    end
end

-- `keeps_state` is for a text whose place code has taken.
function texts.stop(holder: Holder, keeps_state: boolean?)
    local record: Record? = holder.Running
    if record and not keeps_state then
        local declared = record.declared
        remake(holder, record, {})
        texts.follow(declared)
    end
    holder.Running, holder.Reading = nil, nil
end

return texts
