--!strict
-- Sentences that forbid an act, or limit one that exists already.

local consequences = require("./consequences")
local draft = require("./draft")
local hooks = require("./hooks")
local limits = require("./limits")
local names = require("./names")
local people = require("./people")
local triggers = require("./triggers")
local wording = require("./wording")

type Draft = draft.Draft
type Tree = draft.Tree

type Verb = limits.Verb

local bans = {}

-- Of overrides. A ban prevails over any number of votes.
local LAST = 1e15

local function last_verb(d: Draft): Verb?
    return consequences.resume(d).verb or draft.refuse(d, "it follows nothing that a player may do")
end

local function is_handing_over(move: Tree): boolean
    return table.find({ "trade", "give", "transfer" }, (move.verb or ""):lower()) ~= nil
end

-- A listener that can refuse some verbs of any contract.
local function guard(d: Draft, move: Tree): (Verb, string)
    local found, words = triggers.verbs_meant(d, move, is_handing_over(move))
    if move.form == "@vote" then
        hooks.check_subject(d)
    end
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
function bans.restriction(d: Draft, tree: Tree, move: Tree, adjuncts: { Tree }): boolean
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
    local _, test, who = limits.fits(d, tree.who)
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

function bans.ban(d: Draft, tree: Tree)
    local telling = limits.telling(tree.with or {})
    for _, written in tree.moves do
        local verb, deed = guard(d, as_known(d, written))
        local class, test, who = limits.fits(d, tree.who or { q = "a", noun = tree.noun })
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
        if written.form == "@vote" and names.find(d, "Full Close") then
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

function bans.limit(d: Draft, tree: Tree)
    local verb = last_verb(d)
    if verb then
        limits.refine(d, verb, tree.with)
    end
end

function bans.fee(d: Draft, tree: Tree)
    local with = { { kind = "price", lots = tree.price.lots } }
    local move: Tree = tree.move or draft.follows(d, "passing") and { kind = "verb", verb = "pass" }
    if not move then
        return bans.limit(d, { with = with })
    end
    if move.form == "@propose" then
        d.last_event =
            { sentence = d.sentence, event = { kind = "proposes" }, who = { q = "a" }, fee = tree.price.lots }
    end
    local found = triggers.verbs_meant(d, as_known(d, move))
    if #found == 1 and found[1].own then
        d.scope, d.leans[d.sentence] = found[1].own.scope, true
        return limits.refine(d, found[1].own, with)
    end
    local verb, deed = guard(d, as_known(d, move))
    draft.say(d, `a player can {deed}{limits.terms(d, verb, with):gsub("^,", " only")}`)
    d.scope = nil
end

bans["not-twice"] = function(d: Draft)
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

bans["not-value"] = function(d: Draft, tree: Tree)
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

return bans
