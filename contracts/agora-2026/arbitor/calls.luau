--!strict
-- Clauses 1 and 2: calling a case, and its ceasing to be one.

local docket = require("./docket")
local which = require("./which")

local function call_case(caller: Holder, said: Said): Holder
    local case = create("call", `Call {next_number("call")}`)
    enrol(case, "cfj")
    case.Statement, case.Caller, case.Called, case.Barred = said.text, caller, now(), said.barred
    local week, earlier = start_of("week"), caller["Cases Called"]
    local called = if earlier and earlier.week == week then earlier.count + 1 else 1
    caller["Cases Called"] = { week = week, count = called }
    if called > this()["Weekly Cases"] then
        case.Excess = true
        note(`{caller} has called more than {this()["Weekly Cases"]} cases this week`)
    end
    docket.settle(case)
    docket.take_up(case)
    say(`The case is known as {case} until it is given a number.`)
    return case
end

action {
    name = "call",
    clause = "1",
    help = "Ask the courts whether a statement is true.",
    example = 'I call for judgement on the statement "Ada is a player.", barring Bo.',
    says = { "@cfj" },
    strangers = true,
    act = function(caller, said)
        call_case(caller, said)
    end,
}

local CFJ = "(cfj|call for (judgement|judgment))"
local CALLING = `({CFJ}|(submit|call|initiate|file|make) (a|this|the following|the below) {CFJ})`
local REFERRING = "[submitting it|submitted|which i [hereby] (submit|send)] (to|with) the referee"
local BARRING = "[[and] barring <barred: person>]"
local ON = "[[on] (the|this) [following] [statement]|on]"

action {
    name = "call before the Referee",
    clause = "1",
    help = "Call a case for the Referee to assign, in place of the Arbitor.",
    example = 'I submit a CFJ to the Referee on the statement "Ada is the Arbitor."',
    says = {
        `{CALLING} {BARRING} [and] {REFERRING} {BARRING} {ON} <text: text> {BARRING}`,
        `{CALLING} {ON} {BARRING} [and] {REFERRING} {BARRING} <text: text>`,
        `{CALLING} {ON} <text: text> {BARRING} [and] {REFERRING} {BARRING}`,
        `submit to the referee (a|this|the following) {CFJ} {BARRING} {ON} <text: text> {BARRING}`,
        -- The shared form would pass over these words, and leave the case with the Arbitor.
        `{CALLING} {ON} {REFERRING} <after: words> <text: text>`,
    },
    act = function(caller, said)
        if string.find(said.after or "", "%f[%a]bar") then
            hold('it is not clear who is barred; call the case, and add "I bar NAME."')
        end
        call_case(caller, said).Referred = true
    end,
}

action {
    name = "call, barring an officer",
    clause = "1",
    unlisted = true,
    says = {
        `{CALLING} {ON} barring the <office: office> {ON} <text: text>`,
        `{CALLING} {ON} <text: text> barring the <office: office>`,
    },
    act = function(caller, said)
        said.barred = said.office.Holder
        call_case(caller, said)
    end,
}

-- Does to a case what only the message that calls it can.
local function while_calling(caller: Holder, said: Said, what: string, deed: (Holder) -> ())
    local function is_being_called(case: Holder): boolean
        return case.Caller == caller and case.Called == now() and table.find(docket.in_hand(), case) ~= nil
    end
    local refusal = `only its caller can {what}, in the message that calls it`
    check(#docket.in_hand() > 0, refusal)
    which.each(caller, said, is_being_called, refusal, function(case)
        check(is_being_called(case), refusal)
        deed(case)
    end)
end

action {
    name = "bar",
    clause = "1",
    help = "Bar one person from judging, in the message that calls the case.",
    example = "I bar Bo.",
    says = {
        "(bar|disqualify) <who: person> [(from|on|in) [judging] <case: name>|from judging]",
        "(bar|disqualify) the <office: office> [(from|on|in) [judging] <case: name>|from judging]",
        "^barring <who: person>",
    },
    applies = which.APPLIES,
    act = function(caller, said)
        local who = said.who or said.office.Holder or fail(`nobody is the {said.office}`)
        while_calling(caller, said, "bar someone from a case", function(case)
            check(case.Barred == nil, `{case.Barred} is already barred, and only one person can be`)
            check(case.Judge ~= who, `{who} is already its judge`)
            case.Barred = who
        end)
    end,
}

action {
    name = "submit to the Referee",
    clause = "1",
    help = "In the message that calls a case, have the Referee assign it.",
    example = "I submit this CFJ to the Referee.",
    says = { "(submit|send) <case: name> to the referee" },
    applies = which.APPLIES,
    act = function(caller, said)
        while_calling(caller, said, "submit a case to the Referee", function(case)
            case.Referred = true
        end)
    end,
}

local function is_new(case: Holder): boolean
    return case.Status == "Unassigned" and case.Recused == nil
end

local function drop(case: Holder, how: string)
    check(not case.Dropped, `{case} is already {string.lower(case.Status)}`)
    check(is_new(case), `{case} has had a judge`)
    case.Dropped = how
    docket.settle(case)
    say(`{case} is {string.lower(how)}, and is no longer a case.`)
end

local function retract(caller: Holder, said: Said)
    local function is_own(case: Holder): boolean
        return case.Caller == caller and is_new(case)
    end
    said.case = if said.call
        then `Call {said.call}`
        elseif said.number then `CFJ {said.number}`
        else said.statement
    which.each(caller, said, is_own, `{caller} has no case without a judge`, function(case)
        check(case.Caller == caller, `only its caller can retract {case}`)
        drop(case, "Retracted")
    end)
end

-- Votes and proposals are retracted too, so these patterns have no slot that any name would fit.
local RETRACT = "(retract|withdraw|rescind)"
local CALLED = "[above|[that] i [just] called [above|earlier|in the above message]]"

action {
    name = "retract",
    clause = "2",
    help = "Take back your case before it has a judge.",
    example = "I retract my CFJ.",
    says = {
        `{RETRACT} [my|this|that|the] [above|most recent|latest|last] ({CFJ}|case) [<statement: text>] {CALLED}`,
        `{RETRACT} ((cfj|case) <number: each number>|call <call: each number>)`,
    },
    act = retract,
}

action {
    name = "retract it",
    clause = "2",
    unlisted = true,
    says = { `{RETRACT} (it|this|that)` },
    applies = { "call", "arbitor.names a case", "it" },
    act = retract,
}

action {
    name = "refuse",
    clause = "2",
    help = "As Arbitor, refuse a case beyond its caller's weekly number.",
    example = "I refuse Bo's CFJ as an excess case.",
    says = { "refuse <case: each name> [as [an] excess [case|cfj]]" },
    applies = which.APPLIES,
    act = function(actor, said)
        local function is_excess(case: Holder): boolean
            return case.Excess and is_new(case)
        end
        which.each(actor, said, is_excess, "there is no excess case", function(case)
            call("offices.exercise", docket.keeper(case), actor)
            docket.insist(
                case.Excess,
                `{case} is among its caller's first {this()["Weekly Cases"]} of the week`
            )
            drop(case, "Refused")
        end)
    end,
}

return {}
