--!strict
-- Clause 10: the weekly report, and what is due.

local docket = require("./docket")
local DRAFTS = require("./drafts")

-- How long a closed case stays in the report.
local KEPT = 4 * WEEK

local function described(case: Holder): any
    return {
        name = case,
        statement = case.Statement,
        caller = case.Caller,
        called = case.Called,
        barred = case.Barred,
        referred = case.Referred,
        status = case.Status,
        judge = case.Judge,
        assigned = case.Assigned,
        due = if case.Status == "Assigned" then docket.deadline(case) else nil,
        judgement = case.Judgement or case["Mooted Judgement"],
        judged = case.Judged,
        linked = case.Linked,
        favoured = case["Favoured By"],
        closes = if is(case, "unresolved decision") then case.Closes else nil,
    }
end

report {
    name = "cases",
    title = "Court Gazette",
    office = "Arbitor",
    ratifies = false,
    history = false,
    data = function()
        local open, judged, interested = {}, {}, {}
        local latest: { [Holder]: any } = {}
        for _, case in members("cfj") do
            if is(case, "open case") then
                table.insert(open, described(case))
            elseif case.Status == "Judged" and case.Judged > now() - KEPT then
                table.insert(judged, described(case))
            end
            local last = case.Judge and latest[case.Judge]
            if case.Judge and (not last or (case.Assigned or 0) >= (last.Assigned or 0)) then
                latest[case.Judge] = case
            end
        end
        for _, player in members("player") do
            if player.Judging == "Interested" then
                local case = latest[player]
                table.insert(interested, { name = player, case = case, assigned = case and case.Assigned })
            end
        end
        return { open = open, judged = judged, interested = interested }
    end,
}

on {
    name = "due",
    event = "due asked",
    run = function(): { Due }
        local due: { Due } = { call("offices.report_due", "Arbitor", "week", "cases") }
        for _, case in members("open case") do
            local function owes(what: string, since: Time)
                local office = docket.keeper(case)
                table.insert(due, call("offices.due", office, what, since + WEEK, DRAFTS[office]) :: Due)
            end
            if case.Status == "Unassigned" then
                owes(`assign {case}`, case.Waiting)
            elseif case.Status == "Assigned" then
                local by = docket.deadline(case)
                table.insert(due, { what = `judge {case}`, by = by, person = case.Judge } :: Due)
                if now() >= by then
                    owes(`recuse {case.Judge} from {case}`, by)
                end
            elseif not is(case, "unresolved decision") then
                owes(`initiate the moot on {case}`, case.Waiting)
            elseif call("decisions.count", case).is_closed then
                owes(`resolve the moot on {case}`, case.Closes)
            end
        end
        return due
    end,
}

return {}
