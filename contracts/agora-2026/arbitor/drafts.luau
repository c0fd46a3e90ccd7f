--!strict
-- The assignments and moots that an office has to send, as paragraphs. The Referee's are for cases submitted to em.

local docket = require("./docket")
local judges = require("./judges")

type Paragraph = { text: string?, quoted: string? }

local NAMES = { Arbitor = "assignments", Referee = "referred-cases" }

local function initiation(case: Holder, office: string): { string }
    local quorum = call("decisions.quorum")
    return {
        `I initiate the Agoran decision to determine public confidence in the judgement of {case}.`,
        `The judgement is {case["Mooted Judgement"]}. The vote collector is the {office}, the voting method is `
            .. "first-past-the-post, and the valid options are AFFIRM, REMAND and REMIT."
            .. (if quorum then ` Quorum is {quorum}.` else ""),
    }
end

local function resolution(case: Holder, counted: any): { string }
    local lines = { `Voters: {counted.voters}`, `Strengths: {counted.tally}` }
    for _, option in { "AFFIRM", "REMAND", "REMIT", "PRESENT" } do
        local voters: { string } = {}
        for _, row in counted.rows do
            if (row.vote[1] or "PRESENT") == option then
                table.insert(voters, row.voter :: string)
            end
        end
        if #voters > 0 then
            table.insert(lines, `{option} ({#voters}): {table.concat(voters, ", ")}`)
        end
    end
    return { `I resolve the moot on {case} as {counted.outcome}.`, table.concat(lines, "\n") }
end

local function business(office: string): { Paragraph }
    local paragraphs: { Paragraph }, given: { [Holder]: number } = {}, {}
    local number = this()["Last Number"]
    local function add(...: string)
        for _, text in { ... } do
            table.insert(paragraphs, { text = text } :: Paragraph)
        end
    end
    local function set_out(case: Holder)
        local called: Time? = case.Called
        if called and case.Statement and case.Caller then
            table.insert(paragraphs, { quoted = case.Statement } :: Paragraph)
            add(
                `Called by {case.Caller} at {date(called)} UTC{if case.Barred
                    then `, barring {case.Barred}`
                    else ""}.`
            )
        end
    end
    local function assign(case: Holder)
        local judge = judges.choose(case, given)
        if not judge then
            add(`No player is eligible to judge {case}.`)
        elseif case.Number then
            add(`I assign {case} to {judge}.`)
        else
            number += 1
            add(`I number the below CFJ {number} and assign it to {judge}.`)
        end
        if judge then
            set_out(case)
        end
    end
    for _, case in members("open case") do
        local status: string, is_numbered = case.Status, case.Number ~= nil
        local counted = is(case, "unresolved decision") and call("decisions.count", case)
        if docket.keeper(case) ~= office then
            continue
        elseif status == "Unassigned" then
            assign(case)
        elseif status == "Assigned" and docket.is_neglected(case) then
            add(`I recuse {case.Judge} from {case}.`)
            assign(case)
        elseif not is_numbered then
            number += 1
            add(`I number the below CFJ {number}.`)
            set_out(case)
        elseif status == "Suspended" and not counted then
            add(table.unpack(initiation(case, office)))
        elseif counted and counted.is_closed then
            add(table.unpack(resolution(case, counted)))
        end
    end
    return if #paragraphs > 0 then paragraphs else { { text = `No case awaits the {office}.` } }
end

for _, office in { "Arbitor", "Referee" } do
    report {
        name = NAMES[office],
        title = "Assignments and moots",
        office = office,
        draft = true,
        data = function()
            return business(office)
        end,
    }
end

return NAMES
