--!strict
-- Requests for justice, rulings, and votes of confidence.

local Game: Holder = require("./common").Game

local TIME_TO_CHALLENGE = 4 * DAY
local CONFIDENCE_VOTE_LASTS = 2 * DAY
local TIME_TO_RECONSIDER = WEEK
local LISTED_FOR = 2 * WEEK

class { name = "request" }
switch { name = "Status", of = "request", values = { "Open", "Ruled", "Overturned" }, default = "Open" }
switch { name = "Author", of = "request", type = "person" }
switch { name = "Question", of = "request", type = "text", internal = true }
-- { judge, at, text, challenged }
switch { name = "Ruling", of = "request", internal = true }
-- While a vote of confidence is open: { closes, votes }, where a vote is true to overturn.
switch { name = "Challenge", of = "request", internal = true }

local function ruling_on(request: Holder): any
    check(request.Status == "Ruled" and request.Ruling, `{request} has no ruling in force`)
    return request.Ruling
end

local RULING = "[(the|my) (ruling|judgment) (on|in|of)] <request: request>"

action {
    name = "request justice",
    says = {
        "request justice [on|as follows|on the following [question|statement]] <text: text>",
        "(submit|make|file) (a|the following) request for justice <text: text>",
        "@cfj",
    },
    clause = "Judges",
    help = "Put a question or a statement to the Judge.",
    example = "I request justice: {May a Mayor approve eir own proposal?}",
    by = "player",
    act = function(player, said)
        local request = create("request", `Request {next_number("request")}`)
        request.Author = player
        request.Question = said.text
        mention(request)
        say(`{request} is open.`)
        announce(`{request}, submitted by {player}`, said.text)
    end,
}

action {
    name = "rule",
    says = {
        "(rule on|judge|answer|respond to|(issue|give) a ruling on) <request: request> [as follows] <text: text>",
    },
    clause = "Judges",
    help = "The Judge answers a request. The officer applies whatever follows from it.",
    example = "I rule on Request 1: {E may, but it does not help.}",
    by = "player",
    act = function(player, said)
        local request = said.request
        check(Game.Judge == player, `{player} is not the Judge`)
        check(request.Status == "Open", `{request} is {request.Status}`)
        check(request.Author ~= player, "the Judge does not rule on eir own request")
        request.Status = "Ruled"
        request.Ruling = { judge = player, at = now(), text = said.text }
        announce(`{request} is Ruled`, `{request.Question}\n\n{player} rules:\n\n{said.text}`)
        refer(`The Judge has ruled on {request}. Apply whatever follows from it: {said.text}`)
    end,
}

action {
    name = "challenge",
    says = { `challenge {RULING}`, `(initiate|start|call [for]|open) a vote of confidence (on|in) {RULING}` },
    clause = "Judges",
    help = "Within 4 days of a ruling, open a 2-day vote of confidence on it.",
    example = "I challenge Request 1.",
    by = "player",
    act = function(player, said)
        local request, closes = said.request, now() + CONFIDENCE_VOTE_LASTS
        local ruling = ruling_on(request)
        check(not ruling.challenged, `the ruling on {request} has already been challenged`)
        check(now() < ruling.at + TIME_TO_CHALLENGE, `the ruling on {request} is over 4 days old`)
        ruling.challenged = true
        request.Ruling = ruling
        request.Challenge = { closes = closes, votes = {} }
        schedule("confidence", closes, request)
        say(`A vote of confidence on {request} is open until {date(closes)}.`)
        announce(
            `{player} challenges the ruling on {request}`,
            `Until {date(closes)}, write "I vote to overturn {request}." or "I vote to affirm {request}."`
        )
    end,
}

words { name = "confidence", values = { "overturn", "affirm" }, aliases = { uphold = "affirm" } }

action {
    name = "vote on a ruling",
    says = { `vote to <side: confidence> {RULING}` },
    clause = "Judges",
    help = "Vote to overturn or to affirm a challenged ruling.",
    example = "I vote to overturn Request 1.",
    by = "player",
    act = function(player, said)
        local challenge = said.request.Challenge or fail(`no vote of confidence on {said.request} is open`)
        challenge.votes[player] = said.side == "overturn"
        said.request.Challenge = challenge
        say(`{player} votes to {said.side} the ruling on {said.request}.`)
    end,
}

timer {
    name = "confidence",
    clause = "Judges",
    reminds = "player",
    help = "A vote of confidence closes",
    run = function(request)
        if #Game.Winner > 0 then
            return
        end
        local votes, overturn, affirm = request.Challenge.votes, 0, 0
        for _, player in members("player") do
            overturn += if votes[player] == true then 1 else 0
            affirm += if votes[player] == false then 1 else 0
        end
        request.Challenge = nil
        local outcome = `The ruling on {request} is {if overturn > affirm then "overturned" else "affirmed"}`
        announce(outcome, `{outcome}, with {overturn} to overturn and {affirm} to affirm.`)
        if overturn > affirm then
            request.Status = "Overturned"
            refer(`{outcome}. Undo whatever was done because of it.`)
        end
    end,
}

action {
    name = "overturn",
    says = { `overturn {RULING}` },
    clause = "Judges",
    help = "Within a week, the Judge takes back eir ruling and reopens the request.",
    example = "I overturn Request 1.",
    by = "player",
    act = function(player, said)
        local request = said.request
        check(Game.Judge == player, `{player} is not the Judge`)
        local ruling = ruling_on(request)
        check(ruling.judge == player, `the ruling on {request} is {ruling.judge}'s`)
        check(now() < ruling.at + TIME_TO_RECONSIDER, `the ruling on {request} is over a week old`)
        request.Status = "Open"
        request.Ruling = nil
        request.Challenge = nil
        cancel("confidence", request)
        refer(`The Judge has overturned eir ruling on {request}. Undo whatever was done because of it.`)
    end,
}

local justice = {}

function justice.listed(): { any }
    local rows = {}
    for _, request in members("request") do
        local ruling, challenge = request.Ruling, request.Challenge
        if ruling == nil or now() < ruling.at + LISTED_FOR then
            table.insert(rows, {
                name = request,
                status = request.Status,
                author = request.Author,
                question = request.Question,
                ruling = ruling and ruling.text,
                challenged_until = challenge and date(challenge.closes),
            })
        end
    end
    return rows
end

return justice
