--!strict
-- Clause 6: promises. A holder such as "Promise 3" is a text and its creator, and its copies are assets of that name.

local acting = require("./acting")
local texts = require("./texts")
local thread = require("lib/thread")

class { name = "promise" }
class { name = "library", members = { "Library" } }

asset { name = "Promise", kinds = "promise", format = "Promise {}" }

switch { name = "Title", of = "promise", type = "text" }
switch { name = "Text", of = "promise", type = "text" }
switch { name = "Creator", of = "promise", type = "person" }
switch {
    name = "Conditions",
    of = "promise",
    values = { "As Written", "Met", "Unmet", "Expired" },
    default = "As Written",
    help = "The officer's finding on the conditions in its text.",
}

local function library(): Holder
    return named("Library")
end

local function has(owner: Holder, promise: Holder): boolean
    return count(owner, promise.name) > 0
end

local function promise_of(creator: Holder, text: string): Holder
    for _, promise in members("promise") do
        if promise.Creator == creator and texts.plain(promise.Text) == texts.plain(text) then
            return promise
        end
    end
    local promise = create("promise", `Promise {next_number("promise")}`)
    promise.Creator, promise.Text = creator, text
    return promise
end

local A_PROMISE = "(a|this|<count: number> [copies of (a|this)]) [new] promise"
local TERMS = "[(titled|entitled|called|named|with the title) <title: name>|<quoted: text>]"
local TEXT = "[[and] with (the [following]|this) text|[that] (reads|says)|reading|as follows] <text: text>"

action {
    name = "grant",
    clause = "6",
    help = "Give someone a text that e can cash, to have you act as if you had sent it.",
    example = 'I grant Bo a promise titled "Tea" with the text { I transfer 2 Spendies to the bearer. }',
    says = {
        `(grant|give|issue) [to] <to: each holder> {A_PROMISE} {TERMS} {TEXT}`,
        `(grant|give|issue) {A_PROMISE} {TERMS} to <to: each holder> {TEXT}`,
        `(grant|give|issue) {A_PROMISE} to <to: holder> {TERMS} {TEXT}`,
        `(grant|give|issue) {A_PROMISE} {TERMS} {TEXT} to <to: holder>`,
        `create {A_PROMISE} {TERMS} [in (my possession|the possession of <to: holder>|<to: holder> ['s possession])] {TEXT}`,
    },
    by = "player",
    act = function(creator, said)
        local heading, text = texts.headed(said.text)
        local promise, bearer, copies = promise_of(creator, text), said.to or creator, said.count or 1
        check(copies > 0, "it grants no promise")
        promise.Title = promise.Title or said.title or said.quoted or heading
        if #owners(promise.name) == 0 then
            acting.record_grant(promise)
        end
        grant(bearer, promise.name, copies)
        mention(promise)
        say(`{bearer} now bears {promise}{if promise.Title then `, "{promise.Title}"` else ""}.`)
    end,
}

offer {
    name = "names a promise",
    run = function(actor: Holder, written: string): boolean
        return texts.called(written, "promise", actor, "Creator") ~= nil
    end,
}

local APPLIES = { "call", "notary.names a promise", "$actor", "$promise" }

-- The promise meant, and the first of the `places` that has a copy.
local function meant(actor: Holder, written: string, places: { Holder }): (Holder, Holder)
    local called = texts.called(string.gsub(written, "^[Mm]y ", "the "), "promise", actor, "Creator")
    local found = called or hold(`no promise goes by "{written}"`)
    for _, place in places do
        local there = {}
        for _, promise in found do
            if has(place, promise) then
                table.insert(there, promise)
            end
        end
        if #there > 0 then
            mention(thread.only(there))
            return there[1], place
        end
    end
    local what = if #found == 1 then found[1].name else "such a promise"
    return fail(`{table.concat(places :: any, " or the ")} does not bear {what}`), actor
end

local PROMISE = "[<count: number> (copies|copy) of] <promise: name>"
local TITLED = "(a|the|my) promise (titled|entitled|called|named) <promise: name>"

action {
    name = "transfer a promise",
    clause = "6",
    help = "Hand a promise that you bear to another.",
    example = 'I transfer the promise "Tea" to Cy.',
    says = {
        `(transfer|give) ({PROMISE}|{TITLED}) to <to: holder>`,
        `(transfer|give) <to: holder> ({PROMISE}|{TITLED})`,
    },
    applies = APPLIES,
    act = function(bearer, said)
        check(said.to ~= bearer, `{bearer} cannot transfer a promise to emself`)
        transfer(bearer, said.to, meant(bearer, said.promise, { bearer }).name, said.count or 1)
    end,
}

local CONDITIONS = { "condition", "cashed", "cashing", "cashable", "expir" }

