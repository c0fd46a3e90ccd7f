--!strict
-- Clauses 1 and 2: pledges.

local calendar = require("lib/calendar")
local texts = require("./texts")
local thread = require("lib/thread")

local pledges = {}

class { name = "pledge", called = { "oath" } }

setting { name = "Pledge Days", default = 60, min = 1, help = "The time window of a pledge that states none." }

switch { name = "Title", of = "pledge", type = "text" }
switch { name = "Text", of = "pledge", type = "text" }
switch { name = "Creator", of = "pledge", type = "person" }
switch { name = "Created", of = "pledge", type = "time" }
switch { name = "Expires", of = "pledge", type = "time" }
switch { name = "Infraction Class", of = "pledge", default = 2, min = 0, help = "That of breaking it." }

standing {
    name = "time windows",
    watches = { "Expires" },
    run = function(changes)
        for _, change in changes do
            local expires: Time? = change.holder.Expires
            if expires and is(change.holder, "pledge") then
                schedule("lapse", math.max(expires, now()), change.holder)
            end
        end
    end,
}

local function finish(pledge: Holder, how: string)
    say(`{pledge}, which {pledge.Creator} made, {how}.`)
    cancel("lapse", pledge)
    expel(pledge, "pledge")
end

timer {
    name = "lapse",
    clause = "1",
    help = "A pledge's time window ends",
    run = function(pledge)
        finish(pledge, "has expired")
    end,
}

local WINDOWS = {
    "window[%a ]- of ()",
    "window[%a ]- is ()",
    "window[%a ]- be ()",
    "window ?[:=] ?()",
    "window ()",
    "()%w+[ -]%a+ time window",
    "()%w+[ -]%a+ window",
    "pledge expires in ()",
    "pledge lasts for ()",
    "pledge lasts ()",
    "for the next ()",
}

local function window_end(plain: string): Time?
    for _, pattern in WINDOWS do
        local at = string.match(plain, pattern)
        local ends = at and texts.span_end(string.sub(plain, at :: any))
        if ends then
            return ends
        end
    end
    local day = string.match(plain, "pledge expires on (.-%d%d%d%d[%d-]*)")
    if day then
        return calendar.read(day, 0) or hold(`"{day}" is not a date`)
    elseif string.find(plain, "time window") or string.find(plain, "this pledge expires") then
        hold('its time window is not clear; write "with a time window of 30 days"')
    end
    return nil
end

local function apply_terms(pledge: Holder, words: string)
    -- The Class of an infraction that e pledges not to commit is not the pledge's.
    local plain = string.gsub(string.gsub(texts.plain(words), "any class", ""), "commit an? class", "")
    local class = string.match(plain, "%f[%a]class[ -](%d+)")
        or string.match(plain, "%f[%a]class[%a ]- of (%w+)")
        or string.match(plain, "%f[%a]class[%a ]- is (%d+)")
        or string.match(plain, "%f[%a]class ?[:=] ?(%w+)")
        or string.match(plain, "%f[%a]class (%a+) infraction")
        or string.match(plain, "%f[%a]n ?= ?(%d+)")
    pledge.Expires = window_end(plain) or pledge.Expires
    pledge["Infraction Class"] = class and texts.number(class) or pledge["Infraction Class"]
    say(
        `{pledge} lasts until {date(pledge.Expires)}, and breaking it is a Class {pledge["Infraction Class"]} infraction.`
    )
end

-- `terms` are the words of the sentence around the text.
function pledges.make(player: Holder, written: string, title: string?, terms: string)
    check(is(player, "player"), `only a player can make a pledge, and {player} is not one`)
    local heading, text = texts.headed(written)
    local pledge = create("pledge", `Pledge {next_number("pledge")}`)
    pledge.Title, pledge.Text, pledge.Creator, pledge.Created = title or heading, text, player, now()
    pledge.Expires = now() + this()["Pledge Days"] * DAY
    apply_terms(pledge, `{terms}. {text}`)
    mention(pledge)
end

local PLEDGE = "[<kind: name>] (pledge|oath)"

