--!strict
-- Clauses 6, 7 and 9: judgements, motions, and winning by paradox.

local docket = require("./docket")
local tabled = require("./tabled")
local which = require("./which")

-- Does to each case meant what only the judge of an open one can.
local function as_judge(judge: Holder, said: Said, deed: (Holder) -> ())
    local number = which.unknown_number(said)
    if number then
        docket.take_on_word(number, judge)
    end
    local function is_eirs(case: Holder): boolean
        return case.Judge == judge and case.Status == "Assigned"
    end
    which.each(judge, said, is_eirs, `{judge} has no case to judge`, function(case)
        check(case.Status ~= "Unassigned", `{case} has no judge`)
        check(case.Status == "Assigned", `{case} is not open; it is {string.lower(case.Status)}`)
        check(case.Judge == judge, `the judge of {case} is {case.Judge}`)
        deed(case)
    end)
end

local function deliver(judge: Holder, said: Said, judgement: string)
    as_judge(judge, said, function(case)
        local due = docket.deadline(case)
        case.Judgement = judgement
        docket.settle(case)
        say(`{judge} judged {case} {judgement}.`)
        if now() >= due then
            note(`{judge} was to judge {case} by {date(due)}`)
        end
        emit("case judged", { case = case, judge = judge, on_time = now() < due })
    end)
end

local VERDICT = "[trivially|clearly] <judgement: judgement>"
local CASES = "<case: each name>"

action {
    name = "judge",
    clause = "6",
    help = "Answer a case that is assigned to you.",
    example = "I judge CFJ 4150 TRUE.",
    says = {
        `judge [[the statement] (on|in|of)] {CASES} [to be|as] {VERDICT}`,
        `judge {VERDICT} [(on|in|for) {CASES}]`,
        `judge that {CASES} (is|are) {VERDICT}`,
        `(assign|deliver|enter|issue|give|render) [a|the] (judgement|judgment|verdict) [of] {VERDICT} [(to|on|in|for) {CASES}]`,
        `assign {CASES} [a|the] (judgement|judgment|verdict) [of] {VERDICT}`,
        `assign {VERDICT} to {CASES}`,
        `^(judged|judgement|judgment|verdict) [:] {VERDICT}`,
    },
    applies = { "call", "arbitor.may name a case", "$case" },
    act = function(judge, said)
        deliver(judge, said, said.judgement)
    end,
}

local CONCLUDING = " i judge find rule hereby therefore thus hence so accordingly this the cfj case statement it is to be as"
    .. " judged judgement judgment verdict "

-- The verdict of a text whose last sentence says nothing else.
local function closing_verdict(text: string): string?
    local last = string.match(string.gsub(text, "[%s.!]*$", ""), "[^.!?]*$") or ""
    local verdict: string? = nil
    for word in string.gmatch(last, "%w+") do
        if table.find(docket.JUDGEMENTS, word) and not verdict then
            verdict = word
        elseif not string.find(CONCLUDING, ` {string.lower(word)} `, 1, true) then
            return nil
        end
    end
    return verdict
end

action {
    name = "judge in a text",
    clause = "6",
    unlisted = true,
    says = {
        "(assign|deliver|enter|issue|render|submit) (this|the following) (judgement|judgment) [(to|on|in|for) <case: name>] <text: text>",
        "judge [<case: name>] as follows <text: text>",
    },
    applies = { "call", "arbitor.may name a case", "$case" },
    act = function(judge, said)
        local verdict = closing_verdict(said.text)
        deliver(
            judge,
            said,
            verdict or hold('its text does not end in a plain verdict, such as "I judge TRUE."')
        )
    end,
}