-- The acts of a promise, with the casher's name in them.
local function acts_of(promise: Holder, casher: Holder): string
    local text = promise.Text
    for _, role in { "[Bb]earer", "[Cc]asher" } do
        for _, form in
            { `[Tt]he {role} of this promise`, `[Tt]his promise's {role}`, `[Tt]he {role}`, `[Ii]ts {role}` }
        do
            text = string.gsub(text, `%f[%a]{form}%f[%A]`, (string.gsub(casher.name, "%%", "%%%%")))
        end
    end
    return text
end

action {
    name = "cash",
    clause = "6",
    help = "Have a promise's creator act as if e had sent its text. You or the Library must bear it.",
    example = 'I cash the promise "Tea".',
    says = { `(cash|cash in|redeem) (<promise: each name>|{TITLED}) [(from|in|owned by) <from: holder>]` },
    by = "player",
    act = function(casher, said)
        local places = if said.from == library() then { library() } else { casher, library() }
        local written = if said.from
                and is(said.from, "person")
                and texts.plain(said.promise):find("promise$")
            then `{said.from}'s promise`
            else said.promise
        local promise, bearer = meant(casher, written, places)
        local current, text = acting.current(), acts_of(promise, casher)
        check(
            not (current and table.find(current.granted, promise)),
            `{promise} did not exist when the text that cashes it began to act`
        )
        check(
            promise.Conditions == "As Written" or promise.Conditions == "Met",
            `the conditions of {promise} are not met`
        )
        if promise.Conditions == "As Written" and texts.mentions(promise.Text, CONDITIONS) then
            hold(`{promise} has conditions; the officer can set its Conditions to Met, Unmet or Expired`)
        elseif texts.mentions(promise.Text, { "i support", "i object", "i intend" }) then
            hold(`{promise} deals with an intent, which its creator can do only as emself`)
        end
        revoke(bearer, promise.name, 1)
        say(`{casher} cashed {promise}, so {promise.Creator} acts by its text.`)
        local is_elsewhere = acting.is_others_business(text)
        if #texts.sentences(text) == 1 and not is_elsewhere then
            return acting.act(text, promise.Creator, promise)
        end
        local refusal = acting.try(text, promise.Creator, promise)
        if refusal and is_elsewhere then
            say("What it does is for other officers to record.")
        elseif refusal then
            hold(`not all of {promise} works ({refusal}), though the rest of it may`)
        end
    end,
}

local function is_irrevocable(promise: Holder): boolean
    return texts.mentions(promise.Text, { "irrevocabl", "cannot be revoked", "not revocable" })
        and not texts.mentions(promise.Text, { "not irrevocable" })
end

local function is_creators_to_revoke(actor: Holder, promise: Holder): boolean
    return promise.Creator == actor and not is_irrevocable(promise)
end

action {
    name = "take back",
    clause = "6",
    help = "Take a promise that you created from the Library, unless it is irrevocable.",
    example = 'I take the promise "Tea" from the Library.',
    says = { `(take|take back|retrieve) ({PROMISE}|{TITLED}) [back] from the library` },
    applies = APPLIES,
    act = function(creator, said)
        local promise = meant(creator, said.promise, { library() })
        check(promise.Creator == creator, `only its creator can take {promise} from the Library`)
        check(not is_irrevocable(promise), `{promise} is irrevocable`)
        transfer(library(), creator, promise.name, said.count or 1)
    end,
}

-- Where a promise that is to be destroyed may be, the likeliest place first.
local function places_of(actor: Holder, said: Said): { Holder }
    if said.from then
        return { said.from }
    end
    local places: { Holder } = { actor, library() }
    for _, holding in owners("Promise") do
        if not table.find(places, holding.owner) then
            table.insert(places, holding.owner)
        end
    end
    return places
end

action {
    name = "revoke",
    clause = "6",
    help = "Destroy a promise that you bear, that has expired, or that is in the Library. Another's there takes no objection.",
    example = 'I revoke the promise "Tea" from the Library.',
    says = { `(revoke|destroy) ({PROMISE}|{TITLED}) [(from|in) <from: holder>]` },
    applies = APPLIES,
    dependent = function(actor: Holder, said: Said): { Way }?
        local promise, bearer = meant(actor, said.promise, places_of(actor, said))
        local ways: { Way } = { { method = "objection" } }
        if bearer ~= library() then
            return nil
        elseif is_creators_to_revoke(actor, promise) or texts.mentions(promise.Text, { "expir" }) then
            table.insert(ways, { method = "announcement" } :: Way)
        end
        return ways
    end,
    act = function(actor, said)
        local promise, bearer = meant(actor, said.promise, places_of(actor, said))
        local is_free = bearer == actor or bearer == library() and is_creators_to_revoke(actor, promise)
        check(is_free or is(actor, "player"), `{actor} is not a player`)
        if not (is_free or said.method or promise.Conditions == "Expired") then
            if promise.Conditions == "As Written" and texts.mentions(promise.Text, { "expir" }) then
                hold(`{promise} may have expired; the officer can set its Conditions to Expired`)
            end
            fail(`{bearer} bears {promise}, and it has not expired`)
        end
        revoke(bearer, promise.name, said.count or 1)
    end,
}

return {}
