--!strict
-- Who may do something, how often and at what price; for a new verb, or laid on one that the game has.

local amounts = require("./amounts")
local draft = require("./draft")
local names = require("./names")
local people = require("./people")
local periods = require("./periods")
local wording = require("./wording")

type Draft = draft.Draft
type Scope = draft.Scope
type Tree = draft.Tree

-- `fields` are those of its `action`, or of the listener that guards another contract's.
export type Verb = { fields: any, actor: draft.Party, words: { string }, scope: Scope, [string]: any }

local limits = {}

local METHODS: { [string]: string } = {
    objection = "without {} objection",
    support = "with {} support",
    consent = "with {} consent",
    notice = "with notice",
}

function limits.require(verb: Verb, test: Formula, otherwise: string)
    verb.fields.requires = verb.fields.requires or {}
    table.insert(verb.fields.requires, { that = test, otherwise = draft.literal(otherwise) })
end

-- The test that the actor is one of those whom some words describe, and those in words.
function limits.fits(d: Draft, who: Tree): (string, Formula?, string)
    local thing = who.noun and not who.that and who.q ~= "a" and names.find(d, who.noun)
    if who.q == "a" or who.q == "each" or who.q == "bare" and not thing then
        local class, tests, noun = people.description(d, who, "$actor")
        return class, if #tests > 0 then draft.all(tests) else nil, wording.a(noun)
    end
    -- The verb is what "they" would mean, so nothing is left for it to point to.
    local is_pronoun = who.q == "they" or who.q == "that" or who.q == "them" or who.q == "random"
    local party = if is_pronoun
        then draft.refuse(d, "it is not clear who may do it")
        else people.party(d, who)
    d.leans[d.sentence] = d.leans[d.sentence] or is_pronoun
    return names.players(d),
        party and { "among", "$actor", party.one or party.list },
        party and party.words or ""
end

function limits.doer(d: Draft, verb: Verb, who: Tree): string
    local class, test, words = limits.fits(d, who)
    verb.fields.by, verb.may_do = class, test
    -- A class's own contract may bar some of its members from acting, unless the sentence says which it means.
    local source = (names.meaning(d, class).class or {} :: any).source
    local check = source and names.offer(d, "check able", { source })
    for _, name in if check then verb.scope.reads else {} do
        local thing = names.find(d, name)
        check = not (thing and thing.source == source and thing.derived) and check
    end
    if check then
        table.insert(verb.fields.does, 1, { "call", check, "$actor" })
    end
    if test then
        limits.require(verb, test, `only {words} can do that`)
    end
    return words
end

-- The phrases that make a difference.
function limits.telling(adjuncts: { Tree }): { Tree }
    local found = {}
    for _, with in adjuncts do
        if with.kind ~= "harmless" and with.kind ~= "where" and with.kind ~= "rounding" then
            table.insert(found, with)
        end
    end
    return found
end

local function in_turn(d: Draft, verb: Verb): string
    periods.check_turns(d)
    limits.require(
        verb,
        { "=", { "has", "Turns", "Current Player" }, "$actor" },
        "that can be done only during one's own turn"
    )
    return "during eir turn"
end

local function how_often(d: Draft, verb: Verb, with: Tree): string
    local times, deed = tonumber(with.times) or 1, verb.deed or verb.fields.name or ""
    local period = if with.own
        then periods.of(d, { unit = "turn" })
        elseif with.unit and with.unit ~= "game" and with.unit ~= "hour" then periods.of(d, with)
        else nil
    local words = wording.times(times)
    if verb.is_counted or with.ending then
        draft.refuse(d, "it gives a second limit on how often")
    end
    if verb.deed and not (with.unit or with.stretch or with.own) then
        draft.refuse(d, 'it does not say over what time; add "a day" or "a week"')
    elseif verb.deed == "propose" and period and period.name == "turn" and times > 1 then
        draft.refuse(d, "a turn is one proposal; let players propose at any time instead")
    end
    verb.is_counted = true

    if period and period.on then
        return draft.refuse(d, "a limit is by the day, week or month, and not by the weekday") or ""
    elseif period and not period.every then
        local used, count = periods.tally(d, period, deed, "$actor")
        words ..= ` a {period.name}`
        limits.require(verb, { "<", used, times }, `that can be done only {words}`)
        table.insert(verb.fields.does, 1, count)
        return if with.own then `{words}, {in_turn(d, verb)}` else words
    end
    local limit: any = { times = times, deed = deed, per = period and period.every }
    if with.stretch or with.unit == "hour" then
        local seconds, stretch = periods.seconds(d, with.stretch or with)
        limit.within, words = seconds, `{words} in {stretch}`
    else
        words ..= if period then ` a {period.name}` else " ever"
    end
    verb.fields.limit = limit
    return words
