--!strict
-- Clause 8: moots.

local docket = require("./docket")
local tabled = require("./tabled")
local which = require("./which")

local OPTIONS = { "AFFIRM", "REMAND", "REMIT" }
local ENTER = "enter into moot"
local JUDGEMENT = "(my|the|this|that) (judgement|judgment|ruling)"

words { name = "moot outcome", values = { "AFFIRM", "REMAND", "REMIT", "FAILED QUORUM" } }

local function check_mootable(case: Holder)
    check(case.Status == "Judged", `{case} has no judgement to moot; it is {string.lower(case.Status)}`)
    check(not case.Affirmed, `the judgement of {case} has been to a moot already`)
end

local function support_needed(case: Holder, tabled_at: Time): number
    return this()["Moot Support"] + math.max(0, math.floor((tabled_at - case.Judged) / WEEK))
end

action {
    name = ENTER,
    clause = "8",
    help = "Suspend a judgement for a vote. It takes 2 support, and 1 more for each week since the judgement.",
    example = "I intend, with 2 support, to enter the judgement of CFJ 4150 into Moot.",
    says = {
        `enter {JUDGEMENT} (of|in|on) <case: each cfj> (into|in|to) [a] moot`,
        `moot {JUDGEMENT} (of|in|on) <case: each cfj>`,
    },
    by = "player",
    dependent = function(actor: Holder, said: Said): { Way }?
        local case = docket.current(said.case)
        check_mootable(case)
        local ways: { Way } = { { method = "support", n = support_needed(case, now()) } }
        -- An intent keeps the number that was right when it was tabled.
        for _, intent in intents() do
            local is_earlier = intent.by == actor
                and intent.method == "support"
                and intent.announced >= case.Judged
            if
                is_earlier
                and intent.n ~= ways[1].n
                and intent.n == support_needed(case, intent.announced)
            then
                table.insert(ways, { method = "support", n = intent.n } :: Way)
            end
        end
        return ways
    end,
    act = function(actor, said)
        local case = docket.current(said.case)
        tabled.check_stands(case, said)
        case["Mooted Judgement"], case.Judgement = case.Judgement, nil
        docket.settle(case)
        docket.take_up(case)
        say(`{case} is suspended. The {docket.keeper(case)} is to put its judgement to a vote.`)
    end,
}

tabled.watch(ENTER, function(case: Holder, intent: Intent)
    local needed = support_needed(case, intent.announced)
    check((intent.n or 1) >= needed, `a moot of {case} now takes {needed} support`)
end)

local function is_voted_on(case: Holder): boolean
    return is(case, "unresolved decision")
end

local DECISION = "[agoran] decision (to determine|on|of|about) [the] public confidence in"
local ITS_JUDGEMENT = `({JUDGEMENT}|[{JUDGEMENT} (of|in|on)] <case: name>)`
local MOOT =
    `(the {DECISION} {ITS_JUDGEMENT}|(the|this|a) [[agoran] decision (on|for|in) the] moot [decision] [(on|of|for|in) {ITS_JUDGEMENT}])`

action {
    name = "initiate a moot",
    clause = "8",
    help = "As Arbitor, put a suspended judgement to a vote.",
    example = "I initiate the Agoran decision to determine public confidence in the judgement of CFJ 4150.",
    says = { `(initiate|open|start|begin) {MOOT}` },
    applies = { "call", "arbitor.may name a case", "$case" },
    tags = { "notice" },
    act = function(actor, said)
        local function awaits_vote(case: Holder): boolean
            return case.Status == "Suspended" and not is_voted_on(case)
        end
        which.each(actor, said, awaits_vote, "no judgement has been entered into Moot", function(case)
            local collector = docket.keeper(case)
            call("offices.exercise", collector, actor)
            check(case.Status == "Suspended", `the judgement of {case} has not been entered into Moot`)
            check(case.Number, `{case} needs a number first, by which voters can name it`)
            call("decisions.open", case, {
                collector = collector,
                method = "first-past-the-post",
                options = OPTIONS,
                notice = said.notice,
            })
        end)
    end,
}

local function conclude(case: Holder, outcome: string)
    if outcome == "REMAND" or outcome == "REMIT" then
        if outcome == "REMIT" and case.Judge then
            case.Remitted = case.Judge
            docket.recuse(case)
        end
        docket.reopen(case)
        return
    end
    case.Judgement, case["Mooted Judgement"], case.Affirmed = case["Mooted Judgement"], nil, true
    docket.settle(case)
    say(`{case} is again judged {case.Judgement}.`)
end

action {
    name = "resolve a moot",
    clause = "8",
    help = "As Arbitor, give the outcome of a moot's vote, with its tally below.",
    example = "I resolve the moot on CFJ 4150 as AFFIRM.",
    says = { `resolve {MOOT} [(as|with [the] outcome [of]) <outcome: moot outcome>|as follows]` },
    applies = { "call", "arbitor.may name a case", "$case" },
    tags = { "notice" },
    act = function(actor, said)
        local stated = said.outcome
        for _, outcome in { "FAILED QUORUM", table.unpack(OPTIONS) } do
            local text = string.upper(said.notice or "")
            stated = stated or if string.find(text, `OUTCOME[%a ]-[%s:=]+{outcome}`) then outcome else nil
        end
        which.each(actor, said, is_voted_on, "no moot is being voted on", function(case)
            local code = installed(this())
            local given = { outcome = stated, notice = said.notice, trusted = code and code.followed }
            conclude(case, call("decisions.resolve", case, actor, given))
        end)
    end,
}

return {}
