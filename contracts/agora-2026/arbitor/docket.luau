--!strict
-- A case's records, and the deadlines that follow from them.

local bench = require("lib/bench")

local docket = {}

docket.JUDGEMENTS = { "TRUE", "FALSE", "IRRELEVANT", "INSUFFICIENT", "DISMISS", "PARADOXICAL" }

words { name = "judgement", values = docket.JUDGEMENTS, aliases = { DISMISSED = "DISMISS" } }

local RECORDS: { Switch } = {
    { name = "Statement", type = "text" },
    { name = "Caller", type = "person" },
    { name = "Called", type = "time" },
    { name = "Barred", type = "person" },
    { name = "Referred", default = false, help = "Whether it was submitted to the Referee." },
    { name = "Judge", type = "person" },
    { name = "Assigned", type = "time" },
    { name = "Judge By", type = "time" },
    { name = "Judgement", called = { "Judgment" }, type = "judgement" },
    { name = "Judged", type = "time" },
    { name = "Mooted Judgement", type = "judgement", help = "The judgement that a moot has suspended." },
    { name = "Linked", type = "list of cfj" },
    { name = "Favoured By", type = "list of person" },
    { name = "Disfavoured By", type = "list of person" },
    { name = "Dropped", internal = true },
    { name = "Excess", internal = true },
    { name = "Recused", internal = true },
    { name = "Remitted", internal = true },
    -- Since when it has waited for a judge, or for its moot to be put to a vote.
    { name = "Waiting", internal = true },
    -- Who has moved to extend or reconsider it, and which motions it has had since it was assigned.
    { name = "Movers", internal = true },
    { name = "Motions", internal = true },
    { name = "Affirmed", internal = true },
    { name = "Transcended", internal = true },
}

for _, record in RECORDS do
    record.of = "cfj"
    switch(record)
end

switch {
    name = "Status",
    of = "cfj",
    type = "text",
    derived = function(case)
        if case.Dropped or case["Mooted Judgement"] then
            return case.Dropped or "Suspended"
        end
        return if case.Judgement then "Judged" elseif case.Judge then "Assigned" else "Unassigned"
    end,
}

-- The cases that the present message has dealt with.
switch { name = "In Hand", internal = true }

function docket.in_hand(): { Holder }
    local mail, hand = message(), this()["In Hand"]
    return if mail and mail.topic and hand and hand.at == now() then hand.cases else {}
end

function docket.take_up(case: Holder)
    local cases = { case }
    for _, other in docket.in_hand() do
        if other ~= case and is(other, "cfj") then
            table.insert(cases, #cases, other)
        end
    end
    this()["In Hand"] = { at = now(), cases = cases }
    mention(case)
end

-- The case that a holder is, or has become.
function docket.current(holder: Holder): Holder
    return holder["Numbered As"] or holder
end

-- The office that has the Arbitor's powers over it.
function docket.keeper(case: Holder): string
    return if case.Referred then "Referee" else "Arbitor"
end

-- Whether the game began in the middle of Agora's, so that there are cases which it never saw.
function docket.is_partial(): boolean
    for _, id in { "arbitor", "registrar", "adop" } do
        local code = installed(id)
        if code and code.followed then
            return true
        end
    end
    return false
end

-- As `check`, except where this is another office's docket, whose officers and judges are taken at their word.
function docket.insist(holds: any, reason: string)
    local code = installed(this())
    check(holds or code and code.followed, reason)
end

-- Brings the deadlines into line with the status.
function docket.settle(case: Holder)
    local status = case.Status
    if status == "Assigned" then
        case.Assigned = case.Assigned or now()
        case["Judge By"] = case["Judge By"] or start_of("week") + 2 * WEEK
    else
        case["Judge By"] = nil
    end
    if status == "Judged" then
        case.Judged = case.Judged or now()
    else
        case.Judged = nil
    end
    case.Waiting = if status == "Unassigned" or status == "Suspended" then case.Waiting or now() else nil
    if status == "Judged" or case.Dropped then
        expel(case, "open case")
    else
        enrol(case, "open case")
    end
end

-- The judge's time limit, with any days that e has gained by Succumbing.
function docket.deadline(case: Holder): Time
    return call("offices.extended", case.Judge, case["Judge By"])
end

function docket.reopen(case: Holder)
    case.Judgement, case["Mooted Judgement"], case.Affirmed, case.Waiting = nil, nil, nil, nil
    docket.settle(case)
    say(
        if case.Judge
            then `{case} is open again, and {case.Judge} is to judge it by {date(case["Judge By"])}.`
            else `{case} is open again, and needs a judge.`
    )
end

function docket.recuse(case: Holder)
    say(`{case.Judge} is recused from {case}.`)
    bench.recuse(case)
    docket.settle(case)
end

-- Whether its officer can recuse the judge of an open case.
function docket.is_neglected(case: Holder): boolean
    return not is(case.Judge, "player") or case.Judge.Activity ~= "Active" or now() >= docket.deadline(case)
end

function docket.seat(case: Holder, judge: Holder)
    case.Judge, case.Assigned, case["Judge By"], case.Motions = judge, nil, nil, nil
    bench.take_turn(judge)
    docket.settle(case)
    say(`{judge} is to judge {case} by {date(case["Judge By"])}.`)
end

-- Gives the number to a call, or else to a case that the daemon never saw called.
function docket.number(number: number, called: Holder?): Holder
    check(number >= 1, "a case's number is 1 or more")
    local case = create("cfj", `CFJ {number}`)
    case.Number = number
    this()["Last Number"] = math.max(this()["Last Number"], number)
    if called then
        for _, record in RECORDS do
            case[record.name] = called[record.name]
        end
        for _, other: Holder in called.Linked do
            local links = other.Linked
            links[table.find(links, called) or #links + 1] = case
            other.Linked = links
        end
        expel(called, "open case")
        expel(called, "cfj")
        called["Numbered As"] = case
        say(`{called}, which {case.Caller} made at {date(case.Called)}, is now {case}.`)
    else
        say(`The daemon never saw {case} called, so it has no record of its caller or statement.`)
    end
    docket.settle(case)
    return case
end

-- A case from before the daemon kept the game is taken to be the judge's, where its number could be that old.
function docket.take_on_word(number: number, judge: Holder): Holder
    for _, case in members("open case") do
        if case.Judge == judge and not case.Number then
            hold(`there is no CFJ {number} on the docket, but it may be {case}, which has no number`)
        end
    end
    check(docket.is_partial(), `there is no CFJ {number} on the docket`)
    for _, case in members("cfj") do
        if case.Called and (case.Number or number) < number then
            hold(`there is no CFJ {number} on the docket, though it would be newer than {case}`)
        end
    end
    local case = docket.number(number, nil)
    case.Judge = judge
    docket.settle(case)
    return case
end

-- So that the docket follows the officer's entries too.
standing {
    name = "deadlines",
    watches = { "Judge", "Judgement", "Mooted Judgement" },
    run = function(changes)
        for _, change in changes do
            if is(change.holder, "cfj") then
                docket.settle(change.holder)
            end
        end
    end,
}

return docket
