--!strict
-- Clause 6: promises. A holder such as "Promise 3" is a text and its creator, and its copies are assets of that name.

local acting = require("./acting")
local texts = require("./texts")
local thread = require("lib/thread")
local wording = require("./wording")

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

local A_PROMISE =
    "[this|the (following|below)|<count: number> [copies of [this|the following]]] [new] promise"
local TERMS = "[(titled|entitled|called|named|with the title) <title: name>|<quoted: text>]"
local TEXT = "[[and] with (the [following]|this) text|[that] (reads|says)|reading|as follows] <text: text>"

action {
    name = "grant",
    clause = "6",
    help = "Give someone a text that e can cash, to have you act as if you had sent it.",
    example = 'I grant Bo a promise titled "Tea" with the text { I transfer 2 Spendies to the bearer. }',
    says = {
        `(grant|give|issue) [to] <to: each holder> [each] {A_PROMISE} {TERMS} {TEXT}`,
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

-- The promise meant, and the first of the `places` that has a copy.
local function meant(written: string, places: { Holder }): (Holder, Holder)
    local called = texts.called(written, "promise")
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
    return fail(`{table.concat(places :: any, " or the ")} does not bear {what}`), places[1]
end

local function named_in(said: Said): string
    return said.promise or texts.reference("promise", said)
end

local PROMISE = `[<count: number> (copies|copy) of] {texts.pattern("promise")}`
-- In the Library it can be nothing else, so its title is enough.
local SHELVED = "[<count: number> (copies|copy) of] <promise: name>"
local TITLED = "(a|the|my) promise (titled|entitled|called|named) <promise: name>"

local function hand_over(bearer: Holder, said: Said)
    check(said.to ~= bearer, `{bearer} cannot transfer a promise to emself`)
    transfer(bearer, said.to, meant(named_in(said), { bearer }).name, said.count or 1)
end

action {
    name = "transfer a promise",
    clause = "6",
    help = "Hand a promise that you bear to another.",
    example = 'I transfer the promise "Tea" to Cy.',
    says = {
        `(transfer|give) ({PROMISE}|<quoted: text>) to <to: holder>`,
        `(transfer|give) <to: holder> {PROMISE}`,
        "(transfer|give) my promise from <creator: person> to <to: holder>",
    },
    act = hand_over,
}

offer {
    name = "speaks of a promise",
    run = function(): boolean
        return #thread.about("promise") > 0
    end,
}

action {
    name = "transfer it",
    clause = "6",
    unlisted = true,
    says = { "(transfer|give) (it|this) to <to: holder>" },
    applies = { "call", "notary.speaks of a promise" },
    act = hand_over,
}

local function with_text(text: string, places: { Holder }): string
    for _, promise in members("promise") do
        local is_there = has(places[1], promise) or has(places[#places], promise)
        if is_there and texts.plain(promise.Text) == texts.plain(text) then
            return promise.name
        end
    end
    return hold("no promise that e can cash has that text; name it by its title or number")
end

local CASH = "(cash|cash in|redeem)"

action {
    name = "cash",
    clause = "6",
    help = "Have a promise's creator act as if e had sent its text. You or the Library must bear it.",
    example = 'I cash the promise "Tea".',
    says = {
        `{CASH} ([a copy of] <promise: each name>|{TITLED}) [(from|in|owned by) <from: holder>]`,
        `{CASH} (<promise: name>|{TITLED}) (whose text is|with the [following] text|which reads) <recited: text>`,
        `{CASH} the following promise <text: text>`,
    },
    by = "player",
    act = function(casher, said)
        local places = if said.from == library() then { library() } else { casher, library() }
        local written = if said.text
            then with_text(said.text :: string, places)
            elseif
                said.from
                and is(said.from, "person")
                and texts.plain(said.promise):find("promise$")
            then `{said.from}'s promise`
            else said.promise
        local promise, bearer = meant(written, places)
        local current = acting.current()
        local text, sentences = wording.acts(promise.Text, casher)
        check(
            not (current and table.find(current.granted, promise)),
            `{promise} did not exist when the text that cashes it began to act`
        )
        check(
            promise.Conditions == "As Written" or promise.Conditions == "Met",
            `the conditions of {promise} are not met`
        )
        if promise.Conditions == "As Written" and wording.may_have_conditions(promise.Text) then
            hold(`{promise} may have conditions; the officer can set its Conditions to Met, Unmet or Expired`)
        elseif texts.mentions(promise.Text, { "i support", "i object", "i intend" }) then
            hold(`{promise} deals with an intent, which its creator can do only as emself`)
        end
        revoke(bearer, promise.name, 1)
        say(`{casher} cashed {promise}, so {promise.Creator} acts by its text.`)
        local is_elsewhere = acting.is_others_business(text)
        if sentences == 1 and not is_elsewhere then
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
    says = { `(take|take back|retrieve) ({SHELVED}|{TITLED}) [back] from the library` },
    act = function(creator, said)
        local promise = meant(named_in(said), { library() })
        check(promise.Creator == creator, `only its creator can take {promise} from the Library`)
        check(not is_irrevocable(promise), `{promise} is irrevocable`)
        transfer(library(), creator, promise.name, said.count or 1)
    end,
}

-- Where a promise that is to be destroyed may be, the likeliest place first.
local function places_of(actor: Holder, said: Said): { Holder }
    if said.from or said.promise then
        return { said.from or library() }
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
    says = {
        `(revoke|destroy) {PROMISE} [(from|in) <from: holder>]`,
        `revoke {SHELVED} from the library`,
    },
    -- Words with the noun in them are for the first pattern.
    applies = { "not", { "and", "$promise", { "mentions", "$promise", "promise" } } },
    dependent = function(actor: Holder, said: Said): { Way }?
        local promise, bearer = meant(named_in(said), places_of(actor, said))
        local ways: { Way } = { { method = "objection" } }
        if bearer ~= library() then
            return nil
        elseif is_creators_to_revoke(actor, promise) or texts.mentions(promise.Text, { "expir" }) then
            table.insert(ways, { method = "announcement" } :: Way)
        end
        return ways
    end,
    act = function(actor, said)
        local promise, bearer = meant(named_in(said), places_of(actor, said))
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