action {
    name = "pledge",
    clause = "1",
    help = "Bind yourself, for {Pledge Days} days unless you state a time window.",
    example = 'I make the following pledge, titled "Tea": { I will pour on Friday. }',
    says = {
        `(make|create|swear|take|publish|post|issue|submit|enter into|form|establish|sign|agree to|consent to) (a|this|the (following|below)) {PLEDGE} [<terms: words>] <text: text>`,
        "pledge [<terms: words>] <text: text>",
    },
    -- Its articles are no part of its `kind`.
    applies = {
        "not",
        {
            "among",
            "$kind",
            { "list", "a", "an", "the", "this", "following", "below", "the following", "the below" },
        },
    },
    act = function(player, said)
        local terms = said.terms or ""
        pledges.make(player, said.text, texts.title_in(terms), `{said.kind or ""} {terms}`)
    end,
}

action {
    name = "state a pledge's terms",
    clause = "1",
    help = "In the message that makes a pledge, give its time window or Class.",
    example = "This pledge has a time window of 30 days.",
    says = {
        "^(this|the [above]) pledge (has|shall have|will have) <terms: words>",
        "^(this|the [above]) pledge (lasts [for]|expires in) <window: words>",
        "^it (lasts [for]|expires in) <days: number> days",
        "^(this|the [above]) pledge expires on <day: words>",
        "^(this pledge is (titled|entitled|called|named)|the title of this pledge is) <title: name>",
        "^(its|the|this pledge's) time window [(of|for) (this|the [above]) pledge] (is|shall be) <window: words>",
        "^(breaking|violating) (this|the [above]) pledge (is|shall be) [a|the] class <class: number> [<terms: words>]",
        "^(this is a class <class: number> pledge|this pledge is class <class: number>) [<terms: words>]",
    },
    act = function(player, said)
        local mail = message()
        local pledge = mail and mail.topic
        if not (pledge and is(pledge, "pledge") and pledge.Creator == player and pledge.Created == now()) then
            return fail("a pledge's terms are stated in the message that makes it")
        end
        if said.title then
            pledge.Title = string.gsub(said.title, "[.,]$", "")
            return
        elseif said.day then
            return apply_terms(pledge, `this pledge expires on {said.day}`)
        end
        said.window = if said.days then `{said.days} days` else said.window
        local class = if said.class then `class {said.class} ` else ""
        apply_terms(
            pledge,
            class .. (if said.window then `time window of {said.window}` else said.terms or "")
        )
    end,
}

local function meant(said: Said): Holder
    local written = texts.reference("pledge", said)
    return thread.only(texts.called(written, "pledge") or {}) or fail(`there is no such pledge as {written}`)
end

action {
    name = "destroy a pledge",
    clause = "2",
    help = "As Notary, without objection, destroy a pledge that no longer matters.",
    example = "I intend, without objection, to destroy Pledge 1.",
    says = { `(destroy|terminate|retract|withdraw|revoke) {texts.pattern("pledge")}` },
    dependent = function(actor: Holder): { Way }?
        check(call("offices.may_exercise", "Notary", actor), "only the Notary can destroy a pledge")
        return { { method = "objection" } }
    end,
    act = function(notary, said)
        call("offices.exercise", "Notary", notary)
        finish(meant(said), "is destroyed")
    end,
}

action {
    name = "give a title",
    clause = "8",
    help = "As Notary, give a title to a pledge or promise that has none.",
    example = 'I title Pledge 1 "Tea on Friday".',
    says = {
        "(title|entitle|name|designate) (<pledge: pledge>|<promise: promise>) [as] <title: text>",
        "(assign|give) (<pledge: pledge>|<promise: promise>) the title <title: text>",
        "(assign|give) the title <title: text> to (<pledge: pledge>|<promise: promise>)",
    },
    act = function(actor, said)
        local thing = said.pledge or said.promise
        if thing.Creator ~= actor then
            call("offices.exercise", "Notary", actor)
        end
        check(thing.Title == nil, `{thing} already has the title "{thing.Title}"`)
        thing.Title = string.gsub(said.title, "[.,]$", "")
    end,
}

return pledges
