--!strict
-- Clause 6: the documents that the Registrar must publish for others.

local calendar = require("lib/calendar")
local citizenship = require("./citizenship")

type Paper = { text: string, time: Time }

switch { name = "Cantus", of = "person", internal = true }
switch { name = "Plea", of = "person", internal = true }
switch { name = "Last Plea", of = "person", type = "time", internal = true }

local function text_of(said: Said): string
    local text = said.text or said.notice or ""
    if not text:find("%S") then
        hold("the document is missing; put it in braces after the sentence")
    end
    return text
end

local function submitting(paper: string): { string }
    local verb, to = "(submit|send|present|deliver|file)", "[(to|with) the registrar]"
    return {
        `{verb} {to} [the following|this|my] [document as a] {paper} {to} [<text: text>]`,
    }
end

action {
    name = "submit a cantus cygneus",
    clause = "6",
    help = "Set out your grievances, and be deregistered when the Registrar publishes them.",
    example = "I submit this Cantus Cygneus: {Nobody reads my proposals.}",
    says = submitting("cantus cygneus"),
    by = "player",
    tags = { "notice" },
    act = function(player, said)
        player.Cantus = { text = text_of(said), time = now() }
        say(`The Registrar is to publish it with a Writ of FAGE, which will deregister {player}.`)
    end,
}

local WRIT = "[the following|this] writ of (fage|fugiendae agorae grandissima exprobratione)"

action {
    name = "issue a writ",
    clause = "6",
    help = "As the Registrar, publish a Cantus Cygneus and deregister its author.",
    example = "I publish a Writ of FAGE, commanding that Bo be deregistered.",
    says = {
        `(publish|issue|post) {WRIT} commanding [that] <who: person> [to] be deregistered`,
        `(publish|issue|post) {WRIT} [(for|against|deregistering) <who: person>]`,
        `deregister <who: person> (in|by|with) {WRIT}`,
    },
    tags = { "notice" },
    act = function(actor, said)
        call("offices.exercise", "Registrar", actor)
        local singers = flipped("Cantus")
        local person = said.who
            or #singers == 1 and singers[1]
            or hold("it does not say whom the Writ is for")
        if not person.Cantus then
            say(`The daemon has seen no Cantus Cygneus from {person}, and takes the Registrar's word for it.`)
        end
        citizenship.remove(person, "Writ of FAGE")
        person.Cantus = nil
    end,
}

action {
    name = "ask forgiveness",
    clause = "6",
    help = "If you are banned, ask to be let back, once a quarter.",
    example = "I submit this Request for Forgiveness: {I am sorry.}",
    says = submitting("request for forgiveness"),
    forum = "any",
    tags = { "notice" },
    act = function(person, said)
        check(person.Banned, `{person} is not banned`)
        check((person["Last Plea"] or 0) < calendar.quarter(now()), `{person} has already asked this quarter`)
        person.Plea, person["Last Plea"] = { text = text_of(said), time = now() }, now()
        say("The Registrar is to publish it.")
    end,
}

action {
    name = "publish a request",
    clause = "6",
    help = "As the Registrar, publish a Request for Forgiveness.",
    example = "I publish Bo's Request for Forgiveness.",
    says = {
        "(publish|post) <who: person>'s request for forgiveness",
        "(publish|post) [the following|this] request for forgiveness (from|by|of) <who: person>",
    },
    tags = { "notice" },
    act = function(actor, said)
        call("offices.exercise", "Registrar", actor)
        said.who.Plea = nil
        say(`{said.who}'s Request for Forgiveness is published.`)
    end,
}

local function waiting(): { { name: Holder, is_cantus: boolean, text: string, time: Time } }
    local found = {}
    for _, kind in { "Cantus", "Plea" } do
        for _, person in flipped(kind) do
            local paper: Paper = person[kind]
            if kind == "Plea" or is(person, "player") and paper.time >= (person.Registered or 0) then
                table.insert(
                    found,
                    { name = person, is_cantus = kind == "Cantus", text = paper.text, time = paper.time }
                )
            end
        end
    end
    return found
end

report {
    name = "writs",
    title = "Writs and Requests",
    office = "Registrar",
    draft = true,
    data = function()
        return { papers = waiting() }
    end,
}

on {
    name = "papers due",
    event = "due asked",
    run = function(): { Due }
        local due: { any } = {}
        for _, paper in waiting() do
            local what = `publish {paper.name}'s {if paper.is_cantus
                then "Cantus Cygneus"
                else "Request for Forgiveness"}`
            table.insert(due, call("offices.due", "Registrar", what, paper.time + WEEK, "writs"))
        end
        return due
    end,
}

return {}
