--!strict
-- Clauses 3 to 5: numbers, judges, and who wishes to be one.

local bench = require("lib/bench")
local docket = require("./docket")
local which = require("./which")

local function give_number(actor: Holder, said: Said, number: number, is_one_of_several: boolean): Holder
    local case = find(`CFJ {number}`, "cfj")
    if case then
        call("offices.exercise", docket.keeper(case), actor)
        local rival = which.rival(said, case)
        check(not rival, `another case is {case}, so {rival} needs a different number`)
        docket.take_up(case)
        return case
    end
    local called, doubt = which.to_number(actor, said, number, is_one_of_several)
    local is_referee = named("Referee").Holder == actor and named("Arbitor").Holder ~= actor
    call(
        "offices.exercise",
        if called then docket.keeper(called) elseif is_referee then "Referee" else "Arbitor",
        actor
    )
    if doubt then
        hold(doubt)
    end
    local numbered = docket.number(number, called)
    numbered.Referred = numbered.Referred or not called and is_referee
    docket.take_up(numbered)
    return numbered
end

local CASE = "(cfj|case|call for judgement)"
local NUMBER = "[cfj|case] [id] [number]"
local THIS = "(this|that|[the] (below|above|following))"

action {
    name = "number",
    clause = "3",
    help = "As Arbitor, give a case its number. Answer the call, or quote its statement below.",
    example = "I number this CFJ 4150.",
    says = {
        `(number|designate) <case: name> [as] {NUMBER} <number: number>`,
        "(assign|give) <case: name> [the] [cfj] (id [number]|number) <number: number>",
        "(assign|give) [the] [cfj] (id [number]|number) <number: number> to <case: name>",
        `^({THIS} [{CASE}]|it) is [hereby] [numbered] (cfj|case) [number] <number: number>`,
        `^({THIS} [one]|the) {CASE} is [hereby] [numbered|number|(assigned|given) [the] (id [number]|number)] <number: number>`,
    },
    applies = { "call", "arbitor.names one call", "$case" },
    tags = { "notice" },
    act = function(actor, said)
        give_number(actor, said, said.number, false)
    end,
}

action {
    name = "number several",
    clause = "3",
    help = "As Arbitor, number cases in the order that they were called or are quoted.",
    example = "I number these CFJs 4150 and 4151.",
    says = {
        "number (them|both|these [two] [cfjs|cases]|the (below|above|following) (cfjs|cases)) [as [cfjs]] <number: each number> [respectively]",
        "^(these|[the] (below|above|following)) (cfjs are [numbered|cfjs]|are cfjs) <number: each number> [respectively]",
    },
    tags = { "notice" },
    act = function(actor, said)
        give_number(actor, said, said.number, true)
    end,
}

local function link(case: Holder, other: Holder, is_linked: boolean)
    for from, to in { [case] = other, [other] = case } do
        local links = from.Linked
        local place = table.find(links, to)
        if is_linked and not place then
            table.insert(links, to)
        elseif place and not is_linked then
            table.remove(links, place)
        end
        from.Linked = links
    end
end

local function seat(case: Holder, judge: Holder)
    docket.seat(case, judge)
    for _, other in docket.in_hand() do
        if other ~= case and other.Judge == judge and other.Assigned == now() then
            link(case, other, true)
            say(`{case} is linked to {other}.`)
        end
    end
    docket.take_up(case)
end

local function needs_judge(case: Holder): boolean
    return case.Status == "Unassigned"
end

local function check_assignable(case: Holder, judge: Holder)
    local status: string = case.Status
    local state = if status == "Assigned" then `assigned to {case.Judge}` else string.lower(status)
    docket.insist(needs_judge(case), `{case} needs no judge; it is {state}`)
    local bar = bench.bar(case, judge)
    docket.insist(bar == nil, bar or "")
    case.Judgement, case["Mooted Judgement"] = nil, nil
end

local function remove_judge(actor: Holder, case: Holder)
    local judge = case.Judge or fail(`{case} has no judge`)
    if judge ~= actor then
        call("offices.exercise", docket.keeper(case), actor)
        docket.insist(case.Status == "Assigned", `{case} is not open; it is {string.lower(case.Status)}`)
        if case.Status == "Assigned" then
            docket.insist(
                docket.is_neglected(case),
                `{judge} is active, and has until {date(docket.deadline(case))}`
            )
        end
    end
    docket.recuse(case)
end

local function assign(actor: Holder, said: Said, replaces: boolean)
    local judge, number = said.judge, said.number or which.unknown_number(said)
    local cases = if number
        then { give_number(actor, said, number, false) }
        else which.cases(actor, said, needs_judge, "no case needs a judge")
    for _, case in cases do
        if not number then
            call("offices.exercise", docket.keeper(case), actor)
        end
        if replaces and case.Status == "Assigned" then
            remove_judge(actor, case)
        end
        check_assignable(case, judge)
        if not case.Number then
            note(`{case} was to get a number in the message that assigned it`)
        end
        if case.Remitted == judge then
            say(`A moot took {case} from {judge}, who may have it again only if nobody else is interested.`)
        end
        seat(case, judge)
    end
end

-- Whether a player who assigns a case to emself does so as any player can, and not as an officer.
offer {
    name = "volunteers",
    run = function(actor: Holder, written: string?, judge: Holder?): boolean
        local case = find(written or "", "cfj")
        local is_referred = if case then docket.current(case).Referred else named("Referee").Holder == actor
        return (judge or actor) == actor
            and not call("offices.may_exercise", if is_referred then "Referee" else "Arbitor", actor)
    end,
}

