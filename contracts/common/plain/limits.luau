--!strict
-- Who may do something, how often and at what price; for a new verb, or laid on one that the game has.

local amounts = require("./amounts")
local consequences = require("./consequences")
local draft = require("./draft")
local names = require("./names")
local people = require("./people")
local periods = require("./periods")
local triggers = require("./triggers")
local wording = require("./wording")

type Draft = draft.Draft
type Scope = draft.Scope
type Tree = draft.Tree

-- `fields` are those of its `action`, or of the listener that guards another contract's.
export type Verb = { fields: any, actor: draft.Party, words: { string }, scope: Scope, [string]: any }

local limits = {}

-- Of overrides. A ban prevails over any number of votes.
local LAST = 1e15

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
local function fits(d: Draft, who: Tree): (string, Formula?, string)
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
    local class, test, words = fits(d, who)
    verb.fields.by, verb.may_do = class, test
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

local function last_verb(d: Draft): Verb?
    return consequences.resume(d).verb or draft.refuse(d, "it follows nothing that a player may do")
end

local function is_handing_over(move: Tree): boolean
    return table.find({ "trade", "give", "transfer" }, (move.verb or ""):lower()) ~= nil
end

-- A listener that can refuse some verbs of any contract.
local function guard(d: Draft, move: Tree): (Verb, string)
    local found, words = triggers.verbs_meant(d, move, is_handing_over(move))
    for _, verb in found do
        if d.text.confined and not verb.own then
            names.check_rule(d, "restrict the game's own acts")
        end
        local says = table.concat(verb.says or {}, " ")
        if says:find("@deregister") then
            draft.refuse(d, "no sentence that runs keeps a player from leaving")
        elseif says:find("@vote") or says:find("@propose") then
            names.check_franchise(d)
        end
    end
    names.check_rule(d, "forbid an act")
    local fields =
        draft.declare(d, "on", { event = "before act", applies = triggers.is_among(found), does = {} })
    local scope = draft.scope {}
    d.scope, scope.they = scope, { one = "$actor", words = "e", is_actor = true }
    return { fields = fields, actor = scope.they, words = {}, scope = scope, deed = words } :: any, words
end

local function as_known(d: Draft, move: Tree): Tree
    local goods = move.bare or move.goods and move.goods.what
    return if move.kind == "buy"
        then { verb = "buy", thing = if goods then names.thing(d, goods).name else nil }
        elseif move.kind == "transfer" then { verb = "transfer" }
        elseif move.kind == "flip" and move.what then { verb = "change", thing = move.what }
        elseif move.kind == "known" or move.kind == "verb" and not move.proposal then move
        else draft.refuse(d, "the game cannot tell which act is meant") or { verb = "" }
end

-- Takes a sentence that limits an act which exists already. False if it is no such sentence.
function limits.restriction(d: Draft, tree: Tree, move: Tree, adjuncts: { Tree }): boolean
    local telling, is_only = limits.telling(adjuncts), tree.only or move.most
    for _, with in telling do
        is_only = is_only or with.only or with.kind == "limit" or with.kind == "price"
    end
    local is_own = false
    for _, own in d.verbs do
        if
            move.kind == "advance" and table.find(own.words, "advance")
            or move.verb and not move.thing and own.words[1] == move.verb:lower()
        then
            is_own, d.scope = true, own.scope
        end
    end
    if is_own or move.kind == "again" then
        local verb = last_verb(d)
        if verb and not tree.results and #telling > 0 then
            limits.refine(d, verb, telling)
        else
            draft.refuse(d, "it is not clear what it adds to the sentence before")
        end
        return true
    end
    local switch = move.kind == "flip" and move.value and names.value(d, move.value :: string)
    if
        switch
        and switch.name == "Activity"
        and #telling == 0
        and not tree.results
        and #names.verbs(d, "@activity") > 0
    then
        d.tries[d.sentence] = "I go on hold."
        draft.say(d, "a player can become inactive, and active again, as e could already")
        return true
    end
    local exists = move.kind == "known"
        or move.kind == "verb"
            and not move.thing
            and not move.preposition
            and names.owner_of_verb(d, move.verb:lower()) ~= nil
    if not exists or tree.results then
        return false
    elseif
        move.kind == "known"
        and #telling == 0
        and not move.most
        and not (tree :: any).who.that
        and names.class(d, (tree :: any).who.noun or "player") == "player"
        and move.form == "@vote"
    then
        draft.say(d, "a player can vote, as e could already")
        return true
    elseif not is_only or #telling == 0 then
        return move.kind == "known" and not draft.refuse(d, "it is not clear what it changes")
    end
    local verb, deed = guard(d, move)
    local _, test, who = fits(d, tree.who)
    verb.fields.applies = { "and", verb.fields.applies, test or true }
    for place, with in telling do
        if move.most and (with.kind == "every" or with.kind == "span") then
            telling[place] = table.clone(with)
            telling[place].times = move.most
        end
    end
    draft.say(d, `{who} can {deed}{limits.terms(d, verb, telling):gsub("^,", " only")}`)
    d.scope = nil
    return true
end

local statements = {}
limits.statements = statements