end

local function price(d: Draft, verb: Verb, with: Tree): string
    local words = {}
    if verb.fields.costs then
        draft.refuse(d, "it gives a second price")
    elseif with.each and names.thing(d, with.each).name ~= verb.goods then
        draft.refuse(d, `it is not clear what "per {with.each}" means here`)
    end
    verb.fields.costs = {}
    draft.settles(d, "price")
    for _, lot in with.lots do
        local amount = amounts.lot(d, lot, nil)
        names.check_change(d, amount.thing, true)
        if amount.thing.at then
            draft.refuse(d, `nobody can pay with the {amount.thing.name}`)
        elseif amount.thing.has_kinds and verb.deed then
            draft.refuse(d, `a player would have no way to say which kind of {amount.thing.name}`)
        end
        verb.fields.costs[amount.thing.name] = amount.n
        table.insert(words, amount.words)
        if amount.thing.kind == "switch" and verb.fields.says and not verb.is_exchange then
            -- The shared reading of a payment knows only assets.
            local paying, says =
                `(pay|spend) <paid: number> {names.pattern(amount.thing)}`, verb.fields.says :: { string }
            table.insert(says, `{paying} to {says[1]}`)
            if verb.goods then
                table.insert(says, `{paying} for a {verb.goods}`)
            end
            local due = { "*", amount.n, verb.fields.times or 1 }
            limits.require(verb, { "=", { "or", "$paid", due }, due }, `the price is {amount.words}`)
        end
    end
    verb.fields.payment = if verb.deed or verb.is_exchange then nil else "optional"
    local payee = if with.to then people.single(d, with.to) else nil
    verb.fields.payee = payee and payee.one or verb.fields.payee
    return `for {wording.listed(words, "and")}{if payee then `, paid to {payee.words}` else ""}`
end

-- Lays the phrases on a verb, and gives them in words.
function limits.terms(d: Draft, verb: Verb, adjuncts: { Tree }, hides_price: boolean?): string
    local words = ""
    for _, with in limits.telling(adjuncts) do
        local kind, said = with.kind, ""
        if kind == "limit" or kind == "every" or kind == "span" then
            said = how_often(d, verb, with)
        elseif kind == "turn" then
            said = in_turn(d, verb)
        elseif kind == "price" then
            said = price(d, verb, with)
        elseif kind == "if" then
            local condition = table.clone(with)
            local first = condition.all and table.clone(condition.all[1])
            -- "If a player has a Hat, they may ..." is about the one who acts.
            if
                first
                and first.who
                and first.who.q == "a"
                and not first.who.other
                and not first.who.that
                and wording.key(first.who.noun or "player") == "player"
            then
                first.who, condition.all = { q = "they" }, table.clone(condition.all)
                condition.all[1] = first
            end
            local test, stated = people.condition(d, condition)
            said = stated
            limits.require(
                verb,
                test,
                `that can be done only {stated:gsub("^unless (.*)", "if it is not so that %1")}`
            )
        elseif kind == "method" and not verb.deed then
            said = METHODS[with.method]:gsub("{} ", if with.n then `{with.n} ` else "")
            verb.fields.dependent, verb.method = { { method = with.method, n = tonumber(with.n) } }, said
        else
            draft.refuse(d, "what a player may do cannot be made to wait for that")
        end
        verb.is_limited = true
        words ..= if kind == "price" and hides_price then "" else `, {said}`
    end
    return words
end

function limits.refine(d: Draft, verb: Verb, adjuncts: { Tree })
    local words = limits.terms(d, verb, adjuncts)
    verb.fields.help = `{(verb.fields.help or ""):sub(1, -2)}{words}.`
    draft.say(d, `to {verb.fields.name}{words:gsub("^,", " is only")}`)
end

-- An office that is appointed or elected cannot just be taken while it is vacant.
function limits.reserve(d: Draft, post: any, is_elected: boolean?)
    local is_taken = { "and", { "=", "$id", "offices/take office" }, { "not", "$said.method" } }
    local is_put_to_vote = not is_elected and { "=", "$id", "polls/start an election" }
    local is_it = { "among", post.name, { "list", { "find", { "or", "$said.office", "$said.holder", "" } } } }
    local refusal = { that = false, otherwise = `{d.text.holder} says how the {post.name} is chosen` }
    draft.declare(d, "on", {
        event = "before act",
        applies = { "and", { "or", is_taken, is_put_to_vote }, is_it },
        requires = { refusal },
    })
end

return limits
