--!strict
local bench = require("./bench")

local CLERK = "Clerk of the Courts"
local CASE = "<case: each cfj>"

action {
    name = "call",
    clause = "1",
    help = "Ask the courts whether a statement is true.",
    example = 'I call for judgement on the statement "Ada is a player.", barring Bo.',
    says = { "@cfj" },
    act = function(caller, said)
        check(not is(caller, "player") or caller.Class == "First", `{caller} is not a first-class person`)
        allow(caller, "call for judgement", { times = this()["Most Weekly Cases"], per = "week" })
        local case = create("cfj", `CFJ {next_number("cfj")}`)
        case.Statement = said.text
        case.Caller = caller
        case.Barred = said.barred
        case.Called = now()
        local week, earlier = start_of("week"), caller["Cases Called"]
        local called = if earlier and earlier.week == week then earlier.count + 1 else 1
        caller["Cases Called"] = { week = week, count = called }
        case.Excess = called > this()["Weekly Cases"] or nil
        enrol(case, "open case")
        schedule("assign", now() + this()["Assigning Days"] * DAY, case)
        mention(case)
        say(`{caller} called {case}.`)
    end,
}

action {
    name = "bar",
    clause = "1",
    help = "Bar one person from judging, in the message that calls the case.",
    example = 'I call for judgement on "Tea is at four". I bar Bo.',
    says = { "(bar|disqualify) <who: person> [from [judging] [<case: cfj>]]" },
    act = function(caller, said)
        local case = bench.meant(said, function(open)
            return open.Caller == caller and open.Called == now()
        end, "a judge can be barred only when the case is called")
        check(
            case.Caller == caller and case.Called == now(),
            "a judge can be barred only by the caller, as e calls"
        )
        check(case.Barred == nil, `{case.Barred} is already barred, and only one person can be`)
        check(case.Judge ~= said.who, `{said.who} is already its judge`)
        case.Barred = said.who
    end,
}

local function drop(case: Holder, how: string)
    check(case.Status == "Open" and case.Recused == nil, `{case} is no longer a new case`)
    case.Dropped = how
    say(`{case} is {how:lower()}.`)
end

action {
    name = "retract",
    clause = "1",
    help = "Take back your case before it has a judge.",
    example = "I retract CFJ 2.",
    says = { `(retract|withdraw) (my (cfj|case)|{CASE})` },
    act = function(caller, said)
        local case = bench.meant(said, function(open)
            return open.Caller == caller
        end, `{caller} has no open case`)
        check(case.Caller == caller, `only its caller, {case.Caller}, can retract {case}`)
        drop(case, "Retracted")
    end,
}

local function act_as_clerk(actor: Holder, deputising: boolean?)
    call("offices.exercise", CLERK, actor, deputising)
end

action {
    name = "refuse",
    clause = "2",
    help = "As Clerk of the Courts, refuse a case beyond its caller's weekly number.",
    example = "I refuse CFJ 6.",
    says = { `refuse {CASE} [as [an] excess [case]]` },
    by = "player",
    act = function(actor, said)
        act_as_clerk(actor)
        check(
            said.case.Excess,
            `{said.case} is among its caller's first {this()["Weekly Cases"]} of the week`
        )
        drop(said.case, "Refused")
    end,
}

local ASSIGNING =
    `(assign {CASE} to <judge: person>|assign <judge: person> (to [judge]|as [the] judge (of|for|in|on|to)) {CASE})`

local function assign(actor: Holder, said: Said, deputising: boolean)
    act_as_clerk(actor, deputising)
    local case = said.case
    check(case.Status == "Open", `{case} needs no judge; it is {case.Status:lower()}`)
    local bar = bench.bar(case, said.judge)
    check(bar == nil, bar or "")
    case.Judge = said.judge
    mention(case)
end

action {
    name = "assign",
    clause = "2",
    help = "As Clerk of the Courts, or while that office is vacant, give a case a judge.",
    example = "I assign CFJ 1 to Bo.",
    says = { ASSIGNING, `(make|appoint) <judge: person> [as] [the] judge (of|for|in|on) {CASE}` },
    by = "player",
    act = function(actor, said)
        assign(actor, said, false)
    end,
}