function statements.ban(d: Draft, tree: Tree)
    local telling = limits.telling(tree.with or {})
    for _, written in tree.moves do
        local verb, deed = guard(d, as_known(d, written))
        local class, test, who = fits(d, tree.who or { q = "a", noun = tree.noun })
        local tests: { Formula }, words = { { "is", "$actor", class }, test }, ""
        if
            written.target
            and (
                written.target.that
                or written.target.noun and wording.key(written.target.noun :: string) ~= "player"
            )
        then
            local _, fitting, noun = people.description(d, written.target, "$said.target")
            table.insert(tests, draft.all { "$said.target", table.unpack(fitting) })
            deed ..= ` {wording.a(noun)}`
        end
        local goods: { Formula }, families: { string } = { "or" }, {}
        for _, named in written.things or {} do
            local family: string = names.thing(d, named.what).name
            table.insert(goods, { "among", family, { "all", "lot", "$said.what", "$lot.family" } })
            table.insert(goods, { "mentions", { "or", "$asset", "" }, family })
            table.insert(families, family)
        end
        if #families > 0 then
            deed ..= ` {wording.listed(families, "or")}`
            verb.fields.applies = { "and", verb.fields.applies, goods }
        end

        if
            telling[1]
            and (telling[1].over or written.most and (telling[1].kind == "every" or telling[1].kind == "span"))
            and #telling == 1
        then
            verb.fields.applies = { "and", verb.fields.applies, table.unpack(tests) }
            local limit = table.clone(telling[1])
            limit.times = written.most or limit.times
            draft.say(d, `{who} can {deed}{limits.terms(d, verb, { limit }):gsub("^,", " only")}`)
            continue
        end
        for _, with in telling do
            local is_turn = with.kind == "turn"
            if with.kind ~= "if" and not is_turn then
                draft.refuse(d, "a ban cannot be made to depend on that")
                return
            end
            local condition, said = people.condition(d, with)
            table.insert(tests, condition)
            words ..= ` {said}`
        end
        if written.most then
            draft.refuse(d, "it does not say over what time")
        end
        local rule = if tree.only then `only {who} can {deed}` else `{who} cannot {deed}{words}`
        limits.require(
            verb,
            if tree.only then draft.all(tests) else { "not", draft.all(tests) },
            `by {d.text.holder}, {rule}`
        )
        if written.form == "@vote" and installed("suber") then
            -- Or the vote would wait for them.
            local is_barred = { "do", { "let", "actor", "$holder" }, { "not", verb.fields.requires[1].that } }
            draft.declare(d, "override", { name = "Votes", order = LAST, does = { { "if", is_barred, 0 } } })
        elseif is_handing_over(as_known(d, written)) then
            -- A trade or an auction moves them later, and by another's act.
            local ban = verb.fields.requires[1]
            local refusal =
                { that = { "do", { "let", "actor", "$from" }, ban.that }, otherwise = ban.otherwise }
            draft.declare(
                d,
                "on",
                { event = "moving", applies = #families == 0 or goods, requires = { refusal } }
            )
        end
        draft.say(d, rule)
    end
    d.scope = nil
end

function statements.limit(d: Draft, tree: Tree)
    local verb = last_verb(d)
    if verb then
        limits.refine(d, verb, tree.with)
    end
end

statements["act-costs"] = function(d: Draft, tree: Tree)
    local with = { { kind = "price", lots = tree.price.lots } }
    if not tree.move then
        return statements.limit(d, { with = with })
    end
    local found = triggers.verbs_meant(d, as_known(d, tree.move))
    if #found == 1 and found[1].own then
        d.scope, d.leans[d.sentence] = found[1].own.scope, true
        return limits.refine(d, found[1].own, with)
    end
    local verb, deed = guard(d, as_known(d, tree.move))
    draft.say(d, `a player can {deed}{limits.terms(d, verb, with):gsub("^,", " only")}`)
    d.scope = nil
end

statements["not-twice"] = function(d: Draft)
    local verb = last_verb(d)
    if not verb or not verb.scope.other then
        draft.refuse(d, "nobody is chosen in the sentence before")
        return
    end
    local key = { `{verb.fields.name}: last chosen by `, "$actor" }
    limits.require(
        verb,
        { "not", { "=", draft.recall(d, key), "$target" } },
        "the same player cannot be chosen twice in a row"
    )
    table.insert(verb.fields.does, draft.remember(d, key, "$target"))
    draft.say(d, "e cannot name the same player twice in a row")
end

statements["not-value"] = function(d: Draft, tree: Tree)
    local verb = last_verb(d)
    if not verb or not verb.flips then
        draft.refuse(d, "no sentence before it lets a player change that")
        return
    end
    local value, ways = names.value_of(d, verb.flips, tree.value), tree.ways:gsub("both", "to or from")
    local barred = {
        "list",
        tree.ways ~= "from" and "$value",
        tree.ways ~= "to" and names.amount(d, verb.flips, "$actor"),
    }
    limits.require(verb, { "not", { "among", value, barred } }, `it cannot be changed {ways} {value}`)
    draft.say(d, `it cannot be changed {ways} {value}`)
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