-- "CFJ 1 and CFJ 2 TRUE, and CFJ 3 FALSE" as each case with its own judgement, if every word is of that kind.
local function verdicts_in(said: Said): { Said }?
    local found: { Said }, words: { string } = {}, {}
    for word in string.gmatch(`{said.earlier} {said.first} {said.later} {said.judgement}`, "%S+") do
        local judgement = string.upper(string.match(word, "^(%a+)[,;]?$") or "")
        if table.find(docket.JUDGEMENTS, judgement) then
            local cases = which.listed((string.gsub(table.concat(words, " "), "^and ", "")))
            if not cases or #cases == 0 then
                return nil
            end
            for _, case in cases do
                table.insert(found, { case = case, judgement = judgement } :: Said)
            end
            words = {}
        elseif word ~= "to" and word ~= "be" and word ~= "as" then
            table.insert(words, word)
        end
    end
    return found
end

offer {
    name = "lists cases",
    run = function(written: string): boolean
        return which.listed(written) ~= nil
    end,
}

action {
    name = "judge several ways",
    clause = "6",
    unlisted = true,
    says = {
        "judge <earlier: words> [to be|as] <first: judgement> <later: words> <judgement: judgement>",
    },
    applies = { "call", "arbitor.lists cases", "$earlier" },
    act = function(judge, said)
        for _, verdict in verdicts_in(said) or hold("it is not clear which case gets which judgement") do
            deliver(judge, verdict, verdict.judgement)
        end
    end,
}

action {
    name = "dismiss",
    clause = "6",
    unlisted = true,
    says = { `dismiss {CASES}` },
    applies = which.APPLIES,
    act = function(judge, said)
        deliver(judge, said, "DISMISS")
    end,
}

local function record_mover(case: Holder, mover: Holder)
    local movers = case.Movers or {}
    table.insert(movers, mover)
    case.Movers = movers
end

local A_MOTION = "(file|make|submit|enter) a motion"

action {
    name = "extend",
    clause = "6",
    help = "As a judge, take another week. You can do so once.",
    example = "I file a motion to extend CFJ 4150.",
    says = {
        `({A_MOTION}|self-file a motion|move|motion) to extend [[on|in|for] {CASES}] [by (a|one) week]`,
        `extend [(my|the) deadline (for|on|in)] <case: name> [by (a|one) week]`,
    },
    applies = which.APPLIES,
    act = function(judge, said)
        as_judge(judge, said, function(case)
            local due = docket.deadline(case)
            check(now() < due, `{judge} was to judge {case} by {date(due)}`)
            check(
                not table.find(case.Movers or {}, judge),
                `{judge} has already moved to extend or reconsider {case}`
            )
            record_mover(case, judge)
            case["Judge By"] += WEEK
            say(`{judge} is now to judge {case} by {date(case["Judge By"])}.`)
        end)
    end,
}

-- Why a motion of that method, begun at that time, cannot be filed.
local function obstacle(case: Holder, method: string, begun: Time): string?
    if case.Status ~= "Judged" then
        return `{case} has no judgement to reconsider; it is {string.lower(case.Status)}`
    elseif case.Affirmed then
        return `the judgement of {case} has been to a moot`
    elseif table.find(case.Motions or {}, method) then
        return `{case} has had a {method} motion since it was assigned`
    end
    local deadline = case.Judged + this()["Motion Days"] * DAY
    return if begun >= deadline then `a motion on {case} could be begun until {date(deadline)}` else nil
end

local function check_motion(case: Holder, method: string, begun: Time)
    local reason = obstacle(case, method, begun)
    check(reason == nil, reason or "")
end

local function reconsider(case: Holder, mover: Holder, method: string)
    local motions = case.Motions or {}
    table.insert(motions, method)
    case.Motions = motions
    record_mover(case, mover)
    docket.reopen(case)
    docket.take_up(case)
end

local function self_file(judge: Holder, case: Holder)
    check(case.Judge == judge, `only its judge can self-file a motion on {case}`)
    check_motion(case, "self-filed", now())
    reconsider(case, judge, "self-filed")
end

local RECONSIDER = "(to reconsider|for reconsideration [of])"
local JUDGEMENT = "(my|the|this|that) (judgement|judgment|ruling)"