local JUDGE = "[h.] [judge] <judge: person>"
local AS_JUDGE = "as [the] judge (of|for|in|on|to)"

action {
    name = "assign",
    clause = "3",
    help = "As Arbitor, give a case a judge.",
    example = "I assign CFJ 4150 to Bo.",
    says = {
        `assign <case: each name> to {JUDGE}`,
        `assign <case: name> (numbered|as) {NUMBER} <number: number> to {JUDGE}`,
        `assign <case: name> to {JUDGE} (as|numbering it) {NUMBER} <number: number>`,
        `assign <judge: person> (to [judge]|{AS_JUDGE}) <case: each name>`,
        "assign <judge: person> (as [its|the] judge|to judge)",
        "(make|appoint) <judge: person> [as] [the] judge (of|for|in|on) <case: each name>",
        `^(it|this [{CASE}]) is [hereby] assigned to <judge: person>`,
        `^{THIS} [{CASE}] is {NUMBER} <number: number> [and is] assigned to <judge: person>`,
        "^cfj <number: number> [is] [hereby] assigned to <judge: person>",
    },
    applies = {
        "and",
        which.APPLIES,
        { "not", { "call", "arbitor.volunteers", "$actor", "$case", "$judge" } },
    },
    tags = { "notice" },
    act = function(actor, said)
        assign(actor, said, false)
    end,
}

action {
    name = "reassign",
    clause = "4",
    help = "As Arbitor, recuse a late or absent judge and assign another.",
    example = "I reassign CFJ 4150 to Cy.",
    says = { `(reassign|re-assign) <case: each name> to {JUDGE}` },
    applies = which.APPLIES,
    tags = { "notice" },
    act = function(actor, said)
        assign(actor, said, true)
    end,
}

action {
    name = "take a case",
    clause = "3",
    help = "Take a case that has no judge, without 3 objections.",
    example = "I intend, without 3 objections, to assign CFJ 4150 to myself.",
    says = {
        "assign <own: each cfj> to <judge: person>",
        "assign <judge: person> (to [judge]|as [the] judge of) <own: each cfj>",
        "self-assign <own: each cfj>",
    },
    by = "player",
    applies = { "call", "arbitor.volunteers", "$actor", "$own", "$judge" },
    dependent = function(): { Way }?
        return { { method = "objection", n = this()["Volunteer Objections"] } }
    end,
    act = function(player, said)
        local case = docket.current(said.own)
        check_assignable(case, player)
        seat(case, player)
    end,
}

action {
    name = "certiorari",
    clause = "3",
    help = "As Prime Minister, make yourself the judge of an open case.",
    example = "I issue the Cabinet Order of Certiorari to assign myself as judge of CFJ 4150.",
    says = {
        `(issue|invoke) [a|the] [cabinet order [of]] certiorari [cabinet order|order] (on|for|in|(to assign|assigning|and assign) myself (to|{AS_JUDGE})) <case: name>`,
        "(issue|invoke) [a|the] [cabinet order [of]] certiorari [cabinet order|order] (to assign|assigning|and assign) <case: name> to myself",
        "certiorari <case: name>",
    },
    act = function(minister, said)
        call("offices.cabinet_order", minister, "Arbitor")
        local function is_open(case: Holder): boolean
            return needs_judge(case) or case.Status == "Assigned"
        end
        local cases = which.cases(minister, said, is_open, "no case is open")
        check(#cases == 1, "one order takes one case")
        local case = cases[1]
        check(is_open(case), `{case} is not open; it is {string.lower(case.Status)}`)
        check(case.Judge ~= minister, `{minister} is already the judge of {case}`)
        seat(case, minister)
    end,
}

action {
    name = "unlink",
    clause = "3",
    help = "In the message that assigns cases to one judge, say that they are not linked.",
    example = "These cases are not linked.",
    says = {
        "^(they|these [cfjs|cases]|the (cfjs|cases)) (are (not|not to be)|should not be) linked",
        "^(they|these [cfjs|cases]|the (cfjs|cases)) are unlinked",
        "unlink (them|these [cfjs|cases])",
    },
    act = function(_, _)
        local was_linked = false
        for _, case in docket.in_hand() do
            for _, other: Holder in if case.Assigned == now() then case.Linked else {} do
                link(case, other, false)
                was_linked = true
            end
        end
        check(was_linked, "only the message that assigns cases to one judge can keep them apart")
    end,
}

action {
    name = "recuse",
    clause = "4",
    help = "Give up a case, or as Arbitor take it from a late or absent judge.",
    example = "I recuse myself from CFJ 4150.",
    says = {
        `recuse [{JUDGE}] [(from [judging]|on|in|{AS_JUDGE}) <case: each name>] [sorry|with apologies]`,
        `remove {JUDGE} (from [judging]|{AS_JUDGE}) <case: each name>`,
        "recuse the judge (of|from|in|on) <whose: each name>",
    },
    applies = { "call", "arbitor.names a case", { "or", "$case", "$whose" } },
    act = function(actor, said)
        local judge = if said.whose then nil else said.judge or actor
        said.case = said.case or said.whose
        local function is_eirs(case: Holder): boolean
            return case.Status == "Assigned" and case.Judge == (judge or case.Judge)
        end
        local number = which.unknown_number(said)
        if number and judge then
            docket.take_on_word(number, judge)["Judge By"] = now()
        end
        which.each(actor, said, is_eirs, `{judge or "the judge"} has no case`, function(case)
            check(case.Judge == (judge or case.Judge), `{judge} is not the judge of {case}`)
            remove_judge(actor, case)
        end)
    end,
}

return {}