action {
    name = "assign as deputy",
    clause = "2",
    help = "Assign a case in the place of a missing Clerk.",
    example = "I deputise for the Clerk of the Courts to assign CFJ 1 to Bo.",
    says = { `(deputise|deputize) (for|as) the (clerk [of the courts]|cotc) [in order] to {ASSIGNING}` },
    by = "player",
    act = function(actor, said)
        assign(actor, said, true)
    end,
}

action {
    name = "recuse",
    clause = "2",
    help = "Give up a case, or as Clerk of the Courts take it from a late judge.",
    example = "I recuse myself from CFJ 1.",
    says = { `recuse [<judge: person>] [from {CASE}]` },
    act = function(actor, said)
        local judge = said.judge or actor
        local case = bench.meant(said, function(open)
            return open.Judge == judge
        end, `{judge} has no case`)
        check(
            case.Status == "Assigned" and case.Judge == judge,
            `{case} is not waiting for {judge}'s judgement`
        )
        if judge ~= actor then
            act_as_clerk(actor)
            check(now() > case.Due, `{judge} has until {date(case.Due)}`)
        end
        bench.recuse(case)
    end,
}

local VERDICT = "[trivially|clearly] <judgement: judgement>"

action {
    name = "judge",
    clause = "3",
    help = "Answer a case that is assigned to you.",
    example = "I judge CFJ 1 TRUE.",
    says = {
        `(judge|find|rule) [[the statement] (on|in|of)] {CASE} [to be|as] {VERDICT}`,
        `(judge|find|rule) [the statement] [to be] {VERDICT} [(on|in|for) {CASE}]`,
        `(judge|find|rule) that <case: cfj> is {VERDICT}`,
        `(assign|deliver) [a|the] (judgement|judgment|verdict) [of] {VERDICT} [(to|on|in|for) {CASE}]`,
    },
    act = function(judge, said)
        local case = bench.meant(said, function(open)
            return open.Judge == judge and open.Status == "Assigned"
        end, `{judge} has no case to judge`)
        check(case.Status ~= "Open", `{case} has no judge yet`)
        check(case.Status == "Assigned", `{case} is already {case.Status:lower()}`)
        check(case.Judge == judge, `the judge of {case} is {case.Judge}`)
        case.Judgement = said.judgement
        say(`{judge} judged {case} {said.judgement}.`)
        local on_time = now() <= case.Due
        if not on_time then
            note(`{judge} was to judge {case} by {date(case.Due)}`)
        end
        emit("case judged", { case = case, judge = judge, on_time = on_time })
    end,
}

timer {
    name = "assign",
    clause = "2",
    help = "A waiting case goes to the next judge in turn",
    run = function(case)
        if case.Status == "Assigned" then
            say(`{case.Judge} is recused from {case}, which e has not judged.`)
            bench.recuse(case)
        end
        if case.Status == "Open" then
            case.Judge = bench.in_turn(case, 1)[1]
        end
        if case.Status == "Open" then
            schedule("assign", now() + WEEK, case)
        end
    end,
}

local function summon(case: Holder)
    case.Due = now() + this()["Judging Days"] * DAY
    bench.take_turn(case.Judge)
    schedule("assign", now() + this()["Recusal Days"] * DAY, case)
    say(`{case.Judge} is to judge {case} by {date(case.Due)}.`)
    tell(
        case.Judge,
        `{case} is yours to judge`,
        `{case.Caller} asks whether this is true:\n\n{case.Statement}\n\n`
            .. `Write to a public forum by {date(case.Due)}, for example "I judge {case} TRUE." or "I recuse myself from {case}."`
    )
end

-- A standing condition, so that the docket follows the officer's entries too.
standing {
    name = "docket",
    watches = { "Judge", "Judgement", "Panel", "Dropped" },
    run = function(changes)
        local seen = {}
        for _, change in changes do
            local case = change.holder
            if seen[case] or not is(case, "cfj") then
                continue
            end
            seen[case] = true
            if case.Status == "Judged" or case.Dropped then
                case.Judged = now()
                cancel("assign", case)
                expel(case, "open case")
                continue
            end
            enrol(case, "open case")
            if case.Status == "Assigned" then
                summon(case)
            elseif case.Status == "Open" then
                schedule("assign", now() + this()["Assigning Days"] * DAY, case)
            end
        end
    end,
}

return {}