action {
    name = "self-file",
    clause = "7",
    help = "As its judge, reopen a case that you judged in the past week.",
    example = "I self-file a motion to reconsider CFJ 4150.",
    says = {
        `(self-file|self file|selffile) [a] [motion] {RECONSIDER} [[{JUDGEMENT}] [of|in|on] {CASES}|{JUDGEMENT}]`,
        `(self-move|self-motion) {RECONSIDER} [{CASES}]`,
    },
    applies = { "call", "arbitor.may name a case", "$case" },
    act = function(judge, said)
        local number = which.unknown_number(said)
        if number then
            return reconsider(docket.take_on_word(number, judge), judge, "self-filed")
        end
        local function is_eirs(case: Holder): boolean
            return case.Judge == judge and case.Status == "Judged" and not obstacle(case, "self-filed", now())
        end
        for _, case in which.cases(judge, said, is_eirs, `{judge} has no recent judgement to reconsider`) do
            self_file(judge, case)
        end
    end,
}

local GROUP_FILE = "reconsider"
-- The grammar puts other wordings this way, so that "the judgement" is never taken for a name.
local GROUP_MOTION = `({A_MOTION}|group-file [a] [motion]|move|motion) {RECONSIDER}`

action {
    name = GROUP_FILE,
    clause = "7",
    help = "With 2 support, reopen a case that was judged in the past week.",
    example = "I intend, with 2 support, to file a motion to reconsider CFJ 4150.",
    says = {
        `{GROUP_MOTION} {JUDGEMENT} (of|in|on) <case: each cfj>`,
    },
    dependent = function(actor: Holder, said: Said): { Way }?
        local case = docket.current(said.case)
        local ways: { Way } = { { method = "support", n = this()["Motion Support"] } }
        if case.Judge == actor and not obstacle(case, "self-filed", now()) then
            table.insert(ways, { method = "announcement" } :: Way)
        end
        return ways
    end,
    act = function(actor, said)
        local case = docket.current(said.case)
        if not said.supporters then
            return self_file(actor, case)
        end
        check_motion(case, "group-filed", said.announced)
        tabled.check_stands(case, said)
        reconsider(case, said.performer, "group-filed")
    end,
}

tabled.watch(GROUP_FILE, function(case: Holder, intent: Intent)
    check_motion(case, "group-filed", intent.announced)
end)

offer {
    name = "never saw",
    run = function(number: number): boolean
        return docket.is_partial() and not find(`CFJ {number}`, "cfj")
    end,
}

-- Otherwise its intent would be taken for another office's business.
action {
    name = "reopen an unseen case",
    clause = "7",
    unlisted = true,
    says = { `{GROUP_MOTION} {JUDGEMENT} (of|in|on) [cfj|case] <number: number>` },
    applies = { "call", "arbitor.never saw", "$number" },
    dependent = function(): { Way }?
        return { { method = "support", n = this()["Motion Support"] } }
    end,
    act = function(_, said)
        hold(
            `the daemon has no record of CFJ {said.number}; to reopen it, the Arbitor can assign it to its judge`
        )
    end,
}

action {
    name = "transcend logic",
    clause = "9",
    help = "Win, if a case that you called has stood as PARADOXICAL for 7 to 90 days.",
    example = "I transcend logic, specifying CFJ 4150.",
    says = { "transcend logic (specifying|with respect to|for|via|by|with|using|on) <case: name>" },
    act = function(caller, said)
        local function is_paradox(case: Holder): boolean
            return case.Caller == caller and case.Judgement == "PARADOXICAL"
        end
        which.each(caller, said, is_paradox, `{caller} has called no paradox`, function(case)
            check(case.Caller == caller, `only its caller can win by {case}`)
            check(is_paradox(case), `{case} is not judged PARADOXICAL`)
            local opens, closes = case.Judged + WEEK, case.Judged + 90 * DAY
            check(now() >= opens and now() <= closes, `that can be done from {date(opens)} to {date(closes)}`)
            for _, other: Holder in { case, table.unpack(case.Linked) } do
                check(other.Transcended ~= caller, `{caller} has already won by {other}`)
            end
            case.Transcended = caller
            say(`{caller} wins, provided that {case} is about a change in the gamestate.`)
            emit("won", { winner = caller, how = "Paradox" })
        end)
    end,
}

return {}
